// Package rawjson reads and compares JSON values that stay text.
package rawjson

import (
	"bytes"
	"encoding/json"
	"iter"
)

// Value is valid JSON text, or "" for no value. Values stay text because few are
// ever looked at, and a decoded tree takes fifteen times the memory.
type Value string

// Of returns JSON text as a Value, or "" if it is not valid.
func Of(data []byte) Value {
	if !json.Valid(data) {
		return ""
	}
	return Value(bytes.TrimSpace(data))
}

func (v Value) startsWith(c byte) bool { return v != "" && v[0] == c }

// IsObject reports whether the value is a JSON object.
func (v Value) IsObject() bool { return v.startsWith('{') }

// IsList reports whether the value is a JSON array.
func (v Value) IsList() bool { return v.startsWith('[') }

// IsString reports whether the value is a JSON string.
func (v Value) IsString() bool { return v.startsWith('"') }

// IsTrue reports whether the value is the boolean true.
func (v Value) IsTrue() bool { return v == "true" }

// IsNull reports whether the value is null or absent.
func (v Value) IsNull() bool { return v == "" || v == "null" }

// IsEmpty reports whether the value is null, or a collection with nothing in it.
func (v Value) IsEmpty() bool {
	if !v.IsList() && !v.IsObject() {
		return v.IsNull()
	}
	c := v.inside()
	return !c.atMember()
}

// Text is a string's content, a number's or boolean's spelling, and otherwise "".
func (v Value) Text() string {
	switch {
	case v.IsString():
		return unquote(v)
	case v.IsNull() || v.IsList() || v.IsObject():
		return ""
	}
	return string(v)
}

// Get returns an object's member.
func (v Value) Get(name string) Value {
	if !v.IsObject() {
		return ""
	}
	for c := v.inside(); c.atMember(); {
		if member, value := c.name(), c.value(); member == name {
			return value
		}
	}
	return ""
}

// Members yields an object's members, or a list's elements with "" as their name.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() && !v.IsList() {
			return
		}
		for c := v.inside(); c.atMember(); {
			name := ""
			if v.IsObject() {
				name = c.name()
			}
			if !yield(name, c.value()) {
				return
			}
		}
	}
}

// List returns the members without their names.
func (v Value) List() []Value {
	var list []Value
	for _, member := range v.Members() {
		list = append(list, member)
	}
	return list
}

// Map returns an object's members by name.
func (v Value) Map() map[string]Value {
	members := map[string]Value{}
	for name, member := range v.Members() {
		members[name] = member
	}
	return members
}

// Texts returns the Text of each member.
func (v Value) Texts() []string {
	var texts []string
	for _, member := range v.Members() {
		texts = append(texts, member.Text())
	}
	return texts
}

// Walk visits every string, number and boolean with the names that lead to it.
// The steps are only valid during the call.
func (v Value) Walk(visit func(steps []string, leaf Value)) {
	if v != "" {
		(&cursor{text: v}).walk(make([]string, 0, 4), visit)
	}
}

// AnyTrue reports whether a mask, such as Object.Unknown, marks anything.
func (v Value) AnyTrue() bool {
	for _, member := range v.Members() {
		if member.AnyTrue() {
			return true
		}
	}
	return v.IsTrue()
}
