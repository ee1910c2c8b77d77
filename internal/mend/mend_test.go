package mend_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/mend"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// Groups and pools have unique names, and only a group can take a prefix.
const rules = `version: 1
holds:
  - {held: t_group, holders: "t_*", paths: group_id, source: test}
  - {held: t_group, holders: t_rule, paths: parent_id, effect: soft, source: test}
  - {held: t_pool, holders: "t_*", paths: pool_id, source: test}
unique:
  - {types: t_group, key: name, prefix: name_prefix, source: test}
  - {types: t_pool, key: name, source: test}
  - {types: [t_server, t_rule], key: name, effect: none, source: test}
travel:
  - {groups: t_group, rules: t_rule, paths: parent_id, source: test}
`

type resources = []plantest.Resource

func judge(p *plan.Plan) ([]diag.Finding, error) {
	var planner order.Planner
	if err := planner.AddRules("test", strings.NewReader(rules)); err != nil {
		return nil, err
	}
	report, err := planner.Order(graph.Build(p))
	if err != nil {
		return nil, err
	}
	return report.Details(), nil
}

// planned lays out a file with a block for each address, and reads the resources as a saved plan of it.
func planned(t *testing.T, resources ...plantest.Resource) (p *plan.Plan, dir string) {
	var text strings.Builder
	for _, symbol := range plantest.Plan(t, resources...).Config.Symbols {
		typ, name, _ := strings.Cut(symbol.Name, ".")
		fmt.Fprintf(&text, "resource %q %q {\n  name = %q\n}\n", typ, name, name)
	}
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	source := config.Source{Files: []config.File{{Name: "main.tf", Data: []byte(text.String())}}}
	return plantest.Terraform.PlanWith(t, planread.Context{Source: source}, resources...), dir
}

func id(name string) string { return "id-" + name + "-0123456789" }

// replaced is an object that is replaced, from its old name to a new one.
func replaced(address, newName string) plantest.Resource {
	_, name, _ := strings.Cut(address, ".")
	return plantest.Replace(address, fmt.Sprintf(`{'id':'%s','name':'%s'}`, id(name), name), `{'name':'`+newName+`'}`)
}

// follows is a server that moves from a group to its replacement.
func follows(group string) plantest.Resource {
	return plantest.Update("t_server."+group, `{'id':'s','group_id':'`+id(group)+`'}`, `{'group_id':'?'}`).Refers("group_id", "t_group."+group)
}

func summary(r *mend.Result) string {
	var parts []string
	for _, m := range r.Mends {
		for _, e := range m.Fix.Edits {
			parts = append(parts, strings.Join(strings.Fields(fmt.Sprint(e.From, " ", e.Address, " ", strings.TrimPrefix(e.Argument, "lifecycle."), " ", e.Value)), " "))
		}
	}
	for _, left := range r.Left {
		parts = append(parts, strings.SplitN(explain.Unmended(left), "\n", 2)[0])
	}
	return strings.Join(parts, "; ")
}

