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
  - {types: acme_a, key: name, within: site}
`)
	want := `acme_a

Held by
  - acme_b
    in a (by name)
    hard, confirmed: the delete is refused, unless force is true
    error: Busy
    source: the \u001b manual

Refers to, but does not hold
  - acme_c
    in c
    soft: the delete succeeds, and the reference dangles

Unique name
  - name, within site
    refused: a second create is refused
`
	if got := describe(t, f, "acme_a"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDescribeBuiltins(t *testing.T) {
	f := all(t)
	for typ, wants := range map[string][]string{
		"":                     {"\naws ", "\nkubernetes ", "tfunwind rules TYPE"},
		"aws_security_group":   {"Held by", "Holds\n", "Slow release", "Inline against", "Firewall rules", "describe-network-interfaces"},
		"aws_internet_gateway": {"no linking attribute", "(if public_ip is set)"},
		"aws_instance":         {"security_groups takes names, not ids"},
		"aws_subent":           {"No rule names aws_subent", "possible-hold", "  aws_subnet\n"},
		"aws_subnet.main":      {"  aws_subnet\n"},
		"azurerm_load_test":    {"by a wildcard", "Unique name"},
		"random_id":            {"no remote object"},
	} {
		got := describe(t, f, typ)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%q lacks %q:\n%s", typ, want, got)
			}
		}
	}
}
