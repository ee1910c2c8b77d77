//go:build unix

package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// start gives the engine a process group of its own. Otherwise one Ctrl-C would reach it twice, from
// the terminal and from us, and a second interrupt makes it quit without saving the state.
func start(cmd *exec.Cmd, private bool) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if private {
		defer syscall.Umask(syscall.Umask(0o077))
	}
	return cmd.Start()
}

func interrupt(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGINT) // it may have ended just now
}
