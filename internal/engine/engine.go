// Package engine runs terraform or tofu.
package engine

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/crash"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
)

// Engine is terraform or tofu, in one working directory, with the user's flags.
type Engine struct {
	// Name is the program as the user gave it, or as it was found.
	Name string
	// Dir is the value for -chdir, or "".
	Dir   string
	Flags Flags
	// Env is added to the engine's environment, as NAME=VALUE.
	Env []string
	// Terminal, if set, is where a wrapper around the engine may ask for a code, during any command.
	Terminal *Terminal

	// through is the start of each command line, where a wrapper runs the engine in Dir.
	through []string
	// refusesVariables has the commands that turned out not to take -var.
	refusesVariables map[string]bool
	// remote and sealed say that a saved plan was the bookmark of a remote run, or encrypted.
	remote, sealed bool
}

// Terminal is the user's standard input and standard error.
type Terminal struct{ In, Err *os.File }

// Choose returns the engine to use: the one named, else terraform, else tofu. It may not be installed.
func Choose(name string) string {
	if name != "" {
		return name
	}
	if _, err := exec.LookPath("terraform"); err != nil {
		if _, err := exec.LookPath("tofu"); err == nil {
			return "tofu"
		}
	}
	return "terraform"
}

// Prefix is how each of the engine's command lines starts.
func (e *Engine) Prefix() []string {
	if e.through != nil {
		return e.through
	}
	if e.Dir == "" {
		return []string{e.Name}
	}
	return []string{e.Name, "-chdir=" + e.Dir}
}

// Run runs one of the engine's commands, and passes its output on as it is written.
// If tfunwind is killed, the command runs to its end, saves the state and gives up the lock.
func (e *Engine) Run(ctx context.Context, command string, flags Flags, operand string, stdout, stderr io.Writer) error {
	return e.run(ctx, call{command: command, flags: flags, operand: operand, stdout: stdout, stderr: stderr, outlives: true})
}

// Plan saves a plan in the file, and reads it.
func (e *Engine) Plan(ctx context.Context, flags Flags, file string, stdout, stderr io.Writer) (*plan.Plan, error) {
	err := e.Run(ctx, "plan", flags.With("out", file), "", stdout, stderr)
	var failure *Failure
	if errors.As(err, &failure) && stdout == io.Discard && failure.fromRemote != "" {
		_, _ = io.WriteString(stderr, failure.fromRemote) // a broken stream must not hide how the command ended
	}
	if err != nil {
		return nil, err
	}
	return e.Show(ctx, file, flags)
}

// Apply applies a saved plan.
func (e *Engine) Apply(ctx context.Context, flags Flags, file string, stdout, stderr io.Writer) error {
	defer e.protectBackups()
	if e.remote {
		flags = flags.Except(Variables...) // the run has its own, and takes no others
	}
	return e.Run(ctx, "apply", flags, file, stdout, stderr)
}

// Remote reports whether plans have turned out to run on a server.
func (e *Engine) Remote() bool { return e.remote }

// Show reads a saved plan, with all that the file adds to its JSON. The flags are those that it was planned with.
func (e *Engine) Show(ctx context.Context, file string, plannedWith Flags) (p *plan.Plan, err error) {
	open, err := e.besideSaved(ctx, file)
	if err != nil {
		return nil, err
	}
	var readErr error
	err = e.withVariables("show", func(variables Flags) error {
		reader, writer := io.Pipe()
		read := make(chan struct{})
		go func() {
			defer close(read)
			readErr = crash.AsError(func() error {
				beside, err := open()
				if err == nil {
					beside.Narrowed = plannedWith.Narrows()
					p, err = planread.Read(reader, beside)
				}
				return err
			})
			_, _ = io.Copy(io.Discard, reader) // let the engine finish writing
		}()
		defer func() { _ = writer.Close(); <-read }()
		return e.run(ctx, call{command: "show", flags: append(Flags{{Name: "json"}}, variables...), operand: file, stdout: writer})
	})
	if errors.As(err, new(*Failure)) && ctx.Err() == nil {
		err = fmt.Errorf("%w\nA saved plan opens only with the engine that made it (--engine), in its initialised directory (--chdir)", withOutput(err))
	}
	if err = cmp.Or(err, readErr); err != nil {
		return nil, err
	}
	return p, nil
}

// besideSaved returns what reads a saved plan's state and source, which can be done while the engine
// starts up. If the plan is encrypted or remote, the state's create_before_destroy flags are pulled.
func (e *Engine) besideSaved(ctx context.Context, file string) (func() (planread.Context, error), error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if _, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); !errors.Is(err, zip.ErrFormat) {
		return func() (planread.Context, error) { return planread.OpenSaved(file) }, nil
	}
	e.remote, e.sealed = bytes.Contains(data, []byte(`"remote_plan_format"`)), bytes.Contains(data, []byte(encryptedKey))
	beside := planread.Context{Source: config.Source{Dir: e.in("."), Encrypted: e.sealed}}
	_, state, err := e.Pull(ctx)
	if err == nil {
		beside.State = &plan.State{Lineage: state.Lineage, Objects: state.Objects} // no serial: the plan may be older than this state
	} else if errors.Is(err, ErrNoState) {
		err = nil
	}
	// If the engine cannot show the plan either, that is the better message.
	return func() (planread.Context, error) { return beside, err }, nil
}

// withVariables gives a command the user's variables, which newer engines need for module sources
// and encryption keys. Older ones refuse them, and not every help text tells which.
func (e *Engine) withVariables(command string, try func(variables Flags) error) error {
	variables := e.Flags.Only(Variables...)
	if len(variables) > 0 && !e.refusesVariables[command] {
		var failure *Failure
		if err := try(variables); !errors.As(err, &failure) || !failure.Said("flag provided but not defined: -var", "Usage: ") {
			return err
		}
		if e.refusesVariables == nil {
			e.refusesVariables = map[string]bool{}
		}
		e.refusesVariables[command] = true
	}
	return try(nil)
}
