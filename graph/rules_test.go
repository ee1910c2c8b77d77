package graph_test

import (
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

// open is the order of operations that have no edge between them.
const open = "none"

func TestEdgeRules(t *testing.T) {
	helm := func(r plantest.Resource) plantest.Resource { return r.Through("helm", "t.a.endpoint").After("t.a") }
	for name, c := range map[string]struct {
		plan resources
		// tofu is set where OpenTofu's order differs.
		want, tofu string
	}{
		// The configuration.
		"unrelated changes":      {plan: resources{create("t.a"), update("t.b"), remove("t.c")}, want: open},
		"a reference":            {plan: resources{create("t.a"), create("t.b").Refers("x", "t.a")}, want: "create t.a < create t.b"},
		"through a no-op":        {plan: resources{update("t.a"), keep("t.b").Refers("x", "t.a"), create("t.c").Refers("x", "t.b")}, want: "update t.a < create t.c"},
		"a read waits":           {plan: resources{update("t.a"), read("data.t.b").Refers("x", "t.a")}, want: "update t.a < read data.t.b"},
		"every instance":         {plan: resources{create("t.a[0]"), create("t.a[1]"), create("t.b").Refers("x", "t.a")}, want: "create t.a[0] < create t.b; create t.a[1] < create t.b"},
		"one instance":           {plan: resources{create("t.a[0]"), create("t.a[1]"), create("t.b").Refers("x", "t.a[1]")}, want: "create t.a[1] < create t.b"},
		"an unchanged instance":  {plan: resources{create("t.a[0]"), keep("t.a[1]"), create("t.b").Refers("x", "t.a[1]")}, want: "create t.a[0] < create t.b"},
		"a local hides a need":   {plan: resources{update("t.a"), update("t.b").Refers("x", "local.id").After("t.a")}, want: "update t.a < update t.b"},
		"a no-op's record holds": {plan: resources{update("t.a"), keep("t.b").After("t.a"), create("t.c").Refers("x", "t.b")}, want: "update t.a < create t.c"},
		"a dropped reference":    {plan: resources{update("t.a"), update("t.b").After("t.a")}, want: open},
		"a reversed reference": {
			plan: resources{update("t.a").Refers("x", "t.b"), update("t.b").Refers("x", "local.id").After("t.a")},
			want: "update t.b < update t.a",
		},
		"a dynamic block": {
			plan: resources{update("t.a"), plantest.Update("t.b", `{'port':[{'to':'x'}]}`, `{'port':[{'to':'?'}]}`).After("t.a")},
			want: "update t.a < update t.b",
		},
		"a reference in a module's other instance": {
			plan: resources{create("module.m[0].t.a"), create("module.m[1].t.b").Refers("x", "t.a")},
			want: "create module.m[0].t.a < create module.m[1].t.b", tofu: open,
		},
		"a reference in a module's own instance": {
			plan: resources{create("module.m[0].t.a"), create("module.m[0].t.b").Refers("x", "t.a")},
			want: "create module.m[0].t.a < create module.m[0].t.b",
		},

		// One address.
		"a replace":              {plan: resources{replace("t.a")}, want: "delete t.a < create t.a"},
		"a create-first replace": {plan: resources{flip("t.a")}, want: "create t.a < delete t.a"},
		"a deposed object":       {plan: resources{update("t.a"), remove("t.a").Deposed("1")}, want: "update t.a < delete t.a (deposed 1)"},

		// The state.
		"dependents are deleted first":  {plan: resources{remove("t.a"), remove("t.b").After("t.a")}, want: "delete t.b < delete t.a"},
		"before a late delete too":      {plan: resources{flip("t.a"), remove("t.b").After("t.a")}, want: "delete t.b < create t.a < delete t.a"},
		"two late deletes":              {plan: resources{flip("t.a"), flip("t.b").After("t.a")}, want: "create t.a < delete t.b; create t.b < delete t.b < delete t.a"},
		"a delete before its dependent": {plan: resources{remove("t.a"), update("t.b").After("t.a")}, want: "delete t.a < update t.b"},
		"a late delete after it":        {plan: resources{flip("t.a"), update("t.b").Refers("x", "t.a")}, want: "create t.a < update t.b < delete t.a"},
		"a delete before a dependency":  {plan: resources{update("t.a"), remove("t.b").After("t.a")}, want: "delete t.b < update t.a"},
		"a delete before a read":        {plan: resources{read("data.t.a"), remove("t.b").After("data.t.a")}, want: "delete t.b < read data.t.a"},
		"a late delete after those":     {plan: resources{update("t.a"), flip("t.b").After("t.a")}, want: "update t.a < delete t.b; create t.b < delete t.b"},
		"a new object has no record":    {plan: resources{remove("t.a[0]"), keep("t.b").Refers("x", "t.a"), create("t.c").Refers("x", "t.b")}, want: "delete t.a[0] < create t.c"},
		"a block's own instances":       {plan: resources{remove("t.a[0]").After("t.a"), remove("t.a[1]").After("t.a")}, want: open},
		"create-first spreads":          {plan: resources{remove("t.a"), flip("t.b").After("t.a")}, want: "create t.b < delete t.b < delete t.a"},
		"a deposed object takes the current record": {
			plan: resources{remove("t.a"), keep("t.b").After("t.a"), remove("t.b").Deposed("1"), remove("t.c").Deposed("1").After("t.a")},
			want: "delete t.b (deposed 1) < delete t.a",
		},
		"records stay within a module's instance": {
			plan: resources{remove("module.m[0].t.a"), remove("module.m[1].t.a"), remove("module.m[1].t.b").After("module.m.t.a")},
			want: "delete module.m[1].t.b < delete module.m[1].t.a",
		},
		"many after many": {
			plan: resources{remove("t.a[0]"), remove("t.a[1]"), remove("t.b[0]").After("t.a"), update("t.b[1]").After("t.a")},
			want: "delete t.b[0] < delete t.a[0] < update t.b[1]; delete t.b[0] < delete t.a[1] < update t.b[1]",
		},
		"a forget": {
			plan: resources{remove("t.a"), forget("t.b").After("t.a"), update("t.c").After("t.b")},
			want: "forget t.b < delete t.a; forget t.b < update t.c", tofu: open,
		},
		"a forget in a module that is waited for": {
			plan: resources{keep("module.m.t.a"), forget("module.m.t.b"), plantest.Create("t.c", values).Refers("x", "module.m")},
			want: open, tofu: "forget module.m.t.b < create t.c",
		},

		// Providers that are configured from t.a.
		"a create waits for its provider": {plan: resources{update("t.a"), helm(create("t.b"))}, want: "update t.a < create t.b"},
		"a delete does too":               {plan: resources{update("t.a"), helm(remove("t.b[0]"))}, want: "update t.a < delete t.b[0]"},
		"and one whose block is gone":     {plan: resources{update("t.a"), helm(remove("t.b"))}, want: "update t.a < delete t.b"},
		"even for a replace":              {plan: resources{replace("t.a"), helm(remove("t.b"))}, want: "delete t.a < create t.a < delete t.b"},
		"create-first leaves it open":     {plan: resources{flip("t.a"), helm(remove("t.b"))}, want: "create t.a < delete t.a; create t.a < delete t.b"},
		"all is deleted":                  {plan: resources{remove("t.a[0]"), helm(remove("t.b"))}, want: "delete t.b < delete t.a[0]"},
		"a second provider keeps its order": {
			plan: resources{update("t.a"), helm(remove("t.b")), remove("t.c").Through("kube", "t.a.endpoint").After("t.a", "t.b")},
			want: "update t.a < delete t.c < delete t.b",
		},
		"either of two edges may go": {
			plan: resources{update("t.a").Through("aws"), remove("t.role").Through("iam").After("t.a"), helm(remove("t.b")).After("t.role")},
			want: "update t.a < delete t.b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			plantest.OnEngines(t, func(t *testing.T, engine plantest.Engine) {
				want := c.want
				if engine == plantest.OpenTofu && c.tofu != "" {
					want = c.tofu
				}
				checkOrder(t, graph.Build(engine.Plan(t, c.plan...)), want)
			})
		})
	}
}

