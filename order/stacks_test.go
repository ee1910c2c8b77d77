package order_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

type (
	stackPlans = map[string]plantest.Stack
	outputs    = map[string]plantest.Output
)

func stackOf(resources ...plantest.Resource) plantest.Stack {
	return plantest.Stack{Resources: resources}
}

func readStacks(t testing.TB, plans stackPlans) []estate.Stack {
	t.Helper()
	var stacks []estate.Stack
	for _, name := range slices.Sorted(maps.Keys(plans)) {
		p, err := planread.ReadJSON(strings.NewReader(plans[name].JSON()))
		if err != nil {
			t.Fatal(err)
		}
		stacks = append(stacks, estate.Stack{Name: name, Plan: p})
	}
	return stacks
}

func orderStacks(t testing.TB, stacks []estate.Stack) *order.Report {
	t.Helper()
	r, err := new(order.Planner).OrderStacks(stacks, estate.Beside)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const (
	webGroup  = `{'id':'sg-0111111111','name':'web','vpc_id':'vpc-0999999999'}`
	holdsWeb  = `{'id':'eni-0222222222','security_groups':['sg-0111111111']}`
	webOutput = "data.terraform_remote_state.net.outputs.web"
)

var (
	readsWeb     = plantest.RemoteState("net", `{'web':'sg-0111111111'}`)
	keptHolder   = plantest.Keep("aws_network_interface.app", holdsWeb)
	leavesByPlan = plantest.Update("aws_network_interface.app", holdsWeb, `{'security_groups':[]}`)
	followsWeb   = stackOf(readsWeb, keptHolder.Takes("security_groups", webOutput))
	deletesWeb   = plantest.Delete("aws_security_group.web", webGroup)
)

func replacesWeb(after string) plantest.Stack {
	return plantest.Stack{
		Resources: []plantest.Resource{plantest.Replace("aws_security_group.web", webGroup, after)},
		Outputs:   outputs{"web": {Before: `'sg-0111111111'`, After: `'?'`, From: "aws_security_group.web.id"}},
	}
}

func TestStacks(t *testing.T) {
	renames, keepsName := replacesWeb(`{'name':'web-v2'}`), replacesWeb(`{'description':'new'}`)
	destroyed := func(address, values string) plantest.Resource {
		return plantest.Delete(address+"[0]", values).Because("")
	}
	role := func(id string) string { return `{'id':'app','name':'app','unique_id':'` + id + `'}` }
	profile := plantest.Keep("aws_iam_instance_profile.app", `{'id':'p','name':'p','role':'app'}`)
	tests := map[string]struct {
		plans   stackPlans
		verdict order.Verdict
		// codes are those of the errors and warnings, and steps those that do something.
		codes, steps, announced string
	}{
		"a holder follows an output": {
			stackPlans{"net": renames, "app": followsWeb},
			order.Staged, "delete-before-detach", "net forward, app forward, net backward", "aws_network_interface.app",
		},
		"through a variable": {
			stackPlans{"net": renames, "app": {Resources: []plantest.Resource{keptHolder.Takes("security_groups", "var.groups")}, Variables: map[string]string{"groups": `['sg-0111111111']`}}},
			order.Staged, "delete-before-detach", "net forward, app forward, net backward", "aws_network_interface.app",
		},
		"through a local that the JSON hides": {
			stackPlans{"net": renames, "app": stackOf(readsWeb, keptHolder.Takes("security_groups", "local.groups").After("data.terraform_remote_state.net"))},
			order.Staged, "delete-before-detach", "net forward, app forward, net backward", "aws_network_interface.app",
		},
		"through a stack that passes the output on": {
			stackPlans{
				"net": renames,
				"mid": {Resources: []plantest.Resource{readsWeb}, Outputs: outputs{"group": {Before: `'sg-0111111111'`, From: webOutput}}},
				"app": stackOf(plantest.RemoteState("mid", `{'group':'sg-0111111111'}`), keptHolder.Takes("security_groups", "data.terraform_remote_state.mid.outputs.group")),
			},
			order.Staged, "delete-before-detach", "net forward, mid forward, app forward, net backward", "aws_network_interface.app",
		},
		"through a data source that is given the name": {
			stackPlans{
				"net": {Resources: renames.Resources, Outputs: outputs{"name": {Before: `'web'`, After: `'web-v2'`}, "vpc": {Before: `'vpc-0999999999'`}}},
				"app": stackOf(
					plantest.RemoteState("net", `{'name':'web','vpc':'vpc-0999999999'}`),
					plantest.Keep("data.aws_security_group.web", webGroup).Untargeted().Takes("name", "data.terraform_remote_state.net.outputs.name"),
					keptHolder.Takes("security_groups", "data.aws_security_group.web.id")),
			},
			order.Staged, "delete-before-detach", "net forward, app forward, net backward", "aws_network_interface.app",
		},
		"an output that only gains": {
			stackPlans{"net": {Outputs: outputs{"web": {Before: `['sg-0111111111']`, After: `['sg-0111111111','?']`}}}, "app": stackOf(
				plantest.RemoteState("net", `{'web':['sg-0111111111']}`), keptHolder.Takes("security_groups", webOutput))},
			order.Clear, "", "net forward, app forward", "aws_network_interface.app",
		},
		"a new parent replaces its child, whose id another stack holds": {
			stackPlans{
				"a": {
					Resources: []plantest.Resource{plantest.Replace("aws_vpc.main", `{'id':'vpc-0999999999','cidr_block':'10.0.0.0/16'}`, `{'cidr_block':'10.1.0.0/16'}`)},
					Outputs:   outputs{"vpc": {Before: `'vpc-0999999999'`, After: `'?'`}},
				},
				"net": {
					Resources: []plantest.Resource{
						plantest.RemoteState("a", `{'vpc':'vpc-0999999999'}`),
						plantest.Keep("aws_security_group.web", webGroup).Sets("name", `'web'`).Takes("vpc_id", "data.terraform_remote_state.a.outputs.vpc"),
					},
					Outputs: outputs{"web": {Before: `'sg-0111111111'`, From: "aws_security_group.web.id"}},
				},
				"app": followsWeb,
			},
			order.Staged, "unordered-delete delete-before-detach", "a forward, net forward, app forward, net backward, a backward",
			"aws_network_interface.app aws_security_group.web",
		},
		"an id that is written out does not follow": {
			stackPlans{"net": renames, "app": stackOf(readsWeb, keptHolder.Sets("security_groups", `['sg-0111111111']`))},
			order.Blocked, "still-held", "", "",
		},
		"a holder lets go in its own plan": {
			stackPlans{"net": stackOf(deletesWeb), "app": stackOf(leavesByPlan)},
			order.Staged, "delete-before-detach", "app forward, net backward", "",
		},
		"under one name, a holder that needs nothing goes first": {
			stackPlans{"net": keepsName, "app": stackOf(leavesByPlan)},
			order.Staged, "delete-before-detach", "app forward, net backward", "",
		},
		"under one name, a holder that follows has no order": {
			stackPlans{"net": keepsName, "app": followsWeb},
			order.Blocked, "name-collision", "", "aws_network_interface.app",
		},
		"an upstream holder lets go in time": {
			stackPlans{
				"base": {Resources: []plantest.Resource{leavesByPlan}, Outputs: outputs{"eni": {Before: `'eni-0222222222'`}}},
				"top":  stackOf(plantest.RemoteState("base", `{'eni':'eni-0222222222'}`), deletesWeb),
			},
			order.Clear, "", "base forward, top backward", "",
		},
		"a destroy goes downstream first": {
			stackPlans{"net": stackOf(destroyed("aws_security_group.web", webGroup)), "zapp": stackOf(destroyed("aws_network_interface.app", holdsWeb))},
			order.Clear, "", "zapp backward, net backward", "",
		},
		"a destroy of what a remaining stack holds": {
			stackPlans{"net": stackOf(destroyed("aws_security_group.web", webGroup)), "app": followsWeb},
			order.Blocked, "still-held", "", "",
		},
		"two stacks that wait for each other's deletes": {
			stackPlans{
				"a": stackOf(deletesWeb, plantest.Delete("aws_network_interface.a", `{'id':'eni-0444444444','security_groups':['sg-0333333333']}`)),
				"b": stackOf(plantest.Delete("aws_security_group.db", `{'id':'sg-0333333333','name':'db'}`), plantest.Delete("aws_network_interface.b", holdsWeb)),
			},
			order.Staged, "unordered-delete unordered-delete", "b forward, a forward, a backward, b backward", "",
		},
		"a rule that cannot be there before the holder moves": {
			stackPlans{
				"net": {
					Resources: append(slices.Clone(renames.Resources),
						plantest.Update("aws_network_interface.own", holdsWeb, `{'security_groups':['?']}`).Refers("security_groups", "aws_security_group.web")),
					Outputs: renames.Outputs,
				},
				"app": stackOf(readsWeb, plantest.Keep("aws_security_group_rule.ssh", `{'id':'sgrule-123456','security_group_id':'sg-0111111111'}`).Takes("security_group_id", webOutput)),
			},
			order.Staged, "delete-before-detach traffic-gap", "net forward, app forward, app backward", "aws_security_group_rule.ssh",
		},
		"two groups that hold each other have no order": {
			stackPlans{
				"a": stackOf(plantest.Delete("aws_security_group.a", `{'id':'sg-0111111111','name':'a','ingress':[{'security_groups':['sg-0333333333']}]}`)),
				"b": stackOf(plantest.Delete("aws_security_group.b", `{'id':'sg-0333333333','name':'b','ingress':[{'security_groups':['sg-0111111111']}]}`)),
			},
			order.Blocked, "cycle unordered-delete unordered-delete", "", "",
		},
		"a name in an unrelated environment": {
			stackPlans{"dev": stackOf(plantest.Delete("aws_iam_role.app", role("AROA1"))), "prod": stackOf(profile)},
			order.Clear, "", "dev backward", "",
		},
		"a short id that is no name": {
			stackPlans{
				"net": stackOf(plantest.Delete("aws_security_group.web", `{'id':'sg-old','name':'web'}`)),
				"app": stackOf(plantest.Keep("aws_network_interface.app", `{'security_groups':['sg-old']}`)),
			},
			order.Blocked, "still-held", "", "",
		},
		"two plans of one state": {
			stackPlans{"one": stackOf(deletesWeb), "two": stackOf(plantest.Keep("aws_security_group.web", webGroup), keptHolder)},
			order.Clear, "", "one backward", "",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			r := orderStacks(t, readStacks(t, test.plans))
			var codes, steps, announced []string
			for _, f := range r.Findings {
				if f.Severity != order.Note {
					codes = append(codes, f.Code)
				}
			}
			for _, step := range slices.DeleteFunc(slices.Clone(r.Steps), order.Step.Idle) {
				steps = append(steps, step.Stack+" "+string(step.Phase))
			}
			for _, a := range r.Announced {
				announced = append(announced, a.Address)
			}
			got := fmt.Sprintf("%s; %s; %s; %s", r.Verdict, strings.Join(codes, " "), strings.Join(steps, ", "), strings.Join(announced, " "))
			if want := fmt.Sprintf("%s; %s; %s; %s", test.verdict, test.codes, test.steps, test.announced); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			wantSoundSteps(t, r)
		})
	}
}

