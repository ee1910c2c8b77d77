package order_test

import "testing"

func rule(cidrs ...string) string {
	text := `{'id':'sgrule-1','type':'ingress','security_group_id':'sg-0000000a','protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':[`
	for i, cidr := range cidrs {
		text += ","[:min(i, 1)] + "'" + cidr + "'"
	}
	return text + "]}"
}

func TestUniqueNames(t *testing.T) {
	const subnet = `{'id':'/subscriptions/1/resourceGroups/r/providers/N/virtualNetworks/v/subnets/s','name':'s','resource_group_name':'r','virtual_network_name':'v'}`
	const attachment = `{'id':'a','role':'r','policy_arn':'arn:aws:iam::aws:policy/P'}`
	priority := func(n string) string { return `{'id':'rule` + n + `','listener_arn':'l','priority':` + n + `}` }
	check(t, []example{
		{name: "a renamed block", plan: resources{remove(sg, oldSG), create("aws_security_group.new", oldSG)},
			want: "staged identity-race", stages: sg + " | all", says: "from = " + sg},
		{name: "a renamed block that is held", plan: resources{remove(sg, oldSG), create("aws_security_group.new", `{'id':'?','name':'web','vpc_id':'vpc-00000001'}`),
			update(server, holding, moveOn).After(sg).Refers("vpc_security_group_ids", "aws_security_group.new")}, want: "blocked name-collision", says: "moved {"},
		{name: "another VPC", plan: resources{remove(sg, oldSG), create("aws_security_group.new", `{'name':'web','vpc_id':'vpc-00000002'}`)}, want: "clear"},
		{name: "a new VPC", plan: resources{remove(sg, oldSG), create("aws_vpc.v", `{'id':'?'}`),
			create("aws_security_group.new", `{'name':'web','vpc_id':'?'}`).Refers("vpc_id", "aws_vpc.v")}, want: "clear"},
		{name: "the default VPC", plan: resources{replace(sg, oldSG, `{'vpc_id':'?'}`).Does("create,delete")}, want: "blocked name-collision", says: "create_before_destroy"},
		{name: "an unknown name", plan: resources{replace(sg, oldSG, `{'name':'?'}`).Does("create,delete")}, want: "clear"},
		{name: "an ordinary replace", plan: resources{replace(sg, oldSG, `{}`)}, want: "clear"},
		{name: "the holder drops a replaced group", plan: resources{replace(sg, oldSG, `{}`), update(server, holding, letGo).After(sg)},
			want: "staged delete-before-detach", chain: []string{"update " + server, "delete " + sg, "create " + sg}},
		{name: "the name of a forgotten object", plan: resources{remove(sg, oldSG).Does("forget"), create("aws_security_group.new", oldSG)}, want: "blocked name-collision", says: "Import"},
		{name: "overlapping ranges", plan: resources{remove("aws_subnet.a", `{'id':'a','vpc_id':'v','cidr_block':'10.0.1.0/24'}`),
			create("aws_subnet.b", `{'vpc_id':'v','cidr_block':'10.0.0.0/23'}`)}, want: "staged identity-race"},
		{name: "neighbouring ranges", plan: resources{remove("aws_subnet.a", `{'id':'a','vpc_id':'v','cidr_block':'10.0.1.0/24'}`),
			create("aws_subnet.b", `{'vpc_id':'v','cidr_block':'10.0.2.0/24'}`)}, want: "clear"},
		{name: "case and a final dot", plan: resources{remove("aws_route53_record.a", `{'id':'a','zone_id':'Z','name':'www.example.com','type':'A'}`),
			create("aws_route53_record.b", `{'zone_id':'Z','name':'WWW.example.com.','type':'A'}`)}, want: "staged identity-race"},
		{name: "the silent kind", plan: resources{remove("aws_iam_role_policy_attachment.a[0]", attachment), create(`aws_iam_role_policy_attachment.a["p"]`, attachment)},
			want: "staged identity-race", marks: "none", says: "with no error"},
		{name: "a block that gains keys", plan: resources{remove("aws_iam_role_policy_attachment.a", attachment), create(`aws_iam_role_policy_attachment.a["p"]`, attachment)},
			want: "staged identity-race", stages: "aws_iam_role_policy_attachment.a_tfunwind_old | all"},
		{name: "an Azure child", plan: resources{remove("azurerm_subnet.a", subnet),
			create("azurerm_subnet.b", `{'name':'S','resource_group_name':'R','virtual_network_name':'v'}`)}, want: "staged identity-race"},
		{name: "an Azure child of another parent", plan: resources{remove("azurerm_subnet.a", subnet),
			create("azurerm_subnet.b", `{'name':'s','resource_group_name':'r','virtual_network_name':'w'}`)}, want: "clear"},
		{name: "another Azure type", plan: resources{remove("azurerm_subnet.a", subnet), create("azurerm_public_ip.b", `{'name':'s','resource_group_name':'r'}`)}, want: "clear"},
		{name: "an update frees a priority", plan: resources{update("aws_lb_listener_rule.a", priority("1"), `{'priority':2}`), create("aws_lb_listener_rule.b", priority("1"))},
			want: "staged identity-race", hides: "moved {"},
		{name: "two updates swap priorities", plan: resources{update("aws_lb_listener_rule.a", priority("1"), `{'priority':2}`),
			update("aws_lb_listener_rule.b", priority("2"), `{'priority':1}`)}, want: "blocked name-collision identity-race"},
		{name: "two replaces swap names", plan: resources{replace(sg, oldSG, `{'name':'db'}`),
			replace("aws_security_group.db", `{'id':'sg-0000000d','name':'db','vpc_id':'vpc-00000001'}`, `{'name':'web'}`)},
			want: "staged identity-race identity-race", stages: "aws_security_group.db_tfunwind_old aws_security_group.web_tfunwind_old | all"},
	})
}

