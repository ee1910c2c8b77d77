package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// in resolves a path as the engine would.
func (e *Engine) in(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.Dir, path)
}

// LocalState is where the local backend keeps this workspace's state, or "" with another backend.
func (e *Engine) LocalState() string {
	data := e.in(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
	// Neither file exists in a directory that uses the defaults.
	settings, _ := os.ReadFile(filepath.Join(data, "terraform.tfstate"))
	selected, _ := os.ReadFile(filepath.Join(data, "environment"))
	backend := rawjson.Of(settings).Get("backend")
	if kind := backend.Get("type").Text(); kind != "" && kind != "local" {
		return ""
	}
	workspace := cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")
	if workspace != "default" {
		return e.in(filepath.Join(cmp.Or(backend.Get("config").Get("workspace_dir").Text(), "terraform.tfstate.d"), workspace, "terraform.tfstate"))
	}
	return e.in(cmp.Or(backend.Get("config").Get("path").Text(), "terraform.tfstate"))
}

// Backups lists the copies of the state that the engine may write, readable by all.
func (e *Engine) Backups() []string {
	backups := []string{e.in("errored.tfstate")}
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

// Encrypts reports whether OpenTofu may be encrypting the state, which `state pull` does not show.
func (e *Engine) Encrypts(p *plan.Plan) bool {
	entries, _ := os.ReadDir(e.in(".")) // the engine has reported an unreadable directory by now
	return p.Config.Encrypted || os.Getenv("TF_ENCRYPTION") != "" || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if extension := filepath.Ext(strings.TrimSuffix(entry.Name(), ".json")); extension != ".tf" && extension != ".tofu" {
			return false
		}
		source, _ := os.ReadFile(e.in(entry.Name()))
		return config.DeclaresEncryption(entry.Name(), source)
	})
}
