package rules

import (
	"reflect"
	"strings"
	"testing"
)

func TestGlobs(t *testing.T) {
	for _, tt := range []struct {
		glob, name string
		want       bool
	}{
		{"aws_lb", "aws_lb", true},
		{"aws_lb", "aws_lb_listener", false},
		{"*", "", true},
		{"aws_*", "awscc_vpc", false},
		{"*_iam_*", "google_project_iam_member", true},
		{"a*b*c", "acb", false},
		{"ab*ba", "aba", false},
		{"*_policy", "policy", false},
	} {
		if got := (Globs{"other", tt.glob}).Match(tt.name); got != tt.want {
			t.Errorf("%q on %q: got %v", tt.glob, tt.name, got)
		}
	}
}

func TestPathCovers(t *testing.T) {
	for _, tt := range []struct {
		path  Path
		value string
		want  bool
	}{
		{"a.b", "a.b", true},
		{"a", "a.b.c", true},
		{"a.b", "a", false},
		{"a", "ab", false},
		{"b", "a.b", false},
		{"*_behavior.id", "default_behavior.id", true},
		{"**", "a.b", true},
		{"**.b", "b", true},
		{"a.**.c", "a.x.y.c", true},
		{"a.**.c", "a.x.y", false},
	} {
		if got := tt.path.Covers(strings.Split(tt.value, ".")); got != tt.want {
			t.Errorf("%q on %q: got %v", tt.path, tt.value, got)
		}
	}
}

func TestChainHops(t *testing.T) {
	first, hops, ok := Chain("net[].id > a_b.x.y > z>c_d.id>w").Hops()
	want := []Hop{{"a_b", "x.y", "z"}, {"c_d", "id", "w"}}
	if !ok || first != "net.id" || !reflect.DeepEqual(hops, want) {
		t.Errorf("got %q, %v, %v", first, hops, ok)
	}
	for _, bad := range []Chain{"", "a >", "a > b.id", "a > b > c", "> b.id > c"} {
		if _, _, ok := bad.Hops(); ok {
			t.Errorf("%q passes as a chain", bad)
		}
	}
}

func TestCanonical(t *testing.T) {
	for _, tt := range []struct {
		provider    Provider
		value, want string
	}{
		{Provider{}, "A-b?c", "A-b?c"},
		{Provider{IgnoreCase: true, Ignore: "-"}, "A-b", "ab"},
		{Provider{CompareFrom: "projects/"}, "https://example.com/v1/projects/p/x?uniqueId=1", "projects/p/x"},
		{Provider{CompareFrom: "projects/"}, "bare?", "bare?"},
	} {
		if got := tt.provider.Canonical(tt.value); got != tt.want {
			t.Errorf("%q gives %q, want %q", tt.value, got, tt.want)
		}
	}
}
