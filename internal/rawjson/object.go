package rawjson

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Object writes members as an object, sorted by name. It leaves out those with no value.
func Object(members map[string]Value) Value {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if quoted, _ := json.Marshal(name); members[name] != "" { // a string always encodes
			parts = append(parts, string(quoted)+":"+string(members[name]))
		}
	}
	return Value("{" + strings.Join(parts, ",") + "}")
}
