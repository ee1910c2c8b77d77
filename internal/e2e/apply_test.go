package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestApplyFinishes(t *testing.T) {
	type row struct {
		change change
		args   []string
	}
	table := map[string]row{
		"clear":                   {harmless, nil},
		"targets":                 {removed, []string{"--no-state-edit", "--settle", "1ms"}},
		"mark, from a saved plan": {shrunk, []string{savedPlan}},
		"park, from JSON":         {renamed, []string{jsonPlan}},
		"park with a trigger": {renamed.with("trigger.tf", `
resource "toy_server" "follower" {
  name = "follower"
  lifecycle { replace_triggered_by = [toy_group.app] }
}`), nil},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, r.change)
		approved := w.plan()
		w.tfunwind("apply", append([]string{"--auto-approve"}, r.args...)...).wantExit(0)
		w.wantDone(approved)
	})
}

func TestApplyChangesNothing(t *testing.T) {
	type row struct {
		change change
		args   []string
		exit   int
	}
	table := map[string]row{
		"without a terminal or consent": {renamed, nil, 1},
		"in a dry run":                  {renamed, []string{"--dry-run"}, 0},
		"if blocked":                    {sameName, []string{"--auto-approve"}, 3},
		"if a mark is forbidden":        {renamed, []string{"--auto-approve", "--no-state-edit"}, 3},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, r.change)
		state := w.state()
		w.tfunwind("apply", r.args...).wantExit(r.exit)
		w.wantUntouched(state)
	})
}

// An old import block would fire again once its address is empty, and bring the parked group back.
func TestApplyWillNotParkUnderAnImport(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		w.write(files{"import.tf": fmt.Sprintf("import {\n  to = toy_group.app\n  id = %q\n}", w.groupIDs("old")[0])})
		state := w.state()
		w.apply().wantExit(3)
		w.wantUntouched(state)
	})
}

// noted has an attribute that a variable sets.
func noted(c change) change {
	return c.with("noted.tf", `
variable "note" { default = "first" }
resource "toy_server" "noted" {
  name = "noted"
  note = var.note
}`)
}

func TestApplyStopsUnlessThePlanIsTheApprovedOne(t *testing.T) {
	type row struct {
		flags []string
		edit  files
	}
	table := map[string]row{
		"forgotten -var":       {flags: []string{"-var=note=second"}},
		"edited configuration": {edit: files{"late.tf": `resource "toy_server" "noted_too" { name = "late" }`}},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, noted(renamed))
		w.plan(r.flags...)
		w.write(r.edit)
		state := w.state()
		w.tfunwind("apply", "--auto-approve", savedPlan).wantFailure().wantMention("toy_server.noted")
		w.wantUntouched(state)
	})
}

func TestApplyUndoesMarksIfAStageCannotBePlanned(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		resources := w.resources()
		w.wrapEngine(`if is plan && [ -e "$notes/marked" ]; then exit 1; fi`, `if is push; then : >"$notes/marked"; fi`)
		w.apply().wantFailure()
		w.note("marked")
		w.wantResources(resources)
		w.wantNoCalls()
	})
}

func TestApplyRetriesAPassingError(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		approved := w.plan()
		w.inject("busy", "1")
		w.tfunwind("apply", "--auto-approve", "--retries", "1").wantExit(0)
		w.wantDone(approved)
	})
}

func TestApplyDoesNotRetry(t *testing.T) {
	type row struct {
		fault string
		args  []string
	}
	table := map[string]row{
		"unless asked":  {"busy", nil},
		"another error": {"fail-update-web", []string{"--retries", "2"}},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, removed)
		w.inject(r.fault, "1")
		w.tfunwind("apply", append([]string{"--auto-approve"}, r.args...)...).wantExit(1)
		calls := w.calls()
		if first := slices.IndexFunc(calls, func(c call) bool { return c.Injected }); first < 0 || first != len(calls)-1 {
			t.Error("the calls do not end at the first failure")
		}
	})
}

