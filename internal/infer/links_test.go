package infer_test

import (
	"fmt"
	"testing"

	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

var strengths = []string{"detached", "soft", "indirect", "guessed", "likely", "hard"}

func links(w *infer.World) []string {
	var spelled []string
	for _, l := range w.Links(w.Clashes()) {
		text := fmt.Sprintf("%s.%s→%s %s", l.Holder.At.Name, l.Attribute, l.Held.At.Name+string(l.Held.At.Key), strengths[l.Strength])
		spelled = append(spelled, flags(text, flag{"kept", l.Kept}, flag{"returns", l.Returns}))
	}
	return spelled
}

const (
	pool    = "acme_pool.p"
	service = "acme_service.s"
)

// dropping is a service that depends on the pool, and empties one attribute.
func dropping(attribute, value string) plantest.Resource {
	return update(service, `{'id':'s','`+attribute+`':`+value+`}`, `{'`+attribute+`':null}`).After(pool)
}

func TestWhatIsALink(t *testing.T) {
	web := remove(pool, `{'id':'17','name':'web'}`)
	check(t, links, []example{
		{name: "a name", plan: resources{web, dropping("backend", `'web'`)}, want: "s.backend→p likely"},
		{name: "a name with no witness", plan: resources{web, update(service, `{'id':'s','backend':'web'}`, `{'backend':null}`)}},
		{name: "a reference as the witness", plan: resources{remove(pool+"[0]", `{'name':'web'}`), create(service+"2", `{}`),
			keep(service, `{'id':'s','backend':'web'}`).Refers("backend", pool)}, want: "s.backend→p[0] likely kept"},
		{name: "the type's own word for its name", plan: resources{remove(pool, `{'pool_name':'web'}`), dropping("backend", `'web'`)}, want: "s.backend→p likely"},
		{name: "a parent's name", plan: resources{remove(pool, `{'name':'p','site_name':'web'}`), dropping("backend", `'web'`)}},
		{name: "a path", plan: resources{remove(pool, `{'id':'1','path':'/infra/pools/web'}`), dropping("uses", `['/infra/pools/web']`)}, want: "s.uses→p likely"},
		{name: "an address", plan: resources{remove(pool, `{'id':'1','address':'192.0.2.1'}`), dropping("nat", `'192.0.2.1'`)}, want: "s.nat→p likely"},
		{name: "a second id", plan: resources{remove(pool, `{'id':'1','object_id':'0a1b2c3d4e'}`), dropping("owner", `'0a1b2c3d4e'`)}, want: "s.owner→p likely"},
		{name: "a second id that is another object's", plan: resources{remove(pool, `{'id':'1','site_id':'0a1b2c3d4e'}`), keep("acme_site.x", `{'id':'0a1b2c3d4e'}`),
			dropping("owner", `'0a1b2c3d4e'`)}},
		{name: "an id that is the parent's name", plan: resources{remove(pool, `{'id':'logs','bucket':'logs'}`), keep("acme_bucket.x", `{'id':'logs'}`), dropping("target", `'logs'`)}},
		{name: "a short id that recurs", plan: resources{web, keep("acme_site.x", `{'id':'17'}`), dropping("pool_id", `17`)}, want: "s.pool_id→p likely"},
		{name: "the end of an id", plan: resources{remove(pool, `{'id':'zone-1/t8n4zc'}`), dropping("backend", `'t8n4zc'`)}, want: "s.backend→p likely"},
		{name: "a small number, as an id", plan: resources{web, dropping("pool_ids", `[17]`)}, want: "s.pool_ids→p likely"},
		{name: "a small number, as a count", plan: resources{web, dropping("replicas", `17`)}},
		{name: "a long number with no witness", plan: resources{remove(pool, `{'id':'150000000'}`), update(service, `{'id':'s','limit':150000000}`, `{'limit':1}`)}},
		{name: "a token", plan: resources{web, dropping("rule", `'pool==web && up'`)}, want: "s.rule→p likely"},
		{name: "text", plan: resources{web, update(service, `{'id':'s','freeform_tags':{'a':'web'},'comments':'web','query':'web','name':'web'}`,
			`{'freeform_tags':{},'comments':'','query':'','name':'x'}`).After(pool)}},
		{name: "a namesake's link", plan: resources{remove(pool, `{'id':'a/b/pools/web','name':'web'}`), dropping("backend", `'a/b/sites/web'`)}},
		{name: "a dependency through another", plan: resources{web, keep("acme_site.x", `{'id':'x'}`).After(pool), dropping("tier", `'web'`).After("acme_site.x")}},
		{name: "a sibling's region", plan: resources{remove(pool, `{'id':'web','name':'web','region':'web'}`), keep(service, `{'id':'s','region':'web'}`).After(pool)}},
		{name: "a value that follows a replace", plan: resources{replace(pool, `{'id':'1','handle':'old'}`, `{'handle':'new'}`),
			update(service, `{'id':'s','backend':'old'}`, `{'backend':'new'}`).Refers("backend", pool)}, want: "s.backend→p guessed"},
		{name: "a parent that lists its child", plan: resources{remove(pool, `{'id':'pool-0000001','site':'site-0000001'}`),
			keep("acme_site.x", `{'id':'site-0000001','pools':['pool-0000001']}`)}},
		{name: "a known link", plan: resources{remove("aws_acmpca_certificate_authority.p", `{'id':'ca'}`),
			keep("aws_acm_certificate.s", `{'id':'s','certificate_authority_arn':'ca'}`)},
			rules: "holds: [{held: aws_acmpca_certificate_authority, effect: soft}]", want: "s.certificate_authority_arn→p soft kept"},
	})
}

func TestWhatRefuses(t *testing.T) {
	held := func(typ, more string) resources {
		return resources{remove(typ+".p", `{'id':'abc-00000001'`+more+`}`), update(service, `{'id':'s','uses':'abc-00000001'}`, `{'uses':null}`).After(typ + ".p")}
	}
	check(t, links, []example{
		{name: "a shared setting", plan: held("acme_certificate", ""), want: "s.uses→p likely"},
		{name: "an artefact", plan: held("acme_layer_version", ""), want: "s.uses→p soft"},
		{name: "a machine", plan: held("acme_server", ""), want: "s.uses→p soft"},
		{name: "nobody knows", plan: held("acme_gizmo", ""), want: "s.uses→p guessed"},
		{name: "a rule for the type", plan: held("acme_server", ""), rules: "holds: [{held: acme_server}]", want: "s.uses→p hard"},
		{name: "switched off", plan: held("acme_certificate", ""), rules: "holds: [{held: acme_certificate, effect: none}]"},
		{name: "forced", plan: held("acme_certificate", `,'force_delete':true`), want: "s.uses→p detached"},
		{name: "never deleted", plan: held("acme_certificate", `,'skip_destroy':true`)},
		{name: "a watcher", plan: resources{remove(pool, `{'id':'abc-00000001'}`), keep("acme_alarm.s", `{'id':'s','on':'abc-00000001'}`).After(pool)}, want: "s.on→p soft kept"},
		{name: "a kind needs a witness", plan: resources{remove(pool, `{'id':'abc-00000001'}`), keep(service, `{'id':'s','uses':'abc-00000001'}`)}, want: "s.uses→p guessed kept"},
		{name: "a rename of an unknown kind", plan: resources{replace("acme_gizmo.p", `{'id':'1','name':'a'}`, `{'name':'b'}`),
			update(service, `{'id':'s','uses':'a'}`, `{'uses':'b'}`).Refers("uses", "acme_gizmo.p")}, want: "s.uses→p likely"},
		{name: "a name that returns", plan: resources{replace(pool, `{'id':'web','name':'web'}`, `{}`), keep(service, `{'id':'s','pool':'web'}`).After(pool)},
			want: "s.pool→p likely kept returns"},
	})
}

func TestHoldersUnderRules(t *testing.T) {
	const sg, instance = "aws_security_group.p", "aws_instance.s"
	group := remove(sg, `{'id':'sg-0000000a','name':'web'}`)
	const rule = `{'id':'r','type':'ingress','security_group_id':'sg-0000000d','protocol':'tcp','from_port':1,'to_port':1,'source_security_group_id':'sg-0000000a'}`
	const peerValues = `{'id':'sg-0000000d','ingress':[{'protocol':'6','from_port':1,'to_port':1,'security_groups':['1/sg-0000000a','sg-0000000a']}]}`
	peer := keep("aws_security_group.d", peerValues)
	const twins = `{'id':'i','security_groups':['web'],'vpc_security_group_ids':['sg-0000000a']}`
	check(t, links, []example{
		{name: "a stale twin", plan: resources{group, update(instance, twins, `{'vpc_security_group_ids':[]}`)}, want: "s.vpc_security_group_ids→p hard"},
		{name: "a twin that changes and keeps it", plan: resources{group, update(instance, twins, `{'vpc_security_group_ids':['sg-0000000a','x'],'security_groups':'?'}`)},
			want: "s.vpc_security_group_ids→p hard kept"},
		{name: "a twin that contradicts", plan: resources{group, keep(instance, `{'id':'i','security_groups':['web'],'vpc_security_group_ids':['sg-0000000b']}`)}},
		{name: "a new holder", plan: resources{group, create(instance, twins)}, want: "s.vpc_security_group_ids→p hard kept"},
		{name: "an inline rule", plan: resources{group, peer}, want: "d.ingress.security_groups→p hard kept"},
		{name: "its mirror", plan: resources{group, peer, remove("aws_security_group_rule.r", rule)}, want: "r.source_security_group_id→p hard"},
		{name: "a list that the plan rewrites is no mirror", plan: resources{group, remove("aws_security_group_rule.r", rule),
			update("aws_security_group.d", peerValues, `{'ingress':[]}`)}, want: "d.ingress.security_groups→p hard; r.source_security_group_id→p hard"},
		{name: "a flag that revokes", plan: resources{remove(sg, `{'id':'sg-0000000a','revoke_rules_on_delete':true}`), peer}, want: "d.ingress.security_groups→p detached kept"},
		{name: "a name that a survivor has too", plan: resources{group, keep(sg+"2", `{'id':'sg-0000000b','name':'web'}`), keep(instance, `{'id':'i','security_groups':['web']}`)}},
		{name: "a name in another region", plan: resources{remove(sg, `{'id':'sg-0000000a','name':'web','arn':'arn:aws:ec2:eu-west-1:1:security-group/sg-0000000a'}`),
			keep(instance, `{'id':'i','security_groups':['web'],'arn':'arn:aws:ec2:us-east-1:1:instance/i'}`)}},
		{name: "a holder that is made anew", plan: resources{replace(sg, `{'id':'sg-0000000a','name':'web'}`, `{}`), replace(instance, `{'id':'i','security_groups':['web']}`, `{}`)},
			want: "s.security_groups→p hard"},
		{name: "with no attribute", plan: resources{remove("aws_internet_gateway.p", `{'id':'igw-0000000a','vpc_id':'vpc-00000001'}`),
			keep("aws_subnet.n", `{'id':'subnet-0000000a','vpc_id':'vpc-00000001'}`), remove(instance, `{'id':'i','subnet_id':'subnet-0000000a','public_ip':'203.0.113.7'}`)},
			want: "s.subnet_id→p indirect"},
	})
}

func TestCrowdsOfNamesakes(t *testing.T) {
	var plan resources
	for i := range 40 {
		plan = append(plan, remove(fmt.Sprintf("module.m[%d].%s", i, pool), `{'name':'web'}`))
	}
	plan = append(plan, update("module.m[31]."+service, `{'id':'s','pool':'web'}`, `{'pool':null}`).After("module.m."+pool))
	w := example{plan: plan}.world(t)
	if found := w.Links(nil); len(found) != 1 || found[0].Held.Address != "module.m[31]."+pool {
		t.Errorf("got %d links, want one, within the holder's module instance", len(found))
	}
}

func TestLogins(t *testing.T) {
	const cluster = "aws_eks_cluster.c"
	entry := func(name string) plantest.Resource {
		return remove("aws_eks_access_entry.p", `{'id':'e','cluster_name':'`+name+`'}`)
	}
	stays, release := keep(cluster, `{'id':'main','name':'main'}`), remove("helm_release.s[0]", `{'id':'r'}`).Through("helm", cluster+".endpoint", cluster)
	check(t, links, []example{
		{name: "the access to its cluster", plan: resources{stays, entry("main"), release}, want: "s.provider helm→p likely"},
		{name: "the access to another", plan: resources{stays, entry("other"), release}},
		{name: "the cluster itself", plan: resources{replace(cluster, `{'id':'main','name':'main'}`, `{}`), release}, want: "s.provider helm→c likely"},
	})
}

func TestWhatIsNotKnown(t *testing.T) {
	check(t, func(w *infer.World) []string { return append(w.UnknownTypes(), w.HeldFromOutside()...) }, []example{
		{name: "deleted", plan: resources{remove("aws_subnet.a", `{}`), remove("aws_gizmo.a", `{}`), remove(pool, `{}`), remove("random_id.a", `{}`)}, want: "acme_pool; aws_gizmo; aws_subnet"},
		{name: "kept", plan: resources{keep("aws_subnet.a", `{}`), keep(pool, `{}`)}},
	})
}
