package plantest

// Trouble is a small plan with one kind of finding.
type Trouble struct {
	Name  string
	Plan  []Resource
	Rules string
}

// Troubles has a plan for each cause of a finding, for the tests of advice and of wording.
func Troubles() []Trouble {
	const (
		sg, server, standalone = "aws_security_group.web", "aws_instance.web", "aws_security_group_rule.https"

		group   = `{'id':'sg-0000000a','name':'web','vpc_id':'vpc-00000001'}`
		entry   = `{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8']}`
		inline  = `{'id':'sg-0000000a','name':'web','ingress':[` + entry + `]}`
		rule    = `{'id':'r','type':'ingress','security_group_id':'sg-0000000a','protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8']}`
		holding = `{'id':'i-0000000a','vpc_security_group_ids':['sg-0000000a']}`
		role    = `{'id':'ci','name':'ci'}`
	)
	type plan = []Resource
	removed, holder := Delete(sg, group), Keep(server, holding)
	follower := Update(server, holding, `{'vpc_security_group_ids':'?'}`).Refers("vpc_security_group_ids", sg)
	renamed := Replace(sg, group, `{'name':'new'}`)
	user := func(held string) Resource {
		return Keep("acme_service.s", `{'id':'s','uses':'abc-00000001'}`).After(held)
	}
	peer := func(address, id, other string) Resource {
		return Delete(address, `{'id':'`+id+`','ingress':[{'security_groups':['`+other+`']}]}`)
	}
	const cluster = "aws_eks_cluster.main"
	return []Trouble{
		{Name: "removed while held", Plan: plan{removed, Update(server, holding, `{'vpc_security_group_ids':[]}`).After(sg)}},
		{Name: "renamed while held", Plan: plan{renamed, follower}},
		{Name: "deleted in no order", Plan: plan{removed, Delete(server, holding)}},
		{Name: "still held", Plan: plan{removed, holder, Keep(server+"2", holding).Untargeted(), Delete(server+"3", holding).Does("forget")}},
		{Name: "one name", Plan: plan{Replace(sg, group, `{}`), follower}},
		{Name: "held by name", Plan: plan{Replace("acme_pool.p", `{'id':'web','name':'web'}`, `{}`), Keep("acme_service.s", `{'pool':'web'}`).After("acme_pool.p")}},
		{Name: "a nested prefix", Plan: plan{Replace("kubernetes_config_map_v1.c", `{'id':'a/b','metadata':[{'name':'b','namespace':'a'}]}`, `{}`).Does("create,delete")}},
		{Name: "a name that stays", Plan: plan{Keep("aws_iam_role.a", role), Create("aws_iam_role.b", `{'name':'ci'}`)}},
		{Name: "a name that is forgotten", Plan: plan{Delete("aws_iam_role.a", role).Does("forget"), Create("aws_iam_role.b", `{'name':'ci'}`)}},
		{Name: "a name that stays taken", Plan: plan{Replace("aws_secretsmanager_secret.s", `{'id':'s','name':'db','recovery_window_in_days':30}`, `{}`)}},
		{Name: "a delete that is skipped", Plan: plan{Replace("aws_db_parameter_group.p", `{'id':'p','name':'p','skip_destroy':true}`, `{}`)}},
		{Name: "a name that may be unique", Plan: plan{Delete("acme_gizmo.a", `{'id':'7','name':'web'}`), Create("acme_gizmo.b", `{'name':'web'}`)}},
		{Name: "a name that an update frees", Plan: plan{Update("aws_iam_user.a", role, `{'name':'old'}`), Create("aws_iam_user.b", `{'name':'ci'}`)}},
		{Name: "a renamed module", Plan: plan{
			Delete("module.old.aws_iam_role.r", role), Create("module.new.aws_iam_role.r", `{'name':'ci'}`),
			Delete("module.old.aws_iam_user.u", role), Create("module.new.aws_iam_user.u", `{'name':'ci'}`)}},
		{Name: "one object leaves a module", Plan: plan{
			Delete("module.old.aws_iam_role.r", role), Create("module.new.aws_iam_role.r", `{'name':'ci'}`), Keep("module.old.aws_iam_user.u", role)}},
		{Name: "a provisioner", Plan: plan{renamed.Provisioned(), follower}},
		{Name: "a move in the way", Plan: plan{removed, Create(sg+"2", group), Keep("aws_vpc.b", `{}`).From("aws_vpc.a").Refers("x", sg+"2")}},
		{Name: "a cycle", Plan: plan{peer(sg, "sg-0000000a", "sg-0000000b"), peer(sg+"2", "sg-0000000b", "sg-0000000a")}},
		{Name: "rules go before their group", Plan: plan{renamed.Does("create,delete"), follower, Replace(standalone, rule, `{'security_group_id':'?'}`).Refers("security_group_id", sg)}},
		{Name: "a rule gives way to another", Plan: plan{holder, Delete(standalone, rule), Create(standalone+"2", overlay(rule, `{'to_port':444}`))}},
		{Name: "a rule must go first", Plan: plan{holder, Replace(standalone, rule, `{'cidr_blocks':['10.0.0.0/8','192.0.2.0/24']}`)}},
		{Name: "a duplicate", Plan: plan{Keep(sg, inline), Create(standalone, rule)}},
		{Name: "two new rules", Plan: plan{Create(standalone, rule), Create(standalone+"2", rule)}},
		{Name: "a create-first rule", Plan: plan{Replace(standalone, rule, `{'description':'new'}`).Does("create,delete")}},
		{Name: "moved inline", Plan: plan{Keep(sg, inline).Sets("ingress", "["+entry+"]"), Delete(standalone, rule)}},
		{Name: "mixed", Plan: plan{Keep(sg, inline).Sets("ingress", "["+entry+"]"), Keep(standalone, rule)}},
		{Name: "churn", Plan: plan{Update(sg, inline, `{'ingress':[{'protocol':'-1','from_port':0,'to_port':0,'cidr_blocks':['10.0.0.0/8']}]}`)}},
		{Name: "ids for names", Plan: plan{Create(sg, `{'id':'?'}`), Create(server, `{'security_groups':['?']}`).Refers("security_groups", sg)}},
		{Name: "a phantom", Plan: plan{Keep(sg, group), Update(server, `{'id':'i','security_groups':['web']}`, `{'vpc_security_group_ids':['sg-0000000a']}`)}},
		{Name: "slow", Plan: plan{removed, Delete("aws_lambda_function.f", `{'id':'f','vpc_config':[{'security_group_ids':['sg-0000000a']}]}`).After(sg)}},
		{Name: "a link that nobody knows", Plan: plan{Delete("acme_gizmo.g", `{'id':'abc-00000001'}`), user("acme_gizmo.g")}},
		{Name: "a link that mostly dangles", Plan: plan{Delete("acme_server.g", `{'id':'abc-00000001'}`), user("acme_server.g")}},
		{Name: "a hold with no attribute", Plan: plan{Delete("aws_internet_gateway.g[0]", `{'id':'igw-0000000a','vpc_id':'vpc-00000001'}`),
			Keep("aws_subnet.s", `{'id':'subnet-0000000a','vpc_id':'vpc-00000001'}`), Delete(server+"[0]", `{'id':'i','subnet_id':'subnet-0000000a','public_ip':'203.0.113.7'}`)}},
		{Name: "a lost attachment", Plan: plan{Replace("aws_iam_role.r", role, `{}`), Keep("aws_iam_role_policy_attachment.a", `{'id':'a','role':'ci'}`).Refers("role", "aws_iam_role.r")}},
		{Name: "a login", Plan: plan{Keep(cluster, `{'id':'main','name':'main'}`), Delete("aws_eks_access_entry.ci", `{'id':'e','cluster_name':'main'}`),
			Delete("helm_release.app[0]", `{'id':'app'}`).Through("helm", cluster+".endpoint", cluster)}},
		{Name: "parked", Plan: plan{Delete(sg+"_tfunwind_old", group)}},
		{Name: "silences", Plan: plan{removed, holder}, Rules: "silence: [{finding: still-held, address: " + sg + "}, {finding: mixed-rules, address: aws_vpc.v}]"},
	}
}
