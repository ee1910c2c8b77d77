package marks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// record is the private file from which Undo works.
type record struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
}

const recordVersion = 1

// stem starts the name of each private file of one state. They live outside any checkout.
func stem(lineage string) string {
	dir := os.Getenv("TFUNWIND_STATE_DIR")
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		dir = filepath.Join(cache, "tfunwind")
	}
	return filepath.Join(dir, Fingerprint(lineage))
}

func recordFile(lineage string) string { return stem(lineage) + ".marks.json" }

func writePrivate(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return fmt.Errorf("%w; set TFUNWIND_STATE_DIR to a private directory", err)
	}
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".*") // mode 0600
	if err != nil {
		return fmt.Errorf("%w; set TFUNWIND_STATE_DIR to a private directory", err)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), name)
}

// Pending is a set of changes that is ready to be written.
type Pending struct {
	Changes []Change
	engine  *engine.Engine
	raw     []byte
	stored  *plan.State
	// encrypted says that raw is the plaintext of a state that is stored encrypted.
	encrypted bool
}

// Prepare pulls the state and works out the changes. It writes nothing.
func Prepare(ctx context.Context, e *engine.Engine, p *plan.Plan, edits plan.Edits) (*Pending, error) {
	raw, stored, err := e.Pull(ctx)
	if err != nil {
		return nil, err
	}
	changes, err := Changes(p, edits, stored)
	if _, recorded := os.Stat(recordFile(stored.Lineage)); errors.Is(err, ErrMismatch) && recorded == nil {
		err = fmt.Errorf("%w. An earlier run left marks here: `tfunwind apply` finishes it, and `tfunwind mark --undo` takes them back", err)
	}
	return &Pending{Changes: changes, engine: e, raw: raw, stored: stored, encrypted: e.Encrypts(p)}, err
}

// Backup saves the state to a private file, and returns its name. It returns "" if the
// state is encrypted and remote, since the only copy within reach would be plaintext.
func (p *Pending) Backup() (string, error) {
	data := p.raw
	if p.encrypted {
		if data, _ = os.ReadFile(p.engine.LocalState()); !bytes.Contains(data, []byte(`"encrypted_data"`)) {
			return "", nil
		}
	}
	name := fmt.Sprintf("%s.%d.tfstate", stem(p.stored.Lineage), p.stored.Serial)
	return name, writePrivate(name, data)
}

// Write records the changes and pushes the state. The push names the next serial,
// so it loses to any write made since Prepare.
func (p *Pending) Write(ctx context.Context) error {
	if len(p.Changes) == 0 {
		return nil
	}
	s, err := openState(p.raw)
	if err != nil {
		return err
	}
	if err := s.apply(p.Changes); err != nil {
		return err
	}
	edited, err := s.encode(p.stored.Serial)
	if err != nil {
		return err
	}
	// The record comes first: a kill must not leave marks that nothing can undo.
	name := recordFile(p.stored.Lineage)
	earlier, _ := os.ReadFile(name) // there is one only if an earlier run is being finished
	data, err := json.MarshalIndent(record{recordVersion, p.Changes}, "", "  ")
	if err != nil {
		return err
	}
	if err := writePrivate(name, data); err != nil {
		return err
	}
	if err := p.engine.Push(ctx, edited); err != nil {
		return p.failedPush(ctx, err, earlier)
	}
	return nil
}

// failedPush finds out whether the marks arrived all the same, as when only the reply was lost.
func (p *Pending) failedPush(ctx context.Context, cause error, earlier []byte) error {
	ctx = context.WithoutCancel(ctx)
	if _, now, err := p.engine.Pull(ctx); err != nil || now.Serial != p.stored.Serial && p.arrived(now) {
		return fmt.Errorf("cannot tell whether the marks were written; `tfunwind mark --undo` takes back any that were: %w", cause)
	}
	cause = fmt.Errorf("the marks were not written, and nothing was changed. Either someone else wrote or locked the state (run this again), "+
		"or the backend does not take a pushed state (--no-state-edit shows the fix in configuration): %w", cause)
	if earlier != nil {
		return errors.Join(cause, writePrivate(recordFile(p.stored.Lineage), earlier))
	}
	return errors.Join(cause, Discard(p.stored.Lineage))
}

func (p *Pending) arrived(now *plan.State) bool {
	for _, o := range now.Objects {
		for _, c := range p.Changes {
			if o.Address == c.MovedTo || o.Address == c.Address && c.CreateFirst && o.CreateFirst {
				return true
			}
		}
	}
	return false
}

// ErrNoMarks says that no marks are on record for the state.
var ErrNoMarks = errors.New("no marks are on record for this state")

// Undo reverts the recorded changes, and returns them.
func Undo(ctx context.Context, e *engine.Engine) ([]Change, error) {
	raw, stored, err := e.Pull(ctx)
	if err != nil {
		return nil, err
	}
	name := recordFile(stored.Lineage)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w in %s; marks made elsewhere are finished with `tfunwind apply`", ErrNoMarks, filepath.Dir(name))
	} else if err != nil {
		return nil, err
	}
	var r record
	if err := json.Unmarshal(data, &r); err != nil || r.Version != recordVersion {
		return nil, fmt.Errorf("%s is damaged, or from a newer tfunwind; upgrade, or finish with `tfunwind apply`", name)
	}
	s, err := openState(raw)
	if err != nil {
		return nil, err
	}
	reverted, err := s.revert(r.Changes)
	if err != nil {
		return nil, err
	}
	if !reverted {
		return nil, Discard(stored.Lineage)
	}
	edited, err := s.encode(stored.Serial)
	if err != nil {
		return nil, err
	}
	if err := e.Push(ctx, edited); err != nil {
		return nil, err
	}
	return r.Changes, Discard(stored.Lineage)
}

// Discard removes the record and the backups of a state.
func Discard(lineage string) error {
	prefix := stem(lineage)
	entries, _ := os.ReadDir(filepath.Dir(prefix)) // no directory means nothing to remove
	var err error
	for _, entry := range entries {
		if ours, _ := filepath.Match(filepath.Base(prefix)+".*", entry.Name()); ours {
			err = errors.Join(err, os.Remove(filepath.Join(filepath.Dir(prefix), entry.Name())))
		}
	}
	return err
}
