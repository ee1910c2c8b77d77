package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func all(t testing.TB) *File {
	t.Helper()
	f, err := Builtin(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEveryBuiltinHasASource(t *testing.T) {
	for field, section := range reflect.ValueOf(*all(t)).Fields() {
		if section.Kind() != reflect.Slice || field.Type.Elem().Kind() != reflect.Struct || field.Name == "Protocols" {
			continue
		}
		for _, rule := range section.Seq2() {
			if rule.FieldByName("Source").String() == "" {
				t.Errorf("%s has no source: %+v", field.Name, rule)
			}
		}
	}
}

func TestOnlyASourcedHoldCanBlock(t *testing.T) {
	for _, h := range all(t).Holds {
		weak := strings.HasPrefix(h.Source, "inferred") || strings.HasPrefix(h.Source, "unconfirmed")
		if h.Effect == Hard && weak == (h.Confidence == Confirmed) {
			t.Errorf("%v holding %v is %s, and its source is %q", h.Holders, h.Held, h.Confidence, h.Source)
		}
	}
}

func TestBuiltinLoadsOnlyTheProvidersInUse(t *testing.T) {
	for want, types := range map[string][]string{
		"":           {},
		"aws hcloud": {"hcloud_server", "aws_vpc", "aws_subnet", "acme_site", "common_thing"},
	} {
		f, err := Builtin(types, nil)
		if err != nil {
			t.Fatal(err)
		}
		var prefixes []string
		for _, typ := range f.namedTypes() {
			prefixes = append(prefixes, Prefix(typ))
		}
		if got := strings.Join(slices.Compact(prefixes), " "); got != want || !f.NeverHeld.Match("random_id") {
			t.Errorf("%v loads %q and never_held %v, want %q and the common rules", types, got, f.NeverHeld, want)
		}
	}
}

// The first match wins, so a wildcard in the wrong place would hide a rule.
func TestFirstMatchingHold(t *testing.T) {
	holds := all(t).Holds
	for _, tt := range []struct {
		held, holder, path string
		want               Effect
	}{
		{"aws_security_group", "aws_security_group_rule", "source_security_group_id", Hard},
		{"aws_security_group", "aws_security_group_rule", "security_group_id", Soft},
		{"aws_lambda_function", "aws_cloudfront_distribution", "ordered_cache_behavior.lambda_function_association.lambda_arn", Hard},
		{"aws_lambda_function", "aws_cloudwatch_event_target", "arn", Soft},
		{"aws_iam_role", "aws_iam_role_policy_attachment", "role", Hard},
		{"aws_iam_role", "aws_iam_instance_profile", "role", Detached},
		{"aws_iam_role", "aws_lambda_function", "role", Soft},
		{"aws_alb_target_group", "aws_alb_listener_rule", "action.forward.target_group.arn", Hard},
		{"aws_wafv2_ip_set", "aws_wafv2_web_acl", "rule.statement.not_statement.statement.ip_set_reference_statement.arn", Hard},
		{"aws_default_vpc", "aws_subnet", "vpc_id", None},
		{"azurerm_subnet", "azurerm_redis_cache", "subnet_id", Hard},
		{"azurerm_subnet", "azurerm_subnet_route_table_association", "subnet_id", Soft},
		{"azurerm_subnet", "azurerm_linux_web_app", "site_config.ip_restriction.virtual_network_subnet_id", Soft},
		{"google_compute_subnetwork", "google_compute_instance", "network_interface.subnetwork", Hard},
		{"google_compute_subnetwork", "google_compute_instance_template", "network_interface.subnetwork", Soft},
		{"google_compute_subnetwork", "google_compute_subnetwork_iam_member", "subnetwork", Detached},
		{"google_compute_backend_service", "google_compute_url_map", "default_service", Hard},
		{"google_compute_backend_service", "google_compute_url_map", "path_matcher.name", ""},
		{"google_compute_backend_service", "google_compute_url_map", "test.service", ""},
		{"kubernetes_config_map", "kubernetes_deployment_v1", "spec.template.spec.volume.config_map.name", Soft},
		{"kubernetes_config_map", "kubernetes_deployment_v1", "spec.template.spec.volume.name", ""},
	} {
		var got Effect
		for _, h := range holds {
			covers := func(p Path) bool { return p.Covers(strings.Split(tt.path, ".")) }
			if tt.want == "" && h.TypeWide() {
				continue // The row is about pair rules.
			}
			if h.Held.Match(tt.held) && h.Holders.Match(tt.holder) && slices.ContainsFunc(h.Paths, covers) {
				got = h.Effect
				break
			}
		}
		if got != tt.want {
			t.Errorf("%s in %s.%s is %q, want %q", tt.held, tt.holder, tt.path, got, tt.want)
		}
	}
}

func TestADuplicateNeverPasses(t *testing.T) {
	f := all(t)
	duplicates := []string{"Priority '10' is currently in use", "ResourceInUseException: Table already exists: t"}
	for _, u := range f.Unique {
		duplicates = append(duplicates, u.Error+": ")
	}
	for _, passing := range f.Passing {
		for _, text := range slices.Concat(passing.InUse, passing.NotVisible) {
			for _, duplicate := range duplicates {
				if strings.Contains(duplicate, text) {
					t.Errorf("%q would be retried because of %q", duplicate, text)
				}
			}
		}
	}
}

func BenchmarkBuiltinAWS(b *testing.B) {
	for b.Loop() {
		if _, err := Builtin([]string{"aws_vpc"}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
