// Package rawjson reads and compares JSON values that stay text.
package rawjson

import (
	"iter"
	"math/big"
)

// Value is valid JSON text, or "" for no value. Values stay text because few are
// ever looked at, and a decoded tree takes fifteen times the memory.
type Value string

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
	for range v.Members() {
		return false
	}
	return v.IsNull() || v.IsList() || v.IsObject()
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
	for member, value := range v.Members() {
		if member == name && v.IsObject() {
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
		for i, name := v.next(1), ""; !v.closes(i); {
			if v.IsObject() {
				name, i = v.name(i)
			}
			end := v.end(i)
			if !yield(name, v[i:end]) {
				return
			}
			i = v.next(end)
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
		v.walk(0, make([]string, 0, 4), visit)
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

// Equal compares values whatever their spacing and key order. Null equals an empty
// collection, since providers swap the two freely.
func Equal(a, b Value) bool {
	switch {
	case a == b:
		return true
	case a.IsEmpty() || b.IsEmpty():
		return a.IsEmpty() && b.IsEmpty()
	case a.IsObject() && b.IsObject():
		return len(Differences(a, b)) == 0
	case a.IsList() && b.IsList():
		return equalLists(a.List(), b.List())
	case a.IsString() || b.IsString():
		return a.IsString() && b.IsString() && a.Text() == b.Text()
	}
	x, _, errA := big.ParseFloat(string(a), 10, numberBits, big.ToNearestEven)
	y, _, errB := big.ParseFloat(string(b), 10, numberBits, big.ToNearestEven)
	return errA == nil && errB == nil && x.Cmp(y) == 0
}

// numberBits is the precision of Terraform's numbers.
const numberBits = 512

func equalLists(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !Equal(a[i], b[i]) {
			return false
		}
	}
	return true
}

// Differences lists the members in which two objects differ, in no set order.
func Differences(a, b Value) []string {
	var names []string
	rest := b.Map()
	for name, member := range a.Members() {
		if !Equal(member, rest[name]) {
			names = append(names, name)
		}
		delete(rest, name)
	}
	for name, member := range rest {
		if !member.IsEmpty() {
			names = append(names, name)
		}
	}
	return names
}
