package e2e

import (
	"slices"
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
		if r := w.order(jsonPlan); r.Verdict != "clear" || !slices.Contains(r.Findings, finding{"parked-object"}) {
			t.Errorf("got %s with %v, want clear with parked-object", r.Verdict, r.Findings)
		}
	})
}
