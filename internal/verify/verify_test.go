package verify

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

const (
	sg, server = "aws_security_group.web", "aws_instance.web"
	oldSG      = `{'id':'sg-0000000a','name':'old'}`
	newSG      = `{'id':'sg-0000000c','name':'new'}`
	holding    = `{'id':'i-1','size':1,'vpc_security_group_ids':['sg-0000000a','sg-0000000b']}`
	moved      = `{'id':'i-1','size':1,'vpc_security_group_ids':['sg-0000000b','sg-0000000c']}`
)

func mover(after string) plantest.Resource {
	return plantest.Update(server, holding, after).Refers("vpc_security_group_ids", sg)
}

func approvedPlan(t *testing.T) *plan.Plan {
	return plantest.Plan(t, plantest.Replace(sg, oldSG, `{'name':'new'}`), mover(`{'vpc_security_group_ids':['?','sg-0000000b']}`))
}

func approve(t *testing.T, p *plan.Plan) *approval.Approval {
	report, err := new(order.Planner).Order(graph.Build(p))
	if err != nil {
		t.Fatal(err)
	}
	return approval.New(p, approval.Origin{}, report.Stages, report.Edges)
}

func check(t *testing.T, p *plan.Plan) *Checker { return New(approve(t, p), p, new(order.Planner)) }

func TestStage(t *testing.T) {
	const park = sg + "_tfunwind_old"
	parked, created, made := plantest.Delete(park, oldSG), plantest.Create(sg, `{'id':'?','name':'new'}`), plantest.Keep(sg, newSG)
	unknown, known := mover(`{'vpc_security_group_ids':['?','sg-0000000b']}`).After(park), mover(moved).After(park)
	untouched := plantest.Keep(server, holding).Refers("vpc_security_group_ids", sg)
	for _, c := range []struct {
		name  string
		stage []plantest.Resource
		ran   []string
		last  bool
		want  string
	}{
		{name: "all of it, parked", stage: []plantest.Resource{parked, created, unknown}, last: true},
		{name: "a first part", stage: []plantest.Resource{parked.Untargeted(), created, untouched.Untargeted()}},
		{name: "the rest, with its set sorted anew", stage: []plantest.Resource{parked, made, known}, last: true},
		{name: "an untargeted holder holds again", stage: []plantest.Resource{parked, made, untouched.Untargeted()}, ran: []string{"update " + server}, last: true, want: "still-held"},
		{name: "only the delete is left", stage: []plantest.Resource{parked, made, plantest.Keep(server, moved).Refers("vpc_security_group_ids", sg).Untargeted()}, last: true},

		{name: "not marked", stage: []plantest.Resource{plantest.Replace(sg, oldSG, `{'name':'new'}`), mover(`{'vpc_security_group_ids':['?','sg-0000000b']}`)}, want: "would not finish update"},
		{name: "the holder lost its dependency", stage: []plantest.Resource{parked, made, mover(moved)}, want: "would not finish update"},
		{name: "the delete comes too early", stage: []plantest.Resource{parked, made, untouched.Untargeted()}, want: "puts update aws_instance.web first"},
		{name: "the unknown value was the old id", stage: []plantest.Resource{parked, made, untouched}, want: "still-held"},
		{name: "another object is deleted", stage: []plantest.Resource{plantest.Delete(park, `{'id':'sg-0000000f'}`), created, unknown}, want: "delete " + park + " was not approved"},
		{name: "the new object is replaced", stage: []plantest.Resource{parked, plantest.Replace(sg, newSG, `{}`), unknown}, want: "delete " + sg + " was not approved"},
		{name: "another name", stage: []plantest.Resource{parked, plantest.Create(sg, `{'id':'?','name':'hush'}`), unknown}, want: "sets name to something other"},
		{name: "a known value is unknown now", stage: []plantest.Resource{parked, plantest.Create(sg, `{'id':'?','name':'?'}`), unknown}, want: "sets name to something other"},
		{name: "another attribute", stage: []plantest.Resource{parked, made, mover(strings.Replace(moved, "1,", "2,", 1)).After(park)}, want: "changes size"},
		{name: "a known element is gone", stage: []plantest.Resource{parked, made, mover(`{'vpc_security_group_ids':['sg-0000000c']}`).After(park)}, want: "sets vpc_security_group_ids"},
		{name: "an element too many", stage: []plantest.Resource{parked, made, mover(`{'vpc_security_group_ids':['sg-0000000b','c','d']}`).After(park)}, want: "sets vpc_security_group_ids"},
		{name: "another configuration", stage: []plantest.Resource{parked, created.Sets("name", "'new'"), unknown}, want: "differs in " + sg},
		{name: "another move", stage: []plantest.Resource{parked, created, unknown.From("aws_instance.was")}, want: "move of aws_instance.was"},
		{name: "a diff comes back", stage: []plantest.Resource{parked, made, known}, ran: []string{"update " + server}, want: "holds it again"},
		{name: "the last stage is short", stage: []plantest.Resource{parked.Untargeted(), made, known}, last: true, want: "leaves out delete " + sg},
	} {
		t.Run(c.name, func(t *testing.T) {
			checker := check(t, approvedPlan(t))
			checker.Set(Ran, c.ran...)
			result, err := checker.Stage(plantest.Plan(t, c.stage...), c.last)
			got := strings.Join(result.Problems, "\n")
			if err != nil || (got == "") != (c.want == "") || !strings.Contains(got, c.want) || strings.Contains(got, "hush") {
				t.Errorf("got %q (%v), want %q", got, err, c.want)
			}
		})
	}
}

