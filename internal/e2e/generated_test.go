package e2e

import (
	"bytes"
	"slices"
	"testing"
)

var toyFlavour = flavour{
	kinds:       []kind{group, group, server, server, server},
	routes:      []route{direct, direct, throughLocal, throughDynamicBlock},
	triggers:    true,
	createFirst: true,
	firewalls:   25,
}

// TestGenerated holds each verdict on a random change against what the cloud then does.
func TestGenerated(t *testing.T) { testGenerated(t, toyFlavour) }

func testGenerated(t *testing.T, f flavour) {
	onEngines(t, func(t *testing.T, engine string) {
		forSeeds(t, func(t *testing.T, d dice, count func(string)) {
			w, m := newWorld(t, engine), newModel(d, f)
			w.build(m)
			if d.percent(20) {
				m.pin(w.groupIDs)
				w.build(m)
			}
			w.forgetCalls()
			m.mutate(1 + d.IntN(4))
			switch approved, ok := w.planModel(m); {
			case !ok:
				count("set aside: the engine cannot plan")
			case approved.createsWithDoomedID():
				count("set aside: a new object pins a deleted id")
			default:
				checkVerdicts(w, approved, d.percent(50), count)
			}
		})
	})
}

func (w *world) build(m *model) {
	w.t.Helper()
	w.write(m.files())
	w.tf("init").wantExit(0)
	w.tf("apply", "-auto-approve").wantExit(0)
}

func (w *world) planModel(m *model) (plan, bool) {
	w.t.Helper()
	w.transcript.WriteString("\n=== the change ===\n")
	w.write(m.files())
	if len(m.modules) > 1 && w.tf("get").exit != 0 {
		return plan{}, false
	}
	return w.tryPlan(m.planFlags()...)
}

// planRandomChange builds a random configuration, changes it, and plans the change if the engine can.
func (w *world) planRandomChange(d dice) (plan, bool) {
	w.t.Helper()
	m := newModel(d, toyFlavour)
	w.build(m)
	w.forgetCalls()
	m.mutate(1 + d.IntN(4))
	return w.planModel(m)
}

// createsWithDoomedID finds a mistake in the configuration, which no order could mend.
func (p plan) createsWithDoomedID() bool {
	return slices.ContainsFunc(p.Changes, func(doomed resourceChange) bool {
		return doomed.does("delete") && slices.ContainsFunc(p.Changes, func(c resourceChange) bool {
			return c.does("create") && !c.does("delete") && bytes.Contains(c.Change.After, []byte(doomed.Change.Before.ID))
		})
	})
}

func checkVerdicts(w *world, approved plan, givePlan bool, count func(string)) {
	r := w.order(savedPlan)
	verdict, fromJSON := r.Verdict, w.order(jsonPlan).Verdict
	count(verdict)
	if fromJSON != verdict {
		count(verdict + ", but " + fromJSON + " from JSON")
		if fromJSON == "clear" {
			checkClear(w.clone(w.t), approved, count)
		}
	}

	args := append([]string{"--auto-approve", "--"}, approved.flags...)
	if givePlan {
		args = slices.Insert(args, 0, savedPlan)
	}
	run := r
	if r.Rekeyed != nil {
		verdict, run = "re-keyed", *r.Rekeyed
		count("re-keyed, and then " + run.Verdict)
	}
	switch verdict {
	case "re-keyed":
		checkRekeyed(w, approved, r, args)
	case "clear":
		checkClear(w, approved, count)
	case "staged":
		w.tfunwind("apply", args...).wantExit(0)
		w.wantDone(approved)
	case "blocked":
		state := w.state()
		w.tfunwind("apply", args...).wantExit(3)
		w.wantUntouched(state)
		if w.tf("apply", savedPlan); len(w.refusals()) == 0 {
			count("blocked, but a plain apply was not refused")
		}
	default:
		w.t.Errorf("unknown verdict %q", verdict)
	}
	// A port may close only where the report has warned that it would.
	if slices.Contains(run.Findings, finding{"traffic-gap", "warning"}) {
		count("warned of a gap")
	} else if verdict != "blocked" {
		w.wantNoGap()
	}
}

func checkClear(w *world, approved plan, count func(string)) {
	if w.tf("apply", savedPlan).exit != 0 && len(w.refusals()) == 0 {
		count("clear, but the engine failed by itself")
		return
	}
	w.wantCalls(approved)
}
