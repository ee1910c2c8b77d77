package facts

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryLineIsFound(t *testing.T) {
	for _, table := range []string{links, identity, refusal} {
		for line := range strings.Lines(table) {
			fields := strings.Fields(line)
			if got := lookUp(table, fields[0]); got == nil || !slices.Equal(got, fields[1:]) {
				t.Fatalf("%s gives %q, want %q", fields[0], got, fields[1:])
			}
			if got := lookUp(table, fields[0]+"_"); got != nil {
				t.Fatalf("%s_ is no type, and gives %q", fields[0], got)
			}
		}
	}
}

func TestLookUps(t *testing.T) {
	if got := Links("aws_subnet"); !slices.Contains(got, Link{"vpc_id", "aws_vpc", "id"}) {
		t.Errorf("a subnet's links are %v", got)
	}
	if got := Identity("aws_iam_role"); !slices.Equal(got, []string{"name"}) {
		t.Errorf("a role's identity is %v", got)
	}
	for typ, want := range map[string]struct {
		code    string
		refuses bool
	}{
		"aws_acm_certificate":     {"ResourceInUseException", true},
		"aws_appconfig_extension": {"", true},
		"aws_sqs_queue":           {},
		"":                        {},
		"zzz":                     {},
	} {
		if code, refuses := Refusal(typ); code != want.code || refuses != want.refuses {
			t.Errorf("%q gives %q, %v", typ, code, refuses)
		}
	}
}