// wantSoundSteps checks that ids are unique, that each operation is in one step, and that every edge leads forward.
func wantSoundSteps(t *testing.T, r *order.Report) {
	t.Helper()
	waves := map[string]int{}
	for _, op := range r.Operations {
		if waves[op.ID] != 0 {
			t.Errorf("%s is listed twice", op.ID)
		}
		waves[op.ID] = op.Wave
	}
	if r.Verdict == order.Blocked {
		return
	}
	var stepped []string
	for _, step := range r.Steps {
		stepped = append(stepped, step.Operations...)
	}
	if slices.Sort(stepped); !slices.Equal(stepped, slices.Sorted(maps.Keys(waves))) {
		t.Errorf("the steps have %q, and the report %v", stepped, waves)
	}
	for _, e := range r.Edges {
		if from, to := waves[e.From], waves[e.To]; from > 0 && to > 0 && from >= to {
			t.Errorf("%s is in wave %d, and %s in wave %d", e.From, from, e.To, to)
		}
	}
}

func TestStacksKeepEachOthersSecrets(t *testing.T) {
	const secret = "classified-name"
	r := orderStacks(t, readStacks(t, stackPlans{
		"vault": {Outputs: outputs{"name": {Before: `'` + secret + `'`, Sensitive: true}}},
		"app": stackOf(
			plantest.Replace("aws_security_group.web", `{'id':'sg-0111111111','name':'`+secret+`','vpc_id':'vpc-0999999999'}`, `{'description':'new'}`).Does("create,delete"),
		),
	}))
	if len(r.Findings) == 0 || !strings.Contains(r.Findings[0].Message, "sensitive") {
		t.Fatalf("want a collision whose name is hidden, got %v", r.Findings)
	}
	if text := fmt.Sprint(r.Findings); strings.Contains(text, secret) {
		t.Errorf("the report shows another stack's secret: %s", text)
	}
}

