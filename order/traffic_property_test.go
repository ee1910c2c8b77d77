package order_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// randomFirewall is two groups, each with a list of rules, and servers that stay in them or move.
func randomFirewall(dice *rand.Rand) resources {
	var plan resources
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	var newID [2]string
	for g := range newID {
		group, id := fmt.Sprint("aws_security_group.g", g), fmt.Sprint("sg-0000000", g)
		values := fmt.Sprintf(`{'id':'%s','name':'%[1]s'}`, id)
		// The engine passes create_before_destroy on from the rules to their group.
		actions := pick("delete,create", "delete,create", "create,delete")
		if newID[g] = pick(id, id, "?"); newID[g] == id {
			plan = append(plan, keep(group, values))
		} else {
			plan = append(plan, replace(group, values, `{'name':'?'}`).Does(pick(actions, "create,delete")))
		}
		before, after := dice.Perm(4)[:dice.IntN(4)], dice.Perm(4)[:dice.IntN(4)]
		for i := range max(len(before), len(after)) {
			address := fmt.Sprintf("aws_security_group_rule.r%d[%d]", g, i)
			was := func() string { return awsRule(address, id, 80+before[i], "10.0.0.0/16") }
			is := func() string {
				return awsRule("?", newID[g], 80+after[i], pick("10.0.0.0/16", "10.0.0.0/16", "10.0.0.0/8"))
			}
			var rule plantest.Resource
			switch {
			case i >= len(before):
				rule = create(address, is())
			case i >= len(after):
				rule = remove(address, was())
			case before[i] == after[i] && newID[g] == id:
				rule = keep(address, was())
			default:
				rule = replace(address, was(), is()).Does(actions)
			}
			plan = append(plan, rule.Refers("security_group_id", group))
		}
	}
	for s := range 1 + dice.IntN(2) {
		from, to := dice.IntN(2), dice.IntN(2)
		address, was := fmt.Sprint("aws_instance.s", s), fmt.Sprintf(`{'id':'i-0000000%d','vpc_security_group_ids':['sg-0000000%d']}`, s, from)
		server := update(address, was, `{'vpc_security_group_ids':['`+newID[to]+`']}`)
		if from == to && newID[to] != "?" {
			server = keep(address, was)
		}
		plan = append(plan, server.Refers("vpc_security_group_ids", fmt.Sprint("aws_security_group.g", to)).After(fmt.Sprint("aws_security_group.g", from)))
	}
	return plan
}

func TestRandomFirewallsGiveSoundReports(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(150) {
		g := graph.Build(plantest.Plan(t, randomFirewall(rand.New(rand.NewPCG(seed, 0)))...))
		r, err := new(order.Planner).Order(g)
		strict, strictErr := (&order.Planner{NoStateEdit: true}).Order(g)
		if err != nil || strictErr != nil {
			t.Fatal(err, strictErr)
		}
		if problem := unsound(r) + unsound(r.ToRun()) + unsound(strict); problem != "" {
			t.Errorf("seed %d: %s", seed, problem)
		}
		if len(r.Marks) > 0 && strict.Verdict != order.Blocked || len(strict.Rekeys) > 0 {
			t.Errorf("seed %d: with no edit to the state, it is %s with %d re-keys", seed, strict.Verdict, len(strict.Rekeys))
		}
		for _, f := range r.ToRun().Findings {
			if f.Code == order.CodeTrafficGap {
				seen[string(f.Severity)]++
			}
		}
		if seen["re-keys"] += len(r.Rekeys); slices.ContainsFunc(r.ToRun().Findings, isUnavoidedGap) {
			t.Errorf("seed %d: a gap is left, though each rule can be re-keyed or parked:\n%s", seed, strings.Split(allOutput(t, r.ToRun()), "\n{")[0])
		}
	}
	if seen["error"] == 0 || seen["re-keys"] == 0 {
		t.Errorf("the plans are too tame: %v", seen)
	}
}

func isUnavoidedGap(f order.Finding) bool {
	return f.Code == order.CodeTrafficGap && f.Severity == order.Warning
}
