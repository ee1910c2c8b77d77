package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

var (
	bases    = map[diag.Basis]string{diag.ByRule: "rule", diag.ByInferredRule: "rule", diag.ByIdentity: "identity", diag.ByID: "id", diag.ByKind: "kind", diag.ByNothing: "doubt"}
	releases = []string{"freed", "stays", "forgotten", "skipped", "delayed"}
)

func names(objects []*plan.Object) string {
	var list []string
	for _, o := range objects {
		list = append(list, o.At.Name)
	}
	return strings.Join(list, "+")
}

func clashes(w *infer.World) []string {
	var spelled []string
	for _, c := range w.Clashes() {
		text := fmt.Sprintf("%s→%s %s by %s, %s", names(c.Givers), names(c.Takers), c.Attribute, bases[c.Basis], releases[c.Release])
		spelled = append(spelled, flags(text, flag{"silent", c.Silent}, flag{c.Prefix.Value, c.Prefix.Value != ""}))
	}
	return spelled
}

func readdressed(typ, before, after string) resources {
	return resources{remove(typ+".a", before), create(typ+".b", after)}
}

func TestIdentityOnAnyProvider(t *testing.T) {
	check(t, clashes, []example{
		{name: "an id built from the name", plan: readdressed("acme_gizmo", `{'id':'1:web','name':'web'}`, `{'name':'web'}`), want: "a→b name by id, freed"},
		{name: "in another case", plan: readdressed("acme_gizmo", `{'id':'web','name':'Web'}`, `{'name':'WEB'}`), want: "a→b name by id, freed"},
		{name: "case counts", plan: readdressed("acme_gizmo", `{'id':'Web','name':'Web'}`, `{'name':'WEB'}`)},
		{name: "an equal name alone", plan: readdressed("acme_gizmo", `{'id':'7','name':'web'}`, `{'name':'web'}`), want: "a→b name by doubt, freed"},
		{name: "a kind that is known by its name", plan: readdressed("acme_database", `{'id':'7','name':'web'}`, `{'name':'web'}`), want: "a→b name by kind, freed"},
		{name: "a kind whose names repeat", plan: readdressed("acme_server", `{'id':'7','name':'web'}`, `{'name':'web'}`)},
		{name: "another parent", plan: readdressed("acme_gizmo", `{'id':'web','name':'web','site_id':'1'}`, `{'name':'web','site_id':'2'}`)},
		{name: "a parent in the id", plan: readdressed("acme_gizmo", `{'id':'x/web','name':'web','shelf':'x'}`, `{'name':'web','shelf':'y'}`)},
		{name: "a null scope", plan: readdressed("acme_gizmo", `{'id':'web','name':'web','namespace':'a'}`, `{'name':'web','namespace':null}`)},
		{name: "an id of several values", plan: readdressed("acme_gizmo", `{'id':'shop:ann','org':'shop','who':'ann'}`, `{'org':'shop','who':'ann'}`), want: "a→b who by id, freed"},
		{name: "a tie with the same arguments", plan: readdressed("acme_binding", `{'id':'7','to':'x','level':1}`, `{'id':'?','to':'x','level':1}`), want: "a→b to by kind, freed"},
		{name: "a tie with others", plan: readdressed("acme_binding", `{'id':'7','to':'x','level':1}`, `{'id':'?','to':'x','level':2}`)},
		{name: "the provider's identity", plan: readdressed("aws_accessanalyzer_archive_rule", `{'id':'7','analyzer_name':'x','rule_name':'r'}`, `{'analyzer_name':'x','rule_name':'r'}`),
			want: "a→b rule_name by identity, freed"},
		{name: "overlapping ranges", plan: readdressed("acme_subnet", `{'id':'7','network_id':'n','cidr':'10.0.1.0/24'}`, `{'network_id':'n','cidr':'10.0.0.0/16'}`), want: "a→b cidr by kind, freed"},
		{name: "a range inside", plan: readdressed("acme_subnet", `{'id':'7','cidr':'10.0.0.0/16'}`, `{'cidr':'10.0.9.0/24'}`), want: "a→b cidr by kind, freed"},
		{name: "neighbouring ranges", plan: readdressed("acme_subnet", `{'id':'7','cidr':'10.0.1.0/24'}`, `{'cidr':'10.0.2.0/24'}`)},
		{name: "a CNAME", plan: readdressed("acme_record", `{'id':'7','zone':'z','name':'w','type':'CNAME'}`, `{'zone':'z','name':'w','type':'A'}`), want: "a→b name by rule, freed"},
		{name: "other records", plan: readdressed("acme_record", `{'id':'7','zone':'z','name':'w','type':'TXT'}`, `{'zone':'z','name':'w','type':'A'}`)},
		{name: "a replace for a setting that looks like a parent", plan: resources{replace("acme_gizmo.a", `{'id':'web','name':'web','key_id':'1'}`, `{'key_id':'2'}`)},
			want: "a→a name by doubt, freed"},
		{name: "a replace along with its parent", plan: resources{replace("acme_shelf.s", `{'id':'shelf-0001'}`, `{}`),
			replace("acme_gizmo.a", `{'id':'7','name':'web','shelf_id':'shelf-0001'}`, `{'shelf_id':'?'}`).Refers("shelf_id", "acme_shelf.s")}},
	})
}

