package order_test

import "testing"

const (
	sg      = "aws_security_group.web"
	server  = "aws_instance.web"
	oldSG   = `{'id':'sg-0000000a','name':'web','vpc_id':'vpc-00000001'}`
	holding = `{'id':'i-0000000a','vpc_security_group_ids':['sg-0000000a','sg-0000000b']}`
	letGo   = `{'vpc_security_group_ids':['sg-0000000b']}`
	moveOn  = `{'vpc_security_group_ids':'?'}`

	profile     = `{'id':'prf-0000000a'}`
	usesProfile = `{'id':'svc-0000000a','profile_id':'prf-0000000a'}`
)

func TestHardHolds(t *testing.T) {
	const policy = `{'id':'arn:aws:iam::1:policy/p','arn':'arn:aws:iam::1:policy/p','name':'p'}`
	const attached = `{'id':'r-1','role':'r','policy_arn':'arn:aws:iam::1:policy/p'}`
	const balancer = `{'id':'lb-1','subnets':['subnet-0000000a'],'subnet_mapping':[{'subnet_id':'subnet-0000000a'}]}`
	check(t, []example{
		{name: "holder updated, held deleted", plan: resources{remove(sg, oldSG), update(server, holding, letGo).After(sg)},
			want: "staged delete-before-detach", marks: "none", stages: server + " | all", says: "vpc_security_group_ids"},
		{name: "no dependency is recorded", plan: resources{remove(sg, oldSG), update(server, holding, letGo)},
			want: "staged delete-before-detach", says: "Terraform may delete"},
		{name: "holder keeps it", plan: resources{remove(sg, oldSG), keep(server, holding)}, want: "blocked still-held"},
		{name: "holder is only forgotten", plan: resources{remove(sg, oldSG), remove(server, holding).Does("forget")},
			want: "blocked still-held", says: "leaves the state"},
		{name: "held is only forgotten", plan: resources{remove(sg, oldSG).Does("forget"), keep(server, holding)}, want: "clear"},
		{name: "a new object is given the doomed id", plan: resources{remove(sg, oldSG), create(server, holding)}, want: "blocked still-held"},
		{name: "both replaced, with the old id written out", plan: resources{replace(sg, oldSG, `{'name':'new'}`), replace(server, holding, `{}`).After(sg)}, want: "blocked still-held"},
		{name: "both replaced, by name", plan: resources{replace("aws_db_parameter_group.p", `{'id':'p','name':'p'}`, `{}`),
			replace("aws_db_instance.d", `{'id':'d','parameter_group_name':'p'}`, `{}`).After("aws_db_parameter_group.p")}, want: "clear"},
		{name: "both deleted, in order", plan: resources{remove(sg, oldSG), remove(server, holding).After(sg)}, want: "clear"},
		{name: "both deleted, in no order", plan: resources{remove(sg, oldSG), remove(server, holding)}, want: "staged unordered-delete"},
		{name: "the reference moves to another path", plan: resources{remove(sg, oldSG),
			update("aws_security_group.db", `{'id':'sg-0000000d','ingress':[{'security_groups':['sg-0000000a']}]}`, `{'ingress':[],'egress':[{'security_groups':['sg-0000000a']}]}`)},
			want: "blocked still-held"},
		{name: "a group's reference to itself", plan: resources{remove(sg, `{'id':'sg-0000000a','ingress':[{'security_groups':['sg-0000000a']}]}`)}, want: "clear"},
		{name: "another account's spelling", plan: resources{remove(sg, oldSG),
			keep("aws_security_group.db", `{'id':'sg-0000000d','ingress':[{'security_groups':['123456789012/sg-0000000a']}]}`)}, want: "blocked still-held"},
		{name: "a joined string", plan: resources{remove(sg, oldSG),
			keep("aws_emr_cluster.c", `{'id':'j-1','ec2_attributes':[{'additional_master_security_groups':'sg-0000000b,sg-0000000a'}]}`)}, want: "blocked still-held"},
		{name: "a longer id is another id", plan: resources{remove(sg, oldSG), keep(server, `{'id':'i-1','vpc_security_group_ids':['sg-0000000aa']}`)}, want: "clear"},
		{name: "the provider revokes the rule", plan: resources{remove(sg, `{'id':'sg-0000000a','revoke_rules_on_delete':true}`),
			keep("aws_security_group.db", `{'id':'sg-0000000d','ingress':[{'security_groups':['sg-0000000a']}]}`)},
			want: "clear dangling-reference", says: "note dangling-reference"},
		{name: "groups that hold each other", plan: resources{
			remove(sg, `{'id':'sg-0000000a','ingress':[{'security_groups':['sg-0000000d']}]}`),
			remove("aws_security_group.db", `{'id':'sg-0000000d','ingress':[{'security_groups':['sg-0000000a']}]}`)},
			want: "blocked cycle unordered-delete unordered-delete", says: "→"},

		{name: "twins: the stale one does not hold", plan: resources{remove("aws_subnet.a", `{'id':'subnet-0000000a'}`),
			update("aws_lb.main", balancer, `{'subnets':['subnet-0000000b']}`)}, want: "staged delete-before-detach slow-release"},
		{name: "twins: the unknown one does not let go", plan: resources{remove("aws_subnet.a", `{'id':'subnet-0000000a'}`),
			update("aws_lb.main", balancer, `{'subnets':['subnet-0000000a','subnet-0000000b'],'subnet_mapping':'?'}`)}, want: "blocked still-held"},
		{name: "twins: a like name in another VPC", plan: resources{remove(sg, oldSG),
			keep(server, `{'id':'i-1','security_groups':['web'],'vpc_security_group_ids':['sg-0000000b']}`)}, want: "clear"},

		{name: "a name in the same region", plan: resources{remove("aws_db_parameter_group.p", `{'id':'p','name':'p','region':'eu-west-1'}`),
			keep("aws_db_instance.d", `{'id':'d','parameter_group_name':'p','region':'eu-west-1'}`)}, want: "blocked still-held"},
		{name: "a name in another region", plan: resources{remove("aws_db_parameter_group.p", `{'id':'p','name':'p','region':'eu-west-1'}`),
			keep("aws_db_instance.d", `{'id':'d','parameter_group_name':'p','region':'us-east-1'}`)}, want: "clear"},
		{name: "a name in another account", plan: resources{remove("aws_db_parameter_group.p", `{'id':'p','name':'p','arn':'arn:aws:rds:eu-west-1:1:pg:p'}`),
			keep("aws_db_instance.d", `{'id':'d','parameter_group_name':'p','arn':'arn:aws:rds:eu-west-1:2:db:d'}`)}, want: "clear"},
		{name: "a same-name replace that its holder does not see", plan: resources{replace("aws_db_parameter_group.p", `{'id':'p','name':'p'}`, `{}`),
			keep("aws_db_instance.d", `{'id':'d','parameter_group_name':'p'}`)}, want: "blocked name-collision", says: `name_prefix = "p-"`},
		{name: "a role mirrors its attachment", plan: resources{remove("aws_iam_policy.p", policy), remove("aws_iam_role_policy_attachment.a", attached).After("aws_iam_policy.p"),
			keep("aws_iam_role.r", `{'id':'r','name':'r','managed_policy_arns':['arn:aws:iam::1:policy/p']}`)}, want: "clear"},
		{name: "another role has it by hand", plan: resources{remove("aws_iam_policy.p", policy), remove("aws_iam_role_policy_attachment.a", attached).After("aws_iam_policy.p"),
			keep("aws_iam_role.q", `{'id':'q','name':'q','managed_policy_arns':['arn:aws:iam::1:policy/p']}`)}, want: "blocked still-held"},
		{name: "an instance mirrors its interface", plan: resources{remove(sg, oldSG),
			update("aws_network_interface.n", `{'id':'eni-0000000a','security_groups':['sg-0000000a']}`, `{'security_groups':['sg-0000000b']}`),
			keep(server, `{'id':'i-1','primary_network_interface_id':'eni-0000000a','vpc_security_group_ids':['sg-0000000a']}`)}, want: "staged delete-before-detach"},
		{name: "a version of a function", plan: resources{remove("aws_lambda_function.f", `{'id':'f','arn':'arn:aws:lambda:us-east-1:1:function:f'}`),
			keep("aws_cloudfront_distribution.d", `{'id':'E1','ordered_cache_behavior':[{'lambda_function_association':[{'lambda_arn':'arn:aws:lambda:us-east-1:1:function:f:3'}]}]}`)},
			want: "blocked still-held"},
	})
}

