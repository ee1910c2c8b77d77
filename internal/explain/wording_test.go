package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// TestWording records what users read for each kind of finding, so that a change to it shows in a review.
func TestWording(t *testing.T) {
	var out strings.Builder
	for _, e := range plantest.Troubles() {
		var planner order.Planner
		if err := planner.AddRules("rules.yaml", strings.NewReader(e.Rules)); err != nil {
			t.Fatal(err)
		}
		r, err := planner.Order(graph.Build(plantest.Plan(t, e.Plan...)))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&out, "== %s\n", e.Name)
		if err := render.Text(&out, r, render.Terminal{}); err != nil {
			t.Fatal(err)
		}
		out.WriteString("\n")
	}
	holds(t, "testdata/wording.txt", `(?s)(.*)`, out.String())
}

func TestOnlyAPlanWithNoDoubtIsPromisedToWork(t *testing.T) {
	for want, outcome := range map[string]explain.Outcome{
		"no known conflict in 2 operations. A plain apply will do.":                                                         {Operations: 2},
		"no known conflict in 2 operations, but the plan has 1 warning.":                                                    {Operations: 2, Warnings: 1},
		"no known conflict in 2 operations, but the plan has 2 silenced findings.":                                          {Operations: 2, Silenced: 2},
		"no known conflict in 2 operations.":                                                                                {Operations: 2, Presumed: 1},
		"no known conflict in 2 operations, beside 1 move. A plain apply will do.":                                          {Operations: 2, Moves: 1},
		"the plan is empty: it creates, updates and deletes nothing.":                                                       {},
		"the plan creates, updates and deletes nothing, and has 1 import. A plain apply will do.":                           {Imports: 1},
		"a plain apply would hang, fail or race. `tfunwind apply` runs this plan safely in 2 stages.":                       {Staged: true, Stages: 2},
		"a plain apply would hang, fail or race. `tfunwind apply` mends the errors in 2 stages, but that leaves 1 warning.": {Staged: true, Stages: 2, Warnings: 1},
	} {
		if got := explain.Verdict(outcome); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestReplacement(t *testing.T) {
	for reason, want := range map[string]string{
		"replace_because_tainted": "it is tainted", "replace_by_request": "-replace asks for it",
		"replace_by_triggers": "its replace_triggered_by fires", "replace_because_cannot_update": "name and port cannot be changed in place",
	} {
		if got := explain.Replacement(reason, []string{"name", "port"}); got != want {
			t.Errorf("%s: got %q", reason, got)
		}
	}
}
