package solve_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/solve"
)

type resources = []plantest.Resource

var (
	keep    = plantest.Keep
	create  = plantest.Create
	update  = plantest.Update
	replace = plantest.Replace
	remove  = plantest.Delete
)

// In this cloud, a vm holds a g, whose name is unique, and an h, of which nothing more is known. An r is a g's firewall rule.
const cloud = `
holds:
  - {held: [x_g, x_h], holders: [x_vm, x_g], paths: uses}
  - {held: x_likely, holders: x_vm, paths: uses, confidence: inferred}
  - {held: x_soft, holders: x_vm, paths: uses, effect: soft}
  - {held: x_loose, holders: x_vm, paths: uses, effect: detached}
unique:
  - {types: x_g, key: name}
travel:
  - {groups: x_g, rules: x_r, paths: group}
`

const (
	web     = `{'id':'id-0000000a','name':'web'}`
	holding = `{'id':'vm','uses':'id-0000000a'}`
)

func drops(held string) plantest.Resource {
	return update("x_vm.a", holding, `{'uses':null}`).After(held)
}

func follows(held string) plantest.Resource {
	return update("x_vm.a", holding, `{'uses':'?'}`).Refers("uses", held)
}

type example struct {
	name    string
	plan    resources
	options solve.Options
	// want has the findings' codes, the silenced ones in brackets, the marks, and the targets of each stage but the last.
	want string
}

func (e example) solve(t *testing.T, engine plantest.Engine) *solve.Solution {
	t.Helper()
	p := engine.Plan(t, e.plan...)
	return solve.Solve(graph.Build(p), worldOf(t, p), e.options)
}

func worldOf(t *testing.T, p *plan.Plan) *infer.World {
	t.Helper()
	known, err := rules.Builtin(p.Types(), nil)
	if err != nil {
		t.Fatal(err)
	}
	own, err := rules.Parse("cloud", []byte(cloud))
	if err != nil {
		t.Fatal(err)
	}
	known.Override(own)
	return infer.New(p, nil, known)
}

func spell(s *solve.Solution) string {
	var parts []string
	for _, f := range s.Findings {
		parts = append(parts, string(f.Code))
	}
	for _, f := range s.Silenced {
		parts = append(parts, "("+string(f.Code)+")")
	}
	for _, o := range s.Order.Plan().Objects {
		switch edit := s.Edits[o]; {
		case edit.ParkAs != nil:
			parts = append(parts, "park:"+o.Address)
		case edit.CreateFirst:
			parts = append(parts, "flip:"+o.Address)
		}
	}
	for _, stage := range s.Stages[:max(0, len(s.Stages)-1)] {
		parts = append(parts, "["+strings.Join(stage.Targets, " ")+"]")
	}
	return strings.Join(parts, " ")
}

func check(t *testing.T, examples []example) {
	plantest.OnEngines(t, func(t *testing.T, engine plantest.Engine) {
		for _, e := range examples {
			if got := spell(e.solve(t, engine)); got != e.want {
				t.Errorf("%s:\ngot  %s\nwant %s", e.name, got, e.want)
			}
		}
	})
}

var (
	removal    = resources{remove("x_g.g", web), drops("x_g.g")}
	rename     = resources{replace("x_g.g", web, `{'name':'new'}`), follows("x_g.g")}
	sameName   = resources{replace("x_g.g", web, `{}`), follows("x_g.g")}
	readdress  = resources{remove("x_g.g", web), create("x_g.new", `{'name':'web'}`)}
	provisions = resources{rename[0].Provisioned(), rename[1]}
	mutual     = resources{remove("x_g.g", `{'id':'id-0000000a','uses':'id-0000000b'}`), remove("x_g.h", `{'id':'id-0000000b','uses':'id-0000000a'}`)}
	oldRule    = replace("x_r.r", `{'id':'r','group':'id-0000000a'}`, `{'group':'?'}`).Refers("group", "x_g.g")
)

