package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
)

// changedAttributes lists the top-level attributes that a create or update sets, sorted.
func changedAttributes(o *plan.Object) []string {
	names := rawjson.Differences(o.Before, o.After)
	for name, unknown := range o.Unknown.Members() {
		if unknown.AnyTrue() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// compareValues checks that an object changes only in attributes approved to change, and to the
// approved values where those were known. It names attributes, and never their values.
func compareValues(approved, o *plan.Object, r *Result) {
	if !o.Change.Creates() && o.Change != plan.Update {
		return
	}
	names := changedAttributes(o)
	if o.Change.Creates() {
		// All of a new object is set, whatever an old one had.
		whole := &plan.Object{Before: approved.After, After: o.After, Unknown: o.Unknown}
		names = changedAttributes(whole)
	}
	allowed := changedAttributes(approved)
	after, unknown := o.After.Map(), o.Unknown.Map()
	approvedAfter, approvedUnknown := approved.After.Map(), approved.Unknown.Map()
	var unapproved, different []string
	for _, name := range names {
		switch {
		case o.Change == plan.Update && !slices.Contains(allowed, name):
			unapproved = append(unapproved, name)
		case !(planned{approvedAfter[name], approvedUnknown[name]}).admits(planned{after[name], unknown[name]}):
			different = append(different, name)
		}
	}
	if len(unapproved) > 0 {
		r.refuse("%s changes %s, which was not approved to change", o.Name(), words.All(unapproved))
	}
	if len(different) > 0 {
		r.refuse("%s sets %s to something other than the approved value", o.Name(), words.All(different))
	}
}

// planned is a value with the mask of its unknown parts.
type planned struct{ value, unknown rawjson.Value }

// admits reports whether other is this value with some of its unknown parts filled in.
func (p planned) admits(other planned) bool {
	switch {
	case p.unknown.IsTrue():
		return true
	case !p.unknown.AnyTrue() || other.unknown.IsTrue():
		return !other.unknown.AnyTrue() && rawjson.Equal(p.value, other.value)
	case p.unknown.IsList():
		return admitsElements(p.elements(), other.elements())
	}
	for _, names := range []rawjson.Value{p.value, other.value, other.unknown} {
		for name := range names.Members() {
			if !p.member(name).admits(other.member(name)) {
				return false
			}
		}
	}
	return true
}

func (p planned) member(name string) planned { return planned{p.value.Get(name), p.unknown.Get(name)} }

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

// admitsElements goes by content, not position: once its values are known, a set
// is sorted anew, and two of its elements may turn out to be one.
func admitsElements(approved, actual []planned) bool {
	return len(actual) <= len(approved) &&
		!slices.ContainsFunc(actual, func(e planned) bool {
			return !slices.ContainsFunc(approved, func(a planned) bool { return a.admits(e) })
		}) &&
		!slices.ContainsFunc(approved, func(a planned) bool { return !slices.ContainsFunc(actual, a.admits) })
}

// sameVariable allows for a value from the command line being a string where a file gives a number or a boolean.
func sameVariable(a, b rawjson.Value) bool {
	return rawjson.Equal(a, b) || a.Text() != "" && a.Text() == b.Text()
}
