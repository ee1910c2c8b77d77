package e2e

import (
	"os"
	"testing"
)

// hostileKeys reach the script in -target and -replace flags, and in the parked addresses.
var hostileKeys = change{
	common: files{"servers.tf": `
locals {
  keys = toset(["it's", "say \"hi\"", "two words", "$(touch ran)", "` + "`touch ran`" + `", "line\ntouch ran", "back\\slash *"])
}
resource "toy_server" "follower" {
  for_each = local.keys
  name     = "follower ${each.key}"
  lifecycle { replace_triggered_by = [toy_server.web[each.key]] }
}`},
	before: `
resource "toy_group" "gone" { name = "gone" }
resource "toy_group" "app" {
  for_each = local.keys
  name     = "old ${each.key}"
}
resource "toy_server" "web" {
  for_each  = local.keys
  name      = "web ${each.key}"
  group_ids = [toy_group.gone.id, toy_group.app[each.key].id]
}`,
	after: `
resource "toy_group" "app" {
  for_each = local.keys
  name     = "new ${each.key}"
}
resource "toy_server" "web" {
  for_each  = local.keys
  name      = "web ${each.key}"
  group_ids = [toy_group.app[each.key].id]
}`,
}

func (w *world) writeScript(flags ...string) {
	w.t.Helper()
	w.write(files{"steps.sh": w.tfunwind("script", append([]string{jsonPlan, "--retries", "1", "--"}, flags...)...).wantExit(0).stdout})
}

func TestScript(t *testing.T) {
	table := map[string]change{"stages": noted(triggered), "hostile keys": noted(hostileKeys)}
	forEach(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan("-var=note=it's $(touch ran)")
		w.writeScript(approved.flags...)
		w.sh("steps.sh").wantExit(0)
		w.wantDone(approved)
		if _, err := os.Stat(w.path("config", "ran")); err == nil {
			t.Error("the script ran a key or a value as a command")
		}

		t.Run("shellcheck", func(t *testing.T) {
			if r := w.run(w.command(need(t, "shellcheck"), "--shell=sh", "steps.sh")); r.exit != 0 {
				t.Error(r.output())
			}
		})
	})
}

func TestScriptStopsAtTheFirstFailure(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed)
		w.plan()
		w.writeScript()
		w.inject("fail-update-web", "")
		w.sh("steps.sh").wantFailure()
		if calls := w.calls(); len(calls) != 1 {
			t.Errorf("got %d calls, want only the failed update", len(calls))
		}
	})
}

func TestScriptVerifiesEachStage(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed)
		w.plan()
		w.writeScript()
		w.write(files{"main.tf": `resource "toy_server" "web" { name = "unapproved" }`})
		state := w.state()
		w.sh("steps.sh").wantFailure()
		w.wantUntouched(state)
	})
}