func TestTheLightestTool(t *testing.T) {
	check(t, []example{
		{name: "none", plan: resources{remove("x_g.g", web), remove("x_vm.a", holding).After("x_g.g")}},
		{name: "a target", plan: removal, want: "delete-before-detach [x_vm.a]"},
		{name: "a flip", plan: resources{remove("x_g.g[0]", web), follows("x_g.g")}, want: "delete-before-detach flip:x_g.g[0]"},
		{name: "a park", plan: rename, want: "delete-before-detach park:x_g.g"},
		{name: "a flip where a target would bring in the delete", plan: resources{remove("x_g.g[0]", web), keep("x_other.o", `{}`).Refers("a", "x_g.g"),
			update("x_vm.a", holding, `{'uses':null}`).Refers("b", "x_other.o")}, want: "delete-before-detach flip:x_g.g[0]"},
		{name: "firewall rules move with their group", plan: append(rename[:2:2], oldRule), want: "delete-before-detach park:x_g.g park:x_r.r [x_g.g x_r.r]"},
		{name: "a flip spreads to what is held", plan: resources{replace("x_g.g", `{'id':'id-0000000a','name':'web','uses':'id-0000000b'}`, `{'name':'new','uses':null}`),
			rename[1], remove("x_g.inner", `{'id':'id-0000000b'}`)}, want: "delete-before-detach unordered-delete park:x_g.g flip:x_g.inner"},
		{name: "a flip drops its dependency on a replace", plan: resources{rename[0].Refers("a", "x_other.o"), rename[1].After("x_other.o"), replace("x_other.o", `{}`, `{}`)},
			want: "delete-before-detach park:x_g.g"},
		{name: "a name", plan: readdress, want: "identity-race [x_g.g]"},
		{name: "names that swap", plan: resources{replace("x_g.g", web, `{'name':'db'}`), replace("x_g.h", `{'id':'b','name':'db'}`, `{'name':'web'}`)},
			want: "identity-race identity-race park:x_g.g park:x_g.h [x_g.g_tfunwind_old x_g.h_tfunwind_old]"},
		{name: "many that share a name", plan: append(readdress[:2:2], remove("x_g.h", web), create("x_g.newer", `{'name':'web'}`)), want: "identity-race [x_g.g x_g.h]"},
		{name: "no state edit", plan: rename, options: solve.Options{NoStateEdit: true}, want: "cannot-stage delete-before-detach"},
		{name: "a provisioner", plan: provisions, want: "cannot-stage delete-before-detach"},
		{name: "a move to another type", plan: resources{rename[0].From("x_old.g"), rename[1]}, want: "cannot-stage delete-before-detach"},
		{name: "a move that brings in too much", plan: append(readdress[:2:2], keep("x_other.b", `{}`).From("x_other.a").Refers("a", "x_g.new")), want: "cannot-stage identity-race"},
		{name: "a cycle", plan: mutual, want: "cycle unordered-delete unordered-delete"},
	})
}

func TestReplacesOfAHeldObject(t *testing.T) {
	replaced := func(block, before, after string) resources {
		return resources{replace(block, before, after), follows(block)}
	}
	const named = `{'id':'id-0000000a','arn':'x/web','name':'web'}`
	check(t, []example{
		{name: "a unique name", plan: sameName, want: "name-collision"},
		{name: "confirmed, and the name may be unique", plan: replaced("x_h.h", web, `{}`), want: "name-collision"},
		{name: "confirmed, with no name", plan: replaced("x_h.h", `{'id':'id-0000000a'}`, `{}`), want: "delete-before-detach park:x_h.h"},
		{name: "inferred, and renamed", plan: replaced("x_likely.l", web, `{'name':'new'}`), want: "delete-before-detach park:x_likely.l"},
		{name: "inferred, and the name may be unique", plan: replaced("x_likely.l", web, `{}`), want: "possible-hold"},
		{name: "inferred, and the id shows that it is", plan: replaced("x_likely.l", named, `{}`), want: "name-collision"},
		{name: "a guess", plan: replaced("x_gizmo.z", named, `{}`), want: "possible-hold"},
		{name: "a guess, where a stage would delete it", plan: resources{remove("x_gizmo.z", named), create("x_gizmo.new", `{'name':'web'}`), follows("x_gizmo.new").After("x_gizmo.z")},
			want: "name-collision"},
		{name: "the user's own create-first", plan: resources{replace("x_gizmo.z", web, `{}`).Does("create,delete")}, want: "possible-collision"},
	})
}

func TestWhatNoOrderMends(t *testing.T) {
	holder := keep("x_vm.a", holding)
	byName := keep("x_vm.a", `{'id':'vm','uses':'web'}`)
	const named = `{'id':'web','name':'web'}`
	check(t, []example{
		{name: "still held", plan: resources{remove("x_g.g", web), holder}, want: "still-held"},
		{name: "likely held", plan: resources{remove("x_likely.l", web), holder}, want: "possible-hold"},
		{name: "held by name", plan: resources{replace("x_likely.l", named, `{}`), byName}, want: "name-collision"},
		{name: "dangling", plan: resources{remove("x_soft.s", web), holder}, want: "dangling-reference"},
		{name: "dangling for a moment", plan: resources{replace("x_soft.s", named, `{}`), byName}},
		{name: "detached for good", plan: resources{replace("x_loose.s", named, `{}`), byName}, want: "lost-attachment"},
		{name: "a name that stays", plan: resources{keep("x_g.g", web), readdress[1]}, want: "name-collision"},
		{name: "in a module of unknown account", plan: resources{keep("module.m.x_g.g", web), readdress[1]}, want: "possible-collision"},
		{name: "parked", plan: resources{remove("x_g.g_tfunwind_old", web)}, want: "parked-object"},
	})
}

func silence(pairs ...string) solve.Options {
	var options solve.Options
	for pair := range slices.Chunk(pairs, 2) {
		options.Silences = append(options.Silences, diag.Silence{Code: diag.Code(pair[0]), Address: pair[1]})
	}
	return options
}

