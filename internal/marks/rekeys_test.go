package marks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

func disks(t *testing.T, instances ...string) *Stored {
	t.Helper()
	return storedFrom(t, []byte(`{"version":4,"lineage":"l","serial":1,"resources":[{"mode":"managed","type":"acme_disk","name":"d","instances":[`+strings.Join(instances, ",")+`]}]}`))
}

func storedFrom(t *testing.T, raw []byte) *Stored {
	t.Helper()
	state, err := planread.ParseState(raw)
	if err != nil {
		t.Fatal(err)
	}
	return &Stored{State: state, raw: raw}
}

func disk(index int, name, more string) string {
	return fmt.Sprintf(`{"index_key":%d,"attributes":{"id":"id-%s","name":"%[2]s"}%s}`, index, name, more)
}

func (s *Stored) with(t *testing.T, changes []Change, err error) *Stored {
	t.Helper()
	raw, editErr := s.edited(changes)
	if err = errors.Join(err, editErr); err != nil {
		t.Fatal(err)
	}
	return storedFrom(t, raw)
}

func (s *Stored) layout() string {
	var lines []string
	for _, o := range s.Objects {
		lines = append(lines, fmt.Sprint(o.At.Key, o.ID(), len(o.DependsOn), o.CreateFirst))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestRekeysAndTheirUndo(t *testing.T) {
	var planner order.Planner
	report, err := planner.Order(graph.Build(plantest.Plan(t,
		plantest.Replace("acme_disk.d[0]", `{'id':'id-a','name':'a'}`, `{'name':'b'}`).Does("create,delete"),
		plantest.Replace("acme_disk.d[1]", `{'id':'id-b','name':'b'}`, `{'name':'c'}`).Does("create,delete"))))
	if err != nil {
		t.Fatal(err)
	}
	before := disks(t, disk(0, "a", ""), disk(1, "b", ""))
	changes, err := WithRekeys(report.Rekeying(), report.Rekeyed.Edits(), before.State)
	after := before.with(t, changes, err)
	if got, want := after.layout(), `["tfunwind_old_0"]id-a1 true; [0]id-b1 false`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	back, err := after.reversal(changes)
	if got := after.with(t, back, err).layout(); got != before.layout() {
		t.Errorf("undone from the record: %s", got)
	}
	back, err = unkeying(after.State)
	if got, want := after.with(t, back, err).layout(), "[0]id-a0 true; [1]id-b0 false"; got != want {
		t.Errorf("undone from the state alone: got %s, want %s", got, want)
	}

	created := disks(t, disk(0, "b", `,"dependencies":["`+changes[1].Added[0]+`"]`), disk(1, "c", ""))
	_, fromRecord := created.reversal(changes)
	if _, fromState := unkeying(created.State); !errors.Is(fromRecord, ErrReplaced) || !errors.Is(fromState, ErrReplaced) {
		t.Errorf("with a new object at the old address: %v, and %v", fromRecord, fromState)
	}
	if _, err := WithRekeys(report.Rekeying(), nil, created.State); !errors.Is(err, ErrMismatch) {
		t.Errorf("on another state: %v", err)
	}
}
