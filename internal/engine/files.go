package engine

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const (
	workspaceVariable = "TF_WORKSPACE"
	encryptedKey      = `"encrypted_data"`
	// UnsavedName is the file in which the engine leaves a state that the backend did not take.
	UnsavedName = "errored.tfstate"
)

// in resolves a path as the engine would.
func (e *Engine) in(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.Dir, path)
}

func (e *Engine) getenv(name string) string {
	for _, entry := range slices.Backward(e.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return os.Getenv(name)
}

// setting reads a file of the data directory. None exists where the defaults are used.
func (e *Engine) setting(name string) []byte {
	data, _ := os.ReadFile(filepath.Join(e.in(cmp.Or(e.getenv("TF_DATA_DIR"), ".terraform")), name))
	return data
}

// Workspace is the one that the engine's next command would use.
func (e *Engine) Workspace() string {
	return cmp.Or(e.getenv(workspaceVariable), strings.TrimSpace(string(e.setting("environment"))), "default")
}

// UseWorkspace chooses the workspace of this Engine's commands, and leaves the directory's selection as it is.
func (e *Engine) UseWorkspace(name string) {
	if name != "" && name != e.Workspace() {
		e.Env = append(e.Env, workspaceVariable+"="+name)
	}
}

// LocalState is where the local backend keeps this workspace's state, or "" with another backend.
func (e *Engine) LocalState() string {
	backend := rawjson.Of(e.setting("terraform.tfstate")).Get("backend")
	if kind := backend.Get("type").Text(); kind != "" && kind != "local" {
		return ""
	}
	if workspace := e.Workspace(); workspace != "default" {
		return e.in(filepath.Join(cmp.Or(backend.Get("config").Get("workspace_dir").Text(), "terraform.tfstate.d"), workspace, "terraform.tfstate"))
	}
	return e.in(cmp.Or(backend.Get("config").Get("path").Text(), "terraform.tfstate"))
}

// Backups lists the copies of the state that the engine may write, readable by all.
func (e *Engine) Backups() []string {
	backups := []string{e.in(UnsavedName)}
	if state := e.LocalState(); state != "" {
		backups = append(backups, state+".backup")
	}
	return backups
}

func (e *Engine) protectBackups() {
	for _, backup := range e.Backups() {
		_ = os.Chmod(backup, 0o600) // most do not exist
	}
}

// Unsaved is a state that the engine could not store.
type Unsaved struct {
	File string
	// State is nil if the file cannot be read, as when it is encrypted.
	State *plan.State
}

// Unsaved returns what is in errored.tfstate, or nil if there is no such file.
func (e *Engine) Unsaved() *Unsaved {
	data, err := os.ReadFile(e.in(UnsavedName))
	if os.IsNotExist(err) {
		return nil
	}
	state, _ := planread.ParseState(data)
	return &Unsaved{e.in(UnsavedName), state}
}

// Ahead reports whether the file may record work that the stored state, which can be nil, lacks.
// It does not once it has been pushed, or if it is of another workspace.
func (u *Unsaved) Ahead(stored *plan.State) bool {
	switch {
	case u.State == nil || stored == nil:
		return true
	case u.State.Lineage != stored.Lineage || u.State.Serial < stored.Serial:
		return false
	}
	return u.State.Serial > stored.Serial || !slices.EqualFunc(u.State.Objects, stored.Objects, func(a, b *plan.Object) bool {
		return a.Name() == b.Name() && rawjson.Equal(a.Before, b.Before)
	})
}

// Encrypts reports whether OpenTofu may be encrypting the state, which `state pull` does not show.
func (e *Engine) Encrypts() bool {
	entries, _ := os.ReadDir(e.in(".")) // the engine has reported an unreadable directory by now
	return e.sealed || e.getenv("TF_ENCRYPTION") != "" || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if extension := filepath.Ext(strings.TrimSuffix(entry.Name(), ".json")); extension != ".tf" && extension != ".tofu" {
			return false
		}
		source, _ := os.ReadFile(e.in(entry.Name()))
		return config.DeclaresEncryption(entry.Name(), source)
	})
}

// Keepable returns the form in which a pulled state may be written to disk. That is nil if the
// state is encrypted and remote, since the only copy within reach is plaintext.
func (e *Engine) Keepable(pulled []byte) []byte {
	if !e.Encrypts() {
		return pulled
	}
	if stored, _ := os.ReadFile(e.LocalState()); bytes.Contains(stored, []byte(encryptedKey)) {
		return stored
	}
	return nil
}
