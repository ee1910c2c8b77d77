package render_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func TestSchemaAcceptsEveryReport(t *testing.T) {
	schema := reportSchema(t)
	for _, set := range []string{"scenarios", "cases"} {
		plans, err := filepath.Glob(filepath.Join("..", "testdata", set, "*", "plan*.json"))
		if err != nil || len(plans) == 0 {
			t.Fatalf("no plans in testdata/%s (%v)", set, err)
		}
		for _, plan := range plans {
			t.Run(filepath.Base(filepath.Dir(plan))+"/"+filepath.Base(plan), func(t *testing.T) {
				// Forbidding marks turns staged plans into blocked ones, with findings of their own.
				for _, noStateEdit := range []bool{false, true} {
					if err := validateReport(t, schema, jsonReportOf(t, plan, noStateEdit)); err != nil {
						t.Errorf("NoStateEdit %v: %v", noStateEdit, err)
					}
				}
			})
		}
	}
}

func TestSchemaRejectsBrokenReports(t *testing.T) {
	schema := reportSchema(t)
	sound := jsonReportOf(t, filepath.Join("..", "testdata", "scenarios", "sg-removed", "plan.json"), false)
	tests := []struct{ name, old, broken, at string }{
		{"unknown verdict", `"staged"`, `"fine"`, "/verdict"},
		{"unknown action", `"action": "update"`, `"action": "replace"`, "/operations/0/action"},
		{"unknown kind", `"kind": "detach"`, `"kind": "hold"`, "/edges/0/kind"},
		{"unknown severity", `"severity": "error"`, `"severity": "fatal"`, "/findings/0/severity"},
		{"unknown code", `"delete-before-detach"`, `"too-soon"`, "/findings/0/code"},
		{"extra field", `"wave": 1`, `"wave": 1, "colour": "red"`, "/operations/0"},
		{"missing field", `"replace": [],`, ``, "/stages/0"},
		{"null list", `"marks": []`, `"marks": null`, "/marks"},
		{"wave zero", `"wave": 1`, `"wave": 0`, "/operations/0/wave"},
		{"blocked with stages", `"staged"`, `"blocked"`, "/stages"},
		{"clear with two stages", `"staged"`, `"clear"`, "/stages"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var invalid *jsonschema.ValidationError
			err := validateReport(t, schema, strings.Replace(sound, test.old, test.broken, 1))
			if !errors.As(err, &invalid) || !faultAt(invalid, test.at) {
				t.Errorf("got %v, want a fault at %s", err, test.at)
			}
		})
	}
}

func faultAt(err *jsonschema.ValidationError, pointer string) bool {
	return "/"+strings.Join(err.InstanceLocation, "/") == pointer ||
		slices.ContainsFunc(err.Causes, func(cause *jsonschema.ValidationError) bool { return faultAt(cause, pointer) })
}

func reportSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join("..", "docs", "report.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func validateReport(t *testing.T, schema *jsonschema.Schema, report string) error {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(report))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(value)
}

// jsonReportOf is what `order --format json` prints, given the other stacks that expect.json names.
func jsonReportOf(t *testing.T, plan string, noStateEdit bool) string {
	t.Helper()
	beside := func(name string) *bytes.Reader {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(plan), name))
		if err != nil {
			t.Fatal(err)
		}
		return bytes.NewReader(data)
	}
	var expect struct{ Args []string }
	if err := json.NewDecoder(beside("expect.json")).Decode(&expect); err != nil {
		t.Fatal(err)
	}
	planner := order.Planner{NoStateEdit: noStateEdit}
	for flag := range slices.Chunk(expect.Args, 2) {
		if len(flag) != 2 || flag[0] != "--also" {
			t.Fatalf("expect.json has the args %q; only --also FILE is understood here", flag)
		}
		if err := planner.AddStack(flag[1], beside(flag[1])); err != nil {
			t.Fatal(err)
		}
	}
	g, err := graph.Load(beside(filepath.Base(plan)))
	if err != nil {
		t.Fatal(err)
	}
	report, err := planner.Order(g)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := render.JSON(&out, report); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
