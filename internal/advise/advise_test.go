package advise_test

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// The fixes of each trouble's findings: their kinds, each with its edits in brackets.
var wanted = map[string]string{
	"removed while held":          `apply detach-first`,
	"renamed while held":          `apply create-first(aws_security_group.web lifecycle.create_before_destroy true)`,
	"deleted in no order":         `apply remove-holders-first`,
	"still held":                  `detach target-holders detach-before-forget keep`,
	"one name":                    `rename use-prefix(aws_security_group.web name_prefix "web-")(aws_security_group.web lifecycle.create_before_destroy true) stand-in`,
	"held by name":                `rename`,
	"a nested prefix":             `rename use-prefix(kubernetes_config_map_v1.c metadata.generate_name "b-")(kubernetes_config_map_v1.c lifecycle.create_before_destroy true)`,
	"a name that stays":           `rename`,
	"a name that is forgotten":    `import rename`,
	"a name that stays taken":     `rename use-prefix(aws_secretsmanager_secret.s name_prefix "db-")(aws_secretsmanager_secret.s lifecycle.create_before_destroy true)`,
	"a delete that is skipped":    `rename use-prefix(aws_db_parameter_group.p name_prefix "p-")(aws_db_parameter_group.p lifecycle.create_before_destroy true)`,
	"a name that may be unique":   `move(acme_gizmo.a acme_gizmo.b) rename allow-repeats`,
	"a name that an update frees": `apply depend-on(aws_iam_user.b depends_on aws_iam_user.a)`,
	"a renamed module":            `move(module.old module.new) apply; moved-already apply`,
	"one object leaves a module":  `move(module.old.aws_iam_role.r module.new.aws_iam_role.r) apply`,
	"a provisioner":               `give-saved-plan create-first(aws_security_group.web lifecycle.create_before_destroy true); apply create-first(aws_security_group.web lifecycle.create_before_destroy true)`,
	"a move in the way":           `record-moves; move(aws_security_group.web aws_security_group.web2) re-key`,
	"a cycle":                     `break-cycle; apply remove-holders-first; apply remove-holders-first`,
	"rules go before their group": `apply rules-first(aws_security_group_rule.https lifecycle.create_before_destroy true)(aws_instance.web depends_on aws_security_group_rule.https)`,
	"a rule gives way to another": `apply add-rule-first`,
	"a rule must go first":        `accept-gap; `,
	"a duplicate":                 `import-rule(aws_security_group_rule.https "sg-0000000a_ingress_tcp_443_443_10.0.0.0/8")`,
	"two new rules":               `drop-overlap`,
	"a create-first rule":         `delete-first(aws_security_group_rule.https lifecycle.create_before_destroy false)`,
	"moved inline":                `forget(aws_security_group_rule.https)`,
	"mixed":                       `one-style(aws_security_group.web lifecycle.ignore_changes ingress)`,
	"ids for names":               `rename-argument(aws_instance.web vpc_security_group_ids)`,
	"a phantom":                   `use-twin`,
	"slow":                        `wait`,
	"a link that nobody knows":    `confirm-or-silence`,
	"a link that mostly dangles":  `repoint`,
	"a hold with no attribute":    `add-dependency(aws_instance.web[0] depends_on aws_internet_gateway.g)`,
	"a lost attachment":           `replace-together(aws_iam_role_policy_attachment.a lifecycle.replace_triggered_by aws_iam_role.r.id)`,
	"a login":                     `apply remove-holders-first`,
	"parked":                      `finish-run`,
	"silences":                    `remove-silence`,
}

func TestEachTroubleHasItsFixes(t *testing.T) {
	for _, trouble := range plantest.Troubles() {
		var planner order.Planner
		if err := planner.AddRules("rules.yaml", strings.NewReader(trouble.Rules)); err != nil {
			t.Fatal(err)
		}
		r, err := planner.Order(graph.Build(plantest.Plan(t, trouble.Plan...)))
		if err != nil {
			t.Fatal(err)
		}
		var findings []string
		for _, f := range r.Details() {
			var fixes []string
			for _, fix := range f.Fixes {
				text := string(fix.Kind)
				for _, e := range fix.Edits {
					text += "(" + strings.Join(strings.Fields(e.From+" "+e.Address+" "+e.Argument+" "+e.Value), " ") + ")"
				}
				fixes = append(fixes, text)
			}
			findings = append(findings, strings.Join(fixes, " "))
		}
		if got := strings.Join(findings, "; "); got != wanted[trouble.Name] {
			t.Errorf("%s:\ngot  %s\nwant %s", trouble.Name, got, wanted[trouble.Name])
		}
	}
}
