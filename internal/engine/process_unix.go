//go:build unix

package engine

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// child is a running engine. It must hear each interrupt just once, since a second makes it quit
// without saving the state.
//
// With no terminal it has a process group of its own, and hears only from tfunwind. On a terminal
// it must stay in tfunwind's group, or a prompt for a code or a passphrase would stop it for good.
// There Ctrl-C reaches it directly, and only a signal to tfunwind alone is passed on.
type child struct {
	pid int
	// witness is an idle process in the shared group, and groupSignalled is closed by its death.
	witness        *exec.Cmd
	groupSignalled chan struct{}
}

// umask is one for the whole process, which may run several engines.
var umask sync.Mutex

func start(cmd *exec.Cmd, private bool) (*child, error) {
	c := &child{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !hasTerminal()}
	if !cmd.SysProcAttr.Setpgid {
		c.startWitness()
	}
	umask.Lock()
	defer umask.Unlock()
	if private {
		defer syscall.Umask(syscall.Umask(0o077))
	}
	if err := cmd.Start(); err != nil {
		c.release()
		return nil, err
	}
	c.pid = cmd.Process.Pid
	return c, nil
}

func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		_ = terminal.Close()
	}
	return err == nil
}

// startWitness runs cat on a pipe that stays empty, and that closes if tfunwind is killed.
// If cat cannot run, every signal counts as the group's.
func (c *child) startWitness() {
	c.witness, c.groupSignalled = exec.Command("cat"), make(chan struct{})
	if _, err := c.witness.StdinPipe(); err != nil || c.witness.Start() != nil {
		close(c.groupSignalled)
		return
	}
	go func() {
		_ = c.witness.Wait() // it only ever ends by a signal
		close(c.groupSignalled)
	}()
}

// witnessDelay is ample for a signal to end an idle process.
const witnessDelay = 500 * time.Millisecond

// interrupt ignores errors, since the engine may have ended just now.
func (c *child) interrupt() {
	if c.witness == nil {
		_ = syscall.Kill(-c.pid, syscall.SIGINT)
		return
	}
	select {
	case <-c.groupSignalled:
	case <-time.After(witnessDelay):
		_ = syscall.Kill(c.pid, syscall.SIGINT)
	}
}

func (c *child) release() {
	if c.witness != nil && c.witness.Process != nil {
		_ = c.witness.Process.Kill()
	}
}