func TestAStackThatWaitsIsRekeyed(t *testing.T) {
	rule := func(id, port string) string {
		return `{'id':'sgrule-` + id + `','type':'ingress','protocol':'tcp','from_port':` + port + `,'to_port':` + port + `,'cidr_blocks':['10.0.0.0/8'],'security_group_id':'sg-0999999999'}`
	}
	r := orderStacks(t, readStacks(t, stackPlans{
		"net": stackOf(deletesWeb,
			plantest.Replace("aws_security_group_rule.in[0]", rule("111111", "22"), `{'from_port':443,'to_port':443}`),
			plantest.Delete("aws_security_group_rule.in[1]", rule("222222", "443"))),
		"app": stackOf(leavesByPlan),
	}))
	if len(r.Rekeys) == 0 || r.Rekeys[0].Stack != "net" || r.Part("net").Rekeyed != r.ToRun().Part("net") {
		t.Fatalf("the re-keys are %v", r.Rekeys)
	}
	if run := r.ToRun(); run.Verdict != order.Staged || len(run.Operations) != 3 {
		t.Errorf("after the re-keys it is %s, with %v", run.Verdict, run.Operations)
	}
	wantSoundSteps(t, r.ToRun())
}

// TestAnotherStacksOperationsAreNoDemands has a holder and a rule, in another stack, on a group with a rule of its own.
func TestAnotherStacksOperationsAreNoDemands(t *testing.T) {
	rule := func(id, port string) string {
		return `{'id':'sgrule-` + id + `','type':'ingress','protocol':'tcp','from_port':` + port + `,'to_port':` + port + `,'cidr_blocks':['10.0.0.0/8'],'security_group_id':'sg-0111111111'}`
	}
	net := replacesWeb(`{'name':'web-v2'}`)
	net.Resources = append(net.Resources,
		plantest.Replace("aws_security_group_rule.https", rule("111111", "443"), `{'security_group_id':'?'}`).Refers("security_group_id", "aws_security_group.web"))
	app := stackOf(append(slices.Clone(followsWeb.Resources), plantest.Keep("aws_security_group_rule.ssh", rule("222222", "22")).Takes("security_group_id", webOutput))...)
	r := orderStacks(t, readStacks(t, stackPlans{"net": net, "app": app}))
	if r.Verdict != order.Staged {
		t.Fatalf("%s: %v", r.Verdict, r.Findings)
	}
	for o, edit := range r.Part("net").Edits() {
		if o.At.Type == "aws_security_group" && len(edit.AddsDependencies) > 0 {
			t.Errorf("%s gains a dependency on %v", o.Address, edit.AddsDependencies)
		}
	}
	wantSoundSteps(t, r)
}

