package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// heldFromOutside removes a module with two groups, of which a forgotten server holds one. A pending move rules targets out.
func heldFromOutside(t *testing.T, engine string) *world {
	const kept = `
provider "toy" { alias = "other" }
resource "toy_group" "free" { name = "free" }
`
	w := start(t, engine, change{
		common: files{"groups/main.tf": `
resource "toy_group" "app" { name = "app" }
resource "toy_group" "db" { name = "db" }
resource "toy_server" "db" {
  name      = "db"
  group_ids = [toy_group.db.id]
}
output "app" { value = toy_group.app.id }`},
		before: kept + `
module "groups" {
  source    = "./groups"
  providers = { toy = toy.other }
}
resource "toy_server" "stray" {
  name      = "made by hand"
  group_ids = [module.groups.app]
}`,
		after: strings.Replace(kept, `"toy_group" "free"`, `"toy_group" "moved"`, 1) + `
moved {
  from = toy_group.free
  to   = toy_group.moved
}`,
	})
	w.tf("state", "rm", "toy_server.stray").wantExit(0)
	return w
}

func (w *world) wantNoTemporaryFiles() {
	w.t.Helper()
	for path := range w.filesWith("", "config") {
		if strings.Contains(filepath.Base(path), "tfunwind") {
			w.t.Errorf("%s was left behind", path)
		}
	}
}

func TestLive(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := heldFromOutside(t, engine)
		state := w.state()
		w.plan()
		w.tfunwind("apply", "--dry-run").wantExit(0).wantMention("--live asks the cloud before anything is changed.\n  module.groups.toy_group.app")

		blocked := w.tfunwind("apply", "--live", "--auto-approve").wantExit(3)
		blocked.wantMention(`("made by hand")`)
		if n := strings.Count(blocked.stdout, "still-held"); n != 1 {
			t.Errorf("%d objects are still held, want only the one with a holder in no state", n)
		}

		mend := w.inject("fail-read-db", "")
		partly := w.tfunwind("check", "--live", jsonPlan).wantExit(3)
		partly.wantMention("module.groups.toy_group.db is not checked")
		partly.wantMention("InternalError")
		mend()

		w.inject("fail-read-app", "")
		w.tfunwind("check", "--live", jsonPlan).wantExit(1).wantMention("module.groups.toy_group.app is not checked")
		w.tfunwind("apply", "--live", "--auto-approve").wantExit(1).wantMention("a look-up failed")
		w.wantUntouched(state)
		w.wantNoTemporaryFiles()
	})
}

func TestLiveTakesNoLockAndOutlastsNoKill(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed)
		w.plan()
		unblock := w.inject("block-read-old", "")
		cmd := w.tfunwindCommand("check", "--live", jsonPlan)
		must(t, cmd.Start())
		if w.await(t.Context(), "waiting") {
			if _, err := os.Stat(w.path("config", ".terraform.tfstate.lock.info")); err == nil {
				t.Error("the look-up has locked the state")
			}
		}
		must(t, cmd.Process.Kill())
		w.finished(cmd, cmd.Wait())
		unblock()
		approved := w.plan()
		w.tfunwind("apply", "--live", "--auto-approve").wantExit(0)
		w.wantDone(approved)
		w.wantNoTemporaryFiles()
	})
}

func TestLiveWithStacks(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := heldFromOutside(t, engine)
		w.tfunwind("apply", "--live", "--auto-approve", "--stacks", ".").wantExit(3).wantMention(`("made by hand")`)
		w.wantNoCalls()
		w.wantNoTemporaryFiles()
	})
}
