package e2e

import (
	"maps"
	"testing"
)

// A change is a small configuration before and after an edit.
type change struct {
	before, after string
	// common is the same on both sides.
	common files
}

// with adds a file to both sides.
func (c change) with(name, text string) change {
	common := files{name: text}
	maps.Copy(common, c.common)
	c.common = common
	return c
}

// start applies a change's before side, with these flags, and lays out its after side.
func start(t *testing.T, engine string, c change, flags ...string) *world {
	t.Helper()
	w := newWorld(t, engine)
	w.write(c.common)
	w.write(files{"main.tf": c.before})
	w.tf("init").wantExit(0)
	w.tf(append([]string{"apply", "-auto-approve"}, flags...)...).wantExit(0)
	w.forgetCalls()
	w.write(files{"main.tf": c.after})
	return w
}

const webServer = `
resource "toy_server" "web" {
  name      = "web"
  group_ids = toy_group.app[*].id
}
`

var (
	// harmless has no conflict.
	harmless = change{
		before: `resource "toy_group" "app" { name = "old" }` + webServer,
		after: `
resource "toy_group" "app" {
  name = "old"
  note = "edited"
}` + webServer,
	}

	// removed needs targets alone, since the group's block leaves the configuration.
	removed = change{
		before: `resource "toy_group" "app" { name = "old" }` + webServer,
		after:  `resource "toy_server" "web" { name = "web" }`,
	}

	// shrunk needs a mark in place.
	shrunk = change{
		before: `
resource "toy_group" "app" {
  count = 2
  name  = "app-${count.index}"
}` + webServer,
		after: `
resource "toy_group" "app" {
  count = 1
  name  = "app-${count.index}"
}` + webServer,
	}

	// renamed needs the old group parked.
	renamed = change{
		before: `resource "toy_group" "app" { name = "old" }` + webServer,
		after:  `resource "toy_group" "app" { name = "new" }` + webServer,
	}

	// triggered has two stages, and a replacement that a targeted plan loses.
	triggered = removed.with("trigger.tf", `
resource "toy_server" "follower" {
  name = "follower"
  lifecycle { replace_triggered_by = [toy_server.web] }
}`)

	// sameName is blocked: old and new must exist together, and cannot.
	sameName = change{
		before: `resource "toy_group" "app" { name = "old" }` + webServer,
		after: `
resource "toy_group" "app" {
  name = "old"
  zone = "b"
}` + webServer,
	}
)

// The other tests prove nothing unless the cloud refuses these changes when the engine is left alone.
func TestPlainApplyIsRefused(t *testing.T) {
	table := map[string]change{"removed": removed, "shrunk": shrunk, "renamed": renamed, "same name": sameName}
	forEach(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		w.tf("apply", "-auto-approve").wantFailure().wantMention("DependencyViolation")
		if len(w.refusals()) == 0 {
			t.Error("the cloud logged no refusal")
		}
	})
}
