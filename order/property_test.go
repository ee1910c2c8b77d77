package order_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

func TestMain(m *testing.M) {
	// The same plans on every run, unless the command line asks for others.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// randomPlan draws blocks of groups, rules and instances, each of which may refer to earlier groups.
func randomPlan(t *rapid.T) resources {
	var plan resources
	type group struct{ block, id string }
	var groups []group
	for b := range rapid.IntRange(1, 7).Draw(t, "blocks") {
		typ := rapid.SampledFrom([]string{"aws_security_group", "aws_security_group", "aws_instance", "aws_instance", "aws_security_group_rule"}).Draw(t, "type")
		block := fmt.Sprintf("%s.b%d", typ, b)
		var held []group
		if len(groups) > 0 {
			held = rapid.SliceOfN(rapid.SampledFrom(groups), 0, 2).Draw(t, "held")
		}
		ids, recorded := "", rapid.IntRange(0, 4).Draw(t, "recorded")
		for _, g := range held {
			ids += "'" + g.id + "',"
		}
		ids = "[" + ids + "'sg-99999999']"
		for i := range rapid.IntRange(1, 3).Draw(t, "instances") {
			address, id := fmt.Sprintf("%s[%d]", block, i), fmt.Sprintf("sg-0000%02d%02d", b, i)
			name := rapid.SampledFrom([]string{id, id + "-2", id + "-2", "sg-00000000"}).Draw(t, "name")
			before, after := `{'id':'i`+id+`','vpc_security_group_ids':`+ids+`}`, moveOn
			switch typ {
			case "aws_security_group":
				before, after = `{'id':'`+id+`','name':'`+id+`','ingress':[{'security_groups':`+ids+`}]}`, `{'name':'`+name+`','ingress':'?'}`
				groups = append(groups, group{block, id})
			case "aws_security_group_rule":
				before, after = `{'id':'r`+id+`','security_group_id':`+strings.Split(ids[1:len(ids)-1], ",")[0]+`}`, `{'security_group_id':'?'}`
			}
			r := rapid.SampledFrom(resources{
				remove(address, before), replace(address, before, after), replace(address, before, after).Does("create,delete"), update(address, before, after),
				update(address, before, after).From(fmt.Sprintf("%s_was[%d]", block, i)), create(address, after),
			}).Draw(t, "change")
			for n, g := range held {
				if recorded == 1 {
					r = r.After(g.block)
				} else if recorded > 1 {
					r = r.Refers(fmt.Sprint("a", n), g.block)
				}
			}
			plan = append(plan, r)
		}
	}
	return plan
}

func orderOf(t *rapid.T, plan resources) *order.Report {
	g, err := graph.Load(strings.NewReader(plantest.JSON(plan...)))
	if err != nil {
		t.Fatal(err)
	}
	r, err := new(order.Planner).Order(g)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryEdgeIsRespected(t *testing.T) {
	verdicts := map[order.Verdict]int{}
	rapid.Check(t, func(t *rapid.T) {
		plan := randomPlan(t)
		r := orderOf(t, plan)
		verdicts[r.Verdict]++
		if problem := unsound(r); problem != "" {
			t.Fatal(problem, "\n", allOutput(t, r))
		}
		// Where nothing is marked or create-first, only a stage can put an update before a delete.
		if r.Verdict != order.Staged || len(r.Marks) > 0 || strings.Contains(plantest.JSON(plan...), `["create","delete"]`) {
			return
		}
		stageOf := func(id string) int {
			return slices.IndexFunc(r.Stages, func(s order.Stage) bool { return slices.Contains(s.Operations, id) })
		}
		for _, e := range r.Edges {
			if e.Kind == graph.Detach && strings.HasPrefix(e.From, "update") && stageOf(e.From) >= stageOf(e.To) {
				t.Fatal(e.From, " shares a stage with ", e.To, "\n", allOutput(t, r))
			}
		}
	})
	if len(verdicts) < 3 {
		t.Errorf("the plans had only these verdicts: %v", verdicts)
	}
}

func TestShufflingChangesNoByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := randomPlan(t)
		shuffled := rapid.Permutation(plan).Draw(t, "shuffled")
		if a, b := allOutput(t, orderOf(t, plan)), allOutput(t, orderOf(t, shuffled)); a != b {
			t.Fatalf("in one order:\n%s\nin another:\n%s", a, b)
		}
	})
}