func TestWhoFreesAName(t *testing.T) {
	const web, fresh = `{'id':'web','name':'web'}`, `{'name':'web'}`
	const window = "unique: [{types: acme_gizmo, key: name, reserved: for a day, reserved_unless: {window: '0'}}]"
	const byName = "unique: [{types: acme_gizmo, key: name, effect: silent}]"
	check(t, clashes, []example{
		{name: "it stays", plan: resources{keep("acme_gizmo.a", web), create("acme_gizmo.b", fresh)}, want: "a→b name by id, stays"},
		{name: "it stays, and only the name is equal", plan: resources{keep("acme_gizmo.a", `{'id':'7','name':'web'}`), create("acme_gizmo.b", fresh)}},
		{name: "it is renamed", plan: resources{update("acme_gizmo.a", web, `{'name':'x'}`), create("acme_gizmo.b", fresh)}, want: "a→b name by id, freed"},
		{name: "it is forgotten", plan: resources{remove("acme_gizmo.a", web).Does("forget"), create("acme_gizmo.b", fresh)}, want: "a→b name by id, forgotten"},
		{name: "no delete is sent", plan: resources{replace("acme_gizmo.a", `{'id':'web','name':'web','skip_destroy':true}`, `{}`)}, want: "a→a name by id, skipped"},
		{name: "a recovery window", plan: resources{replace("acme_gizmo.a", web, `{}`)}, rules: window, want: "a→a name by rule, delayed"},
		{name: "no window", plan: resources{replace("acme_gizmo.a", `{'name':'web','window':0}`, `{}`)}, rules: window, want: "a→a name by rule, freed"},
		{name: "many of one name", plan: append(readdressed("acme_gizmo", web, fresh), remove("acme_gizmo.c", web), create("acme_gizmo.d", fresh)),
			rules: byName, want: "a+c→b+d name by rule, freed silent"},
	})
}

func TestScopesUnderRules(t *testing.T) {
	const ruled = "{providers: [{types: acme_*, compare_from: projects/}], unique: [{types: acme_gizmo, key: name, within: net}]}"
	const link = `{'name':'a/web','net':'https://api.example/v1/projects/p/nets/n'}`
	check(t, clashes, []example{
		{name: "a link and its id", plan: readdressed("acme_gizmo", link, `{'name':'a/web','net':'projects/p/nets/n'}`), rules: ruled, want: "a→b name by rule, freed"},
		{name: "a link and its name", plan: readdressed("acme_gizmo", link, `{'name':'a/web','net':'n'}`), rules: ruled, want: "a→b name by rule, freed"},
		{name: "a namesake of the parent", plan: readdressed("acme_gizmo", link, `{'name':'a/web','net':'projects/q/nets/n'}`), rules: ruled},
		{name: "the end of a name", plan: readdressed("acme_gizmo", link, `{'name':'web','net':'n'}`), rules: ruled},
		{name: "a default parent", plan: readdressed("acme_gizmo", link, `{'name':'a/web','net':'?'}`), rules: ruled, want: "a→b name by rule, freed"},
		{name: "a default parent that goes", plan: resources{remove("aws_vpc.v", `{'id':'vpc-00000001'}`),
			replace("aws_security_group.a", `{'id':'sg-0000000a','name':'web','vpc_id':'vpc-00000001'}`, `{'vpc_id':'?'}`)}},
		{name: "another account", plan: readdressed("aws_iam_user", `{'name':'u','arn':'arn:aws:iam::1:user/u'}`, `{'name':'u','arn':'arn:aws:iam::2:user/u'}`)},
	})
}

func TestPrefixesAreValid(t *testing.T) {
	named := func(name string) resources { return resources{replace("acme_gizmo.a", `{'name':'`+name+`'}`, `{}`)} }
	const rule = "unique: [{types: acme_gizmo, key: name, prefix: name_prefix, prefix_max: 6, prefix_strip: .fifo}]"
	check(t, clashes, []example{
		{name: "cut at a dash", plan: named("shop-web"), rules: rule, want: "a→a name by rule, freed shop-"},
		{name: "cut in a word", plan: named("orders"), rules: rule, want: "a→a name by rule, freed order-"},
		{name: "an ending", plan: named("a.b.fifo"), rules: rule, want: "a→a name by rule, freed a-b-"},
		{name: "a secret", plan: resources{named("hush")[0].Secret("name")}, rules: rule, want: "a→a name by rule, freed a-"},
	})
}