func TestSilences(t *testing.T) {
	second := update("x_vm.b", holding, `{'uses':null}`).After("x_g.g")
	check(t, []example{
		{name: "an error goes with its stages", plan: removal, options: silence("delete-before-detach", "x_g.g"), want: "(delete-before-detach)"},
		{name: "one holder of two", plan: append(removal[:2:2], second), options: silence("delete-before-detach", "x_vm.a"),
			want: "delete-before-detach (delete-before-detach) [x_vm.a x_vm.b]"},
		{name: "another code", plan: readdress, options: silence("name-collision", "x_g.g"), want: "identity-race unused-silence [x_g.g]"},
		{name: "its own warning", plan: readdress, options: silence("name-collision", "x_g.g", "unused-silence", "x_g.g"), want: "identity-race (unused-silence) [x_g.g]"},
		{name: "a race", plan: readdress, options: silence("identity-race", "x_g.new"), want: "(identity-race)"},
		{name: "what a collision hid comes out, with its order", plan: sameName, options: silence("name-collision", "x_g.g"),
			want: "delete-before-detach (name-collision) park:x_g.g"},
		{name: "a collision stays when its hold is silenced", plan: sameName, options: silence("delete-before-detach", "x_g.g"), want: "name-collision (delete-before-detach)"},
		{name: "a cycle stays", plan: mutual, options: silence("unordered-delete", "x_g.g"), want: "cycle (unordered-delete) (unordered-delete)"},
		{name: "a ban on a park", plan: provisions, options: silence("cannot-stage", "x_g.g"), want: "delete-before-detach (cannot-stage) park:x_g.g"},
		{name: "not --no-state-edit", plan: rename, options: solve.Options{NoStateEdit: true, Silences: silence("cannot-stage", "x_g.g").Silences},
			want: "cannot-stage delete-before-detach"},
		{name: "a holder that stays, beside one that lets go", plan: resources{removal[0], keep("x_vm.a", holding), second}, options: silence("still-held", "x_g.g"),
			want: "delete-before-detach (still-held) [x_vm.b]"},
	})
}

func TestCarefulOrder(t *testing.T) {
	careful := solve.Options{Careful: true}
	unordered := resources{remove("x_gizmo.z", web), remove("x_vm.a", holding)}
	needsPark := resources{replace("x_gizmo.y", `{'id':'id-0000000b'}`, `{}`), update("x_vm.b", `{'id':'vm2','uses':'id-0000000b'}`, `{'uses':'?'}`).Refers("uses", "x_gizmo.y")}
	check(t, []example{
		{name: "not by default", plan: unordered, want: "possible-hold"},
		{name: "by targets", plan: unordered, options: careful, want: "possible-hold [x_vm.a]"},
		{name: "never by a mark", plan: needsPark, options: careful, want: "possible-hold"},
		{name: "as far as targets go", plan: slices.Concat(unordered, needsPark), options: careful, want: "possible-hold possible-hold [x_vm.a]"},
		{name: "a name", plan: resources{remove("x_gizmo.z", web), create("x_gizmo.new", `{'name':'web'}`)}, options: careful, want: "possible-collision [x_gizmo.z]"},
	})
}

func TestWavesFollowStages(t *testing.T) {
	s := example{plan: append(removal[:2:2], create("x_other.free", `{}`))}.solve(t, plantest.Terraform)
	var got []string
	for i, op := range s.Order.Operations() {
		got = append(got, fmt.Sprintf("%s %d", op.ID, s.Waves[i]))
	}
	if want := []string{"delete x_g.g 2", "create x_other.free 2", "update x_vm.a 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeadlocks(t *testing.T) {
	for want, resources := range map[string]resources{
		"x_vm.a>delete x_g.g": {removal[0], keep("x_vm.a", holding)},
		"x_vm.a>delete x_g.g delete x_g.g>create x_g.g create x_g.g>x_vm.a":               {replace("x_g.g", `{'id':'web','name':'web'}`, `{}`), keep("x_vm.a", `{'uses':'web'}`)},
		"create x_g.g>update x_vm.a update x_vm.a>delete x_g.g delete x_g.g>create x_g.g": sameName,
		"delete x_g.g>update x_vm.a update x_vm.a>delete x_g.g":                           provisions,
		"delete x_g.g>delete x_g.h delete x_g.h>delete x_g.g":                             mutual,
	} {
		s := example{plan: resources}.solve(t, plantest.Terraform)
		var got []string
		for _, e := range s.Deadlock(s.Findings[0], (*plan.Object).Name) {
			got = append(got, e.From+">"+e.To)
		}
		if strings.Join(got, " ") != want || !s.Blocked() {
			t.Errorf("got  %s\nwant %s", cmp.Or(strings.Join(got, " "), "nothing"), want)
		}
	}
}

func TestAPlanWithNoConfiguration(t *testing.T) {
	text := strings.Replace(plantest.JSON(sameName...), `"configuration"`, `"left out"`, 1)
	g, err := graph.Load(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	if got := spell(solve.Solve(g, worldOf(t, g.Plan()), solve.Options{})); got != "name-collision" {
		t.Errorf("got %s, though the holder's new value waits for the new object", got)
	}
}
