package e2e

import (
	"slices"
	"strings"
	"testing"
)

var marked = map[string]change{"in place": shrunk, "parked": renamed}

func TestMarkMakesAPlainApplySafe(t *testing.T) {
	forEach(t, marked, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan()
		w.tfunwind("mark", savedPlan).wantExit(0)
		w.wantNoCalls()
		w.tf("apply", "-auto-approve").wantExit(0)
		w.wantDone(approved)
	})
}

func TestMarkUndo(t *testing.T) {
	forEach(t, marked, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		w.plan()
		resources := w.resources()
		w.tfunwind("mark", savedPlan).wantExit(0)
		if w.resources() == resources {
			t.Fatal("mark changed nothing")
		}
		w.tfunwind("mark", "--undo", savedPlan).wantExit(0)
		w.wantResources(resources)
	})
}

func TestMarkRefusesAStateThatMovedOn(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		w.plan()
		// The same address now holds another group than the one in the plan.
		w.write(files{"main.tf": renamed.before})
		w.tf("apply", "-auto-approve", "-replace=toy_group.app", "-replace=toy_server.web").wantExit(0)
		w.write(files{"main.tf": renamed.after})
		w.forgetCalls()

		state := w.state()
		w.tfunwind("mark", jsonPlan).wantFailure()
		w.wantUntouched(state)
	})
}

func TestParkedObjectIsReported(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		w.plan()
		w.tfunwind("mark", savedPlan).wantExit(0)
		w.plan()
		if r := w.order(jsonPlan); r.Verdict != "clear" || !slices.Contains(r.Findings, finding{"parked-object", "warning"}) {
			t.Errorf("got %s with %v, want clear with parked-object", r.Verdict, r.Findings)
		}
	})
}

// The park is of a block that is also moved, so only the note in the state says where it came from.
func TestRevertAfterAPark(t *testing.T) {
	guarded := `
resource "toy_group" "was" {
  name = "old"
  lifecycle { prevent_destroy = true }
}` + strings.ReplaceAll(webServer, ".app", ".was")
	moved := change{before: guarded, after: renamed.after + "moved {\n  from = toy_group.was\n  to = toy_group.app\n}"}
	ways := map[string][]string{"undo": {"mark", "--undo"}, "apply": {"apply", "--auto-approve"}}
	forEach(t, ways, func(t *testing.T, engine string, command []string) {
		w := start(t, engine, moved)
		resources := w.resources()
		w.plan()
		w.tfunwind("mark", savedPlan).wantExit(0)
		w.write(files{"main.tf": guarded})
		w.freshCheckout()
		w.tfunwind(command[0], command[1:]...).wantExit(0)
		w.wantNoCalls()
		w.wantResources(resources)
	})
}

func TestNoMarksAreLeftIfNothingRan(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		w.inject("fail-create-new", "")
		w.plan()
		w.writeScript()
		for _, run := range []func() result{func() result { return w.sh("steps.sh") }, func() result { return w.apply() }} {
			if run().wantFailure(); strings.Contains(w.state(), "tfunwind_") || len(w.filesWith("", "private")) > 0 {
				t.Errorf("marks or private files are left:\n%s", w.state())
			}
		}
	})
}
