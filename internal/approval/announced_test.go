package approval_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/order"
)

func TestNoMoreThanAnnounced(t *testing.T) {
	const address, values = "aws_instance.app", `{'id':'i-0222222222','ami':'one','vpc_security_group_ids':['sg-0111111111','sg-0999999999']}`
	read := func(s plantest.Stack) *plan.Plan {
		p, err := planread.ReadJSON(strings.NewReader(s.JSON()))
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	app := func(r plantest.Resource) *plan.Plan {
		return read(plantest.Stack{Resources: []plantest.Resource{
			plantest.RemoteState("net", `{'web':'sg-0111111111'}`), r.Takes("vpc_security_group_ids", "data.terraform_remote_state.net.outputs.web"),
		}})
	}
	network := read(plantest.Stack{Outputs: map[string]plantest.Output{"web": {Before: `'sg-0111111111'`, After: `'?'`}}})
	report, err := new(order.Planner).OrderStacks([]estate.Stack{{Name: "net", Plan: network}, {Name: "app", Plan: app(plantest.Keep(address, values))}}, estate.Fixed)
	if err != nil {
		t.Fatal(err)
	}
	expected := report.Estate().Member("app").Forecast
	made := approval.New(expected.Plan, approval.Origin{Lineage: "lineage"}, nil, nil)
	made.Announce(expected)

	var file bytes.Buffer
	if err := (&approval.Stacks{Stacks: map[string]*approval.Approval{"app": made}}).Write(&file); err != nil || strings.Contains(file.String(), "sg-0") {
		t.Fatalf("the approval holds a value, or was not written (%v):\n%s", err, &file)
	}
	all, err := approval.ReadStacks(&file)
	if err != nil {
		t.Fatal(err)
	}
	if all, err = approval.ReadStacksToken(all.Token()); err != nil {
		t.Fatal(err)
	}
	approved := all.Stacks["app"]
	if approved.Open("another", "") == nil || approved.Open("lineage", "") != nil {
		t.Fatal("the approval is not bound to its state")
	}

	const swapped = `'vpc_security_group_ids':['sg-0333333333','sg-0999999999']`
	update := func(after string) plantest.Resource { return plantest.Update(address, values, "{"+after+"}") }
	for name, test := range map[string]struct {
		fresh   plantest.Resource
		problem string
	}{
		"the new value for the old":       {update(swapped), ""},
		"with a computed attribute":       {update(swapped + `,'public_dns':'?'`), ""},
		"no change after all":             {plantest.Keep(address, values), ""},
		"another attribute":               {update(swapped + `,'ami':'two'`), "also changes ami"},
		"a value from elsewhere":          {update(`'vpc_security_group_ids':['sg-0444444444','sg-0999999999']`), "is no output of net"},
		"another value lost":              {update(`'vpc_security_group_ids':['sg-0333333333']`), "loses more"},
		"a replace that was not foreseen": {plantest.Replace(address, values, "{"+swapped+"}"), "would be replaced"},
	} {
		fresh := app(test.fresh)
		settled, problems := approved.Settle(fresh, func(string) []string { return []string{"sg-0333333333"} })
		got := strings.Join(append(problems, verify.New(settled, nil, new(order.Planner)).Rest(fresh).Problems...), "; ")
		if (got == "") != (test.problem == "") || !strings.Contains(got, test.problem) {
			t.Errorf("%s: the problems are %q, want %q", name, got, test.problem)
		}
	}
}