func TestFirewallRules(t *testing.T) {
	const entry = `{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8']}`
	const ssh = `{'protocol':'tcp','from_port':22,'to_port':22,'cidr_blocks':['10.0.0.0/8']}`
	const group = `{'id':'sg-0000000a','ingress':[` + entry + `]}`
	const modern = `{'security_group_id':'sg-0000000a','ip_protocol':'6','from_port':443,'to_port':443,'cidr_ipv4':'10.0.0.0/8'}`
	const standalone = "aws_security_group_rule.r"
	check(t, []example{
		{name: "inline to standalone", plan: resources{keep(sg, group), create(standalone, rule("10.0.0.0/8"))},
			want: "blocked duplicate-rule", says: `id = "sg-0000000a_ingress_tcp_443_443_10.0.0.0/8"`},
		{name: "across types and spellings", plan: resources{keep(standalone, rule("10.0.0.0/8")), create("aws_vpc_security_group_ingress_rule.r", modern)}, want: "blocked duplicate-rule"},
		{name: "the other direction", plan: resources{keep(sg, group), create("aws_vpc_security_group_egress_rule.r", modern)}, want: "clear"},
		{name: "a narrower range", plan: resources{keep(sg, group), create(standalone, rule("10.0.0.0/16"))}, want: "clear"},
		{name: "one peer of two", plan: resources{keep(sg, group), create(standalone, rule("10.0.0.0/8", "192.0.2.0/24"))}, want: "blocked duplicate-rule", hides: "import {"},
		{name: "two new rules", plan: resources{create(standalone, rule("10.0.0.0/8")), create("aws_vpc_security_group_ingress_rule.r", modern)}, want: "blocked duplicate-rule"},
		{name: "ports of any protocol", plan: resources{keep(sg, `{'id':'sg-0000000a','ingress':[{'protocol':'-1','from_port':0,'to_port':0,'self':true}]}`),
			create("aws_vpc_security_group_ingress_rule.r", `{'security_group_id':'sg-0000000a','ip_protocol':'all','referenced_security_group_id':'sg-0000000a'}`)},
			want: "blocked duplicate-rule", says: "describe-security-group-rules"},
		{name: "the group revokes it first", plan: resources{update(sg, group, `{'ingress':[]}`), create(standalone, rule("10.0.0.0/8")).Refers("security_group_id", sg)},
			want: "clear mixed-rules"},
		{name: "a change of type", plan: resources{keep(sg, group), remove(standalone, rule("10.0.0.0/8")), create("aws_vpc_security_group_ingress_rule.r", modern)},
			want: "staged identity-race", hides: "moved {"},
		{name: "standalone to inline", plan: resources{keep(sg, group).Sets("ingress", "["+entry+"]"), remove(standalone, rule("10.0.0.0/8"))},
			want: "blocked duplicate-rule", says: "removed {"},
		{name: "standalone to inline, with a removed block", plan: resources{keep(sg, group).Sets("ingress", "["+entry+"]"), remove(standalone, rule("10.0.0.0/8")).Does("forget")}, want: "clear"},
		{name: "a rule is simply removed", plan: resources{keep(sg, group), remove(standalone, rule("10.0.0.0/8"))}, want: "clear"},
		{name: "mixed", plan: resources{keep(sg, group).Sets("ingress", "["+entry+"]"), create(standalone, rule("192.0.2.0/24"))}, want: "clear mixed-rules"},
		{name: "mixed, in other directions", plan: resources{keep(sg, group).Sets("egress", "[]"), keep(standalone, rule("10.0.0.0/8"))}, want: "clear"},
		{name: "a mirror is not mixed", plan: resources{keep(sg, group), keep(standalone, rule("10.0.0.0/8"))}, want: "clear"},
		{name: "churn", plan: resources{replace(standalone, rule("10.0.0.0/8", "192.0.2.0/24"), rule("192.0.2.0/24", "10.0.0.0/8"))}, want: "clear rule-churn", says: "stays the same"},
		{name: "churn with a real change", plan: resources{update(sg, group, `{'ingress':[{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8','192.0.2.0/24']}]}`)},
			want: "clear rule-churn", says: "only adds ingress tcp 443 from 192.0.2.0/24."},
		{name: "a plain addition", plan: resources{update(sg, group, `{'ingress':[`+entry+`,`+ssh+`]}`)}, want: "clear"},
	})
}

