package order_test

import (
	"fmt"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

func awsRule(id, group string, port int, peer string) string {
	return fmt.Sprintf(`{'id':'%s','type':'ingress','security_group_id':'%s','protocol':'tcp','from_port':%d,'to_port':%[3]d,'cidr_blocks':['%s']}`, id, group, port, peer)
}

const (
	appGroup  = `{'id':'sg-0000000a','name':'app-1','description':'old'}`
	appServer = `{'id':'i-00000001','vpc_security_group_ids':['sg-0000000a']}`
)

var (
	https   = awsRule("sgrule-443", "sg-0000000a", 443, "10.0.0.0/16")
	inGroup = resources{keep("aws_security_group.app", appGroup), keep("aws_instance.web", appServer).Refers("vpc_security_group_ids", "aws_security_group.app")}

	newGroupFirst = replace("aws_security_group.app", appGroup, `{'name':'?','description':'new'}`).Does("create,delete")
	followsGroup  = update("aws_instance.web", appServer, `{'vpc_security_group_ids':'?'}`).Refers("vpc_security_group_ids", "aws_security_group.app")
	ruleFollows   = replace("aws_security_group_rule.in", https, `{'security_group_id':'?'}`).Refers("security_group_id", "aws_security_group.app")
)

func plus(plan resources, more ...plantest.Resource) resources { return append(more, plan...) }

func TestTrafficWhileHoldersMove(t *testing.T) {
	const bothParked = "aws_security_group.app→aws_security_group.app_tfunwind_old aws_security_group_rule.in→aws_security_group_rule.in_tfunwind_old"
	inOrder := []string{"create aws_security_group_rule.in", "update aws_instance.web", "delete aws_security_group_rule.in", "delete aws_security_group.app"}
	check(t, []example{
		{
			name: "the rules of a create-first group go first", plan: resources{newGroupFirst, followsGroup, ruleFollows},
			want: "staged traffic-gap", marks: bothParked, chain: inOrder, says: "aws_instance.web is allowed ingress tcp 443 from 10.0.0.0/16",
		},
		{
			name: "create-first rules race with the holder", plan: resources{newGroupFirst, followsGroup, ruleFollows.Does("create,delete")},
			want: "staged traffic-gap", chain: inOrder,
		},
		{
			name: "the holder waits for create-first rules",
			plan: resources{newGroupFirst, followsGroup.Refers("tags", "aws_security_group_rule.in"), ruleFollows.Does("create,delete")}, want: "clear",
		},
		{
			name: "a rule that is dropped waits too",
			plan: resources{newGroupFirst, followsGroup, ruleFollows, remove("aws_security_group_rule.ssh", awsRule("sgrule-22", "sg-0000000a", 22, "10.0.0.0/16")).After("aws_security_group.app")},
			want: "staged traffic-gap", chain: []string{"update aws_instance.web", "delete aws_security_group_rule.ssh"}, hides: "tcp 22",
		},
		{name: "no holder", plan: resources{newGroupFirst, ruleFollows}, want: "clear"},
		{
			name: "the port is not kept", want: "clear",
			plan: resources{newGroupFirst, followsGroup, replace("aws_security_group_rule.in", https, awsRule("?", "?", 8443, "10.0.0.0/16")).Refers("security_group_id", "aws_security_group.app")},
		},
		{
			name: "the old group stays",
			plan: resources{
				keep("aws_security_group.app", appGroup), keep("aws_security_group_rule.in", https), create("aws_security_group.next", `{'id':'?','name':'next'}`),
				create("aws_security_group_rule.next", awsRule("?", "?", 443, "10.0.0.0/8")).Refers("security_group_id", "aws_security_group.next"),
				update("aws_instance.web", appServer, `{'vpc_security_group_ids':'?'}`).Refers("vpc_security_group_ids", "aws_security_group.next").After("aws_security_group.app"),
			},
			want: "staged traffic-gap", marks: "none", stages: "aws_security_group.next aws_security_group_rule.next | all",
		},
		{
			name: "the old group stays, under a new label",
			plan: resources{
				keep("aws_security_group.kept", appGroup).From("aws_security_group.app"), keep("aws_security_group_rule.in", https), create("aws_security_group.next", `{'id':'?','name':'next'}`),
				create("aws_security_group_rule.next", awsRule("?", "?", 443, "10.0.0.0/8")).Refers("security_group_id", "aws_security_group.next"),
				update("aws_instance.web", appServer, `{'vpc_security_group_ids':'?'}`).Refers("vpc_security_group_ids", "aws_security_group.next").After("aws_security_group.app"),
			},
			want: "staged traffic-gap",
		},
		{
			name: "the holder joins a group that exists",
			plan: resources{
				newGroupFirst, keep("aws_security_group.base", `{'id':'sg-0000000b'}`), keep("aws_security_group_rule.base", awsRule("sgrule-b", "sg-0000000b", 443, "10.0.0.0/16")),
				remove("aws_security_group_rule.in", https).After("aws_security_group.app"), followsGroup.Refers("vpc_security_group_ids", "aws_security_group.base"),
			},
			want: "staged traffic-gap", chain: []string{"update aws_instance.web", "delete aws_security_group_rule.in"},
		},
		{
			name: "a park is forbidden", plan: resources{newGroupFirst, followsGroup, ruleFollows.Provisioned()},
			want: "clear traffic-gap", marks: "none", says: "No order that tfunwind can enforce",
		},
		{
			name: "silenced", plan: resources{newGroupFirst, followsGroup, ruleFollows}, want: "clear", marks: "none",
			rules: "silence: [{finding: traffic-gap, address: aws_instance.web, reason: drained}]",
		},
		{name: "a secret peer", plan: resources{newGroupFirst, followsGroup, ruleFollows.Secret("cidr_blocks")}, want: "staged traffic-gap", hides: "10.0.0.0/16"},
	})
}

func TestTrafficWithinAGroup(t *testing.T) {
	const rule = "aws_security_group_rule.in"
	widened := replace(rule, https, `{'cidr_blocks':['10.0.0.0/8']}`)
	check(t, []example{
		{name: "a range is widened", plan: plus(inGroup, widened), want: "staged traffic-gap", chain: []string{"create " + rule, "delete " + rule}, says: "443 from 10.0.0.0/16"},
		{name: "widened, and created first", plan: plus(inGroup, widened.Does("create,delete")), want: "clear"},
		{name: "another rule covers it", plan: plus(inGroup, widened, keep("aws_security_group_rule.all", `{'id':'r','type':'ingress','security_group_id':'sg-0000000a','protocol':'-1','cidr_blocks':['0.0.0.0/0']}`)), want: "clear"},
		{name: "another range", plan: plus(inGroup, replace(rule, https, `{'cidr_blocks':['10.1.0.0/16']}`)), want: "clear"},
		{name: "nobody is in the group", plan: resources{inGroup[0], widened}, want: "clear"},
		{name: "a tag names the group", plan: resources{inGroup[0], widened, keep("aws_s3_bucket.b", `{'id':'b','tags':{'group':'sg-0000000a'}}`)}, want: "clear"},
		{name: "the holder is in another stack", plan: resources{inGroup[0], widened}, other: resources{keep("aws_instance.far", appServer)}, want: "staged traffic-gap", says: "aws_instance.far (in other.json)"},
		{
			name: "a duplicate cannot come first", plan: plus(inGroup, replace(rule, https, `{'cidr_blocks':['10.0.0.0/16','10.1.0.0/16']}`)),
			want: "clear traffic-gap rule-churn", says: "is deleted before it is created again. No order",
		},
		{
			name: "a shift is re-keyed",
			plan: plus(inGroup, replace(rule+"[0]", awsRule("sgrule-80", "sg-0000000a", 80, "10.0.0.0/16"), awsRule("?", "sg-0000000a", 443, "10.0.0.0/16")), remove(rule+"[1]", https)),
			want: "staged identity-race traffic-gap", says: "re-keys 1 object in the state, which leaves 1 operation.",
		},
	})
}

func TestTrafficOnOtherClouds(t *testing.T) {
	const (
		nsgID     = "/subscriptions/1/resourceGroups/rg/providers/Microsoft.Network/networkSecurityGroups/web"
		networkID = "projects/p/global/networks/main"
		secgroup  = "11111111-2222-3333-4444-555555555555"
	)
	azure := resources{
		keep("azurerm_network_security_group.web", `{'id':'`+nsgID+`','name':'web','resource_group_name':'rg'}`),
		keep("azurerm_subnet_network_security_group_association.a", `{'id':'/subscriptions/1/subnets/a','network_security_group_id':'`+nsgID+`'}`),
	}
	azureRule := func(id, name string, priority int, port, access string) string {
		return fmt.Sprintf(`{'id':'%s','name':'%s','priority':%d,'network_security_group_name':'web','resource_group_name':'rg','direction':'Inbound',`+
			`'access':'%s','protocol':'Tcp','destination_port_range':'%s','source_address_prefix':'*'}`, id, name, priority, access, port)
	}
	renameAzure := func(priority int, access string) resources {
		return plus(azure, replace("azurerm_network_security_rule.r", azureRule(nsgID+"/securityRules/a", "a", 100, "443", access), azureRule("?", "b", priority, "400-500", access)))
	}
	google := func(tag string) resources {
		return resources{
			keep("google_compute_network.main", `{'id':'`+networkID+`','name':'main','self_link':'https://www.googleapis.com/compute/v1/`+networkID+`'}`),
			keep("google_compute_instance.vm", `{'id':'projects/p/zones/z/instances/vm','tags':['`+tag+`'],'network_interface':[{'network':'https://www.googleapis.com/compute/v1/`+networkID+`'}]}`),
			replace("google_compute_firewall.f",
				`{'id':'projects/p/global/firewalls/a','name':'a','network':'https://www.googleapis.com/compute/v1/`+networkID+`','direction':'INGRESS','disabled':false,`+
					`'source_ranges':['10.0.0.0/8'],'target_tags':['web'],'allow':[{'protocol':'tcp','ports':['80','443']}]}`,
				`{'name':'b','network':'main','direction':'?','allow':[{'protocol':'tcp','ports':['443']}]}`),
		}
	}
	openstack := func(after string) resources {
		return resources{
			keep("openstack_networking_secgroup_v2.g", `{'id':'`+secgroup+`','name':'web'}`),
			keep("openstack_compute_instance_v2.vm", `{'id':'vm-00000001','security_groups':['web']}`),
			replace("openstack_networking_secgroup_rule_v2.r",
				`{'id':'rule-00000001','security_group_id':'`+secgroup+`','direction':'ingress','ethertype':'IPv4','protocol':'tcp','port_range_min':22,'port_range_max':22,'remote_ip_prefix':'10.0.0.0/8'}`, after),
		}
	}
	check(t, []example{
		{name: "Azure: a rule is renamed", plan: renameAzure(110, "Allow"), want: "staged traffic-gap", says: "Inbound tcp 443 from *"},
		{name: "Azure: and keeps its priority", plan: renameAzure(100, "Allow"), want: "clear traffic-gap"},
		{name: "Azure: a rule that denies", plan: renameAzure(110, "Deny"), want: "clear"},
		{
			name: "Azure: ports shift by updates",
			plan: plus(azure,
				update("azurerm_network_security_rule.r[0]", azureRule(nsgID+"/securityRules/r0", "r0", 100, "80", "Allow"), `{'destination_port_range':'443'}`),
				remove("azurerm_network_security_rule.r[1]", azureRule(nsgID+"/securityRules/r1", "r1", 101, "443", "Allow"))),
			want: "staged traffic-gap", stages: "azurerm_network_security_rule.r[0] | all",
		},
		{name: "Google: a firewall is renamed", plan: google("web"), want: "staged traffic-gap", says: "INGRESS tcp 443 from 10.0.0.0/8", hides: "tcp 80"},
		{name: "Google: its tag is on no instance", plan: google("db"), want: "clear"},
		{name: "OpenStack: a rule is widened to all ports", plan: openstack(`{'remote_ip_prefix':'0.0.0.0/0','port_range_min':'?','port_range_max':'?'}`), want: "staged traffic-gap", says: "tcp 22 from 10.0.0.0/8"},
		{name: "OpenStack: another version of IP", plan: openstack(`{'ethertype':'IPv6','remote_ip_prefix':'?'}`), want: "clear"},
		{name: "OpenStack: a new description", plan: openstack(`{'description':'ssh'}`), want: "clear traffic-gap"},
	})
}

func TestGapThatNoOrderAvoidsStaysInOneApply(t *testing.T) {
	const successor = "aws_vpc_security_group_ingress_rule.in"
	migration := graph.Build(plantest.Plan(t, plus(inGroup, remove("aws_security_group_rule.in", https),
		create(successor, `{'id':'?','security_group_id':'sg-0000000a','ip_protocol':'tcp','from_port':443,'to_port':443,'cidr_ipv4':'10.0.0.0/16'}`))...))
	for _, c := range []struct {
		planner       order.Planner
		stages, edits int
	}{{order.Planner{}, 2, 0}, {order.Planner{Careful: true}, 1, 1}, {order.Planner{Careful: true, NoStateEdit: true}, 2, 0}} {
		r, err := c.planner.Order(migration)
		if err != nil {
			t.Fatal(err)
		}
		if got := summary(r); got != "staged identity-race traffic-gap" || len(r.Stages) != c.stages || len(r.Edits()) != c.edits {
			t.Errorf("%+v: %s, with %d stages and %d edits", c, got, len(r.Stages), len(r.Edits()))
		}
	}
}
