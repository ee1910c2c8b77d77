package addr

import (
	"encoding/json"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

func TestParse(t *testing.T) {
	for address, want := range map[string]Instance{
		"a.b":                                 {Type: "a", Name: "b"},
		"data.a.b[0]":                         {Data: true, Type: "a", Name: "b", Key: "[0]"},
		"data.b":                              {Type: "data", Name: "b"},
		`module.m["x].\"y"].module.n.a.größe`: {Module: `module.m["x].\"y"].module.n`, Type: "a", Name: "größe"},
	} {
		if got, err := Parse(address); got != want || err != nil {
			t.Errorf("Parse(%s) = %+v, %v", address, got, err)
		}
	}
	for _, address := range []string{"", "a", "a.", "module.m", "a.b.c", "a[0].b", "a.b[", "a.b[]", "a.b[x]", `a.b["x]`, `a.b["x\"]`, "a.b[0]c", "a.b c", "-target=a.b"} {
		if got, err := Parse(address); err == nil {
			t.Errorf("Parse(%s) = %+v, want an error", address, got)
		}
	}
}

func TestContainersCover(t *testing.T) {
	at, _ := Parse(`module.m["a"].module.n.t.r[1]`)
	want := []string{"module.m", `module.m["a"]`, `module.m["a"].module.n`, `module.m["a"].module.n.t.r`, at.String()}
	if got := at.Containers(); !slices.Equal(got, want) || at.Block() != "module.m.module.n.t.r" {
		t.Errorf("got %q in %s", got, at.Block())
	}
	for _, near := range []string{"module.mm", `module.m["ab"]`, `module.m["a"].module.n.t.r[10]`, "module.m.module.n"} {
		if Covers(near, at.String()) {
			t.Errorf("%s covers %s", near, at)
		}
	}
}

func TestCompareCountsIndexes(t *testing.T) {
	want := []string{"a.b", "a.b10", "a.b2", `a.b["10"]`, `a.b["2"]`, "a.b[2]", "a.b[10]", "a.b[19]", "a.b[100]", "module.m[9].a.b", "module.m[10].a.a"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`module.m["a"].data.t.n[0]`, `a.b["\"]"]`, "${x}%{y}\n\x1b", "$${", "é.\u202e", "e\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if at, err := Parse(text); err == nil {
			if at.String() != text || slices.ContainsFunc(at.Containers(), func(target string) bool { return !Covers(target, text) }) {
				t.Errorf("%q reads back as %q, in %q", text, at, at.Containers())
			}
		}
		if !utf8.ValidString(text) {
			return
		}
		// Any key survives the trip from a state to an address and back, in the normal form that the engine gives it.
		var back string
		at, err := Parse("a.b" + string(StringKey(text)))
		if err != nil || json.Unmarshal([]byte(at.Key.JSON()), &back) != nil || back != cty.NormalizeString(text) {
			t.Errorf("the key %q reads back as %q: %v", text, back, err)
		}
	})
}
