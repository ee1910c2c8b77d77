package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// StopSignals ask tfunwind to stop. The engine hears each as one interrupt.
var StopSignals = func() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}()

type call struct {
	command string
	flags   Flags
	operand string
	stdin   io.Reader
	// A nil stream is not shown.
	stdout, stderr io.Writer
	// outlives is set if the command must be able to go on when tfunwind is killed. The others
	// print secrets, which are kept off the disk.
	outlives bool
	// unstoppable calls are short, and worse to interrupt than to finish.
	unstoppable bool
}

const followEvery = 25 * time.Millisecond

func (e *Engine) run(ctx context.Context, c call) error {
	arguments := slices.Concat(e.Prefix(), strings.Fields(c.command), c.flags.Arguments())
	if c.operand != "" {
		arguments = append(arguments, c.operand)
	}
	if e.Terminal != nil && c.stdin == nil {
		c.stdin = e.Terminal.In
	}
	if e.Terminal != nil && c.stderr == nil {
		c.stderr = e.Terminal.Err
	}
	stdout, err := newSpool(c.stdout)
	if err != nil {
		return err
	}
	defer stdout.close()
	stderr, err := newSpool(c.stderr)
	if err != nil {
		return err
	}
	defer stderr.close()

	cmd := exec.Command(arguments[0], arguments[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = e.environment(), c.stdin, stdout.file, stderr.file
	if !c.outlives && c.stdout != nil {
		cmd.Stdout = c.stdout
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, StopSignals...)
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return err
	}
	// Only a push is private. In a plan or an apply, providers write files that must keep their modes.
	child, err := start(cmd, c.command == "state push")
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("cannot find %s; install Terraform or OpenTofu, or name one with --engine", e.Name)
	} else if err != nil {
		return fmt.Errorf("cannot run %s: %w", e.Name, err)
	}
	defer child.release()
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	tick := time.NewTicker(followEvery)
	defer tick.Stop()
	for running := true; running; {
		select {
		case <-signals:
			if !c.unstoppable {
				child.interrupt()
			}
		case <-tick.C:
		case err = <-ended:
			running = false
		}
		stdout.follow()
		stderr.follow()
	}
	if err != nil {
		return newFailure(e.Name+" "+c.command, stdout.tail(), stderr.tail(), err)
	}
	return nil
}

func (e *Engine) environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(ArgumentVariables, name)
	})
	// Without this, the engine tells the user to apply a plan file that is about to be deleted.
	return slices.Concat(kept, []string{"TF_IN_AUTOMATION=1"}, e.Env)
}

// spool takes one of the engine's streams through a file. Were it a pipe and tfunwind
// killed, the next write would kill the engine, with the state unsaved and locked.
type spool struct {
	file     *os.File
	to       io.Writer
	followed int64
}

func newSpool(to io.Writer) (*spool, error) {
	file, err := os.CreateTemp("", "tfunwind-*.log")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // at once where an open file can be, so that a kill leaves nothing
	return &spool{file: file, to: to}, nil
}

func (s *spool) size() int64 {
	info, err := s.file.Stat()
	if err != nil {
		return s.followed
	}
	return info.Size()
}

// follow passes on what is new. A broken stream must not hide how the command ends.
func (s *spool) follow() {
	if size := s.size(); s.to != nil && size > s.followed {
		_, _ = io.Copy(s.to, io.NewSectionReader(s.file, s.followed, size-s.followed))
		s.followed = size
	}
}

// tail is the end of the stream, where errors are.
func (s *spool) tail() string {
	const most = 16 << 20
	text, _ := io.ReadAll(io.NewSectionReader(s.file, max(0, s.size()-most), most)) // what can be read is all there is to show
	return string(text)
}

func (s *spool) close() { _, _ = s.file.Close(), os.Remove(s.file.Name()) }
