package engine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
)

var (
	// ErrNoState says that nothing was applied here yet.
	ErrNoState = errors.New("there is no state here; check --chdir and the workspace")
	// ErrOvertaken says that a push was given up, since the state is no longer the one that was edited.
	ErrOvertaken = errors.New("someone else has written the state since it was read")
)

// Pull returns the stored state, raw and parsed.
func (e *Engine) Pull(ctx context.Context) ([]byte, *plan.State, error) {
	var out bytes.Buffer
	if err := e.withVariables("state pull", func(variables Flags) error {
		out.Reset()
		return e.run(ctx, call{command: "state pull", flags: variables, stdout: &out})
	}); err != nil {
		return nil, nil, withOutput(err)
	}
	if e.through != nil {
		out = *bytes.NewBuffer(Document(out.Bytes(), "lineage"))
	}
	if len(bytes.TrimSpace(out.Bytes())) == 0 {
		return nil, nil, ErrNoState
	}
	state, err := planread.ParseState(out.Bytes())
	if err == nil && state.Serial == 0 && len(state.Objects) == 0 {
		return nil, nil, ErrNoState // some backends make one up, with a new lineage each time
	}
	return out.Bytes(), state, err
}

const lockPoll = time.Second

// Push stores an edited state, unless the stored one is no longer the original.
//
// The engine compares serials itself, except with a state that was emptied. So the state is read
// again at the last moment, and the engine is not left to wait for a lock, whose holder may be emptying it.
func (e *Engine) Push(ctx context.Context, edited []byte, original *plan.State) error {
	defer e.protectBackups()
	flags, patience := e.Flags.ForPush()
	for end := time.Now().Add(patience); ; {
		err := e.withVariables("state push", func(variables Flags) error {
			return e.pushOnce(ctx, edited, original, append(variables, flags...))
		})
		if !Said(err, "Error acquiring the state lock") || time.Now().After(end) {
			return withOutput(err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockPoll):
		}
	}
}

// overfill is well over the 16 pages that a pipe holds, so that writing it ends only when the other side is reading.
var overfill = 48 * os.Getpagesize()

func (e *Engine) pushOnce(ctx context.Context, edited []byte, original *plan.State, flags Flags) error {
	reader, writer := io.Pipe()
	checked := make(chan error, 1)
	go func() {
		// An input that ends after white space alone is refused, and nothing is written.
		defer func() { _ = writer.Close() }()
		if _, err := writer.Write(bytes.Repeat([]byte(" "), overfill)); err != nil {
			checked <- nil // the engine ended early, and says why
			return
		}
		err := e.stillStored(ctx, original)
		if err == nil {
			_, _ = writer.Write(edited) // if this fails, so does the engine
		}
		checked <- err
	}()
	err := e.run(ctx, call{command: "state push", flags: flags, operand: "-", stdin: reader, unstoppable: true})
	_ = reader.Close()
	if checkErr := <-checked; checkErr != nil {
		return checkErr
	}
	return err
}

func (e *Engine) stillStored(ctx context.Context, original *plan.State) error {
	_, now, err := e.Pull(ctx)
	if errors.Is(err, ErrNoState) || err == nil && (now.Lineage != original.Lineage || now.Serial != original.Serial) {
		return ErrOvertaken
	}
	return err
}
