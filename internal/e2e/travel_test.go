package e2e

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func groupWithRule(label, name string) string {
	return fmt.Sprintf(`
resource "toy_group" %[1]q { name = %[2]q }
resource "toy_rule" %[1]q {
  name     = "https"
  group_id = toy_group.%[1]s.id
}
resource "toy_server" "web" {
  name      = "web"
  group_ids = [toy_group.%[1]s.id]
}`, label, name)
}

func TestRulesTravelWithTheirGroup(t *testing.T) {
	table := map[string]change{
		"swapped": {before: groupWithRule("blue", "blue"), after: groupWithRule("green", "green")},
		"renamed": {before: groupWithRule("app", "old"), after: groupWithRule("app", "new")},
	}
	forEach(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan()
		cloud := w.objects()
		w.apply().wantExit(0)
		w.wantDone(approved)

		for _, c := range w.calls() {
			cloud[c.ID] = c.object
			if c.Action == "delete" {
				delete(cloud, c.ID)
			}
			if !trafficFlows(slices.Collect(maps.Values(cloud))) {
				t.Errorf("after %v, the server has no rule", c)
			}
		}
	})
}

// trafficFlows reports whether something holds a group that has a rule.
func trafficFlows(objects []object) bool {
	return slices.ContainsFunc(objects, func(rule object) bool {
		return slices.ContainsFunc(objects, func(holder object) bool { return slices.Contains(holder.Holds, rule.Parent) })
	})
}