func TestPlansThatNeverSettle(t *testing.T) {
	const uuid = "7c9d1f3e-2a64-4b8f-9d17-5e0a6c4b8e21"
	check(t, []example{
		{name: "ids for names", plan: resources{create(server, `{'security_groups':['sg-0000000a']}`)}, want: "clear id-for-name", says: "destroy it and create it again"},
		{name: "the id of a new group", plan: resources{create(sg, `{'id':'?'}`), create(server, `{'security_groups':'?'}`).Refers("security_groups", sg)}, want: "clear id-for-name"},
		{name: "names", plan: resources{create(server, `{'security_groups':['web']}`)}, want: "clear"},
		{name: "OpenStack", plan: resources{update("openstack_compute_instance_v2.i", `{'id':'i','security_groups':['web']}`, `{'security_groups':['`+uuid+`']}`)}, want: "clear id-for-name"},
		{name: "OpenStack, a group named like an id", plan: resources{update("openstack_compute_instance_v2.i", `{'id':'i','security_groups':['`+uuid+`']}`, `{'name':'x'}`)}, want: "clear"},
		{name: "phantom", plan: resources{keep(sg, oldSG), update(server, `{'id':'i-1','security_groups':['web']}`, `{'vpc_security_group_ids':['sg-0000000a']}`)}, want: "clear phantom-update"},
		{name: "a real attachment", plan: resources{keep(sg, oldSG), update(server, `{'id':'i-1','security_groups':['db']}`, `{'vpc_security_group_ids':['sg-0000000a']}`)}, want: "clear"},
	})
}

func TestSecretsStayOut(t *testing.T) {
	const named = `{'id':'sg-0000000a','name':'hush-hush','vpc_id':'vpc-00000001'}`
	const group = `{'id':'sg-0000000a','ingress':[{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['198.51.100.0/24']}]}`
	check(t, []example{
		{name: "a name", plan: resources{replace(sg, named, `{}`).Does("create,delete").Secret("name")}, want: "blocked name-collision", hides: "hush"},
		{name: "a name that is marked elsewhere", plan: resources{replace(sg, named, `{}`).Does("create,delete"), keep("acme_vault.v", `{'id':'v','value':'hush-hush'}`).Secret("value")},
			want: "blocked name-collision", hides: "hush"},
		{name: "a folded name", plan: resources{remove("aws_route53_record.a", `{'id':'a','zone_id':'Z','name':'HUSH.example.com','type':'A'}`).Secret("name"),
			create("aws_route53_record.b", `{'zone_id':'Z','name':'hush.example.com','type':'A'}`)}, want: "staged identity-race", hides: "hush"},
		{name: "a peer in an import id", plan: resources{keep(sg, group), create("aws_security_group_rule.r", rule("198.51.100.0/24")).Secret("cidr_blocks")},
			want: "blocked duplicate-rule", hides: "198.51"},
		{name: "a peer that churns", plan: resources{update(sg, group, `{'ingress':[{'protocol':'tcp','from_port':1,'to_port':1,'cidr_blocks':['198.51.100.0/25']}]}`).Secret("ingress")},
			want: "clear rule-churn", hides: "198.51"},
		{name: "a map key", plan: resources{remove("acme_profile.p", profile), keep("acme_service.s", `{'id':'s','settings':{'hush':'prf-0000000a'}}`).Secret("settings")},
			want: "clear possible-hold", hides: "hush"},
	})
}
