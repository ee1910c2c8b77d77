package rekey_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/rules"
)

type resources = []plantest.Resource

var (
	create  = plantest.Create
	remove  = plantest.Delete
	replace = plantest.Replace
	update  = plantest.Update
)

func find(t testing.TB, p *plan.Plan, allowed rekey.Filter) *rekey.Result {
	t.Helper()
	known, err := rules.Builtin(p.Types(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return rekey.Find(p, infer.New(p, nil, known), allowed)
}

// describe gives the moves, then what the smaller plan does. A ? follows a replace that may not be needed.
func describe(r *rekey.Result) string {
	if r == nil {
		return "none"
	}
	var moves, changes []string
	for _, move := range r.Moves {
		moves = append(moves, move.Object.StateAddress()+">"+move.To.String())
	}
	for _, o := range r.Smaller.Objects {
		if change := string(o.Change) + " " + o.Address; o.Tentative {
			changes = append(changes, change+"?")
		} else if o.Change != plan.NoOp {
			changes = append(changes, change)
		}
	}
	return strings.NewReplacer("acme_", "", "aws_security_group_", "", "aws_vpc_security_group_", "", `"`, "").
		Replace(strings.Join(moves, " ") + " | " + strings.Join(changes, "; "))
}

func was(name string) string    { return fmt.Sprintf(`{'id':'id-%s-0000','name':'%[1]s'}`, name) }
func wanted(name string) string { return fmt.Sprintf(`{'id':'?','name':'%s'}`, name) }

// list is the plan for a count block whose names go from before to after.
func list(block string, before, after []string) resources {
	var plan resources
	for i := range max(len(before), len(after)) {
		switch address := fmt.Sprintf(block, i); {
		case i >= len(before):
			plan = append(plan, create(address, wanted(after[i])))
		case i >= len(after):
			plan = append(plan, remove(address, was(before[i])))
		case before[i] == after[i]:
			plan = append(plan, plantest.Keep(address, was(before[i])))
		default:
			plan = append(plan, replace(address, was(before[i]), wanted(after[i])))
		}
	}
	return plan
}

func shift(before, after string) resources {
	return list("acme_disk.d[%d]", strings.Fields(before), strings.Fields(after))
}

func rule(id string, port int, more string) string {
	return fmt.Sprintf(`{'id':'%s','type':'ingress','security_group_id':'sg-00000001','protocol':'tcp','ip_protocol':'tcp','from_port':%d,'to_port':%[2]d,`+
		`'cidr_blocks':['10.0.0.0/8'],'cidr_ipv4':'10.0.0.0/8'%s}`, id, port, more)
}

var renamed = resources{remove("acme_net.old", was("n")), create("acme_net.new", wanted("n"))}

func child(values string) string { return `{'id':'child-0001','size':1,'net_id':` + values + `}` }

func TestFind(t *testing.T) {
	const oldID = `'id-n-0000'`
	follower := func(address, netID string) plantest.Resource {
		return replace(address, child(netID), `{'net_id':'?'}`).Refers("net_id", "acme_net.new").After("acme_net.old").Forcing("net_id")
	}
	indexed := func(r plantest.Resource) plantest.Resource { return r.Picks("disk_id", "acme_disk.d") }
	attachment := func(name string) string { return fmt.Sprintf(`{'id':'at-%s','disk_id':'id-%[1]s-0000'}`, name) }
	for _, c := range []struct {
		name string
		plan resources
		want string
	}{
		{"first dropped", shift("a b c", "b c"), "disk.d[0]>disk.d[tfunwind_old_0] disk.d[1]>disk.d[0] disk.d[2]>disk.d[1] | delete disk.d[tfunwind_old_0]"},
		{"inserted in the middle", shift("a b c", "a x b c"), "disk.d[1]>disk.d[2] disk.d[2]>disk.d[3] | create disk.d[1]"},
		{"swapped", shift("a b", "b a"), "disk.d[0]>disk.d[1] disk.d[1]>disk.d[0] | "},
		{"shifted and edited", shift("a b c", "b x"), "disk.d[0]>disk.d[tfunwind_old_0] disk.d[1]>disk.d[0] | delete disk.d[tfunwind_old_0]; create disk.d[1]; delete disk.d[2]"},
		{"only edited", shift("a b", "a x"), "none"},
		{"two old alike", shift("x a a", "a"), "none"},
		{"two new alike", shift("x y a", "a a"), "none"},
		{"a twin that stays", shift("a a b", "a b"), "disk.d[1]>disk.d[tfunwind_old_1] disk.d[2]>disk.d[1] | delete disk.d[tfunwind_old_1]"},
		{"module instances shift", list("module.m[%d].acme_disk.d", []string{"a", "b"}, []string{"b"}),
			"module.m[0].disk.d>module.m[0].disk.d[tfunwind_old] module.m[1].disk.d>module.m[0].disk.d | delete module.m[0].disk.d[tfunwind_old]"},
		{"count to for_each", resources{remove("acme_disk.d[0]", was("a")), create(`acme_disk.d["a"]`, wanted("a"))}, "disk.d[0]>disk.d[a] | "},
		{"renamed", renamed, "net.old>net.new | "},
		{"zeros are unset", resources{remove("acme_a.x", `{'id':'1','name':'n','note':'','on':false,'l':[]}`), create("acme_a.y", wanted("n"))}, "a.x>a.y | "},
		{"a value is dropped", resources{remove("acme_a.x", `{'id':'1','name':'n','note':'hi'}`), create("acme_a.y", wanted("n"))}, "none"},
		{"another type", resources{remove("acme_a.x", was("n")), create("acme_b.x", wanted("n"))}, "none"},
		{"no values", resources{remove("acme_a.x", `{'id':'1'}`), create("acme_a.y", `{'id':'?'}`)}, "none"},
		{"newly sensitive", resources{renamed[0], renamed[1].Secret("name")}, "none"},
		{"another provider", resources{remove("acme_a.x[0]", was("n")).Through("acme"), create("acme_a.y", wanted("n")).Through("acme.west")}, "none"},
		{"provisioned", resources{renamed[0], renamed[1].Provisioned()}, "none"},
		{"tainted", resources{shift("a b", "b a")[0].Because("replace_because_tainted"), shift("a b", "b a")[1]},
			"disk.d[0]>disk.d[tfunwind_old_0] disk.d[1]>disk.d[0] | delete disk.d[tfunwind_old_0]; create disk.d[1]"},
		{"replace asked for", resources{shift("a b", "b")[0].Because("replace_by_request"), shift("a b", "b")[1]}, "none"},
		{"triggered", resources{shift("a b", "b")[0].Because("replace_by_triggers"), shift("a b", "b")[1]}, "none"},
		{"updates keep their objects", resources{update("acme_disk.d[0]", was("a"), `{'name':'b'}`), remove("acme_disk.d[1]", was("b"))}, "none"},
		{"a value from something new", resources{
			create("acme_net.new", wanted("other")), remove("acme_a.x", child(oldID)), create("acme_a.y", `{'id':'?','size':1,'net_id':'?'}`).Refers("net_id", "acme_net.new"),
		}, "none"},
		{"a value that may be unknown", resources{remove("acme_a.x", child(oldID)), create("acme_a.y", `{'id':'?','size':1,'net_id':'?'}`).Refers("net_id", "local.x")}, "none"},
		{"a pending move comes along", resources{
			plantest.Keep("acme_disk.d[0]", was("k")).From("acme_disk.was[0]"),
			replace("acme_disk.d[1]", was("a"), wanted("x")).From("acme_disk.was[1]"), create("acme_disk.d[2]", wanted("a")),
		}, "disk.was[0]>disk.d[0] disk.was[1]>disk.d[2] | create disk.d[1]"},

		{"a dependant stays", append(resources{follower("acme_a.x", oldID)}, renamed...), "net.old>net.new | "},
		{"a dependant with a list stays", append(resources{replace("acme_a.x", child("["+oldID+"]"), `{'net_id':['?']}`).Refers("net_id", "acme_net.new")}, renamed...), "net.old>net.new | "},
		{"a dependant is renamed too", append(resources{
			remove("acme_a.x", child(oldID)), create("acme_a.y", `{'id':'?','size':1,'net_id':'?'}`).Refers("net_id", "acme_net.new"),
		}, renamed...), "a.x>a.y net.old>net.new | "},
		{"a dependant derives its value", append(resources{follower("acme_a.x", `'of-id-n-0000'`)}, renamed...), "net.old>net.new | delete,create a.x?"},
		{"dependants might collide", append(resources{follower("acme_a.x[0]", `'of-id-n-0000'`), follower("acme_a.x[1]", `'in-id-n-0000'`)}, renamed...), "none"},
		{"a parallel list shifts along", append(shift("a b", "b"),
			indexed(replace("acme_at.t[0]", attachment("a"), `{'disk_id':'?'}`)), indexed(remove("acme_at.t[1]", attachment("b")))),
			"at.t[0]>at.t[tfunwind_old_0] at.t[1]>at.t[0] disk.d[0]>disk.d[tfunwind_old_0] disk.d[1]>disk.d[0] | delete at.t[tfunwind_old_0]; delete disk.d[tfunwind_old_0]"},
		{"a list of all changes its order", append(shift("a b", "b a"),
			replace("acme_a.x", child(`['id-a-0000','id-b-0000']`), `{'net_id':['?','?']}`).Refers("net_id", "acme_disk.d").Forcing("net_id")),
			"disk.d[0]>disk.d[1] disk.d[1]>disk.d[0] | delete,create a.x?"},

		{"firewall rules shift by updates", resources{
			update("aws_vpc_security_group_ingress_rule.r[0]", rule("r-80", 80, ""), `{'from_port':443,'to_port':443}`),
			remove("aws_vpc_security_group_ingress_rule.r[1]", rule("r-443", 443, "")),
		}, "ingress_rule.r[0]>ingress_rule.r[tfunwind_old_0] ingress_rule.r[1]>ingress_rule.r[0] | delete ingress_rule.r[tfunwind_old_0]"},
		{"a firewall rule shifts and is described anew", resources{
			replace("aws_security_group_rule.r[0]", rule("r-80", 80, `,'description':'web'`), rule("?", 443, `,'description':'tls'`)).Forcing("from_port", "to_port"),
			remove("aws_security_group_rule.r[1]", rule("r-443", 443, "")),
		}, "rule.r[0]>rule.r[tfunwind_old_0] rule.r[1]>rule.r[0] | delete rule.r[tfunwind_old_0]; update rule.r[0]"},
		{"a firewall rule is renamed and described anew", resources{
			remove("aws_security_group_rule.a", rule("r-80", 80, "")), create("aws_security_group_rule.b", rule("?", 80, `,'description':'web'`)),
		}, "rule.a>rule.b | delete,create rule.b?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := describe(find(t, plantest.Plan(t, c.plan...), nil)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestNullExpressionIsLeftToTheProvider(t *testing.T) {
	for expression, want := range map[string]string{"var.zone": "a.x>a.y | ", "uuid()": "none"} {
		source := config.Source{Files: []config.File{{Name: "main.tf", Data: []byte(`resource "acme_a" "y" { zone = ` + expression + ` }`)}}}
		p := plantest.Terraform.PlanWith(t, planread.Context{Source: source},
			remove("acme_a.x", `{'id':'1','name':'n','zone':'z1'}`), create("acme_a.y", `{'id':'?','name':'n','zone':'?'}`).Refers("zone", "var.zone"))
		if got := describe(find(t, p, nil)); got != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestFilterLimitsTheMoves(t *testing.T) {
	r := find(t, plantest.Plan(t, shift("a b", "x a b")...), func(from, _ string) bool { return from == "acme_disk.d[1]" })
	if got, want := describe(r), "disk.d[1]>disk.d[2] | delete,create disk.d[0]; create disk.d[1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Whatever happens to a list of distinct names, only those that come or go are created or deleted.
func TestRandomListsLoseNothingThatStays(t *testing.T) {
	for seed := range uint64(300) {
		dice := rand.New(rand.NewPCG(seed, 0))
		draw := func() []string {
			names := strings.Fields("a b c d e f")
			dice.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			return names[:1+dice.IntN(5)]
		}
		before, after := draw(), draw()
		p := plantest.Plan(t, list("acme_disk.d[%d]", before, after)...)
		if r := find(t, p, nil); r != nil {
			p = r.Smaller
		}
		var result []string
		for _, o := range p.Objects {
			old, fresh := o.Before.Get("name").Text(), o.After.Get("name").Text()
			if o.Change.Deletes() && slices.Contains(after, old) || o.Change.Creates() && slices.Contains(before, fresh) {
				t.Fatalf("%v to %v: %s %s", before, after, o.Change, o.Address)
			}
			if o.Change != plan.Delete {
				result = append(result, fresh)
			}
		}
		if !slices.Equal(result, after) {
			t.Fatalf("%v to %v ends as %v", before, after, result)
		}
	}
}

// The time for each instance must be about the same in both.
func BenchmarkShift(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		names := make([]string, size)
		for i := range names {
			names[i] = fmt.Sprint("n", i)
		}
		p := plantest.Plan(b, list("acme_disk.d[%d]", names, names[1:])...)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				find(b, p, nil)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/instance")
		})
	}
}
