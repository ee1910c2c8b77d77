package order_test

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/order"
)

// answers maps "DATA_SOURCE TEXT" to the values of a data source whose arguments have the text. Any other lists nothing.
type answers map[string]string

func (a answers) cloud(_ *plan.Plan, queries []infer.Query) []infer.Answer {
	var given []infer.Answer
	for _, q := range queries {
		values := `{'ids':[]}`
		for key, value := range a {
			if data, text, _ := strings.Cut(key, " "); data == q.Data && strings.Contains(q.Arguments, text) {
				values = value
			}
		}
		if strings.HasPrefix(values, "{") {
			given = append(given, infer.Answer{Read: &plan.Object{Before: rawjson.Value(strings.ReplaceAll(values, "'", `"`))}})
		} else {
			given = append(given, infer.Answer{Failure: values})
		}
	}
	return given
}

func TestAskingTheCloud(t *testing.T) {
	const held = `'sg-0123456789'`
	group := remove("aws_security_group.a", `{'id':`+held+`,'region':'eu-west-1'}`)
	heldBy := func(details string) answers {
		return answers{
			`aws_network_interfaces region = "eu-west-1"`: `{'ids':['eni-1']}`,
			"aws_network_interface eni-1":                 `{'security_groups':[` + held + `],'subnet_id':'subnet-1',` + details + `}`,
		}
	}
	detached := func(address, values, attribute string) plantest.Resource {
		return update(address, `{`+values+`,'`+attribute+`':[`+held+`]}`, `{'`+attribute+`':[]}`).After("aws_security_group.a")
	}
	policy := remove("aws_iam_policy.a", `{'id':'arn:aws:iam::1:policy/a','arn':'arn:aws:iam::1:policy/a'}`)
	attachment := remove("aws_iam_role_policy_attachment.a", `{'id':'r-1','policy_arn':'arn:aws:iam::1:policy/a'}`).After("aws_iam_policy.a")
	const port = `'ip_protocol':'tcp','from_port':443,'to_port':443,'cidr_ipv4':'10.0.0.0/8'`
	const staged = "staged delete-before-detach"
	for name, tt := range map[string]struct {
		plan, other       resources
		cloud             answers
		rules             string
		want, says, hides string
	}{
		"nothing holds it": {plan: resources{group}, want: "clear", says: "apart from each network interface and security group", hides: "common for"},
		"a stranger":       {plan: resources{group}, cloud: heldBy(`'description':'by hand'`), want: "blocked still-held", says: `eni-1 ("by hand")`},
		"an instance that lets go": {
			plan:  resources{group, detached("aws_instance.a", `'id':'i-1','primary_network_interface_id':'eni-1'`, "vpc_security_group_ids")},
			cloud: heldBy(`'description':''`), want: staged, hides: "eni-1",
		},
		"that instance's second interface": {
			plan:  resources{group, detached("aws_instance.a", `'id':'i-1','primary_network_interface_id':'eni-0'`, "vpc_security_group_ids")},
			cloud: heldBy(`'attachment':[{'instance_id':'i-1','device_index':1}]`), want: "blocked still-held",
		},
		"a database": {
			plan:  resources{group, detached("aws_db_instance.a", `'id':'db-1'`, "vpc_security_group_ids")},
			cloud: heldBy(`'description':'RDSNetworkInterface'`), want: staged + " slow-release", hides: "eni-1",
		},
		"another's database": {
			plan:  resources{group, keep("aws_db_instance.a", `{'id':'db-1','vpc_security_group_ids':['sg-9']}`)},
			cloud: heldBy(`'description':'RDSNetworkInterface'`), want: "blocked still-held",
		},
		"a balancer": {
			plan:  resources{group, detached("aws_lb.a", `'id':'lb','arn_suffix':'app/a/1'`, "security_groups")},
			cloud: heldBy(`'description':'ELB app/a/1'`), want: staged + " slow-release",
		},
		"a function": {
			plan:  resources{group, remove("aws_lambda_function.a", `{'id':'f','function_name':'f'}`)},
			cloud: heldBy(`'description':'AWS Lambda VPC ENI-f-1-2-3-4-5'`), want: "clear",
		},
		"a function with a longer name": {
			plan:  resources{group, remove("aws_lambda_function.a", `{'id':'f','function_name':'f'}`)},
			cloud: heldBy(`'description':'AWS Lambda VPC ENI-f2'`), want: "blocked still-held",
		},
		"perhaps a scaling group's": {
			plan:  resources{group, remove("aws_autoscaling_group.a", `{'id':'g','vpc_zone_identifier':['subnet-1']}`)},
			cloud: heldBy(`'attachment':[{'instance_id':'i-1'}]`), want: "clear possible-hold", says: "perhaps by way of aws_autoscaling_group.a",
		},
		"another stack's": {
			plan: resources{group}, other: resources{keep("aws_network_interface.b", `{'id':'eni-1','security_groups':[`+held+`]}`)},
			cloud: heldBy(`'description':''`), want: "blocked still-held", says: "aws_network_interface.b (in other.json)", hides: "eni-1",
		},
		"an owner whose state is stale": {
			plan:  resources{group, keep("aws_network_interface.b", `{'id':'eni-1'}`)},
			cloud: heldBy(`'description':''`), want: "blocked still-held", says: "part of aws_network_interface.b",
		},
		"a rule of its own": {plan: resources{group}, cloud: answers{"aws_security_groups ": `{'ids':[` + held + `]}`}, want: "clear"},
		"a secret description": {
			plan:  resources{group, keep("aws_ssm_parameter.a", `{'id':'p','value':'hunter22'}`).Secret("value")},
			cloud: heldBy(`'description':'for hunter22'`), want: "blocked still-held", hides: "hunter22",
		},
		"a failure": {
			plan: resources{group}, cloud: answers{"aws_network_interfaces ": "access denied"},
			want: "clear lookup-failed", says: "common for aws_security_group", hides: "A plain apply will do",
		},
		"an answer with no list": {plan: resources{group}, cloud: answers{"aws_network_interfaces ": `{}`}, want: "clear lookup-failed"},
		"switched off":           {plan: resources{group}, cloud: heldBy(`'description':''`), rules: "lookups: [{types: aws_*, finds: none}]", want: "clear", says: "common for"},
		"counted, and owned":     {plan: resources{policy, attachment}, cloud: answers{"aws_iam_policy ": `{'attachment_count':1}`}, want: "clear"},
		"counted, and more":      {plan: resources{policy, attachment}, cloud: answers{"aws_iam_policy ": `{'attachment_count':2}`}, want: "clear possible-hold"},
		"counted, and not owned": {plan: resources{policy}, cloud: answers{"aws_iam_policy ": `{'attachment_count':2}`}, want: "blocked still-held", says: "2 attachments"},
		"ports by address": {
			plan: resources{remove("openstack_networking_subnet_v2.a", `{'id':'s','network_id':'n','cidr':'10.0.1.0/24'}`)},
			cloud: answers{
				"openstack_networking_port_ids_v2 ":   `{'ids':['port-1','port-2','port-3']}`,
				"openstack_networking_port_v2 port-1": `{'all_fixed_ips':['10.0.1.2'],'device_owner':'network:dhcp'}`,
				"openstack_networking_port_v2 port-2": `{'all_fixed_ips':['10.0.1.9'],'device_owner':'compute:nova'}`,
				"openstack_networking_port_v2 port-3": `{'all_fixed_ips':['10.0.2.9']}`,
			},
			want: "blocked still-held", says: `held by the port port-2 ("compute:nova").`,
		},
		"the id of a rule": {
			plan: resources{
				keep("aws_security_group.a", `{'id':`+held+`,'ingress':[{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8']}]}`),
				create("aws_vpc_security_group_ingress_rule.a", `{'security_group_id':`+held+`,`+port+`}`),
			},
			cloud: answers{
				"aws_vpc_security_group_rules ":     `{'ids':['sgr-1','sgr-2','sgr-3']}`,
				"aws_vpc_security_group_rule sgr-1": `{'is_egress':true,` + port + `}`,
				"aws_vpc_security_group_rule sgr-2": `{'is_egress':false,` + strings.ReplaceAll(port, "443", "80") + `}`,
				"aws_vpc_security_group_rule sgr-3": `{'is_egress':false,` + port + `}`,
			},
			want: "blocked duplicate-rule", says: `id = "sgr-3"`, hides: "THE_RULE_ID",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var planner order.Planner
			if err := planner.AddRules("rules.yaml", strings.NewReader(tt.rules)); err != nil {
				t.Fatal(err)
			}
			if tt.other != nil {
				if err := planner.AddStack("other.json", strings.NewReader(plantest.JSON(tt.other...))); err != nil {
					t.Fatal(err)
				}
			}
			r, err := planner.Asking(tt.cloud.cloud).Order(graph.Build(plantest.Plan(t, tt.plan...)))
			if err != nil {
				t.Fatal(err)
			}
			output := allOutput(t, r)
			if summary(r) != tt.want || !strings.Contains(output, tt.says) || tt.hides != "" && strings.Contains(output, tt.hides) {
				t.Errorf("got %q, want %q with %q and without %q, in\n%s", summary(r), tt.want, tt.says, tt.hides, output)
			}
		})
	}
}