func TestAStacksSilencesAreItsOwn(t *testing.T) {
	for stack, want := range map[string]order.Verdict{"net": order.Clear, "app": order.Staged} {
		var planner order.Planner
		const file = "version: 1\nsilence: [{finding: delete-before-detach, address: aws_security_group.web, reason: detached by hand}]"
		if err := planner.AddStackRules(stack, "rules.yaml", strings.NewReader(file)); err != nil {
			t.Fatal(err)
		}
		r, err := planner.OrderStacks(readStacks(t, stackPlans{"net": stackOf(deletesWeb), "app": stackOf(leavesByPlan)}), estate.Fixed)
		if err != nil || r.Verdict != want {
			t.Errorf("silenced in %s: %v (%v), want %s", stack, r.Verdict, err, want)
		}
	}
}

// estateOf has stacks that each rename five groups, and have a fifth of their resources on those of their upstream, if that is not negative.
func estateOf(stacks, resources int, upstream func(stack int) int) stackPlans {
	const groups = 5
	id := func(stack, group int) string { return fmt.Sprintf("sg-0%08d%08d", stack, group) }
	plans := stackPlans{}
	for s := range stacks {
		stack := plantest.Stack{Outputs: outputs{}}
		var read []string
		for g := range groups {
			address := fmt.Sprintf("aws_security_group.g%d", g)
			values := fmt.Sprintf(`{'id':'%s','name':'g%d','vpc_id':'vpc-0%016d'}`, id(s, g), g, s)
			stack.Resources = append(stack.Resources, plantest.Replace(address, values, fmt.Sprintf(`{'name':'g%d-v2'}`, g)))
			stack.Outputs[fmt.Sprint("g", g)] = plantest.Output{Before: `'` + id(s, g) + `'`, After: `'?'`, From: address + ".id"}
			read = append(read, fmt.Sprintf(`'g%d':'%s'`, g, id(upstream(s), g)))
		}
		if upstream(s) >= 0 {
			stack.Resources = append(stack.Resources, plantest.RemoteState("up", "{"+strings.Join(read, ",")+"}"))
		}
		for n := range resources - groups {
			address, g := fmt.Sprintf("aws_instance.i%d[%d]", n%25, n), n%groups
			values := func(group string) string {
				return fmt.Sprintf(`{'id':'i-0%08d%08d','ami':'ami-0123456789','instance_type':'t3.micro','subnet_id':'subnet-0%016d','tags':{'Name':'i%d'},'vpc_security_group_ids':['%s']}`, s, n, s, n, group)
			}
			r := plantest.Keep(address, values("sg-0ffffffffffffffff"))
			if n%25 < groups {
				r = plantest.Update(address, values(id(s, g)), `{'vpc_security_group_ids':['?']}`).Refers("vpc_security_group_ids", fmt.Sprint("aws_security_group.g", g))
			} else if n%25 < 2*groups && upstream(s) >= 0 {
				r = plantest.Keep(address, values(id(upstream(s), g))).Takes("vpc_security_group_ids", fmt.Sprint("data.terraform_remote_state.up.outputs.g", g))
			}
			stack.Resources = append(stack.Resources, r)
		}
		plans[fmt.Sprintf("stack%03d", s)] = stack
	}
	return plans
}

func oneChain(stack int) int { return stack - 1 }
func oneHub(stack int) int   { return min(stack-1, 0) }

func TestLongChains(t *testing.T) {
	r := orderStacks(t, readStacks(t, estateOf(8, 55, oneChain)))
	if r.Verdict != order.Staged || len(r.Announced) != 7*10 || len(r.Steps) != 8+7 {
		t.Errorf("%s, with %d announced changes and %d steps", r.Verdict, len(r.Announced), len(r.Steps))
	}
	wantSoundSteps(t, r)
}
