// Package scratch makes private temporary directories that do not outlast a kill for long.
package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	prefix = "tfunwind-"
	// The owner holds lockName for as long as it lives, and writes readyName once it does.
	lockName, readyName = "lock", "ready"
)

// Dir is a directory that only this user can read.
type Dir struct {
	path string
	lock *flock.Flock
}

// New makes a directory, and removes those whose owner was killed.
func New() (*Dir, error) {
	root, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	sweep(root)
	path, err := os.MkdirTemp(root, prefix)
	if err != nil {
		return nil, err
	}
	d := &Dir{path, flock.New(filepath.Join(path, lockName))}
	// Where the file system has no locks, the directory is never ready, and so never swept.
	if d.lock.Lock() == nil {
		if err := os.WriteFile(d.File(readyName), nil, 0o600); err != nil {
			return nil, errors.Join(err, os.RemoveAll(path))
		}
	}
	return d, nil
}

// File is the absolute path of a name in the directory.
func (d *Dir) File(name string) string { return filepath.Join(d.path, name) }

// Remove removes the directory. What it cannot remove is swept later.
func (d *Dir) Remove() {
	_ = d.lock.Close()
	_ = os.RemoveAll(d.path)
}

func sweep(root string) {
	entries, _ := os.ReadDir(root) // making the new directory reports a bad root
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(root, entry.Name())
		if _, err := os.Stat(filepath.Join(path, readyName)); err != nil {
			continue
		}
		lock := flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDONLY))
		if abandoned, _ := lock.TryLock(); abandoned {
			(&Dir{path, lock}).Remove()
		}
	}
}
