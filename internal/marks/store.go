package marks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Backend is where a state is stored. The methods are those of engine.Engine.
type Backend interface {
	Pull(ctx context.Context) ([]byte, *plan.State, error)
	Push(ctx context.Context, edited []byte, original *plan.State) error
	Keepable(pulled []byte) []byte
}

// Stored is a state as it was read, from which one edit can be made.
type Stored struct {
	*plan.State
	backend Backend
	raw     []byte
	// written is the edit that may have been made, and earlier is the record that it took the place of.
	written, earlier []Change
}

// Read pulls the state.
func Read(ctx context.Context, backend Backend) (*Stored, error) {
	raw, state, err := backend.Pull(ctx)
	if err != nil {
		return nil, err
	}
	return &Stored{State: state, backend: backend, raw: raw}, nil
}

// Backup saves the state to a private file, and says where.
func (s *Stored) Backup() (string, error) {
	data := s.backend.Keepable(s.raw)
	if data == nil {
		return "The state is encrypted, so no plaintext copy is kept. Rely on the backend's own versions.", nil
	}
	name := PrivateFile(s.Lineage, fmt.Sprint(s.Serial, ".tfstate"))
	if err := WritePrivate(name, data); err != nil {
		return "", fmt.Errorf("cannot back up the state, so nothing was changed: %w", err)
	}
	return "The state is saved in " + name + " until the run succeeds.", nil
}

func (s *Stored) edited(changes []Change) ([]byte, error) {
	open, err := openState(s.raw)
	if err != nil {
		return nil, err
	}
	if err := open.apply(changes); err != nil {
		return nil, err
	}
	return open.encode(s.Serial)
}

func (s *Stored) reversal(changes []Change) ([]Change, error) {
	open, err := openState(s.raw)
	if err != nil {
		return nil, err
	}
	return open.reversal(changes)
}

// Write records the changes and pushes the state. It loses to any write made since Read.
func (s *Stored) Write(ctx context.Context, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	edited, err := s.edited(changes)
	if err != nil {
		return err
	}
	// The record comes first: a kill must not leave marks that nothing can undo.
	s.earlier, _ = readRecord(s.Lineage) // one that cannot be read is no loss
	if err := writeRecord(s.Lineage, changes); err != nil {
		return err
	}
	s.written = changes
	if err = s.backend.Push(ctx, edited, s.State); err == nil {
		return nil
	}
	// Only the reply may have been lost.
	if now, readErr := Read(context.WithoutCancel(ctx), s.backend); !errors.Is(err, engine.ErrOvertaken) && (readErr != nil || now.Serial != s.Serial && now.bears(changes)) {
		return fmt.Errorf("the push failed, though the marks may have been written: %w", err)
	}
	err = fmt.Errorf("the marks were not written, and nothing was changed. Either someone else wrote or locked the state (run this again), "+
		"or the backend does not take a pushed state (--no-state-edit shows the fix in configuration): %w", err)
	return errors.Join(err, s.forget())
}

// bears reports whether anything is left of the changes in the state.
func (s *Stored) bears(changes []Change) bool {
	back, err := s.reversal(changes)
	return err != nil || len(back) > 0
}

// Written reports whether Write has made an edit, or may have.
func (s *Stored) Written() bool { return s != nil && s.written != nil }

// forget leaves the private files as they were before Write.
func (s *Stored) forget() error {
	if s.written = nil; s.earlier != nil {
		return writeRecord(s.Lineage, s.earlier)
	}
	return Discard(s.Lineage)
}

// TakeBack undoes what Write did, and leaves the edits of earlier runs.
func (s *Stored) TakeBack(ctx context.Context) error {
	now, err := Read(ctx, s.backend)
	if err != nil {
		return err
	}
	back, err := now.reversal(s.written)
	if err != nil {
		return err
	}
	if err := now.Restore(ctx, back); err != nil {
		return err
	}
	return s.forget()
}

// Restore makes changes that undo others, and checks that the stored state then has them.
func (s *Stored) Restore(ctx context.Context, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	edited, err := s.edited(changes)
	if err != nil {
		return err
	}
	want, err := planread.ParseState(edited)
	if err != nil {
		return err
	}
	pushErr := s.backend.Push(ctx, edited, s.State)
	now, err := Read(context.WithoutCancel(ctx), s.backend)
	switch {
	case err == nil && slices.Equal(summary(now.State, changes), summary(want, changes)):
		*s = *now
		return nil
	case pushErr != nil:
		return pushErr
	case err != nil:
		return fmt.Errorf("cannot check the result, so any backup is kept: %w", err)
	}
	return errors.New("the state is not as it should be after the undo, so any backup is kept")
}

// summary is all that changes can touch, of the objects that they name.
func summary(state *plan.State, changes []Change) []string {
	named := map[string]bool{}
	for _, c := range changes {
		named[c.Address], named[c.MovedTo] = true, true
	}
	var lines []string
	for _, o := range state.Objects {
		if named[o.Address] {
			lines = append(lines, fmt.Sprint(o.Name(), " ", o.ID(), o.CreateFirst, o.DependsOn))
		}
	}
	slices.Sort(lines)
	return lines
}

// ErrNoMarks says that an undo found nothing to work from.
var ErrNoMarks = errors.New("nothing is parked in this state, and this machine has no record of other marks; the next apply clears any that there are")

// Undo takes back the edit that is on record, and puts back whatever else is parked or re-keyed. It returns how many objects it changed.
func Undo(ctx context.Context, backend Backend) (int, error) {
	s, err := Read(ctx, backend)
	if err != nil {
		return 0, err
	}
	recorded, err := readRecord(s.Lineage)
	if err != nil {
		return 0, err
	}
	unparking, replaced := Unparking(s.State)
	rekeyed, late := unkeying(s.State)
	switch {
	case len(replaced) > 0:
		return 0, fmt.Errorf("the replacement of %s exists, %w", words.List(replaced), ErrReplaced)
	case recorded == nil && late != nil:
		return 0, late
	case recorded == nil && unparking == nil && rekeyed == nil:
		return 0, ErrNoMarks
	}
	back, err := s.reversal(recorded)
	if err != nil {
		return 0, err
	}
	if err := s.Restore(ctx, back); err != nil {
		return 0, err
	}
	unparking, _ = Unparking(s.State)
	if err := s.Restore(ctx, unparking); err != nil {
		return 0, err
	}
	if rekeyed, err = unkeying(s.State); err == nil {
		err = s.Restore(ctx, rekeyed)
	}
	if err != nil {
		return 0, err
	}
	return len(back) + len(unparking) + len(rekeyed), Discard(s.Lineage)
}
