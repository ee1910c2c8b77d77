package infer_test

import (
	"fmt"
	"testing"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
)

func remarks(w *infer.World) []string {
	var spelled []string
	for _, f := range w.Remarks(w.Links(nil)) {
		text := string(f.Code) + " " + f.Subject.Address
		switch cause := f.Cause.(type) {
		case diag.Duplicate:
			if cause.Import != nil {
				text += " " + cause.Import.ID
			}
		case diag.Churn:
			text += fmt.Sprintf(" +%d -%d", len(cause.Added), len(cause.Removed))
		}
		spelled = append(spelled, text)
	}
	return spelled
}

func TestRemarks(t *testing.T) {
	const sg, standalone, instance = "aws_security_group.g", "aws_security_group_rule.r", "aws_instance.i"
	const entry = `{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8']}`
	const group = `{'id':'sg-0000000a','name':'web','ingress':[` + entry + `]}`
	rule := func(cidr string) string {
		return `{'id':'r','type':'ingress','security_group_id':'sg-0000000a','protocol':'6','from_port':443,'to_port':443,'cidr_blocks':['` + cidr + `']}`
	}
	check(t, remarks, []example{
		{name: "a duplicate", plan: resources{keep(sg, group), create(standalone, rule("10.0.0.0/8"))},
			want: "duplicate-rule " + standalone + " sg-0000000a_ingress_tcp_443_443_10.0.0.0/8"},
		{name: "a secret duplicate", plan: resources{keep(sg, group), create(standalone, rule("10.0.0.0/8")).Secret("cidr_blocks")},
			want: "duplicate-rule " + standalone + " {group}_{direction}_{protocol}_{from}_{to}_{peers}"},
		{name: "moved inline", plan: resources{keep(sg, group).Sets("ingress", "["+entry+"]"), remove(standalone, rule("10.0.0.0/8"))}, want: "duplicate-rule " + standalone},
		{name: "mixed", plan: resources{keep(sg, group).Sets("ingress", "["+entry+"]"), create(standalone, rule("192.0.2.0/24"))}, want: "mixed-rules " + sg},
		{name: "a null argument", plan: resources{keep(sg, group).Sets("ingress", "null"), keep(standalone, rule("10.0.0.0/8"))}},
		{name: "a variable that may be null", plan: resources{keep(sg, group).Refers("ingress", "var.rules"), keep(standalone, rule("10.0.0.0/8"))}},
		{name: "a variable that made entries", plan: resources{keep(sg, group).Refers("ingress", "var.rules"), create(standalone, rule("192.0.2.0/24"))}, want: "mixed-rules " + sg},
		{name: "a null variable on a new group", plan: resources{create(sg, `{'id':'?','ingress':'?'}`).Refers("ingress", "var.rules"),
			create(standalone, `{'type':'ingress','security_group_id':'?'}`).Refers("security_group_id", sg)}},
		{name: "churn", plan: resources{update(sg, group, `{'ingress':[{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8','192.0.2.0/24']}]}`)},
			want: "rule-churn " + sg + " +1 -0"},
		{name: "null against empty", plan: resources{update(sg, group,
			`{'ingress':[{'protocol':'tcp','from_port':443,'to_port':443,'cidr_blocks':['10.0.0.0/8'],'description':'','self':false,'prefix_list_ids':[]}]}`)}},
		{name: "ids for names", plan: resources{create(instance, `{'security_groups':['sg-0000000a']}`)}, want: "id-for-name " + instance},
		{name: "a phantom", plan: resources{keep(sg, group), update(instance, `{'id':'i','security_groups':['web']}`, `{'vpc_security_group_ids':['sg-0000000a']}`)},
			want: "phantom-update " + instance},
		{name: "slow", plan: resources{remove(sg, group), update("aws_lambda_function.f", `{'id':'f','vpc_config':[{'security_group_ids':['sg-0000000a']}]}`, `{'vpc_config':[]}`)},
			want: "slow-release " + sg},
	})
}
