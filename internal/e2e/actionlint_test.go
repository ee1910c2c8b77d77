package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// TestActionlint checks the manual's workflows against the action. actionlint does not look
// into an action's steps, so those are given to it as the steps of a workflow.
func TestActionlint(t *testing.T) {
	t.Parallel()
	actionlint, repository := need(t, "actionlint"), t.TempDir()
	metadata, err := os.ReadFile(filepath.Join(checkout, "action.yml"))
	must(t, err)
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "ci.md"))
	must(t, err)

	type object = map[string]any
	var action struct {
		Inputs object
		Runs   struct{ Steps []object }
	}
	must(t, yaml.Unmarshal(metadata, &action))
	for name := range action.Inputs {
		action.Inputs[name] = object{"type": "string"}
	}
	for _, step := range action.Runs.Steps {
		if script, _ := step["run"].(string); strings.Contains(script, "${{") {
			t.Errorf("an expression becomes part of a script: %s", script)
		}
	}
	steps, err := yaml.Marshal(object{
		"on":   object{"workflow_call": object{"inputs": action.Inputs}},
		"jobs": object{"steps": object{"runs-on": "ubuntu-latest", "steps": action.Runs.Steps}},
	})
	must(t, err)
	workflow := regexp.MustCompile("(?s)```yaml\n(on:.*?)```").FindSubmatch(manual)
	if workflow == nil {
		t.Fatal("docs/ci.md has no workflow")
	}

	for name, text := range map[string]string{
		"action.yml":                   string(metadata),
		".git/HEAD":                    "",
		".github/workflows/steps.yml":  string(steps),
		".github/workflows/manual.yml": strings.ReplaceAll(string(workflow[1]), "OWNER/tfunwind@COMMIT", "./"),
	} {
		path := filepath.Join(repository, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	cmd := exec.CommandContext(t.Context(), actionlint)
	cmd.Dir = repository
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}
