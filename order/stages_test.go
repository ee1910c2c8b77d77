package order_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

const parked = sg + "→" + sg + "_tfunwind_old"

func TestMarksAndStages(t *testing.T) {
	renamed := replace(sg, oldSG, `{'name':'new'}`)
	mover := update(server, holding, moveOn).Refers("vpc_security_group_ids", sg)
	removed, dropper := remove(sg, oldSG), update(server, holding, letGo).After(sg)
	const ownRule = "aws_security_group_rule.r"
	check(t, []example{
		{name: "a shrink is marked in place", plan: resources{remove(sg+"[0]", oldSG), update(server, holding, letGo).Refers("vpc_security_group_ids", sg)},
			want: "staged delete-before-detach", marks: sg + "[0]", stages: "all"},
		{name: "a reference to a whole module brings in what left it", plan: resources{remove("module.m."+sg, oldSG), keep("module.m.aws_vpc.v", `{'id':'v'}`),
			update(server, holding, letGo).After("module.m."+sg).Refers("vpc_security_group_ids", "module.m")}, marks: "module.m." + sg, stages: "all"},
		{name: "a replace is parked", plan: resources{renamed, mover}, marks: parked, stages: "all", chain: []string{"create " + sg, "update " + server, "delete " + sg}},
		{name: "a reference through a local", plan: resources{renamed, update(server, holding, moveOn).After(sg).Refers("vpc_security_group_ids", "local.groups")},
			marks: parked, chain: []string{"create " + sg, "update " + server}},
		{name: "the parking name is taken", plan: resources{renamed, mover, remove(sg+"_tfunwind_old", `{'id':'sg-0000000f'}`)},
			want: "staged delete-before-detach parked-object", marks: parked + "2"},
		{name: "a provisioner forbids a park", plan: resources{renamed.Provisioned(), mover}, want: "blocked cannot-stage delete-before-detach"},
		{name: "a trigger needs its flag", plan: resources{renamed, mover, replace("terraform_data.t", `{'id':'t'}`, `{}`).Because("replace_by_triggers")},
			stages: "all -replace=terraform_data.t"},
		{name: "a flip spreads along a hold", plan: resources{removed, dropper, remove("aws_vpc.v", `{'id':'vpc-00000001'}`)},
			want: "staged delete-before-detach unordered-delete", chain: []string{"update " + server, "delete " + sg, "delete aws_vpc.v"}},
		{name: "moves go in the first stage", plan: resources{removed, dropper, keep("aws_vpc.b", `{'id':'vpc-00000002'}`).From("aws_vpc.a")},
			stages: server + " aws_vpc.a aws_vpc.b | all"},
		{name: "a moved object that must wait", plan: resources{removed, create("aws_security_group.new", oldSG),
			keep("aws_vpc.b", `{'id':'vpc-00000002'}`).From("aws_vpc.a").Refers("x", "aws_security_group.new")},
			want: "blocked cannot-stage identity-race", says: "-refresh-only"},
		{name: "a targeted plan hides the holder", plan: resources{removed, keep(server, holding).Untargeted()}, want: "blocked still-held", says: "target that too"},
		{name: "a deposed group goes last by itself", plan: resources{remove(sg, oldSG).Deposed("1"), keep(sg, `{'id':'sg-0000000b'}`), dropper}, want: "clear"},

		{name: "rules travel with a rename", plan: resources{renamed, mover,
			replace(ownRule, rule("10.0.0.0/8"), `{'security_group_id':'?'}`).Refers("security_group_id", sg)},
			marks: parked + " " + ownRule + "→" + ownRule + "_tfunwind_old", stages: sg + " " + ownRule + " | all",
			chain: []string{"create " + ownRule, "update " + server, "delete " + ownRule, "delete " + sg}},
		{name: "rules that cannot travel do not block", plan: resources{renamed, mover,
			replace(ownRule, rule("10.0.0.0/8"), `{'security_group_id':'?'}`).Refers("security_group_id", sg).Provisioned()},
			want: "staged delete-before-detach traffic-gap", marks: parked, says: "traffic may stop"},

		{name: "an interrupted run", plan: resources{remove(sg+"_tfunwind_old", oldSG), create(sg, `{'id':'?'}`), mover.After(sg + "_tfunwind_old")},
			want: "clear parked-object", chain: []string{"create " + sg, "update " + server, "delete " + sg + "_tfunwind_old"}},
		{name: "a failed update dropped the dependency", plan: resources{remove(sg+"_tfunwind_old", oldSG), keep(sg, `{'id':'sg-0000000b'}`), dropper},
			want: "staged delete-before-detach parked-object", stages: server + " | all"},
		{name: "an interrupted run still owes a stage", plan: resources{remove(sg+"_tfunwind_old", oldSG), create(sg, `{'id':'?'}`), mover.After(sg + "_tfunwind_old"),
			create(ownRule, `{'security_group_id':'?'}`).Refers("security_group_id", sg)}, want: "staged parked-object", stages: sg + " " + ownRule + " | all"},
	})
}

