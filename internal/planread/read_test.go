package planread

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

func recorded(t testing.TB, scenario string) string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/scenarios/" + scenario + "/plan.json")
	if err != nil {
		t.Fatal(err)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		t.Fatal(err)
	}
	return compact.String()
}

func mustRead(t *testing.T, text string) *plan.Plan {
	t.Helper()
	p, err := ReadJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func encoded[T any](t *testing.T, value T) rawjson.Value {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return rawjson.Value(data)
}

var priorState = regexp.MustCompile(`"prior_state":\s*\{`)

// TestAgreesWithTheFullDecoder compares the streaming reader with terraform-json on every recorded plan.
func TestAgreesWithTheFullDecoder(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/*/*/plan*.json")
	if len(files) == 0 {
		t.Fatal("no recorded plans")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		// A synthetic plan's prior state may lack the version that terraform-json insists on.
		full := tfjson.Plan{}
		if err == nil {
			versioned := priorState.ReplaceAll(data, []byte(`$0"format_version":"1.0",`))
			err = json.Unmarshal(versioned, &full)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		p := mustRead(t, string(data))
		for _, want := range full.ResourceChanges {
			if want.Mode == ephemeralMode {
				continue
			}
			o := p.Find(want.Address, want.DeposedKey)
			if o == nil || o.At.Type != want.Type || o.At.Name != want.Name || o.At.Module != want.ModuleAddress || o.Previous != want.PreviousAddress ||
				!rawjson.Equal(encoded(t, strings.Split(string(o.Change), ",")), encoded(t, want.Change.Actions)) ||
				!rawjson.Equal(o.Before, encoded(t, want.Change.Before)) || !rawjson.Equal(o.After, encoded(t, want.Change.After)) {
				t.Errorf("%s: %s is read as %+v", file, want.Address, o)
			}
		}
		if full.PriorState == nil || full.PriorState.Values == nil {
			continue
		}
		for modules := []*tfjson.StateModule{full.PriorState.Values.RootModule}; len(modules) > 0; modules = modules[1:] {
			modules = append(modules, modules[0].ChildModules...)
			for _, want := range modules[0].Resources {
				if o := p.Find(want.Address, want.DeposedKey); o == nil || !slices.Equal(o.DependsOn, sortedBlocks(want.DependsOn)) {
					t.Errorf("%s: %s has other dependencies than %q", file, want.Address, want.DependsOn)
				}
			}
		}
	}
}

func TestPlansAsPeopleSaveThem(t *testing.T) {
	clean := recorded(t, "sg-count-toggle")
	var decoded map[string]any
	if err := json.Unmarshal([]byte(clean), &decoded); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.MarshalIndent(decoded, "", "  ")
	windows := strings.ReplaceAll(string(sorted), "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := mustRead(t, clean)
	for name, text := range map[string]string{
		"sorted keys, indented, CRLF": windows,
		"byte order mark":             "\xef\xbb\xbf" + clean,
		"UTF-16, little-endian":       little,
		"UTF-16, big-endian":          big,
		"a wrapper repeats it":        "[command]terraform show -json\n" + clean + "\n::debug::stdout: " + clean + "\n::debug::exitcode: 0\n",
		"Terragrunt's prefix":         "\x1b[90m12:00:00.000\x1b[0m INFO   caf\xe9 {unit}\n12:00:01.000 STDOUT terraform: " + clean + "\n",
		"JSON log lines":              `{"level":"info","msg":"a } b","values":[1],"version":{}}` + "\n" + clean + `{"@level":"info"}`,
		"stray braces":                "${HOME} {} {\"a\" b} {\n" + clean + "\n} {\"",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := ReadJSON(r); err != nil || !samePlan(got, want) {
				t.Errorf("%s: another plan, or %v", name, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	clean := recorded(t, "rds-sg-removed")
	change := func(address, actions string) string {
		return fmt.Sprintf(`{"address":%q,"change":{"actions":%s}}`, address, actions)
	}
	with := func(changes ...string) string {
		return `{"format_version":"1.2","resource_changes":[` + strings.Join(changes, ",") + `]}`
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(clean), "12:00 ", " ")
	bare, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(clean)
	nested := strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1)
	for _, c := range [][2]string{
		{" \n", "empty"},
		{clean[:len(clean)-1], "cut off"},
		{clean[:len(clean)/2], "cut off"},
		{clean[:12], "cut off"},
		{clean + "\n" + clean[:len(clean)/2], "cut off"},
		{clean[len(clean)/3:], "terraform show -json"},
		{clean + recorded(t, "sg-removed"), "two different plans"},
		{strings.Replace(clean, `"canary-do-not-print"`, `canary-do-not-print`, 1), "broken at byte"},
		{strings.Replace(clean, "developers", "d\xe9velopers", 1), "not UTF-8"},
		{indented.String(), "log"},
		{bare, "UTF-16"},
		{`{"format_version":"1.0","values":{"root_module":{}}}`, "a state, not a plan"},
		{`{"format_version":"1.0"}`, "a state, not a plan"},
		{`{"version":4,"serial":1,"resources":[]}`, "a state, not a plan"},
		{`{"@level":"info","type":"version"}` + "\n" + `{"@level":"info","type":"planned_change"}`, "log stream"},
		{"Terraform will perform the following actions:\n  + resource \"a\" \"b\" {\n  \"x\" = 1 }", "text for people"},
		{"Error: Failed to read the given file", "error message"},
		{string(encoded(t, map[string]string{"msg": clean})), "terraform show -json"},
		{"\x1f\x8b\x08", "compressed"},
		{`{"resource_changes":[]}`, "no format_version"},
		{`{"format_version":"1.2","errored":true}`, "errored"},
		{`{"format_version":"2.0","resource_changes":{}}`, "upgrade tfunwind"},
		{`{"format_version":"banana","resource_changes":[]}`, "not a version number"},
		{`{"format_version":null,"resource_changes":[]}`, "not a version number"},
		{`{"format_version":"1.0","verdict":"clear","operations":[],"findings":[]}`, "a report that tfunwind wrote"},
		{`{"tfunwind_approval":1,"operations":[]}`, "an approval that tfunwind wrote"},
		{`{"format_version":"1.2","resource_changes":{}}`, "/resource_changes is not a list"},
		{with(change("a.b", `["replace"]`)), `a.b has the unknown action ["replace"]`},
		{with(change("a.b", `[]`)), "unknown action"},
		{with(change("a", `["create"]`)), "not a resource address"},
		{with(change("a.b", `["create"]`), change("a.b", `["delete"]`)), "listed twice"},
		{with(`{"address":"a.b","change":{"before":` + nested + `}}`), "deeper than the limit"},
		{`{"format_version":"1.2","planned_values":` + strings.Repeat("[", 20_000), "deeper than the limit"},
	} {
		_, err := ReadJSON(strings.NewReader(c[0]))
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "canary") {
			t.Errorf("%.60q: got %v, want %q", c[0], err, c[1])
		}
	}
}

type endless byte

func (b endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = byte(b)
	}
	return len(buffer), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for head, want := range map[string]error{"": errTooMuchText, `{"format_version":"1.2","configuration":"`: errValueTooLarge} {
		if _, err := ReadJSON(io.MultiReader(strings.NewReader(head), endless('y'))); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAddressesOfTerraform012(t *testing.T) {
	p := mustRead(t, `{"format_version":"0.1","terraform_version":"0.12.6","resource_changes":[{"address":"a.b","change":{"actions":["no-op"],"before":{"id":"root"}}}],
		"prior_state":{"values":{"root_module":{"child_modules":[{"resources":[
			{"address":"a.b","index":"k","values":{"id":"inner"},"depends_on":["a.c[0]"]},{"address":"a.c","index":0}],"address":"module.m"}]}}}}`)
	if o := p.Find(`module.m.a.b["k"]`, ""); o == nil || o.ID() != "inner" || len(o.DependsOn) != 1 || o.DependsOn[0] != "module.m.a.c" {
		t.Errorf("got %+v", o)
	}
}

// FuzzRead checks that how the input is cut into reads never changes the answer.
func FuzzRead(f *testing.F) {
	f.Add(`{"format_version":"1.2","planned_values":{},"configuration":{"root_module":{"resources":[{"type":"t","name":"a","expressions":{"b":{"references":["local.c"]}}}]}}}`)
	f.Add("log {a}\n" + `{"resource_changes":[{"address":"a.b[0]","deposed":"1","change":{"actions":["delete"],"before":{"id":"x"},"before_sensitive":{"id":true}}}],` +
		`"prior_state":{"values":{"root_module":{"resources":[{"address":"a.c","index":"k","depends_on":["a.b"]}]}}},"format_version":"0.1","terraform_version":"0.12.1"} {"`)
	f.Add(`{"version":4,"serial":1,"resources":[{"type":"a","name":"b","provider":"provider[\"x/a\"].b","instances":[{"index_key":0,"sensitive_attributes":[[{"value":"id"}]]}]}]}`)
	f.Add("\xff\xfe{\x00}\x00")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := ReadStack("f", strings.NewReader(text))
		piecemeal, errPiecemeal := ReadStack("f", iotest.OneByteReader(strings.NewReader(text)))
		if (err == nil) != (errPiecemeal == nil) || err == nil && (!samePlan(whole, piecemeal) || whole.Reveals(text) != piecemeal.Reveals(text)) {
			t.Errorf("read whole: %v; byte by byte: %v", err, errPiecemeal)
		}
	})
}
