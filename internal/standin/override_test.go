package standin

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

// nameUnder works out the name that an override gives an instance with these variables.
func nameUnder(t *testing.T, override, key string, variables map[string]cty.Value) cty.Value {
	t.Helper()
	file, problems := hclsyntax.ParseConfig([]byte(override), "", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatalf("%v in\n%s", problems, override)
	}
	name, problems := file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes["name"].Expr.Value(&hcl.EvalContext{
		Variables: map[string]cty.Value{"var": cty.ObjectVal(variables), "each": cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(key)})},
		Functions: map[string]function.Function{
			"try": tryfunc.TryFunc, "lower": stdlib.LowerFunc, "chomp": stdlib.ChompFunc, "tostring": stdlib.MakeToFunc(cty.String),
		},
	})
	if problems.HasErrors() {
		t.Fatalf("%v in\n%s", problems, override)
	}
	return name
}

func TestTheOverrideRenamesOneInstance(t *testing.T) {
	native := func(name string) []config.File {
		return []config.File{{Name: "main.tf", Data: []byte("resource \"a_group\" \"g\" {\n  vpc = var.vpc\n  name = " + name + "\n}\n")}}
	}
	overriding := func(name string) []config.File {
		return append([]config.File{{Name: "a_override.tf.json", Data: []byte(`{"resource": {"a_group": {"g": {"name": "` + name + `"}}}}`)}}, native(`"unused"`)...)
	}
	text, unknown := cty.StringVal, cty.UnknownVal(cty.String)
	const key = `a"${b}`
	standIn := approval.StandIn{Address: `module.m.a_group.g["a\"$${b}"]`, Attribute: "name", Name: "shop", Temporary: "shop-tfunwind", Apart: map[string]string{"vpc": "v1"}}
	for form, tt := range map[string]struct {
		files    []config.File
		nullable bool
	}{
		"a reference":       {native("var.name # why"), true},
		"several lines":     {native("(\r\n var.name # why\r\n)"), true},
		"a condition":       {native(`var.vpc == "" ? var.name : var.name`), false},
		"a heredoc":         {native("chomp(<<-EOT\n  ${var.name}\n  EOT\n)"), false},
		"a JSON expression": {overriding("${var.name}"), true},
		"a JSON template":   {overriding(`${\"\"}${var.name}`), false},
	} {
		override, err := block{".", "a_group", "g"}.override(tt.files, []approval.StandIn{standIn})
		if err != nil {
			t.Fatal(err)
		}
		want := func(key string, name, vpc, wanted cty.Value) {
			if got := nameUnder(t, override, key, map[string]cty.Value{"name": name, "vpc": vpc}); !got.RawEquals(wanted) {
				t.Errorf("%s: %#v in %#v under the key %s becomes %#v", form, name, vpc, key, got)
			}
		}
		want(key, text("Shop"), text("v1"), text("shop-tfunwind"))
		want("b", text("shop"), text("v1"), text("shop"))
		want(key, text("shop"), text("v2"), text("shop"))
		if tt.nullable {
			want(key, text("search"), unknown, text("search"))
			want(key, cty.NullVal(cty.String), text("v1"), cty.NullVal(cty.String))
		}
	}
}

func TestNamesakesAreToldApartByAWrittenArgument(t *testing.T) {
	p := plantest.Plan(t,
		plantest.Replace("module.m[0].a_group.g", `{'id':'1','name':'web','key':'s3cret','region':'x','vpc':'v1','zone':'a'}`, `{}`).Secret("key"),
		plantest.Keep("module.m[1].a_group.g", `{'id':'2','name':'web','key':'other','region':'y','vpc':'v2','zone':'b'}`))
	files := []config.File{{Name: "main.tf", Data: []byte("resource \"a_group\" \"g\" {\nname = 1\nkey = 2\nvpc = 3\nzone = 4\n}")}}
	if got := apart(p, p.Objects[0], p.Objects[1:], files); len(got) != 1 || got["vpc"] != "v1" {
		t.Errorf("got %v, want the vpc alone", got)
	}
}