func TestDifferences(t *testing.T) {
	renamed, update := plantest.Replace(sg, oldSG, `{'name':'new'}`), mover(`{'vpc_security_group_ids':['?','sg-0000000b']}`)
	for want, fresh := range map[string][]plantest.Resource{
		"":                                  {renamed, update},
		"and the plan leaves it out":        {plantest.Keep(sg, oldSG), update},
		"its id differs":                    {plantest.Replace(sg, newSG, `{}`), update},
		"sets name to something other":      {plantest.Replace(sg, oldSG, `{'name':'other'}`), update},
		"delete aws_vpc.v was not approved": {renamed, update, plantest.Delete("aws_vpc.v", `{}`)},
	} {
		if got := strings.Join(check(t, approvedPlan(t)).Same(plantest.Plan(t, fresh...)).Problems, "\n"); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestInvocations(t *testing.T) {
	with := func(calls ...string) *plan.Plan {
		p, err := planread.ReadJSON(strings.NewReader(`{"format_version":"1.2","errored":false,"action_invocations":[` + strings.Join(calls, ",") + `]}`))
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	const ping = `{"address":"action.a.ping","config_values":{"message":"hi"},"invoke_action_trigger":{}}`
	reworded, other := strings.Replace(ping, "hi", "bye", 1), strings.Replace(ping, "ping", "other", 1)
	for _, c := range []struct {
		fresh *plan.Plan
		want  string
	}{
		{with(ping), ""},
		{with(), "leaves it out"},
		{with(reworded), "not with these arguments"},
		{with(ping, other), "action.a.other was not approved"},
	} {
		if got := strings.Join(check(t, with(ping)).Same(c.fresh).Problems, "\n"); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestUntargetedHolderIsNamedForARefresh(t *testing.T) {
	const bystander = "aws_instance.other"
	approved := plantest.Plan(t, plantest.Delete(sg, oldSG), plantest.Keep(bystander, `{'id':'i-2','vpc_security_group_ids':[]}`))
	stage := plantest.Plan(t, plantest.Delete(sg, oldSG), plantest.Keep(bystander, `{'id':'i-2','vpc_security_group_ids':['sg-0000000a']}`).Untargeted())
	if result, err := check(t, approved).Stage(stage, true); err != nil || len(result.Problems) != 1 || !slices.Equal(result.Unrefreshed, []string{bystander}) {
		t.Errorf("got %+v (%v)", result, err)
	}
}

func TestFailedDestroyWithAPendingMove(t *testing.T) {
	checker := check(t, plantest.Plan(t, plantest.Delete(sg+"[0]", oldSG).Because(""), plantest.Delete(server+"[0]", `{'id':'i-1'}`).Because("")))
	checker.Resuming()
	checker.Observe(&plan.State{Objects: plantest.Plan(t, plantest.Keep("aws_security_group.was", oldSG)).Objects})
	for _, op := range checker.Operations() {
		if op.Done() != (op.Address == server+"[0]") {
			t.Errorf("%s: done is %t", op.ID, op.Done())
		}
	}
}
