package patch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfunwind/tfunwind/internal/config"
)

// Write makes the changes under the root module's directory: all of them, or none.
func Write(dir string, changes []Change) error {
	for i, c := range changes {
		if err := swap(config.Under(dir, c.Path), c.Before, c.After); err != nil {
			return errors.Join(err, Undo(dir, changes[:i]))
		}
	}
	return nil
}

// Undo takes back changes that were written. It leaves a file alone that was edited since.
func Undo(dir string, changes []Change) error {
	var failures []error
	for _, c := range slices.Backward(changes) {
		name := config.Under(dir, c.Path)
		err := swap(name, c.After, c.Before)
		if err == nil && c.New {
			err = os.Remove(name)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("an edit could not be taken back: %w", err))
		}
	}
	return errors.Join(failures...)
}

// swap replaces a file's text in one step, if it is still as expected. The file keeps its mode, and a link stays a link.
func swap(name, expected, text string) error {
	mode := fs.FileMode(0o644)
	switch current, err := os.ReadFile(name); {
	case errors.Is(err, fs.ErrNotExist) && expected == "":
	case err != nil:
		return err
	case string(current) == text:
		return nil // two modules link to one file
	case string(current) != expected:
		return fmt.Errorf("%s has changed since it was planned; plan again", name)
	default:
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
		info, err := os.Stat(name)
		if err != nil {
			return err
		}
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only", name)
		}
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".tfunwind-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // it is gone once renamed
	_, err = temporary.WriteString(text)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}
