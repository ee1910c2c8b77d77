package planread

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

func check(t *testing.T, facts map[string]bool) {
	t.Helper()
	for fact, holds := range facts {
		if !holds {
			t.Errorf("misread: %s", fact)
		}
	}
}

func TestEphemeralResourcesAreNoObjects(t *testing.T) {
	p := mustRead(t, `{"format_version":"1.2","resource_changes":[
		{"address":"ephemeral.t.a","mode":"ephemeral","change":{"actions":["open"]}},{"address":"t.a","change":{"actions":["create"]}}],
		"prior_state":{"values":{"root_module":{"resources":[{"address":"ephemeral.t.a","mode":"ephemeral"}]}}}}`)
	if len(p.Objects) != 1 || p.Objects[0].Address != "t.a" || p.Partial {
		t.Errorf("got %+v", p.Objects)
	}
}

func TestWhatAPlanDoesBesideChanges(t *testing.T) {
	p := mustRead(t, `{"format_version":"1.2","applyable":true,"variables":{"token":{"value":"from-variable"}},
		"resource_drift":[{"address":"t.a"}],
		"resource_changes":[
			{"address":"t.a","provider_name":"example.com/x/t","change":{"actions":["delete","create"],"before_identity":{"n":1},"after_identity":{"n":2}},"action_reason":"replace_because_tainted"},
			{"address":"t.b","change":{"actions":["no-op"],"before":{},"importing":{"id":"b-1"}}},
			{"address":"t.c","change":{"actions":["delete"],"before":{},"importing":null}}],
		"prior_state":{"values":{"outputs":{"old":{"sensitive":true,"value":"from-state"}},"root_module":{"resources":[{"address":"t.c","tainted":true,"identity":{"n":3}}]}}},
		"output_changes":{
			"url":{"actions":["update"],"before":"a","after_unknown":true},
			"old":{"actions":["no-op"],"before":"from-state","after":"from-state"},
			"new":{"actions":["create"],"after":"from-configuration"},
			"key":{"actions":["delete"],"before":"from-change","before_sensitive":true}},
		"action_invocations":[{"address":"action.t.warm","config_values":{"k":"from-action"},"config_sensitive":{"k":true},
			"lifecycle_action_trigger":{"triggering_resource_address":"t.a","action_trigger_event":"AfterCreate"}}],
		"deferred_action_invocations":[{"reason":"deferred_prereq","action_invocation":{"address":"action.t.later"}}],
		"configuration":{"root_module":{"variables":{"token":{"sensitive":true}},"outputs":{"new":{"sensitive":true}}}}}`)
	a, b, c := p.Objects[0], p.Objects[1], p.Objects[2]
	check(t, map[string]bool{
		"the engine":     p.ByTerraform && !p.Partial && !p.KnowsLifecycle,
		"the drift":      p.Drifted["t.a"] && !p.Drifted["t.b"],
		"the provider":   a.Provider.Name() == "t",
		"the identities": a.Identity == `{"n":1}` && a.NewIdentity == `{"n":2}` && c.Identity == `{"n":3}` && c.NewIdentity == "",
		"the taints":     a.Tainted && !b.Tainted && c.Tainted,
		"the import":     b.Import.Equal(&plan.Import{ID: "b-1"}) && c.Import == nil,
		"the outputs":    p.ChangesOutputs && p.Outputs["url"] == plan.Output{Change: plan.Update, Before: `"a"`, Unknown: "true"},
		"the invocations": slices.Equal(p.Invocations, []plan.Invocation{
			{Address: "action.t.warm", Trigger: "t.a", Event: "AfterCreate", Arguments: `{"k":"from-action"}`, Secret: `{"k":true}`},
			{Address: "action.t.later", Deferred: true},
		}),
	})
	for _, origin := range []string{"variable", "state", "configuration", "change", "action"} {
		if !p.Reveals("from-" + origin) {
			t.Errorf("the secret from the %s may be printed", origin)
		}
	}
}

const rawState = `{"version":4,"serial":7,"lineage":"l","outputs":{"key":{"value":"from-output","sensitive":true}},"resources":[
	{"mode":"managed","type":"t","name":"gone","provider":"module.m.provider[\"example.com/x/t\"].west","instances":[
		{"create_before_destroy":true,"status":"tainted","identity":{"n":1},"dependencies":["t.z","t.each"],"attributes":{"id":"g","key":"from-attribute"},
		 "sensitive_attributes":[[{"type":"get_attr","value":"key"}]]}]},
	{"mode":"managed","type":"t","name":"each","instances":[
		{"index_key":"a","provider_instance":"provider[\"example.com/x/t\"].acct[\"one\"]","attributes":{"id":"e"}}]}]}`

func TestARawStateAsAnotherStack(t *testing.T) {
	p, err := ReadStack("app", strings.NewReader(rawState))
	if err != nil {
		t.Fatal(err)
	}
	gone := p.Find("t.gone", "")
	check(t, map[string]bool{
		"the stack":        gone.Stack == "app" && gone.Change == plan.NoOp,
		"the record":       gone.Tainted && gone.Identity == `{"n":1}` && slices.Equal(gone.DependsOn, []addr.Block{"t.each", "t.z"}),
		"the provider":     gone.Provider == plan.Provider{Source: "example.com/x/t", Config: "module.m:t.west"},
		"the secret paths": gone.Sensitive("key") && !gone.Sensitive("id") && p.Reveals("from-attribute"),
		"the outputs":      p.Reveals("from-output") && !p.ChangesOutputs,
	})
}

func TestStatesThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Error":                    "not JSON",
		`{"version":3,"serial":1}`: "reads version 4",
		`{"version":4}`:            "no serial",
		`{"version":4,"serial":1,"resources":[{"type":"a b","name":"c","instances":[{}]}]}`: "not a resource address",
	} {
		if _, err := ParseState([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func zipped(t *testing.T, entries map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range entries {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func openSaved(t *testing.T, data []byte) (Context, error) {
	file := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(file, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if !IsSaved(data[:min(len(data), SavedHead)]) {
		t.Fatal("the file is not taken for a saved plan")
	}
	return OpenSaved(file)
}

func TestASavedPlanAddsItsStateAndSource(t *testing.T) {
	const text = `{"format_version":"1.2","resource_changes":[
		{"address":"t.gone","change":{"actions":["delete"],"before":{"id":"g"}}},
		{"address":"t.each[\"a\"]","change":{"actions":["delete"],"before":{"id":"e"}}},
		{"address":"t.each[\"b\"]","change":{"actions":["create"]}}],
		"configuration":{"provider_config":{"t.acct":{"expressions":{"role":{"references":["each.value"]}}}},
		"root_module":{"resources":[{"type":"t","name":"each","provider_config_key":"t.acct"}],"module_calls":{"m":{"source":"x/y/z"}}}}}`
	beside, err := openSaved(t, zipped(t, map[string]string{
		"tfplan":                "\x08\x03\x6a\x0d\x0a\x05local\x1a\x04blue",
		"tfstate":               strings.Replace(rawState, `"serial":7,"lineage":"l"`, `"serial":0`, 1),
		"tfstate-prev":          rawState,
		"tfconfig/m-/main.tf":   `resource "t" "each" { provider = t.acct[each.key] }`,
		"tfconfig/m-m/in.tf":    `resource "t" "inner" {}`,
		"tfconfig/modules.json": `[{"Key":"m","Source":"x/y/z","Dir":".terraform/modules/m"}]`,
	}))
	if err != nil {
		t.Fatal(err)
	}
	beside.Narrowed = true
	p, err := Read(strings.NewReader(text), beside)
	if err != nil {
		t.Fatal(err)
	}
	alone := mustRead(t, text)
	inner, _ := p.Config.Locate("module.m.t.inner", "")
	check(t, map[string]bool{
		"the state's name": p.Lineage == "l" && p.Serial == 7 && p.Workspace == "blue",
		"the flags":        p.Partial && !alone.Partial,
		"the lifecycle":    p.KnowsLifecycle && p.Objects[2].CreateFirst && !alone.Objects[2].CreateFirst && !p.Objects[0].CreateFirst,
		"a gone provider":  p.Objects[2].Provider.Config == "module.m:t.west",
		"the instances":    p.Objects[0].Provider.Instance == `["one"]` && p.Objects[1].Provider.Instance == `["b"]`,
		"the accounts":     plan.CompareAccounts(alone.Objects[0], alone.Objects[1]) == plan.ProbablyOtherAccount,
		"the source":       p.Config.HasSource && inner.File == ".terraform/modules/m/in.tf",
	})
}

func TestSavedPlansThatDoNotOpen(t *testing.T) {
	if _, err := openSaved(t, []byte(`{"meta":{},"encrypted_data":"AAAA"}`)); !errors.Is(err, zip.ErrFormat) {
		t.Errorf("encrypted: got %v", err)
	}
	if _, err := openSaved(t, zipped(t, map[string]string{"tfstate": "{"})); err == nil || !strings.Contains(err.Error(), "tfstate in the saved plan") {
		t.Errorf("a broken state: got %v", err)
	}
	if IsSaved([]byte(`{"format_version":"1.2","variables":{"encrypted_data":{}}}`)) {
		t.Error("plan JSON is taken for a saved plan")
	}
}

func TestAnObjectWithNoChangeMakesAPlanPartial(t *testing.T) {
	for address, want := range map[string]bool{"t.a": true, "data.t.a": false} {
		p := mustRead(t, `{"format_version":"1.2","prior_state":{"values":{"root_module":{"resources":[{"address":"`+address+`"}]}}}}`)
		if p.Partial != want || p.Objects[0].Planned {
			t.Errorf("%s: partial is %t", address, p.Partial)
		}
	}
}

// In a chain of moves, a pulled state still has another object at the new address.
func TestAMovedObjectFindsItsOwnRecord(t *testing.T) {
	const text = `{"format_version":"1.2","resource_changes":[{"address":"t.b","previous_address":"t.a","change":{"actions":["delete"],"before":{"id":"own"}}}]}`
	record := func(address, id string) *plan.Object {
		return &plan.Object{Address: address, Before: rawjson.Value(`{"id":"` + id + `"}`), CreateFirst: id == "own"}
	}
	for name, objects := range map[string][]*plan.Object{
		"pulled": {record("t.a", "own"), record("t.b", "other")},
		"saved":  {record("t.a", "other"), record("t.b", "own")},
	} {
		if p, err := Read(strings.NewReader(text), Context{State: &plan.State{Objects: objects}}); err != nil || !p.Objects[0].CreateFirst {
			t.Errorf("%s: it took the other object's record, or %v", name, err)
		}
	}
}
