package advise_test

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// TestAdviceCanBeCarriedOut reads the advice on a security group in module.sg, which an instance in the root module holds.
func TestAdviceCanBeCarriedOut(t *testing.T) {
	const group, old = "module.sg.aws_security_group.this", `{'id':'sg-0123456789abcdef0','name':'web','vpc_id':'vpc-1'}`
	holder := plantest.Update("aws_instance.web", `{'id':'i-1','vpc_security_group_ids':['sg-0123456789abcdef0']}`, `{'vpc_security_group_ids':'?'}`).
		Refers("vpc_security_group_ids", "module.sg").After(group)
	sameName := []plantest.Resource{plantest.Replace(group, old, `{}`), holder}
	renamed := []plantest.Resource{plantest.Replace(group, old, `{'name':'www'}`), holder}
	shifted := []plantest.Resource{
		plantest.Replace(group+"[0]", old, `{'name':'db'}`),
		plantest.Delete(group+"[1]", `{'id':'sg-0123456789abcdef1','name':'db','vpc_id':'vpc-1'}`),
	}
	for name, c := range map[string]struct {
		plan []plantest.Resource
		// source is the module's, and argument is in the group's block. With none, the plan is JSON.
		source, argument string
		want, unwanted   string
		// patched is the file that a fix's diff changes.
		patched string
	}{
		"a local module": {
			sameName, "./sg", "name = var.name",
			"The name of " + group + " comes from local.name (main.tf:1)", "downloaded", "sg/main.tf",
		},
		"a constant in a local module": {sameName, "./sg", `name = "web"`, "name_prefix", "comes from", "sg/main.tf"},
		"a downloaded module": {
			sameName, "x/y/z", `name = var.short ? var.name : "${var.name}-sg"`,
			"which is downloaded, so an edit there would be lost. Its name comes from local.name (main.tf:1) and the input short, which module.sg leaves at its default (main.tf:2)",
			"name_prefix", "",
		},
		"no input":         {sameName, "x/y/z", `name = "web"`, "No input sets its name", "name_prefix", ""},
		"plan JSON":        {sameName, "x/y/z", "", "given the saved plan or --chdir", "name_prefix", ""},
		"a holder's own":   {renamed, "x/y/z", "name = var.name", "Add this to aws_instance.web. Terraform passes it on", "Add this to module", "main.tf"},
		"a list of inputs": {shifted, "x/y/z", "count = length(var.name)", "cut the list off", "apply the one to", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var source config.Source
			if c.argument != "" {
				source.Files = []config.File{
					{Name: "main.tf", Data: []byte("locals { name = \"web\" }\nmodule \"sg\" { name = local.name }\nresource \"aws_instance\" \"web\" {}\n")},
					{Module: "module.sg", Name: "main.tf", Data: []byte("variable \"name\" {}\nvariable \"short\" {}\nresource \"aws_security_group\" \"this\" { " + c.argument + " }\n")},
				}
			}
			text := strings.Replace(plantest.JSON(c.plan...), `"sg":{`, `"sg":{"source":"`+c.source+`",`, 1)
			p, err := planread.Read(strings.NewReader(text), planread.Context{Source: source})
			if err != nil {
				t.Fatal(err)
			}
			report, err := new(order.Planner).Order(graph.Build(p))
			if err != nil || len(report.Findings) == 0 {
				t.Fatalf("no finding, or %v", err)
			}
			f := report.Findings[0]
			if advice := f.Fix + f.ConfigFix; !strings.Contains(advice, c.want) || strings.Contains(advice, c.unwanted) {
				t.Errorf("the advice is: %s", advice)
			}
			patched := ""
			for _, fix := range f.Fixes {
				if len(fix.Replacements) > 0 && strings.HasPrefix(fix.Diff, "--- a/"+fix.Replacements[0].File+"\n") {
					patched = fix.Replacements[0].File
				}
			}
			if patched != c.patched {
				t.Errorf("a fix changes %q", patched)
			}
		})
	}
}
