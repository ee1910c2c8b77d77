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