func TestApplyPointsToAnOutsideHolder(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed)
		w.inject("outside-old", "")
		w.apply().wantExit(1).wantMention("toyctl holders " + w.groupIDs("old")[0])
	})
}

func TestRetryGetsPastItsOwnTaint(t *testing.T) {
	ways := map[string]func(w *world) result{
		"apply": func(w *world) result { return w.tfunwind("apply", "--auto-approve", "--retries", "1") },
		"script": func(w *world) result {
			w.write(files{"steps.sh": w.tfunwind("script", savedPlan, "--retries", "1").wantExit(0).stdout})
			return w.sh("steps.sh")
		},
	}
	forEachOnOneEngine(t, ways, func(t *testing.T, engine string, run func(*world) result) {
		w := start(t, engine, triggered)
		w.plan()
		w.inject("taint-follower", "")
		run(w).wantExit(0).wantMention("That error may pass")
		if w.tf("plan", "-detailed-exitcode").wantExit(0); len(w.objects()) != 2 || len(w.refusals()) > 0 {
			t.Errorf("the cloud has %v, and refused %v", w.objects(), w.refusals())
		}
	})
}

func TestHolderThatIsAttachedAgainStopsTheDelete(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed)
		w.write(files{"theirs.txt": removed.before, "ours.txt": removed.after})
		w.wrapEngine("", `if is apply && mkdir "$notes/once"; then
  cp theirs.txt main.tf && "$engine" apply -auto-approve >/dev/null; cp ours.txt main.tf
fi`)
		refused := w.apply().wantExit(1)
		refused.wantMention("toy_server.web had let go of toy_group.app, and holds it again")
		w.resume(refused)
		if len(w.refusals()) > 0 || len(w.groupIDs("old")) > 0 {
			t.Errorf("the cloud has %v, and refused %v", w.objects(), w.refusals())
		}
	})
}

// The report has no marks, so nothing may push a state.
func TestStagedDestroyWithAMove(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		group := `resource "toy_group" "app" { name = "app" }`
		base := start(t, engine, change{before: group, after: group})
		base.write(files{"web.tf": strings.Replace(webServer, "toy_group.app[*].id", hclList(base.groupIDs("app")), 1)})
		base.tf("apply", "-auto-approve").wantExit(0)
		base.write(files{"main.tf": strings.Replace(group, `"app" {`, `"moved" {`, 1) + "\nmoved {\n  from = toy_group.app\n  to = toy_group.moved\n}"})
		base.forgetCalls()
		approved := base.plan("-destroy")
		for _, way := range []string{"apply", "script"} {
			w := base.clone(t)
			w.wrapEngine("if is push; then exit 1; fi", "")
			if way == "script" {
				w.writeScript("-destroy")
				w.sh("steps.sh").wantExit(0)
			} else {
				w.tfunwind("apply", "--auto-approve", "--no-state-edit", "--", "-destroy").wantExit(0)
			}
			w.wantDone(approved)
		}
	})
}

func TestRefusalTeaches(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		must(t, buildProduct())
		w := start(t, engine, renamed)
		again, approved := w.clone(t), w.plan()
		const unsure = "unique: [{types: toy_group, key: name}]\nholds: [{held: toy_group, holders: toy_server, paths: group_ids, confidence: unconfirmed}]"
		apply := func(w *world, rules string) result {
			w.write(files{".tfunwind.yaml": rules})
			return w.run(w.command(productPath(), "apply", "--engine", engine, "--auto-approve")).wantExit(0)
		}
		_, rule, _ := strings.Cut(apply(w, unsure).stdout, "from the start:")
		if w.tf("plan", "-detailed-exitcode").wantExit(0); len(w.refusals()) != 1 {
			t.Errorf("the cloud refused %v", w.refusals())
		}
		apply(again, rule)
		again.wantDone(approved)
	})
}
