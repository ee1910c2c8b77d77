package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// gaps lists the ports that were open before the calls and are open after them, and that one of them closed.
func (w *world) gaps() []string {
	first, last := map[string]string{}, map[string]string{}
	for _, c := range w.calls() {
		for event, ports := range map[string][]string{"opened": c.Opened, "closed": c.Closed} {
			for _, port := range ports {
				if last[port] = event; first[port] == "" {
					first[port] = event
				}
			}
		}
	}
	var gaps []string
	for port := range first {
		if first[port] == "closed" && last[port] == "opened" {
			gaps = append(gaps, port)
		}
	}
	slices.Sort(gaps)
	return gaps
}

func (w *world) wantNoGap() {
	w.t.Helper()
	if gaps := w.gaps(); len(gaps) > 0 {
		w.t.Errorf("these closed, and opened again:\n%s", lines(gaps))
	}
}

// firewall is a server in a group that opens some ports. The lifecycle is the group's.
func firewall(label, name, ports, lifecycle string) string {
	return fmt.Sprintf(`
resource "toy_group" %[1]q {
  name = %[2]q
  %[4]s
}
resource "toy_rule" %[1]q {
  count    = length([%[3]s])
  name     = "in"
  port     = [%[3]s][count.index]
  group_id = toy_group.%[1]s.id
}
resource "toy_server" "web" {
  name      = "web"
  group_ids = [toy_group.%[1]s.id]
}`, label, name, ports, lifecycle)
}

const createFirst = "lifecycle { create_before_destroy = true }"

var groupCreatedFirst = change{before: firewall("app", "old", "443", createFirst), after: firewall("app", "new", "443", createFirst)}

func TestRulesTravelWithTheirGroup(t *testing.T) {
	table := map[string]change{
		"swapped":       {before: firewall("blue", "blue", "443", ""), after: firewall("green", "green", "443", "")},
		"renamed":       {before: firewall("app", "old", "22, 443", ""), after: firewall("app", "new", "443", "")},
		"created first": groupCreatedFirst,
	}
	forEachOnOneEngine(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan()
		w.apply().wantExit(0)
		w.wantDone(approved)
		w.wantNoGap()
		calls := w.calls()
		moved := slices.IndexFunc(calls, func(c call) bool { return c.Name == "web" })
		if slices.ContainsFunc(calls[:moved], func(c call) bool { return c.Action == "delete" }) {
			t.Error("an old rule went before the server had left its group")
		}
	})
}

// Terraform deletes the old group last here, so only the traffic calls for stages, and only the references show the new group.
func TestGapIsFoundHoweverTheGroupIsNamed(t *testing.T) {
	swap := func(holds string) change {
		side := func(label string) string {
			return strings.Replace(firewall(label, label, "443", createFirst), "group_ids = [toy_group."+label+".id]", strings.ReplaceAll(holds, "ID", "toy_group."+label+".id"), 1)
		}
		return change{before: side("blue"), after: side("green")}
	}
	table := map[string]change{
		"dynamic block": swap("dynamic \"port\" {\nfor_each = [ID]\ncontent { group_id = port.value }\n}"),
		"each.value":    swap("for_each = { a = ID }\ngroup_ids = [each.value]"),
	}
	forEachOnOneEngine(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan()
		w.apply().wantExit(0).wantMention("error traffic-gap")
		w.wantDone(approved)
		w.wantNoGap()
	})
}

func TestGapWithNoRekeyTakesOneApply(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		before := firewall("app", "app", "443", "")
		w := start(t, engine, change{before: before, after: strings.Replace(before, `"toy_rule" "app"`, `"toy_rule" "in"`, 1)})
		approved := w.plan()
		applied := w.tfunwind("apply", "--auto-approve", "--no-rekey").wantExit(0)
		applied.wantMention("warning traffic-gap")
		applied.wantMention("stage 1 of 1")
		w.wantDone(approved)
	})
}

// The other tests prove nothing unless the cloud shows a gap when the engine is left alone.
func TestPlainApplyClosesAPort(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, groupCreatedFirst)
		w.tf("apply", "-auto-approve").wantExit(0)
		if gaps := w.gaps(); len(gaps) != 1 || !strings.HasSuffix(gaps[0], "port 443") {
			t.Errorf("the gaps are %q", gaps)
		}
	})
}