func TestWhatIsChosen(t *testing.T) {
	const web, flip = `{'id':'id-web-0123456789','name':'web'}`, " create_before_destroy true"
	for name, c := range map[string]struct {
		plan resources
		want string
	}{
		"a clear plan": {resources{replaced("t_group.web", "web")}, ""},
		"a rename":     {resources{replaced("t_group.web", "www"), follows("web")}, "t_group.web" + flip},
		"the same name": {
			resources{replaced("t_group.web", "web"), follows("web")},
			`t_group.web name_prefix "web-"; t_group.web` + flip,
		},
		"a new address": {
			resources{plantest.Delete("t_group.web", web), plantest.Create("t_group.www", `{'name':'web'}`)},
			"t_group.web t_group.www",
		},
		"a name that changes hands": {
			resources{replaced("t_group.a", "c"), replaced("t_group.b", "a")},
			"t_group.b depends_on t_group.a",
		},
		"a holder that is not known to depend": {
			resources{plantest.Delete("t_group.web[0]", web), plantest.Replace("t_server.a", `{'id':'s','group_id':'`+id("web")+`'}`, `{'group_id':null}`)},
			"t_server.a depends_on t_group.web",
		},
		"the rules move along": {
			resources{replaced("t_group.web", "www"), follows("web"),
				plantest.Replace("t_rule.https", `{'id':'r','parent_id':'`+id("web")+`'}`, `{'parent_id':'?'}`).Refers("parent_id", "t_group.web")},
			"t_group.web" + flip + "; t_rule.https" + flip + "; t_server.web depends_on t_rule.https",
		},
		"it spreads to a name that can change": {
			resources{replaced("t_group.base", "base"), replaced("t_group.web", "www").Refers("note", "t_group.base"), follows("web")},
			"t_group.web" + flip + `; t_group.base name_prefix "base-"; t_group.base` + flip,
		},
		"it spreads to a name that cannot": {
			resources{replaced("t_pool.base", "base"), replaced("t_group.web", "www").Refers("note", "t_pool.base"), follows("web"), replaced("t_group.db", "sql"), follows("db")},
			"t_group.db" + flip + "; No edit mends delete-before-detach on t_group.web. create_before_destroy would cause name-collision on t_pool.base.",
		},
		"it closes a cycle with a removal": {
			resources{plantest.Delete("t_pool.gone", `{'id':'p'}`), replaced("t_group.web", "www").After("t_pool.gone"), follows("web")},
			"No edit mends delete-before-detach on t_group.web. create_before_destroy would cause cycle on t_pool.gone.",
		},
		"a cycle that a mark would open": {
			resources{
				plantest.Delete("t_pool.gone", `{'id':'`+id("gone")+`'}`), replaced("t_group.web", "www").After("t_pool.gone"), follows("web"),
				plantest.Update("t_server.a", `{'id':'a','pool_id':'`+id("gone")+`'}`, `{'pool_id':null}`).After("t_pool.gone"),
			},
			"No edit mends delete-before-detach on t_pool.gone.; No edit mends delete-before-detach on t_group.web. create_before_destroy would cause cycle on t_pool.gone.",
		},
		"a removal": {
			resources{plantest.Delete("t_group.web", web), plantest.Update("t_server.a", `{'id':'s','group_id':'`+id("web")+`'}`, `{'group_id':null}`).After("t_group.web")},
			"No edit mends delete-before-detach on t_group.web.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, dir := planned(t, c.plan...)
			result, err := mend.Mender{Dir: dir, Judge: judge}.Preview(p)
			if err != nil {
				t.Fatal(err)
			}
			if got := summary(result); got != c.want || (len(result.Changes) > 0) != (len(result.Mends) > 0) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestWriteKeepsOnlyWhatHelps(t *testing.T) {
	staged := resources{replaced("t_group.web", "www"), follows("web"), plantest.Keep("t_pool.db", `{'id':'p','name':'db'}`)}
	mended := replaced("t_group.web", "www").Does("create,delete")
	for name, c := range map[string]struct {
		// then is the plan after the edits, or nil if planning fails.
		then        resources
		kept        bool
		left, added int
	}{
		"it is clear":     {then: resources{mended, follows("web")}, kept: true},
		"a replace comes": {then: resources{mended, follows("web"), replaced("t_pool.db", "db")}, kept: true, added: 1},
		"it is blocked":   {then: resources{mended, follows("web"), replaced("t_pool.db", "db").Does("create,delete")}, left: 1},
		"planning fails":  {},
	} {
		t.Run(name, func(t *testing.T) {
			p, dir := planned(t, staged...)
			edited := func() bool {
				text, _ := os.ReadFile(filepath.Join(dir, "main.tf"))
				return strings.Contains(string(text), "create_before_destroy")
			}
			result, err := mend.Mender{Dir: dir, Judge: judge, Plan: func() (*plan.Plan, error) {
				if c.then == nil || !edited() {
					return nil, errors.New("no plan")
				}
				return plantest.Plan(t, c.then...), nil
			}}.Write(p)
			if edited() != c.kept || (err != nil) != (c.then == nil) {
				t.Fatalf("edited: %t, with %v", edited(), err)
			}
			if err == nil && (len(result.Left) != c.left || len(result.AddedReplaces) != c.added || (len(result.Changes) > 0) != c.kept) {
				t.Errorf("got %s, adding %v", summary(result), result.AddedReplaces)
			}
		})
	}
}

func TestOtherInstancesAreNamed(t *testing.T) {
	p, dir := planned(t, plantest.Replace("t_group.web[0]", `{'id':'`+id("web")+`','name':'a'}`, `{}`), plantest.Keep("t_group.web[1]", `{'id':'g','name':'b'}`), follows("web"))
	result, err := mend.Mender{Dir: dir, Judge: judge}.Preview(p)
	other := []*plan.Object{p.Find("t_group.web[1]", "")}
	if err != nil || len(result.Reaches) != 1 || !slices.Equal(result.Reaches[0].Others, other) || !slices.Equal(result.AddedReplaces, other) {
		t.Errorf("got %+v (%v)", result, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	resources := resources{replaced("t_group.web", "www"), follows("web")}
	saved, _ := planned(t, resources...)
	for want, p := range map[string]*plan.Plan{"main.tf is not as it was": saved, "t_group.web is not in the files": plantest.Plan(t, resources...)} {
		if _, err := (mend.Mender{Dir: t.TempDir(), Judge: judge}).Write(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFlagsToRepeat(t *testing.T) {
	p := plantest.Plan(t, replaced("t_group.web", "web").Because("replace_by_request"), replaced("t_group.db", "db"))
	p.Variables["zone"], p.Variables["token"] = `"b"`, "null"
	file := filepath.Join(t.TempDir(), "variables.json")
	flags, err := mend.FlagsToRepeat(p, engine.Flags{{Name: "var", Value: "zone=c"}}, file)
	text, _ := os.ReadFile(file)
	if want := []string{"-var-file=" + file, "-replace=t_group.web", "-var=zone=c"}; err != nil || !slices.Equal(flags.Arguments(), want) || string(text) != `{"zone":"b"}` {
		t.Errorf("got %q and %s (%v)", flags.Arguments(), text, err)
	}
}