func TestOtherClouds(t *testing.T) {
	const group = `{'id':'/subscriptions/1/resourceGroups/r/providers/N/networkSecurityGroups/g','name':'g'}`
	const network = `{'id':'/subscriptions/1/resourceGroups/r/providers/N/virtualNetworks/v','subnet':[{'id':'/v/subnets/s1','security_group':'/subscriptions/1/resourcegroups/R/providers/N/networkSecurityGroups/g'}]}`
	const health = `{'id':'projects/p/global/healthChecks/h','name':'h','project':'p'}`
	const claim = `{'id':'a/data','metadata':[{'name':'data','namespace':'a'}]}`
	pod := func(namespace string) string {
		return `{'id':'x/p','metadata':[{'name':'p','namespace':'` + namespace + `'}],'spec':[{'volume':[{'persistent_volume_claim':[{'claim_name':'data'}]}]}]}`
	}
	manager := func(link string) string {
		return `{'id':'m','project':'p','auto_healing_policies':[{'health_check':'` + link + `'}]}`
	}
	check(t, []example{
		{name: "Azure, in any case", plan: resources{remove("azurerm_network_security_group.g", group), keep("azurerm_virtual_network.v", network)}, want: "blocked still-held"},
		{name: "Azure, a mirror of an association", plan: resources{remove("azurerm_network_security_group.g", group), keep("azurerm_virtual_network.v", network),
			keep("azurerm_subnet.s", `{'id':'/v/subnets/s1'}`),
			remove("azurerm_subnet_network_security_group_association.a", `{'id':'/v/subnets/s1','subnet_id':'/v/subnets/s1','network_security_group_id':'/subscriptions/1/resourceGroups/r/providers/N/networkSecurityGroups/g'}`).
				After("azurerm_network_security_group.g")}, want: "clear"},
		{name: "Google, by link", plan: resources{remove("google_compute_health_check.h", health),
			keep("google_compute_instance_group_manager.m", manager("https://www.googleapis.com/compute/beta/projects/p/global/healthChecks/h"))}, want: "blocked still-held"},
		{name: "Google, by name", plan: resources{remove("google_compute_health_check.h", health), keep("google_compute_instance_group_manager.m", manager("h"))}, want: "blocked still-held"},
		{name: "Google, another project", plan: resources{remove("google_compute_health_check.h", health),
			keep("google_compute_instance_group_manager.m", manager("projects/q/global/healthChecks/h"))}, want: "clear"},
		{name: "OpenStack, by name", plan: resources{remove("openstack_networking_secgroup_v2.a", `{'id':'11111111','name':'web'}`),
			keep("openstack_compute_instance_v2.i", `{'id':'i','security_groups':['web']}`)}, want: "blocked still-held"},
		{name: "OpenStack, the name of a survivor too", plan: resources{remove("openstack_networking_secgroup_v2.a", `{'id':'11111111','name':'web'}`),
			keep("openstack_networking_secgroup_v2.b", `{'id':'22222222','name':'web'}`),
			keep("openstack_compute_instance_v2.i", `{'id':'i','security_groups':['web']}`).After("openstack_networking_secgroup_v2.b")}, want: "clear"},
		{name: "OpenStack, a word of a name", plan: resources{remove("openstack_networking_secgroup_v2.a", `{'id':'11111111','name':'web'}`),
			keep("openstack_compute_instance_v2.i", `{'id':'i','security_groups':['web servers']}`)}, want: "clear"},
		{name: "Cloudflare, in an expression", plan: resources{remove("cloudflare_list.l", `{'id':'1','name':'office'}`),
			keep("cloudflare_ruleset.r", `{'id':'2','rules':[{'expression':'(ip.src in $office)'}]}`)}, want: "blocked still-held"},
		{name: "Cloudflare, a longer name", plan: resources{remove("cloudflare_list.l", `{'id':'1','name':'office'}`),
			keep("cloudflare_ruleset.r", `{'id':'2','rules':[{'expression':'ip.src in $office_2 or http.host eq office'}]}`)}, want: "clear"},
		{name: "hcloud, as a number", plan: resources{remove("hcloud_uploaded_certificate.c", `{'id':'42'}`),
			update("hcloud_load_balancer_service.s", `{'id':'1__443','http':[{'certificates':[42]}]}`, `{'http':[{'certificates':[43]}]}`)}, want: "staged delete-before-detach"},
		{name: "hcloud, that number elsewhere", plan: resources{remove("hcloud_uploaded_certificate.c", `{'id':'42'}`),
			keep("hcloud_load_balancer_service.s", `{'id':'1__42','listen_port':42}`)}, want: "clear"},
		{name: "Kubernetes", plan: resources{remove("kubernetes_persistent_volume_claim_v1.c", claim), keep("kubernetes_pod_v1.p", pod("a"))}, want: "blocked still-held"},
		{name: "Kubernetes, another namespace", plan: resources{remove("kubernetes_persistent_volume_claim_v1.c", claim), keep("kubernetes_pod_v1.p", pod("b"))}, want: "clear"},
	})
}

