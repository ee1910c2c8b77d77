package plan

import "github.com/tfunwind/tfunwind/internal/rawjson"

// State is a raw state file, as `state pull` prints it.
type State struct {
	Lineage string
	Serial  uint64
	Objects []*Object
}

// Stored returns a top-level attribute of an object from a raw state, which wraps a value
// of no fixed type, as the plan would show it.
func (o *Object) Stored(attribute string) rawjson.Value {
	value := o.Before.Get(attribute)
	if members := value.Map(); len(members) == 2 && members["type"] != "" && members["value"] != "" {
		return members["value"]
	}
	return value
}

// AddState adds what only a raw state shows: create_before_destroy on an object
// that is simply deleted, and the provider of one whose block is gone.
func (p *Plan) AddState(state *State) {
	stored := make(map[objectKey]*Object, len(state.Objects))
	for _, s := range state.Objects {
		stored[objectKey{s.Address, s.Deposed}] = s
	}
	for _, o := range p.Objects {
		// A saved plan's state has the moves applied, and a pulled one does not.
		s := stored[objectKey{o.StateAddress(), o.Deposed}]
		if moved := stored[objectKey{o.Address, o.Deposed}]; moved != nil && moved.ID() == o.ID() {
			s = moved
		}
		if s == nil {
			continue
		}
		if o.Change == Delete && o.Deposed == "" {
			o.CreateFirst = s.CreateFirst
		}
		if o.Provider == "" {
			o.Provider = s.Provider
		}
	}
	p.Lineage, p.Serial, p.KnowsLifecycle = state.Lineage, state.Serial, true
}
