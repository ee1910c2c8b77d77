package marks

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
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
