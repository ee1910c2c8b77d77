package marks

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/order"
)

const (
	top = `{"version":4,"lineage":"l","future":{"big":12345678901234567890123,"text":"<&>"},"serial":`

	group  = `"mode":"managed","type":"aws_security_group","provider":"provider[\"example.com/x/aws\"].west","unknown":1,`
	object = `"index_key":"${a}\n","private":"cHJpdmF0ZQ==","attributes":{"id":"sg-0000000a","name":"old"}`
	others = `{"mode":"managed","type":"aws_key_pair","name":"k","instances":[{"attributes":{"id":"k"}}]},
		{"mode":"managed","type":"aws_instance","name":"web","instances":[{"attributes":{"id":"i-1","vpc_security_group_ids":["sg-0000000a"]},"dependencies":`

	before = top + `7,"resources":[` + others + `["aws_security_group.web"]}]},
		{` + group + `"name":"web","instances":[{` + object + `,"dependencies":["aws_key_pair.k"]}]}]}`
	marked = top + `8,"resources":[` + others + `["aws_security_group.web","aws_security_group.web_tfunwind_old"]}]},
		{` + group + `"name":"web_tfunwind_old","instances":[{` + object + `,"create_before_destroy":true}]}]}`
)

// changesFor marks a rename whose group depends on something that is replaced delete-first.
func changesFor(t *testing.T, stored string) ([]Change, error) {
	p := plantest.Plan(t,
		plantest.Replace("aws_key_pair.k", `{'id':'k'}`, `{}`),
		plantest.Replace(`aws_security_group.web["$${a}\n"]`, `{'id':'sg-0000000a','name':'old'}`, `{'name':'new'}`).After("aws_key_pair.k"),
		plantest.Update("aws_instance.web", `{'id':'i-1','vpc_security_group_ids':['sg-0000000a']}`, `{'vpc_security_group_ids':'?'}`).Refers("a", "aws_security_group.web"))
	report, err := new(order.Planner).Order(graph.Build(p))
	if err != nil {
		t.Fatal(err)
	}
	state, err := planread.ParseState([]byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	return Changes(p, report.Edits(), state)
}

func open(t *testing.T, text string) *state {
	s, err := openState([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantState(t *testing.T, s *state, serial uint64, want string) {
	t.Helper()
	if got, err := s.encode(serial); err != nil || !rawjson.Equal(rawjson.Value(strings.TrimSpace(string(got))), rawjson.Value(want)) {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestMarkAndUndoChangeNothingElse(t *testing.T) {
	changes, err := changesFor(t, before)
	if err != nil {
		t.Fatal(err)
	}
	if recorded, _ := json.Marshal(changes); strings.Contains(string(recorded), "sg-0000000a") {
		t.Errorf("the record has an attribute's value: %s", recorded)
	}
	s := open(t, before)
	if err := s.apply(changes); err != nil {
		t.Fatal(err)
	}
	noted := strings.Replace(marked, `"create_before_destroy":true`, `"create_before_destroy":true,"dependencies":["`+changes[1].Added[0]+`"]`, 1)
	wantState(t, s, 7, noted)

	// The first form of marks has no note.
	for _, stored := range []string{noted, marked} {
		s = open(t, stored)
		back, err := s.reversal(changes)
		if err = errors.Join(err, s.apply(back)); err != nil {
			t.Fatal(err)
		}
		wantState(t, s, 6, before)
	}

	if back, err := open(t, before).reversal(changes); len(back) > 0 || err != nil {
		t.Errorf("a state without the marks gets %v (%v)", back, err)
	}
	replaced := strings.Replace(marked, `"resources":[`, `"resources":[{`+group+`"name":"web","instances":[{"index_key":"${a}\n","attributes":{"id":"sg-new"}}]},`, 1)
	if _, err := open(t, replaced).reversal(changes); !errors.Is(err, ErrReplaced) {
		t.Errorf("undo after the replacement exists: %v", err)
	}
}

func TestAnotherStateIsRefused(t *testing.T) {
	for want, stored := range map[string]string{
		"is missing":        marked,
		"is another object": strings.Replace(before, `"id":"i-1"`, `"id":"i-2"`, 1),
		"has changed":       strings.Replace(before, `["sg-0000000a"]`, `["sg-0000000b"]`, 1),
		"a.b is new":        strings.Replace(before, `"resources":[`, `"resources":[{"type":"a","name":"b","instances":[{"attributes":{}}]},`, 1),
	} {
		if _, err := changesFor(t, stored); !errors.Is(err, ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParkAcrossAMoveToAnotherType(t *testing.T) {
	p := plantest.Plan(t, plantest.Replace("terraform_data.g", `{'id':'1'}`, `{}`).From("null_resource.g"))
	stored := func(name string) string {
		return top + `1,"resources":[{"mode":"managed","type":"null_resource","name":"` + name + `","instances":[{"attributes":{"id":"1"}}]}]}`
	}
	state, err := planread.ParseState([]byte(stored("g")))
	if err != nil {
		t.Fatal(err)
	}
	edits := plan.Edits{p.Objects[0]: {ParkAs: &addr.Instance{Type: "terraform_data", Name: "g" + plan.ParkSuffix}}}
	if _, err := Changes(p, edits, state); !errors.Is(err, ErrOtherType) {
		t.Errorf("got %v", err)
	}

	// The first release parked it all the same, under its old type.
	if state, err = planread.ParseState([]byte(stored("g" + plan.ParkSuffix))); err != nil {
		t.Fatal(err)
	}
	if changes, _ := Unparking(state); len(changes) != 1 || changes[0].MovedTo != "null_resource.g" {
		t.Errorf("got %v", changes)
	}
}

func TestExchangeOfAddressesIsUndone(t *testing.T) {
	pair := func(serial, first, second string) string {
		return top + serial + `,"resources":[{"type":"a","name":"b","instances":[{"index_key":` + first + `,"attributes":{"id":"x"}},{"index_key":` + second + `,"attributes":{"id":"y"}}]}]}`
	}
	changes := []Change{{Address: "a.b[0]", MovedTo: "a.b[1]", Fingerprint: Fingerprint("x")}, {Address: "a.b[1]", MovedTo: "a.b[0]", Fingerprint: Fingerprint("y")}}
	s := open(t, pair("1", "0", "1"))
	if err := s.apply(changes); err != nil {
		t.Fatal(err)
	}
	wantState(t, s, 1, pair("2", "1", "0"))
	back, err := s.reversal(changes)
	if err = errors.Join(err, s.apply(back)); err != nil {
		t.Fatal(err)
	}
	wantState(t, s, 2, pair("3", "0", "1"))
}

func TestMayBeUnwanted(t *testing.T) {
	const parked = "a.b" + plan.ParkSuffix
	old := plantest.Delete(parked, `{'id':'1','name':'old','note':''}`)
	same, other := plantest.Create("a.b", `{'id':'?','name':'old'}`), plantest.Create("a.b", `{'id':'?','name':'new'}`)
	current := inputsNote(plantest.Plan(t, other), "")
	guarded := planread.Context{Source: config.Source{Files: []config.File{{Name: "main.tf", Data: []byte("resource \"a\" \"b\" {\n  lifecycle { prevent_destroy = true }\n}")}}}}
	for name, c := range map[string]struct {
		plan *plan.Plan
		want bool
	}{
		"still replaced":        {plantest.Plan(t, old.After(current), other), false},
		"first form":            {plantest.Plan(t, old, other), false},
		"asked for":             {plantest.Plan(t, old.After(current, forcedNote), same), false},
		"has its replacement":   {plantest.Plan(t, old.After(inputsPrefix+"other"), plantest.Keep("a.b", `{'id':'2'}`)), false},
		"the old values":        {plantest.Plan(t, old, same), true},
		"another configuration": {plantest.Plan(t, old.After(inputsPrefix+"other"), other), true},
		"under prevent_destroy": {plantest.Terraform.PlanWith(t, guarded, old, other), true},
	} {
		if got := MayBeUnwanted(c.plan); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
