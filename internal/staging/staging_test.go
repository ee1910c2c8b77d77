package staging_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/staging"
)

type resources = []plantest.Resource

func create(address string) plantest.Resource { return plantest.Create(address, `{}`) }

// find stages a plan for demands such as "a.a a.b < a.c", each address standing for its first operation.
func find(t *testing.T, plan resources, demands ...string) (staging.Schedule, []staging.Impasse) {
	t.Helper()
	return findIn(graph.Build(plantest.Plan(t, plan...)), demands...)
}

func findIn(own *graph.Graph, demands ...string) (staging.Schedule, []staging.Impasse) {
	p := staging.Problem{Safe: own.Edited(nil), Engine: own}
	nodes := func(addresses string) (nodes []dag.Node) {
		for address := range strings.FieldsSeq(addresses) {
			nodes = append(nodes, dag.Node(slices.IndexFunc(own.Operations(), func(op graph.Operation) bool { return op.Address == address })))
		}
		return nodes
	}
	for _, demand := range demands {
		from, to, _ := strings.Cut(demand, "<")
		p.Demands = append(p.Demands, staging.Demand{From: nodes(from), To: nodes(to)})
	}
	return staging.Find(p)
}

func spell(stages []staging.Stage) string {
	var parts []string
	for _, s := range stages {
		parts = append(parts, strings.Join(append(slices.Clone(s.Targets), s.Replace...), " "))
	}
	return strings.Join(parts, "|")
}

func TestStages(t *testing.T) {
	a, b, c := create("x.a"), create("x.b"), create("x.c")
	moved := plantest.Keep("x.new", `{}`).From("x.old")
	forced := plantest.Replace("x.b", `{}`, `{}`).Because("replace_by_triggers")
	for name, test := range map[string]struct {
		plan    resources
		demands []string
		want    string
	}{
		"what the engine keeps":        {resources{a, b.Refers("v", "x.a")}, []string{"x.a < x.b"}, ""},
		"what it does not":             {resources{a, b}, []string{"x.a < x.b"}, "x.a|"},
		"as late as can be":            {resources{a, b, c, create("x.d")}, []string{"x.a < x.b", "x.b < x.c", "x.d < x.c"}, "x.a|x.b x.d|"},
		"sets":                         {resources{a, b, c, create("x.d")}, []string{"x.a x.b < x.c x.d"}, "x.a x.b|"},
		"what a target brings in":      {resources{a.Refers("v", "x.c"), b, c}, []string{"x.a < x.b"}, "x.a x.c|"},
		"a whole block":                {resources{create("x.a[0]"), create("x.a[1]"), b}, []string{"x.a[0] x.a[1] < x.b"}, "x.a|"},
		"not a block with later work":  {resources{create("x.a[0]"), create("x.a[1]"), create("x.a[2]")}, []string{"x.a[0] x.a[1] < x.a[2]"}, "x.a[0] x.a[1]|"},
		"not in a partial plan":        {resources{create("x.a[0]"), create("x.a[1]"), b, plantest.Keep("x.k", `{}`).Untargeted()}, []string{"x.a[0] x.a[1] < x.b"}, "x.a[0] x.a[1]|"},
		"a whole module":               {resources{create("module.m.x.a"), create("module.m.x.c"), b}, []string{"module.m.x.a module.m.x.c < x.b"}, "module.m|"},
		"both ends of a move go first": {resources{a, b, moved}, []string{"x.a < x.b"}, "x.a x.new x.old|"},
		"a trigger needs its flag":     {resources{a, forced}, []string{"x.a < x.b"}, "x.a|x.b"},
	} {
		if schedule, impasses := find(t, test.plan, test.demands...); spell(schedule.Stages) != test.want || len(impasses) > 0 {
			t.Errorf("%s: got %q and %d impasses, want %q", name, spell(schedule.Stages), len(impasses), test.want)
		}
	}
}

func TestAnInheritedCreateFirstBringsItsSource(t *testing.T) {
	const source = `resource "x" "user" {
  lifecycle { create_before_destroy = true }
}`
	beside := planread.Context{Source: config.Source{Files: []config.File{{Name: "main.tf", Data: []byte(source)}}}}
	p := plantest.Terraform.PlanWith(t, beside, plantest.Replace("x.a", `{}`, `{}`).Does("create,delete"), plantest.Keep("x.user", `{}`).Refers("v", "x.a"), create("x.b"))
	if schedule, _ := findIn(graph.Build(p), "x.a < x.b"); spell(schedule.Stages) != "x.a x.user|" {
		t.Errorf("got %q", spell(schedule.Stages))
	}
}

func TestImpasses(t *testing.T) {
	a, b := create("x.a"), create("x.b")
	if _, impasses := find(t, resources{a.Refers("v", "x.b"), b}, "x.a < x.b"); len(impasses) != 1 || len(impasses[0].Operations) != 2 || impasses[0].Moves {
		t.Errorf("a target that brings in what must wait gives %+v", impasses)
	}
	moved := plantest.Keep("x.new", `{}`).From("x.old").Refers("v", "x.b")
	if _, impasses := find(t, resources{a, b, moved}, "x.a < x.b"); len(impasses) != 1 || !impasses[0].Moves {
		t.Errorf("a move that brings in what must wait gives %+v", impasses)
	}
}

func TestSplit(t *testing.T) {
	plan, demand := resources{create("x.last"), create("x.z")}, ""
	for i := range 9 {
		address := fmt.Sprint("x.a", i)
		plan, demand = append(plan, create(address).Refers("v", "x.z")), demand+address+" "
	}
	schedule, _ := find(t, plan, demand+"< x.last")
	parts := schedule.Stages[0].Split(60)
	if len(parts) != 3 || !slices.Contains(parts[0].Targets, "x.z") || len(strings.Fields(strings.ReplaceAll(spell(parts), "|", " "))) != 10 {
		t.Errorf("got %q, want 10 targets in 3 parts, with x.z in the first", spell(parts))
	}
}