func TestWeakerHolds(t *testing.T) {
	const cache = `{'id':'c','security_group_ids':['sg-0000000a']}`
	const template = `{'id':'lt-0000000a','vpc_security_group_ids':['sg-0000000a']}`
	gateway := func(publicIP, vpc string) resources {
		return resources{remove("aws_internet_gateway.g", `{'id':'igw-0000000a','vpc_id':'vpc-00000001'}`),
			keep("aws_subnet.s", `{'id':'subnet-0000000a','vpc_id':'`+vpc+`'}`),
			remove(server, `{'id':'i-1','subnet_id':'subnet-0000000a','public_ip':'`+publicIP+`'}`)}
	}
	check(t, []example{
		{name: "no rule: let go", plan: resources{remove("acme_profile.p", profile), update("acme_service.s", usesProfile, `{'profile_id':null}`)}, want: "staged delete-before-detach"},
		{name: "no rule: kept", plan: resources{remove("acme_profile.p", profile), keep("acme_service.s", usesProfile)}, want: "clear possible-hold"},
		{name: "no rule: replaced", plan: resources{replace("acme_gizmo.p", profile, `{}`),
			update("acme_service.s", usesProfile, `{'profile_id':'?'}`).Refers("profile_id", "acme_gizmo.p")}, want: "clear possible-hold"},
		{name: "no rule: both deleted", plan: resources{remove("acme_profile.p", profile), remove("acme_service.s", usesProfile)}, want: "clear possible-hold"},
		{name: "no rule: in embedded JSON", plan: resources{remove("acme_profile.p", profile),
			keep("acme_service.s", `{'id':'s','settings':'{\'profiles\':[\'prf-0000000a\']}'}`)}, want: "clear possible-hold"},
		{name: "no rule: text", plan: resources{remove("acme_profile.p", profile),
			keep("acme_service.s", `{'id':'s','description':'was prf-0000000a','tags':{'p':'prf-0000000a'},'policy':'{\'on\':\'prf-0000000a\'}'}`)}, want: "clear"},
		{name: "no rule: a shared id", plan: resources{remove("acme_profile_setting.p", profile), keep("acme_profile.p", profile), keep("acme_service.s", usesProfile)}, want: "clear"},
		{name: "no rule: no remote object", plan: resources{remove("random_id.p", profile), update("acme_service.s", usesProfile, `{'profile_id':null}`)}, want: "clear"},
		{name: "no rule: no stage deletes what may be held", plan: resources{remove("acme_profile.p", `{'id':'prf-0000000a','name':'p'}`),
			create("acme_profile.q", `{'id':'?','name':'p'}`), update("acme_service.s", usesProfile, `{'profile_id':'?'}`).Refers("profile_id", "acme_profile.q")},
			rules: "unique: [{types: acme_profile, key: name}]", want: "blocked name-collision"},

		{name: "inferred: staged where it can be", plan: resources{replace(sg, oldSG, `{'name':'new'}`),
			update("aws_elasticache_cluster.c", cache, `{'security_group_ids':'?'}`).Refers("security_group_ids", sg)}, want: "staged delete-before-detach"},
		{name: "inferred: blocked under a unique name", plan: resources{replace(sg, oldSG, `{}`),
			update("aws_elasticache_cluster.c", cache, `{'security_group_ids':'?'}`).Refers("security_group_ids", sg)}, want: "blocked name-collision"},
		{name: "inferred: warns where no mark may be made", plan: resources{replace("acme_profile.p", profile, `{}`).Provisioned(),
			update("acme_service.s", usesProfile, `{'profile_id':'?'}`).Refers("profile_id", "acme_profile.p")}, want: "clear possible-hold"},
		{name: "inferred: kept", plan: resources{remove(sg, oldSG), keep("aws_elasticache_cluster.c", cache)}, want: "clear possible-hold"},
		{name: "unconfirmed: kept", plan: resources{remove("aws_apigatewayv2_integration.i", `{'id':'abc'}`),
			keep("aws_apigatewayv2_route.r", `{'id':'r','target':'integrations/abc'}`)},
			rules: "holds: [{held: aws_apigatewayv2_integration, paths: target, confidence: unconfirmed}]", want: "clear possible-hold"},

		{name: "soft: let go", plan: resources{remove(sg, oldSG), update("aws_launch_template.t", template, letGo).After(sg)}, want: "clear"},
		{name: "soft: kept", plan: resources{remove(sg, oldSG), keep("aws_launch_template.t", template)}, want: "clear dangling-reference"},
		{name: "soft: the name comes back", plan: resources{replace("aws_key_pair.k", `{'id':'k','key_name':'k'}`, `{}`), keep(server, `{'id':'i-1','key_name':'k'}`)}, want: "clear"},

		{name: "indirect", plan: gateway("203.0.113.7", "vpc-00000001"), want: "clear possible-hold", stages: "all", chain: []string{"delete " + server, "delete aws_internet_gateway.g"}},
		{name: "indirect: no public address", plan: gateway("", "vpc-00000001"), want: "clear"},
		{name: "indirect: another VPC", plan: gateway("203.0.113.7", "vpc-00000002"), want: "clear"},
		{name: "indirect: instances outlive their template", plan: resources{remove(sg, oldSG), update("aws_launch_template.t", template, letGo),
			keep("aws_autoscaling_group.g", `{'id':'g','launch_template':[{'id':'lt-0000000a'}]}`)}, want: "clear possible-hold"},

		{name: "slow", plan: resources{remove(sg, oldSG), update("aws_lambda_function.f", `{'id':'f','vpc_config':[{'security_group_ids':['sg-0000000a']}]}`, `{'vpc_config':[]}`)},
			want: "staged delete-before-detach slow-release"},
	})
}

