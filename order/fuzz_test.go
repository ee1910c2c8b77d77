package order_test

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// FuzzPlan takes any text from the reader through to every renderer.
func FuzzPlan(f *testing.F) {
	f.Add(plantest.JSON(remove(sg, oldSG), update("module.m[0]."+server, holding, letGo).After(sg).From(server)))
	f.Add("log {line}\n" + plantest.JSON(replace(sg, oldSG, `{}`).Secret("name"), update(server, holding, moveOn).Refers("a", sg)))
	f.Add(plantest.JSON(remove(sg, oldSG).Deposed("1"), replace("aws_security_group_rule.r[0]", rule("10.0.0.0/8"), `{}`).Does("create,delete").Refers("a", "local.b")))
	f.Add(plantest.JSON(keep("a.b", `{}`).Refers("a", "a.c"), create("a.c", `{}`).Refers("a", "a.b")))
	f.Fuzz(func(t *testing.T, text string) {
		g, err := graph.Load(strings.NewReader(text))
		if err != nil {
			return
		}
		r, err := new(order.Planner).Order(g)
		if err != nil {
			t.Fatal(err)
		}
		if output, problem := allOutput(t, r), unsound(r); problem != "" || strings.ContainsRune(output, '\x1b') {
			t.Fatalf("%s\n%s", problem, output)
		}
	})
}
