package rules

import (
	"strings"
	"testing"
)

func describe(t *testing.T, f *File, typ string) string {
	t.Helper()
	var out strings.Builder
	if err := f.Describe(&out, typ); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDescribeOneType(t *testing.T) {
	f := parse(t, `
holds:
  - {held: acme_a, by: name, holders: acme_b, paths: a, unless: force, error: Busy, source: "the \e manual"}
  - {held: acme_c, holders: acme_a, paths: c, effect: soft}
  - {held: acme_c, holders: "*", paths: "**", effect: soft}
unique:
  - {types: acme_*, key: id}
  - {types: acme_a, key: name, within: site, prefix: name_prefix, prefix_max: 6, reserved: for a day, reserved_unless: {purge: true}}
  - {types: acme_a, key: site, overlap: range}
logins:
  - {id: ours, types: acme_user, targets: acme_a, link: a}
delete_flags:
  - {types: acme_a, when: {keep: true}, effect: kept}
kinds:
  - {types: acme_*, what: a site, effect: hard, names: unique}
  - {types: acme_*, except: acme_a, observer: true}
`)
	want := `acme_a

Held by
  - acme_b
    in a (by name)
    hard, confirmed: the delete is refused, unless force is true
    error: Busy
    source: the \u001b manual
    id: holds/acme_a/acme_b

Refers to, but does not hold
  - acme_c
    in c
    soft: the delete succeeds, and the reference dangles
    id: holds/acme_c/acme_a

Unique name
  - name, within site
    refused: a second create is refused
    for a fresh name: name_prefix, of at most 6 characters
    stays taken: for a day, or not at all (if purge is true)
    id: unique/acme_a
  - site, with an overlapping range
    refused: a second create is refused
    id: unique/acme_a/range

Logins
  - acme_user
    lets a provider log in to the acme_a in a
    id: ours

Deletes
  - the object only leaves the state (if keep is true)
    id: delete_flags/acme_a

Kinds, for what no rule says (the first answer counts)
  - a site
    while it is held: the delete is refused
    names: unique
    id: kinds/acme_*
`
	if got := describe(t, f, "acme_a"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDescribeBuiltins(t *testing.T) {
	f := all(t)
	for typ, wants := range map[string][]string{
		"":                      {"\naws ", "\nkubernetes ", "tfunwind rules TYPE"},
		"aws_security_group":    {"Held by", "Holds\n", "Slow release", "Inline against", "Firewall rules", "describe-network-interfaces"},
		"aws_internet_gateway":  {"no linking attribute", "(if public_ip is set)"},
		"aws_instance":          {"security_groups takes names, not ids"},
		"aws_subent":            {"No rule names aws_subent", "how sure", "  aws_subnet\n"},
		"aws_subnet.main":       {"  aws_subnet\n"},
		"azurerm_load_test":     {"by a wildcard", "Unique name"},
		"aws_waf_geo_match_set": {"by a wildcard", "Held by", "old and new can exist together"},
		"aws_efs_file_system":   {"Built-in facts", "kms_key_id refers to the arn of aws_kms_key"},
		"aws_route53_record":    {"zone_id, name, type", "(if type is CNAME)"},
		"random_id":             {"no remote object"},
	} {
		got := describe(t, f, typ)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%q lacks %q:\n%s", typ, want, got)
			}
		}
	}
}
