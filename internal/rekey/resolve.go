package rekey

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// wishOf works out what a change asks for, given the pairs that are known so far.
func (m *matcher) wishOf(o *plan.Object) wish {
	w := wish{object: o, values: o.After.Map(), unknown: map[string]rawjson.Value{}, supplied: map[string][]rawjson.Value{}}
	block := m.plan.Config.Block(o.Block)
	for name, mask := range o.Unknown.Members() {
		switch {
		case !mask.AnyTrue():
		case block == nil:
			w.open = true
		case block.Sets(name):
			m.resolve(&w, name, mask, m.reading(block, name))
		// Plan JSON hides a dynamic block, which shows only by an unknown value inside it.
		case !m.plan.Config.HasSource && !mask.IsTrue():
			w.open, w.exposed = true, true
		default:
			w.unknown[name] = mask
		}
	}
	return w
}

// read is one instance that an argument reads, and the attribute that it takes, or "" if that is not shown.
type read struct {
	*plan.Object
	attribute string
}

// unsettled reports whether the value that is read is not known yet.
func (r read) unsettled() bool {
	if r.attribute != "" {
		return r.Unknown.Get(r.attribute).AnyTrue()
	}
	return r.Change != plan.NoOp && r.Unknown.AnyTrue()
}

// resolve settles a configured attribute that is not known yet, as far as the objects that stay allow.
func (m *matcher) resolve(w *wish, name string, mask rawjson.Value, reading config.Reading) {
	held := m.heldAt(w.object, name)
	reads, parallel, ok := m.instancesRead(w.object, reading, held)
	unsettled := slices.DeleteFunc(slices.Clone(reads), func(r read) bool { return !r.unsettled() })
	switch {
	case !ok:
		w.open, w.exposed = true, true
		return
	case len(unsettled) == 0 && m.steady():
		w.unknown[name] = mask // its expression is null, which leaves it to the provider
		return
	case len(unsettled) == 0:
		// It may be null or not known, so only an old object that lacks the value can match.
		w.exposed = w.exposed || reading.Hidden
		w.open = w.open || reading.Hidden && len(held.values) > 0
		return
	}
	if at := slices.IndexFunc(unsettled, func(r read) bool { return m.pairs[r.Object] == nil }); at >= 0 {
		w.open, w.awaits = true, unsettled[at].Object
		w.exposed = w.exposed || !held.nested && slices.ContainsFunc(unsettled, func(r read) bool { return m.pairs[r.Object] != nil })
		return
	}
	values, ok := m.valuesRead(reads, parallel, held)
	switch {
	case ok && held.nested:
		w.unknown[name], w.supplied[name], w.resolved = mask, values, true
	case ok && len(values) == 1 && mask.IsTrue():
		w.values[name], w.resolved = values[0], true
	default:
		w.open, w.exposed = true, w.exposed || !held.nested
	}
}

// valuesRead lists what the instances will give. The plan does not show an expression, so a value
// counts only if an old object has it, unchanged, in the same attribute.
func (m *matcher) valuesRead(reads []read, parallel bool, held *holdings) ([]rawjson.Value, bool) {
	var values []rawjson.Value
	var previous *plan.Object
	for _, r := range reads {
		old := r.Object
		if p := m.pairs[r.Object]; p != nil {
			old = p.old
		}
		// Where instances change places, so do the elements of a list.
		if previous != nil && previous.Block == old.Block && plan.Compare(previous, old) > 0 {
			return nil, false
		}
		previous = old
		if !r.unsettled() && !held.nested {
			continue
		}
		found := held.among(old, r.attributes(), parallel && r.unsettled())
		if len(found) == 0 && r.unsettled() {
			return nil, false
		}
		values = append(values, found...)
	}
	slices.Sort(values)
	return slices.Compact(values), true
}

func (r read) attributes() []string {
	if r.attribute != "" {
		return []string{r.attribute}
	}
	names := []string{"id"}
	for name, mask := range r.Unknown.Members() {
		if mask.IsTrue() {
			names = append(names, name)
		}
	}
	return names
}