// manyHolders is n holders of one removed group.
func manyHolders(n int, address func(int) string) resources {
	plan := resources{remove(sg, oldSG)}
	for i := range n {
		plan = append(plan, update(address(i), holding, letGo).After(sg))
	}
	return plan
}

func TestWideTargets(t *testing.T) {
	counted := func(i int) string { return fmt.Sprintf("%s[%d]", server, i) }
	inModules := func(i int) string { return fmt.Sprintf("module.app[%d].%s", i, server) }
	check(t, []example{
		{name: "a block", plan: manyHolders(500, counted), stages: server + " | all", says: "and 497 more"},
		{name: "a module", plan: manyHolders(50, inModules), stages: "module.app | all"},
		{name: "not a block with later work", plan: append(manyHolders(2, counted), create(counted(2), `{}`)), stages: counted(0) + " " + counted(1) + " | all"},
		{name: "not a module with later work", plan: append(manyHolders(2, inModules), create("module.app[0].aws_eip.e", `{}`)),
			stages: inModules(0) + " " + inModules(1) + " | all"},
		{name: "not in a targeted plan", plan: append(manyHolders(2, counted), keep("aws_vpc.v", `{'id':'v'}`).Untargeted()), stages: counted(0) + " " + counted(1) + " | all"},
	})
}

func TestSplitKeepsOrderAndLimit(t *testing.T) {
	const holders, limit = 5000, 24 << 10
	plan := append(manyHolders(holders, func(i int) string { return fmt.Sprintf("aws_instance.n%d", i) }), create("aws_subnet.z", `{'id':'?'}`))
	plan[1] = plan[1].Refers("subnet_id", "aws_subnet.z")
	stage := example{plan: plan}.report(t).Stages[0]
	parts := stage.Split(limit)
	var operations []string
	for _, part := range parts {
		if size := len(strings.Join(part.Targets, " -target=")); size > limit {
			t.Errorf("a part takes %d bytes", size)
		}
		operations = append(operations, part.Operations...)
	}
	if len(parts) < 2 || len(operations) != holders+1 || !slices.Equal(slices.Sorted(slices.Values(operations)), slices.Sorted(slices.Values(stage.Operations))) {
		t.Errorf("%d parts have %d operations, want each of %d once", len(parts), len(operations), holders+1)
	}
	if slices.Index(operations, "create aws_subnet.z") > slices.Index(operations, "update aws_instance.n0") {
		t.Error("a holder comes before the subnet that it needs")
	}
}

func TestEdgesGrowLinearly(t *testing.T) {
	const n = 300
	var plan resources
	for i := range n {
		id := fmt.Sprintf("sg-%08d", i)
		plan = append(plan, remove(fmt.Sprintf("%s[%d]", sg, i), `{'id':'`+id+`'}`),
			update(fmt.Sprintf("%s[%d]", server, i), `{'id':'i','vpc_security_group_ids':['`+id+`']}`, letGo).Refers("vpc_security_group_ids", sg))
	}
	if got := len(example{plan: plan}.report(t).Edges); got != 3*n {
		t.Errorf("%d updates before %d deletes take %d edges, want %d holds and %d through a join", n, n, got, n, 2*n)
	}
}

// A replace that gains create_before_destroy while its dependency is removed makes the engine report a cycle.
func TestNewCreateFirst(t *testing.T) {
	for _, values := range []string{holding, `{'id':'i-1'}`} {
		state, err := planread.ParseState([]byte(`{"version":4,"serial":1,"resources":[{"type":"aws_security_group","name":"web","instances":[{"attributes":{}}]}]}`))
		if err != nil {
			t.Fatal(err)
		}
		p := plantest.Terraform.PlanWith(t, planread.Context{State: state}, remove(sg, oldSG), replace(server, values, letGo).Does("create,delete").After(sg))
		if r, err := new(order.Planner).Order(graph.Build(p)); err != nil || summary(r) != "blocked cycle" || !strings.Contains(r.Findings[0].Fix, "create_before_destroy") {
			t.Errorf("got %s (%v), want a cycle with its fix", summary(r), err)
		}
	}
}

func TestNoStateEdit(t *testing.T) {
	for want, plan := range map[string]resources{
		"staged delete-before-detach":               {remove(sg, oldSG), update(server, holding, letGo).After(sg)},
		"blocked cannot-stage delete-before-detach": {remove(sg+"[0]", oldSG), update(server, holding, letGo).Refers("vpc_security_group_ids", sg)},
	} {
		r, err := (&order.Planner{NoStateEdit: true}).Order(graph.Build(plantest.Plan(t, plan...)))
		if err != nil || summary(r) != want || len(r.Marks) > 0 {
			t.Errorf("got %s with marks %s (%v), want %s", summary(r), marks(r), err, want)
		}
	}
}
