package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// StopSignals ask tfunwind to stop. The engine hears each as one interrupt.
var StopSignals = func() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}()

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

type call struct {
	command string
	flags   Flags
	operand string
	stdin   io.Reader
	stdout  io.Writer
	// unstoppable calls are short, and worse to interrupt than to finish.
	unstoppable bool
}

// run returns what the engine wrote to standard error. That goes through a file, not a pipe:
// if tfunwind is killed, a broken pipe would kill the engine before it saves the state.
func (e *Engine) run(ctx context.Context, c call) (string, error) {
	arguments := slices.Concat(e.Prefix(), strings.Fields(c.command), c.flags.Arguments())
	if c.operand != "" {
		arguments = append(arguments, c.operand)
	}
	log, err := os.CreateTemp("", "tfunwind-*.log")
	if err != nil {
		return "", err
	}
	_ = os.Remove(log.Name()) // at once where an open file can be, so that a kill leaves nothing
	defer func() { _, _ = log.Close(), os.Remove(log.Name()) }()

	cmd := exec.Command(arguments[0], arguments[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = environment(), c.stdin, c.stdout, log
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, StopSignals...)
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return "", err
	}
	// Only a push is private. In a plan or an apply, providers write files that must keep their modes.
	if err := start(cmd, c.command == "state push"); errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("cannot find %s; install Terraform or OpenTofu, or name one with --engine", e.Name)
	} else if err != nil {
		return "", fmt.Errorf("cannot run %s: %w", e.Name, err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case <-signals:
			if !c.unstoppable {
				interrupt(cmd.Process)
			}
		case err := <-ended:
			output, _ := io.ReadAll(io.NewSectionReader(log, 0, 16<<20)) // what can be read is all there is to show
			if err != nil {
				err = &Failure{Command: e.Name + " " + c.command, Output: string(output), cause: err}
			}
			return string(output), err
		}
	}
}

// Said reports whether the engine's error output has any of the phrases, however it was wrapped and coloured.
func (f *Failure) Said(phrases ...string) bool {
	text := strings.Join(strings.Fields(strings.ReplaceAll(colours.ReplaceAllString(f.Output, ""), "│", " ")), " ")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return phrase != "" && strings.Contains(text, phrase) })
}
