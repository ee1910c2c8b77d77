package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func ports(before, after string) change {
	return change{before: firewall("app", "app", before, ""), after: firewall("app", "app", after, "")}
}

// groups is a list of groups, each with a rule, and a server in all of them.
func groups(names string) string {
	return fmt.Sprintf(`
locals { names = [%s] }
resource "toy_group" "app" {
  count = length(local.names)
  name  = local.names[count.index]
}
resource "toy_rule" "app" {
  count    = length(local.names)
  name     = "in"
  port     = 443
  group_id = toy_group.app[count.index].id
}`, names) + webServer
}

var (
	firstPortDropped = ports("80, 443, 22", "443, 22")
	// groupsShift needs a mark and stages besides its re-keys.
	groupsShift = change{before: groups(`"a", "b"`), after: groups(`"b", "c"`)}
)

// wantChanges checks all the calls, that no kept port closed, and that nothing is left to do or to clear up.
func (w *world) wantChanges(want ...string) {
	w.t.Helper()
	var got []string
	for _, c := range w.calls() {
		got = append(got, strings.TrimSuffix(fmt.Sprintf("%s %s %d%s", c.Action, c.Name, c.Port, c.Refused), " 0"))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		w.t.Errorf("the calls are %q, want %q", got, want)
	}
	w.wantNoGap()
	w.tf("plan", "-detailed-exitcode").wantExit(0)
	if state := w.state(); strings.Contains(state, "tfunwind_") {
		w.t.Errorf("the state still has a trace of the run:\n%s", state)
	}
}

var groupsShifted = []string{"create c", "create in 443", "delete a", "delete in 443", "update web"}

func TestRekey(t *testing.T) {
	module := func(label string) string { return fmt.Sprintf(`module %q { source = "./m" }`, label) }
	derived := func(label, input string) string {
		return fmt.Sprintf(`
resource "toy_group" %[1]q { name = "app" }
resource "toy_server" "web" {
  name  = "web"
  note  = %[2]q
  image = "for-${toy_group.%[1]s.id}"
}`, label, input)
	}
	type row struct {
		change
		calls []string
	}
	table := map[string]row{
		"first dropped":      {firstPortDropped, []string{"delete in 80"}},
		"reordered, and new": {ports("80, 443, 22", "8080, 22, 80, 443"), []string{"create in 8080"}},
		"parallel lists":     {groupsShift, groupsShifted},
		"renamed module":     {change{module("old"), module("new"), files{"m/main.tf": firewall("app", "app", "22, 443", "")}}, nil},
		"replace not needed": {change{before: derived("old", "a"), after: derived("new", "b")}, []string{"update web"}},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, r.change)
		w.tf("get").wantExit(0)
		w.apply().wantExit(0).wantMention("re-key to")
		w.wantChanges(r.calls...)
	})
}

func TestRekeyByScriptAndByApproval(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, groupsShift)
		w.plan()
		approved := w.clone(t)
		w.writeScript()
		w.sh("steps.sh").wantExit(0).wantMention("what the re-keys leave")
		w.wantChanges(groupsShifted...)

		approved.approve(savedPlan)
		state := approved.state()
		approved.tfunwind("apply", approvalFile, "--auto-approve", "--no-rekey").wantExit(1)
		approved.wantUntouched(state)
		approved.tfunwind("apply", approvalFile, "--auto-approve").wantExit(0)
		approved.wantChanges(groupsShifted...)
	})
}

func TestRekeyIsUndoneAndResumedOnAnotherMachine(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, firstPortDropped)
		w.plan()
		resources := w.resources()
		marked := w.tfunwind("mark", savedPlan, "--rekey").wantExit(0)
		elsewhere := w.clone(t)
		w.freshCheckout()
		w.tfunwind("mark", "--undo").wantExit(0)
		w.wantResources(resources)

		// The one command finishes the job, whether or not the re-keys are in the state.
		for _, w := range []*world{w, elsewhere} {
			w.freshCheckout()
			w.resume(marked)
			w.wantChanges("delete in 80")
		}
	})
}

// An argument that only looks like the group's id makes the foreseen plan wrong.
func TestWrongForecastIsUndone(t *testing.T) {
	config := func(label, image string) string {
		return fmt.Sprintf(`
resource "toy_group" %[1]q { name = "app" }
resource "toy_server" "web" {
  name  = "web"
  image = "%[2]s${toy_group.%[1]s.id}"
}`, label, image)
	}
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{before: config("old", ""), after: config("new", "for-")})
		resources := w.resources()
		w.apply().wantExit(1).wantMention("--no-rekey")
		w.wantResources(resources)
		w.wantNoCalls()
	})
}

var shiftingFlavour = flavour{
	kinds: []kind{group, server, server}, routes: []route{direct, direct, throughLocal}, createFirst: true, firewalls: 100,
	mutations: []mutation{
		(*model).shiftPorts, (*model).shiftPorts, (*model).shiftPorts, (*model).shiftNames, (*model).shiftNames,
		(*model).rename, (*model).rename, (*model).toggleCreateFirst, (*model).swap, (*model).relabel, (*model).rekey,
	},
}

// TestGeneratedShifts is TestGenerated for firewalls and for lists that shift.
func TestGeneratedShifts(t *testing.T) { testGenerated(t, shiftingFlavour) }

// checkRekeyed applies a plan that has re-keys: what they keep must stay, and nothing may be deleted that the plan would keep.
func checkRekeyed(w *world, approved plan, r report, args []string) {
	w.tfunwind("apply", args...).wantExit(0)
	doomed := map[string]bool{}
	for _, c := range approved.Changes {
		kept := slices.ContainsFunc(r.Rekeys, func(k rekey) bool { return k.From == c.Address && !k.Deleted })
		doomed[c.Change.Before.ID] = doomed[c.Change.Before.ID] || c.does("delete") && !kept
	}
	for _, c := range w.calls() {
		if c.Refused != "" || c.Action == "delete" && !doomed[c.ID] {
			w.t.Errorf("this call must not be made: %v", c)
		}
	}
	w.tf(append([]string{"plan", "-detailed-exitcode"}, approved.settledFlags()...)...).wantExit(0)
}
