//go:build unix

package overlay

import (
	"os/exec"
	"syscall"
)

// guard has the files removed at once if this process is killed, since a plain apply would read them.
// It leaves a shell waiting on a pipe, which closes with the process. Without a shell, Sweep is all there is.
func guard(paths []string) (dismiss func()) {
	shell := exec.Command("sh", append([]string{"-c", `read -r _; rm -f -- "$@"`, "sh"}, paths...)...)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of a signal to the group
	if _, err := shell.StdinPipe(); err != nil || shell.Start() != nil {
		return func() {}
	}
	return func() { _, _ = shell.Process.Kill(), shell.Wait() }
}
