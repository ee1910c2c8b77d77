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
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/printable"
)

// Engine is terraform or tofu, in one working directory, with the user's flags.
type Engine struct {
	// Name is the program as the user gave it, or as it was found.
	Name string
	// Dir is the value for -chdir, or "".
	Dir   string
	Flags Flags

	takesVariables map[string]bool
}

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
	if e.Dir == "" {
		return []string{e.Name}
	}
	return []string{e.Name, "-chdir=" + e.Dir}
}

// Failure is a command of the engine's that did not succeed.
type Failure struct {
	// Command names the command, without its flags, which may hold secrets.
	Command string
	// Output is what it wrote to standard error.
	Output string
	cause  error
}

func (f *Failure) Error() string { return fmt.Sprintf("`%s` failed (%v)", f.Command, f.cause) }

func (f *Failure) Unwrap() error { return f.cause }

// withOutput is the error, with the engine's own words for where they were not shown.
func withOutput(err error) error {
	var failure *Failure
	if errors.As(err, &failure) && strings.TrimSpace(failure.Output) != "" {
		return fmt.Errorf("%w:\n%s", err, printable.Lines(strings.TrimSpace(colours.ReplaceAllString(failure.Output, ""))))
	}
	return err
}

// Run runs one of the engine's commands, and passes its standard error on when it ends.
func (e *Engine) Run(ctx context.Context, command string, flags Flags, operand string, stdout, stderr io.Writer) error {
	output, err := e.run(ctx, call{command: command, flags: flags, operand: operand, stdout: stdout})
	_, _ = io.WriteString(stderr, output) // a broken stream must not hide how the command ended
	if command == "apply" {
		e.protectBackups()
	}
	return err
}

// Show reads a saved plan, with all that the file adds to its JSON. The flags are those that it was planned with.
func (e *Engine) Show(ctx context.Context, file string, plannedWith Flags) (p *plan.Plan, err error) {
	beside, besideErr := e.besideSaved(ctx, file)
	beside.Narrowed = plannedWith.Narrows()
	reader, writer := io.Pipe()
	var readErr error
	read := make(chan struct{})
	go func() {
		defer close(read)
		p, readErr = planread.Read(reader, beside)
		_, _ = io.Copy(io.Discard, reader) // let the engine finish writing
	}()
	_, err = e.run(ctx, call{command: "show", flags: append(Flags{{Name: "json"}}, e.variablesFor(ctx, "show")...), operand: file, stdout: writer})
	_ = writer.Close()
	<-read
	if errors.As(err, new(*Failure)) && ctx.Err() == nil {
		err = fmt.Errorf("%w\nA saved plan opens only with the engine that made it (--engine), in its initialised directory (--chdir)", withOutput(err))
	}
	if err = cmp.Or(err, readErr, besideErr); err != nil {
		return nil, err
	}
	return p, nil
}

// besideSaved reads a saved plan's state and source. If the plan is encrypted or remote,
// the state's create_before_destroy flags are pulled.
func (e *Engine) besideSaved(ctx context.Context, file string) (planread.Context, error) {
	beside, err := planread.OpenSaved(file)
	if !errors.Is(err, zip.ErrFormat) {
		return beside, err
	}
	beside.Source = config.Source{Dir: e.in("."), Encrypted: true}
	_, state, err := e.Pull(ctx)
	if errors.Is(err, ErrNoState) {
		return beside, nil
	} else if err != nil {
		return beside, err
	}
	beside.State = &plan.State{Lineage: state.Lineage, Objects: state.Objects} // no serial: the plan may be older than this state
	return beside, nil
}

// ErrNoState says that nothing was applied here yet.
var ErrNoState = errors.New("there is no state here; check --chdir and the workspace")

// Pull returns the stored state, raw and parsed.
func (e *Engine) Pull(ctx context.Context) ([]byte, *plan.State, error) {
	var out bytes.Buffer
	if _, err := e.run(ctx, call{command: "state pull", flags: e.variablesFor(ctx, "state pull"), stdout: &out}); err != nil {
		return nil, nil, withOutput(err)
	}
	if len(bytes.TrimSpace(out.Bytes())) == 0 {
		return nil, nil, ErrNoState
	}
	state, err := planread.ParseState(out.Bytes())
	return out.Bytes(), state, err
}

// Push stores a state. It never forces, so the engine refuses if another write came first.
func (e *Engine) Push(ctx context.Context, state []byte) error {
	defer e.protectBackups()
	flags := append(e.Flags.Only(Locking...), e.variablesFor(ctx, "state push")...)
	_, err := e.run(ctx, call{command: "state push", flags: flags, operand: "-", stdin: bytes.NewReader(state), stdout: io.Discard, unstoppable: true})
	return withOutput(err)
}

// variablesFor returns the user's variables if the command takes them. Newer engines need
// them there for module sources and encryption keys, and older ones refuse them.
func (e *Engine) variablesFor(ctx context.Context, command string) Flags {
	variables := e.Flags.Only(Variables...)
	if len(variables) == 0 {
		return nil
	}
	takes, known := e.takesVariables[command]
	if !known {
		var help bytes.Buffer
		more, _ := e.run(ctx, call{command: command, flags: Flags{{Name: "help"}}, stdout: &help}) // the real call reports any failure
		takes = strings.Contains(help.String()+more, "-var-file")
		if e.takesVariables == nil {
			e.takesVariables = map[string]bool{}
		}
		e.takesVariables[command] = takes
	}
	if !takes {
		return nil
	}
	return variables
}

// environment leaves out TF_CLI_ARGS, which was read once and could hide a -target or break `show`.
func environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_CLI_ARGS") })
	// Without this, the engine tells the user to apply a plan file that is about to be deleted.
	return append(kept, "TF_IN_AUTOMATION=1")
}
