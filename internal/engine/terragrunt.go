package engine

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Terragrunt is the program through which a unit's engine is run.
const Terragrunt = "terragrunt"

// OfUnit returns an engine that makes every call through Terragrunt, so that the unit's inputs, hooks and
// extra arguments hold. The engine beneath is the named one or, if that is "", the one that Terragrunt picks.
func OfUnit(unit, workingDir, beneath string, flags Flags) *Engine {
	through := []string{Terragrunt, "run", "--working-dir", unit, "--non-interactive", "--tf-forward-stdout", "--log-level", "error", "--log-format", "bare"}
	if beneath != "" && filepath.Base(beneath) != Terragrunt {
		if absolute, err := filepath.Abs(beneath); err == nil && strings.ContainsAny(beneath, `/\`) {
			beneath = absolute
		}
		through = append(through, "--tf-path", beneath)
	}
	return &Engine{Name: Terragrunt, Dir: workingDir, Flags: flags, through: append(through, "--")}
}

// Document finds a JSON object with a key in what a command printed, where hooks and an automatic init print too. It may return nil.
func Document(printed []byte, key string) []byte {
	for rest := printed; len(rest) > 0; _, rest, _ = bytes.Cut(rest, []byte("\n")) {
		var document json.RawMessage
		if rest[0] == '{' && json.NewDecoder(bytes.NewReader(rest)).Decode(&document) == nil && rawjson.Value(document).Get(key) != "" {
			return document
		}
	}
	return nil
}

// Backend is the type and the settings of the backend that the directory was initialised with. The type is "" for the default one.
func (e *Engine) Backend() (kind string, settings rawjson.Value) {
	backend := rawjson.Of(e.setting("terraform.tfstate")).Get("backend")
	return backend.Get("type").Text(), backend.Get("config")
}
