package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// testdata/released has what commit b8c992c wrote for these changes. In it, GROUP, SERVER and
// FOLLOWER stand for the fingerprints of ids, and RULES for the path of the rules.

func (w *world) released(name string) string {
	w.t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "released", name))
	must(w.t, err)
	pairs := []string{"RULES", rulesPath(), "ENGINE", w.engine}
	for id, o := range w.objects() {
		pairs = append(pairs, map[string]string{"old": "GROUP", "web": "SERVER", "follower": "FOLLOWER"}[o.Name], fingerprint(id))
	}
	return strings.NewReplacer(pairs...).Replace(string(data))
}

func fingerprint(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

func TestReleasedScripts(t *testing.T) {
	for name, c := range map[string]change{"park.sh": renamed, "stages.sh": triggered} {
		t.Run(name, func(t *testing.T) {
			onOneEngine(t, func(t *testing.T, engine string) {
				must(t, buildProduct())
				w := start(t, engine, c)
				approved := w.plan()
				w.write(files{name: w.released(name)})
				w.sh(name).wantExit(0)
				w.wantDone(approved)
			})
		})
	}
}

// The command has a -replace, which is owed the first time and not the second.
func TestReleasedResumeCommand(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		must(t, buildProduct())
		w := start(t, engine, triggered)
		approved, command := w.plan(), w.released("resume.sh")
		w.tf("apply", "-auto-approve", "-target=toy_server.web").wantExit(0)
		w.sh("-c", command).wantExit(0)
		w.sh("-c", command).wantExit(0)
		w.wantDone(approved)
	})
}

func TestReleasedMarksAndRecord(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		base := start(t, engine, renamed)
		approved, resources := base.plan(), base.resources()
		var state struct{ Lineage string }
		must(t, json.Unmarshal([]byte(base.state()), &state))
		ids := map[string]string{}
		for id, o := range base.objects() {
			ids[o.Name] = id
		}
		marked := strings.NewReplacer("LINEAGE", state.Lineage, "OLD_ID", ids["old"], "WEB_ID", ids["web"]).Replace(base.released("marked.tfstate"))
		must(t, os.WriteFile(base.path("config", "terraform.tfstate"), []byte(marked), 0o600))

		finished, bare := base.clone(t), base.clone(t)
		finished.apply().wantExit(0)
		finished.wantDone(approved)

		must(t, os.WriteFile(base.path("private", fingerprint(state.Lineage)+".marks.json"), []byte(base.released("marks.json")), 0o600))
		for _, w := range []*world{base, bare} {
			w.tfunwind("mark", "--undo").wantExit(0)
			w.wantResources(resources)
		}
	})
}
