package advise_test

import (
	"fmt"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

func TestDeletesThatWouldCloseACycle(t *testing.T) {
	const block, key = "aws_security_group.web", "aws_kms_key.k"
	renamed := func(module, dependency string) []plantest.Resource {
		return []plantest.Resource{
			plantest.Replace(module+block, `{'id':'sg-0123456789abcdef0','name':'web','vpc_id':'vpc-1'}`, `{'name':'www'}`).After(dependency),
			plantest.Update("aws_instance.web", `{'id':'i-1','vpc_security_group_ids':['sg-0123456789abcdef0']}`, `{'vpc_security_group_ids':'?'}`).After(block, "module.m."+block),
		}
	}
	source := func(description string) config.Source {
		text := "resource \"aws_kms_key\" \"k\" {}\nresource \"aws_instance\" \"web\" {}\nresource \"aws_security_group\" \"web\" { description = " + description + " }\n"
		return config.Source{Files: []config.File{{Name: "main.tf", Data: []byte(text)}}}
	}
	removed := func(address string) plantest.Resource { return plantest.Delete(address, `{'id':'k'}`) }
	replaced := plantest.Replace(key, `{'id':'k'}`, `{}`)
	for name, c := range map[string]struct {
		plan   []plantest.Resource
		source config.Source
		want   string
	}{
		"a removed dependency":       {plan: append(renamed("", key), removed(key)), want: key},
		"a count that shrinks":       {plan: append(renamed("", key), plantest.Keep(key+"[0]", `{'id':'j'}`), removed(key+"[1]")), want: key},
		"an unrelated removal":       {plan: append(renamed("", key), plantest.Keep(key, `{'id':'j'}`), removed("aws_kms_key.other"))},
		"in one module instance":     {plan: append(renamed("module.m[0].", "module.m."+key), removed("module.m[0]."+key)), want: "module.m." + key},
		"in another module instance": {plan: append(renamed("module.m[0].", "module.m."+key), removed("module.m[1]."+key))},
		"replaced, and let go of":    {plan: append(renamed("", key), replaced), source: source(`"x"`), want: key},
		"replaced, and still needed": {plan: append(renamed("", key), replaced), source: source(key + ".id")},
		"replaced, in plan JSON":     {plan: append(renamed("", key), replaced)},
	} {
		t.Run(name, func(t *testing.T) {
			p := plantest.Terraform.PlanWith(t, planread.Context{Source: c.source}, c.plan...)
			report, err := new(order.Planner).Order(graph.Build(p))
			if err != nil || len(report.Findings) == 0 {
				t.Fatalf("no finding, or %v", err)
			}
			fix := report.Details()[0].Fixes[1]
			if got := fmt.Sprintf("%s %s", fix.Kind, fix.Postponed); got != "create-first ["+c.want+"]" {
				t.Errorf("the fix is %s, want to postpone %q", got, c.want)
			}
		})
	}
}
