package rules

import (
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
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

func TestOnlyASourcedHoldIsConfirmed(t *testing.T) {
	for _, h := range all(t).Holds {
		weak := strings.HasPrefix(h.Source, "inferred") || strings.HasPrefix(h.Source, "unconfirmed")
		if weak == (h.Confidence == Confirmed) {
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
		{"aws_iam_role", "aws_iam_role_policy_attachment", "role", Detached},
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

func TestWithoutBuiltin(t *testing.T) {
	f, err := Builtin([]string{"aws_subnet", "google_compute_subnetwork"}, Globs{"aws"})
	if err != nil {
		t.Fatal(err)
	}
	for typ, want := range map[string]bool{"aws_subnet": false, "google_compute_subnetwork": true} {
		if slices.Contains(f.namedTypes(), typ) != want || (f.KnownLinks(typ) != nil) != want {
			t.Errorf("rules and links for %s: want %v", typ, want)
		}
	}
	if _, refuses := f.KnownRefusal("aws_acm_certificate"); refuses || f.KnownIdentity("aws_iam_role") != nil {
		t.Error("the facts of AWS are still on")
	}
	if len(f.By(nil)) == 0 {
		t.Error("the common rules are off too")
	}
}

func TestAServicesFileIsReadOnlyForItsTypes(t *testing.T) {
	hold := func(held string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("# Types: " + held + "*\r\nholds: [{held: " + held + "}]")}
	}
	files := fstest.MapFS{
		"builtin/common.yaml":     {Data: []byte("holds: [{held: any}]")},
		"builtin/acme.yaml":       {Data: []byte("holds: [{held: acme_all}]")},
		"builtin/acme/net.yaml":   hold("acme_net"),
		"builtin/acme/disk.yaml":  hold("acme_disk"),
		"builtin/gone/thing.yaml": hold("gone_thing"), // its provider's file was deleted
	}
	f, err := readBuiltin(files, []string{"acme_network", "gone_thing"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var held []string
	for _, h := range f.Holds {
		if h.Builtin && h.TypeWide() {
			held = append(held, h.Held...)
		}
	}
	if want := []string{"acme_net", "acme_all", "any"}; !slices.Equal(held, want) {
		t.Errorf("got %v, want %v", held, want)
	}
}

// A rule in the wrong file would be missed by a plan that has none of that file's types.
func TestEachServicesFileServesItsRules(t *testing.T) {
	names, err := fs.Glob(builtin, "builtin/*/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		data, err := builtin.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		served := serves(data)
		for _, r := range parse(t, string(data)).rules() {
			for _, typ := range r.types[0] {
				if !served.Match(typ) {
					t.Errorf("%s: %s is about %s, which the first line leaves out", name, *r.id, typ)
				}
			}
		}
	}
}

func TestNoUniqueRuleHidesAnother(t *testing.T) {
	type claim struct {
		typ string
		aspect
	}
	first := map[claim]string{}
	for _, r := range all(t).Unique {
		for _, typ := range r.Types {
			if id, twice := first[claim{typ, r.aspect()}]; twice {
				t.Errorf("%s hides %s for %s", id, r.ID, typ)
			}
			first[claim{typ, r.aspect()}] = r.ID
		}
	}
}

func TestPrefixLimits(t *testing.T) {
	unique := all(t).Unique
	for typ, want := range map[string]int{"aws_lb": 6, "aws_alb_target_group": 6, "aws_iam_role": 38, "aws_s3_bucket": 37} {
		if r := unique[slices.IndexFunc(unique, func(r Unique) bool { return slices.Contains(r.Types, typ) })]; r.PrefixMax != want {
			t.Errorf("%s takes a prefix of %d characters, want %d", typ, r.PrefixMax, want)
		}
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for _, bench := range []struct {
		name  string
		types []string
	}{
		{"common", []string{}},
		{"small", []string{"aws_vpc", "aws_security_group", "aws_instance"}},
		{"all", nil},
	} {
		b.Run(bench.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Builtin(bench.types, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