// TestEdits changes the record of t.a, or of t.b where the edit is to dependencies.
func TestEdits(t *testing.T) {
	park := &addr.Instance{Type: "t", Name: "a" + plan.ParkSuffix}
	for name, c := range map[string]struct {
		plan resources
		a, b plan.Edit
		want string
	}{
		"a flip":                 {plan: resources{remove("t.a"), update("t.b").After("t.a")}, a: plan.Edit{CreateFirst: true}, want: "update t.b < delete t.a"},
		"a flip spares reads":    {plan: resources{remove("t.a[0]"), read("data.t.b").Refers("x", "t.a")}, a: plan.Edit{CreateFirst: true}, want: open},
		"a flipped dependent":    {plan: resources{remove("t.a").After("t.b", "data.t.c"), update("t.b"), read("data.t.c")}, a: plan.Edit{CreateFirst: true}, want: "update t.b < delete t.a"},
		"a flipped replace":      {plan: resources{replace("t.a")}, a: plan.Edit{CreateFirst: true}, want: "create t.a < delete t.a"},
		"deletes keep their way": {plan: resources{remove("t.a"), remove("t.b").After("t.a")}, a: plan.Edit{CreateFirst: true}, want: "delete t.b < delete t.a"},
		"a stage of its own":     {plan: resources{replace("t.a"), update("t.b").After("t.a"), remove("t.c").After("t.a")}, a: plan.Edit{Apart: true}, want: "delete t.c < delete t.a; delete t.c < create t.a"},
		"a park":                 {plan: resources{replace("t.a"), update("t.b").Refers("x", "t.a")}, a: plan.Edit{ParkAs: park, CreateFirst: true}, want: "create t.a < update t.b < delete t.a"},
		"a park frees the name":  {plan: resources{replace("t.a")}, a: plan.Edit{ParkAs: park, CreateFirst: true}, want: open},
		"a gained dependency":    {plan: resources{remove("t.a"), remove("t.b")}, b: plan.Edit{AddsDependencies: []addr.Block{"t.a"}}, want: "delete t.b < delete t.a"},
		"a lost dependency":      {plan: resources{remove("t.a"), remove("t.b").After("t.a")}, b: plan.Edit{DropsDependencies: []addr.Block{"t.a"}}, want: open},
	} {
		t.Run(name, func(t *testing.T) {
			plantest.OnEngines(t, func(t *testing.T, engine plantest.Engine) {
				p := engine.Plan(t, c.plan...)
				edits := plan.Edits{}
				for _, o := range p.Objects {
					edits[o] = map[addr.Block]plan.Edit{"t.a": c.a, "t.b": c.b}[o.Block]
				}
				checkOrder(t, graph.Build(p).Edited(edits), c.want)
			})
		})
	}
}
