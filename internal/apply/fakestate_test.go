package apply

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// values are the attributes of a group or a server, in the cloud and in the state.
type values struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Groups []string `json:"group_ids"`
}

type record struct {
	Key          json.RawMessage `json:"index_key,omitempty"`
	Status       string          `json:"status,omitempty"`
	Attributes   values          `json:"attributes"`
	Dependencies []string        `json:"dependencies,omitempty"`
	CreateFirst  bool            `json:"create_before_destroy,omitempty"`
}

type rawResource struct {
	Mode      string   `json:"mode"`
	Type      string   `json:"type"`
	Name      string   `json:"name"`
	Instances []record `json:"instances"`
}

type rawState struct {
	Version   int           `json:"version"`
	Lineage   string        `json:"lineage"`
	Serial    uint64        `json:"serial"`
	Resources []rawResource `json:"resources"`
}

// state has its records by address.
type state struct {
	lineage string
	serial  uint64
	records map[string]record
}

func (s state) clone() state { return state{s.lineage, s.serial, maps.Clone(s.records)} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s state) encode() []byte {
	raw := rawState{4, s.lineage, s.serial, []rawResource{}}
	for _, address := range slices.Sorted(maps.Keys(s.records)) {
		at, r := must(addr.Parse(address)), s.records[address]
		if r.Key = nil; at.Key != "" {
			r.Key = json.RawMessage(at.Key.JSON())
		}
		if n := len(raw.Resources); n == 0 || raw.Resources[n-1].Type != at.Type || raw.Resources[n-1].Name != at.Name {
			raw.Resources = append(raw.Resources, rawResource{Mode: "managed", Type: at.Type, Name: at.Name})
		}
		last := &raw.Resources[len(raw.Resources)-1]
		last.Instances = append(last.Instances, r)
	}
	return must(json.Marshal(raw))
}

func (s state) parsed() *plan.State { return must(planread.ParseState(s.encode())) }

func decodeState(t *testing.T, data []byte) state {
	var raw rawState
	if err := json.Unmarshal(data, &raw); err != nil {
		t.Fatal(err)
	}
	s := state{raw.Lineage, raw.Serial, map[string]record{}}
	for _, resource := range raw.Resources {
		for _, r := range resource.Instances {
			s.records[addr.Instance{Type: resource.Type, Name: resource.Name, Key: planread.KeyOf(rawjson.Value(r.Key))}.String()] = r
		}
	}
	return s
}