func TestOtherStacks(t *testing.T) {
	check(t, []example{
		{name: "it holds", plan: resources{remove(sg, oldSG)}, other: resources{keep(server, holding)}, want: "blocked still-held", says: "(in other.json)"},
		{name: "its plan lets go", plan: resources{remove(sg, oldSG)}, other: resources{update(server, holding, letGo)}, want: "blocked still-held", says: "apply that first"},
		{name: "it holds something else", plan: resources{remove(sg, oldSG)}, other: resources{keep(server, `{'id':'i-1','vpc_security_group_ids':['sg-0000000b']}`)}, want: "clear"},
		{name: "it is this stack", plan: resources{remove(sg, oldSG), update(server, holding, letGo)}, other: resources{keep(sg, oldSG), keep(server, holding)},
			want: "staged delete-before-detach"},
		{name: "it has the rule", plan: resources{create("aws_security_group_rule.r", rule("10.0.0.0/8"))}, other: resources{keep("aws_security_group_rule.theirs", rule("10.0.0.0/8"))},
			want: "blocked duplicate-rule", says: "(in other.json)"},
	})
}

func TestUsersRules(t *testing.T) {
	kept := resources{remove(sg, oldSG), keep(server, holding)}
	check(t, []example{
		{name: "add", rules: "holds: [{held: acme_profile, holders: acme_service, paths: profile_id}]",
			plan: resources{remove("acme_profile.p", `{'id':'7'}`), keep("acme_service.s", `{'id':'8','profile_id':'7'}`)}, want: "blocked still-held"},
		{name: "add, for a type that is otherwise never held", rules: "holds: [{held: terraform_data, holders: terraform_data, paths: input}]",
			plan: resources{remove("terraform_data.a", `{'id':'7'}`), keep("terraform_data.b", `{'id':'8','input':'7'}`)}, want: "blocked still-held"},
		{name: "override", rules: "holds: [{held: aws_security_group, holders: aws_instance, paths: vpc_security_group_ids, effect: soft}]", plan: kept, want: "clear dangling-reference"},
		{name: "switch off", rules: "holds: [{held: aws_security_group, holders: aws_instance, effect: none}]", plan: kept, want: "clear"},
		{name: "silence", rules: "silence: [{finding: still-held, address: " + sg + "}]", plan: kept, want: "clear"},
		{name: "silence another address", rules: "silence: [{finding: still-held, address: " + sg + "2}]", plan: kept, want: "blocked still-held unused-silence"},
		{name: "silence another finding", rules: "silence: [{finding: possible-hold, address: " + sg + "}]", plan: kept, want: "blocked still-held unused-silence"},
		{name: "silence what is staged", rules: "silence: [{finding: delete-before-detach, address: " + sg + "}]",
			plan: resources{remove(sg, oldSG), update(server, holding, letGo)}, want: "clear", stages: "all"},
	})
}
