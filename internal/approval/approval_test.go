package approval

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

var origin = Origin{Lineage: "0c5f1e52-lineage", Workspace: "staging", Serial: 4}

func written(t testing.TB, from Origin, resources ...plantest.Resource) string {
	var file strings.Builder
	if err := New(plantest.Plan(t, resources...), from, nil, nil).Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// withSecret has it marked in one place, and copied, unmarked, into an id and a list.
func withSecret(secret string) []plantest.Resource {
	return []plantest.Resource{
		plantest.Update("a.user", `{'id':'u','password':'`+secret+`-old'}`, `{'password':'`+secret+`'}`).Secret("password"),
		plantest.Replace("a.login", `{'id':'u:`+secret+`-old'}`, `{'urls':['?','db://u:`+secret+`@host'],'port':5432}`),
	}
}

func TestFileTellsNothingOfASecret(t *testing.T) {
	for _, from := range []Origin{origin, {}} {
		if file, guess := written(t, from, withSecret("hunter2")...), written(t, from, withSecret("letmein")...); file != guess {
			t.Errorf("a guess can be tested:\n%s\n%s", file, guess)
		}
	}
}

func TestDigestsNeedTheLineage(t *testing.T) {
	resource := plantest.Create("a.b", `{'name':'unmarked'}`)
	file := written(t, origin, resource)
	if strings.Contains(file, origin.Lineage) || strings.Contains(file, "unmarked") || strings.Contains(file, string(key("").value(`"unmarked"`))) {
		t.Errorf("the file gives a value away:\n%s", file)
	}
	for _, c := range []struct{ lineage, workspace, want string }{
		{origin.Lineage, "staging", "<nil>"},
		{origin.Lineage, "default", "workspace staging"},
		{"another", "staging", "lineage differs"},
		{"", "staging", "there is none here"},
	} {
		a, err := Read(strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		err = a.Open(c.lineage, c.workspace)
		_, different := a.Compare(&a.Changes[0], plantest.Plan(t, resource).Objects[0])
		if !strings.Contains(fmt.Sprint(err), c.want) || (len(different) == 0) != (err == nil) {
			t.Errorf("%v: got %v, with %v different", c, err, different)
		}
	}
}

func TestPatternsSurviveAToken(t *testing.T) {
	approved := plantest.Plan(t, plantest.Create("a.b", `{'id':'?','size':1,'rule':[{'to':'?','port':80},{'to':'x','port':22}],'tags':{}}`))
	a, err := ReadToken(New(approved, Origin{}, nil, nil).Token())
	if err != nil {
		t.Fatal(err)
	}
	for after, want := range map[string]string{
		`{'id':'?','size':1.0,'rule':[{'to':'x','port':22},{'to':'y','port':80,'note':null}]}`: "",
		`{'id':'i','size':'1','rule':[{'to':'y','port':80},{'to':'x','port':22}]}`:             "size",
		`{'id':'i','rule':[{'to':'y','port':81},{'to':'x','port':22}]}`:                        "rule size",
		`{'id':'i','size':1,'rule':[{'to':'y','port':80,'all':true},{'to':'x','port':22}]}`:    "rule",
		`{'id':'i','size':'?','rule':'?','tags':{'a':'b'}}`:                                    "rule size tags",
	} {
		if _, different := a.Compare(&a.Changes[0], plantest.Plan(t, plantest.Create("a.b", after)).Objects[0]); strings.Join(different, " ") != want {
			t.Errorf("%s: got %q, want %q", after, different, want)
		}
	}
}

func TestCanonicalAgreesWithEqual(t *testing.T) {
	values := []rawjson.Value{"", "null", "[]", "{}", `""`, "0", "1", "1.0", "1e0", `"1"`, "true", `"true"`, `"\u0041"`, `"A"`, "[1,2]", "[2,1]", "[null]",
		`{"a":1,"b":[]}`, `{ "a": 1 }`, `{"a":"1"}`, "12345678901234567890123", "12345678901234567890124"}
	for _, a := range values {
		for _, b := range values {
			if (canonical(a) == canonical(b)) != rawjson.Equal(a, b) {
				t.Errorf("%s and %s", a, b)
			}
		}
	}
}

func TestLineEndsAreNoDifference(t *testing.T) {
	planned := func(source string) *plan.Plan {
		files := []config.File{{Name: "main.tf", Data: []byte(source)}}
		return plantest.Terraform.PlanWith(t, planread.Context{Source: config.Source{Files: files}}, plantest.Create("a.b", `{}`))
	}
	a := New(planned("locals {\n  a = 1\n}\n"), Origin{}, nil, nil).Shareable()
	if got := a.InputsDiffer(planned("locals {\r\n  a = 1\r\n}\r\n")); len(got) > 0 {
		t.Error(got)
	}
	if got := a.InputsDiffer(planned("locals {\n  a = 2\n}\n")); len(got) != 1 || !strings.Contains(got[0], "main.tf") {
		t.Error(got)
	}
}

func TestRead(t *testing.T) {
	file := written(t, origin, withSecret("hunter2")...)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(file, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		file: "<nil>", "\ufeff" + file: "<nil>", wide: "<nil>",
		file[:len(file)/2]:                                "damaged",
		`{"tfunwind_approval": 1}`:                        "damaged",
		`{"tfunwind_approval": 2, "changes": "reshaped"}`: "upgrade tfunwind",
		strings.Replace(file, `"update"`, `"import"`, 1):  "unknown action",
	} {
		if _, err := Read(strings.NewReader(text)); !Starts([]byte(text)) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(written(f, origin, withSecret("hunter2")...)))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		again, err := ReadToken(a.Token())
		if err != nil || again.Token() != a.Token() {
			t.Errorf("the token does not read back: %v", err)
		}
	})
}
