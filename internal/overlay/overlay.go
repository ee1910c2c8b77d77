// Package overlay adds files to a user's configuration for the length of one plan.
package overlay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/tfunwind/tfunwind/internal/config"
)

// The only names that are written. The engine merges override files in the order of their
// names, and the tilde puts this one after the user's own.
const (
	LookupName   = "~tfunwind_lookup.tf"
	OverrideName = "~tfunwind_override.tf"
	// lockName exists in the root module while any of them does, and is locked while its run lives.
	lockName = ".tfunwind.lock"
)

const (
	header    = "# Temporary: tfunwind wrote this for one plan. If no tfunwind is running, delete it.\n\n"
	lockRetry = 200 * time.Millisecond
)

// Files has the text of a file for each module folder, which is relative to the root module.
type Files struct {
	Name     string
	ByFolder map[string][]byte
}

// With runs a function while the files lie in the configuration under dir. It waits for any other run's files to go.
func With(ctx context.Context, dir string, files Files, run func() error) (err error) {
	lock, err := acquire(ctx, dir)
	if err != nil {
		return fmt.Errorf("cannot add a temporary file to the configuration: %w", err)
	}
	defer release(lock)
	var paths []string
	folders := slices.Sorted(maps.Keys(files.ByFolder))
	for _, folder := range folders {
		paths = append(paths, filepath.Join(config.Under(dir, folder), files.Name))
	}
	defer guard(append(paths, lock.Path()))()
	if err := remove(leftovers(dir)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, remove(paths)) }()
	for i, folder := range folders {
		if err := create(paths[i], files.ByFolder[folder]); err != nil {
			return fmt.Errorf("cannot add a temporary file to the configuration: %w", err)
		}
	}
	return run()
}

// create writes a new file, and so follows no link that has its name.
func create(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(header + string(text))
	return errors.Join(err, file.Close())
}

// Sweep removes what a killed run left in the configuration under dir. It leaves a living run's files alone.
func Sweep(dir string) error {
	lock := newLock(dir)
	if _, err := os.Lstat(lock.Path()); err != nil && len(leftovers(dir)) == 0 {
		return nil
	}
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("cannot remove the temporary files of a killed run: %w", err)
	} else if !locked {
		return nil
	}
	defer release(lock)
	return remove(leftovers(dir))
}

func leftovers(dir string) []string {
	var paths []string
	for _, folder := range config.InstalledFolders(dir) {
		for _, name := range []string{LookupName, OverrideName} {
			path := filepath.Join(config.Under(dir, folder), name)
			if _, err := os.Lstat(path); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func remove(paths []string) error {
	var failures error
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, fmt.Errorf("delete this temporary file before any other plan: %w", err))
		}
	}
	return failures
}

func newLock(dir string) *flock.Flock { return flock.New(filepath.Join(dir, lockName)) }

func acquire(ctx context.Context, dir string) (*flock.Flock, error) {
	for {
		lock := newLock(dir)
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return nil, err
		}
		// The last owner may have removed the file between our opening and our locking it.
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Close())
		}
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, named) {
			return lock, nil
		}
		_ = lock.Close()
	}
}

// release removes the lock's file. Windows allows that only once it is closed. What stays is swept later.
func release(lock *flock.Flock) {
	stays := os.Remove(lock.Path()) != nil
	if _ = lock.Close(); stays {
		_ = os.Remove(lock.Path())
	}
}
