package approval

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Pattern is an approved value, parts of which may not be known yet. The zero Pattern admits any value.
type Pattern struct {
	// At most one of these is set.
	digest   Digest
	elements []Pattern
	members  map[string]Pattern
}

const anyValue = "?"

// MarshalJSON writes a digest, "?" for any value, or a list or an object of patterns.
func (p Pattern) MarshalJSON() ([]byte, error) {
	switch {
	case p.elements != nil:
		return json.Marshal(p.elements)
	case p.members != nil:
		return json.Marshal(p.members)
	case p.digest != "":
		return json.Marshal(p.digest)
	}
	return json.Marshal(anyValue)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Pattern) UnmarshalJSON(data []byte) error {
	switch {
	case bytes.HasPrefix(data, []byte("[")):
		return json.Unmarshal(data, &p.elements)
	case bytes.HasPrefix(data, []byte("{")):
		return json.Unmarshal(data, &p.members)
	}
	err := json.Unmarshal(data, &p.digest)
	if p.digest == anyValue {
		p.digest = ""
	}
	return err
}

// planned is a value with the mask of its unknown parts.
type planned struct{ value, unknown rawjson.Value }

func (p planned) elements() []planned {
	values, masks := p.value.List(), p.unknown.List()
	elements := make([]planned, max(len(values), len(masks)))
	for i, value := range values {
		elements[i].value = value
	}
	for i, mask := range masks {
		elements[i].unknown = mask
	}
	return elements
}

// members leaves out those that are known to be empty.
func (p planned) members() map[string]planned {
	members := map[string]planned{}
	for name, value := range p.value.Members() {
		if !value.IsEmpty() {
			members[name] = planned{value: value}
		}
	}
	for name, mask := range p.unknown.Members() {
		if mask.AnyTrue() {
			members[name] = planned{members[name].value, mask}
		}
	}
	return members
}

// set gives the attributes that a change sets: all of a new object, and what differs in an update. A tentative replace may be either.
func set(o *plan.Object) map[string]planned {
	members := planned{o.After, o.Unknown}.members()
	if o.Change.Creates() && !o.Tentative {
		return members
	}
	changed := maps.Clone(members)
	maps.DeleteFunc(changed, func(_ string, p planned) bool { return !p.unknown.AnyTrue() && !o.Tentative })
	for _, name := range rawjson.Differences(o.Before, o.After) {
		changed[name] = members[name]
	}
	return changed
}

func (k key) patterns(p *plan.Plan, o *plan.Object) (patterns map[string]Pattern, secrets []string) {
	patterns = map[string]Pattern{}
	for name, value := range set(o) {
		if patterns[name] = k.pattern(value); !value.unknown.IsTrue() && isSecret(p, o, name) {
			secrets = append(secrets, name)
		}
	}
	return patterns, secrets
}

func (k key) pattern(p planned) Pattern {
	var pattern Pattern
	switch {
	case p.unknown.IsTrue():
	case !p.unknown.AnyTrue():
		pattern.digest = k.value(p.value)
	case p.unknown.IsList():
		for _, element := range p.elements() {
			pattern.elements = append(pattern.elements, k.pattern(element))
		}
	default:
		pattern.members = map[string]Pattern{}
		for name, member := range p.members() {
			pattern.members[name] = k.pattern(member)
		}
	}
	return pattern
}

func (k key) compare(approved map[string]Pattern, o *plan.Object) (unapproved, different []string) {
	values := set(o)
	if o.Change.Creates() {
		// What a new object leaves empty counts too.
		for name := range approved {
			values[name] = planned{values[name].value, values[name].unknown}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch pattern, ok := approved[name]; {
		case !ok && !o.Change.Creates():
			unapproved = append(unapproved, name)
		case !ok || !k.admits(pattern, k.digested(values[name])):
			different = append(different, name)
		}
	}
	return unapproved, different
}

// digested is a planned value whose digest is worked out once, however many patterns it is held against.
type digested struct {
	planned
	// digest is empty if a part is not known.
	digest Digest
}

func (k key) digested(p planned) digested {
	if p.unknown.AnyTrue() {
		return digested{planned: p}
	}
	return digested{p, k.value(p.value)}
}

// admits reports whether a value is the pattern's, with some of its unknown parts filled in.
func (k key) admits(p Pattern, v digested) bool {
	switch {
	case p.digest != "":
		return p.digest == v.digest
	case p.elements == nil && p.members == nil:
		return true
	case v.unknown.IsTrue():
		return false
	case p.elements != nil:
		return k.admitsElements(p.elements, v.elements())
	}
	members := v.members()
	for name, pattern := range p.members {
		if !k.admits(pattern, k.digested(members[name])) {
			return false
		}
		delete(members, name)
	}
	return len(members) == 0
}

// admitsElements goes by content, not position: once its values are known, a set
// is sorted anew, and two of its elements may turn out to be one.
func (k key) admitsElements(approved []Pattern, elements []planned) bool {
	actual := make([]digested, len(elements))
	for i, element := range elements {
		actual[i] = k.digested(element)
	}
	unapproved := func(v digested) bool {
		return !slices.ContainsFunc(approved, func(p Pattern) bool { return k.admits(p, v) })
	}
	missing := func(p Pattern) bool {
		return !slices.ContainsFunc(actual, func(v digested) bool { return k.admits(p, v) })
	}
	return len(actual) <= len(approved) && !slices.ContainsFunc(actual, unapproved) && !slices.ContainsFunc(approved, missing)
}
