package marks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// record is the private file from which Undo works.
type record struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
}

const (
	recordVersion = 1
	recordSuffix  = "marks.json"
)

// PrivateFile names one of the private files of a state. They live outside any checkout, until Discard.
func PrivateFile(lineage, suffix string) string {
	dir := os.Getenv("TFUNWIND_STATE_DIR")
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		dir = filepath.Join(cache, "tfunwind")
	}
	return filepath.Join(dir, Fingerprint(lineage)+"."+suffix)
}

// WritePrivate writes a file that only this user can read, all or nothing.
func WritePrivate(name string, data []byte) error {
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

// readRecord returns the last edit that was made to a state from this machine, or nil.
func readRecord(lineage string) ([]Change, error) {
	name := PrivateFile(lineage, recordSuffix)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var r record
	if err := json.Unmarshal(data, &r); err != nil || r.Version != recordVersion {
		return nil, fmt.Errorf("%s is damaged, or from a newer tfunwind; upgrade, or remove it to undo from the state alone", name)
	}
	return r.Changes, nil
}

func writeRecord(lineage string, changes []Change) error {
	data, err := json.MarshalIndent(record{recordVersion, changes}, "", "  ")
	if err != nil {
		return err
	}
	return WritePrivate(PrivateFile(lineage, recordSuffix), data)
}

// Discard removes the record and the backups of a state.
func Discard(lineage string) error {
	dir, pattern := filepath.Split(PrivateFile(lineage, "*"))
	entries, _ := os.ReadDir(dir) // no directory means nothing to remove
	var err error
	for _, entry := range entries {
		if ours, _ := filepath.Match(pattern, entry.Name()); ours {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
