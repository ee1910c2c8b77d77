package rekey

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// A firewall rule holds no data, and what it is lies in what it allows. So rules are paired more freely than
// other objects: also where a shift shows as updates, and where a setting such as a description changes too.

func (m *matcher) matchRules() {
	type traffic struct{ typ, allows string }
	old := map[traffic][]*plan.Object{}
	for _, o := range m.rules {
		if o.Before != "" && !m.taken[o] {
			key := traffic{o.At.Type, m.known.Allows(o, false)}
			old[key] = append(old[key], o)
		}
	}
	if len(old) == 0 {
		return
	}
	var offers []*pair
	for _, o := range m.rules {
		if o.After == "" || m.pairs[o] != nil || m.known.Allows(o, o.Before == "") == "" && !o.Unknown.AnyTrue() {
			continue
		}
		if w := m.wishOf(o); !w.open {
			offers = m.offer(offers, w, old[traffic{o.At.Type, m.known.Allows(w.planned(), true)}])
		}
	}
	updatable := m.updatable()
	m.accept(slices.DeleteFunc(offers, func(p *pair) bool {
		p.differs = m.differences(p)
		p.inPlace = !slices.ContainsFunc(p.differs, func(name string) bool { return !updatable[[2]string{p.old.At.Type, name}] })
		// A replace at one address is the shortest gap that there is, but only where the delete must come first anyway.
		block := m.plan.Config.Block(p.object.Block)
		createsFirst := p.object.CreateFirst || block != nil && block.CreateFirst
		return !p.inPlace && (createsFirst || !m.known.Exclusive(p.old))
	}))
}

// differences lists the configured attributes in which an old rule is not as wished.
func (m *matcher) differences(p *pair) []string {
	var names []string
	for name, value := range p.values {
		if p.unknown[name] == "" && !m.isCarriedOver(p.object, name) && spell(value, "") != spell(p.old.Before.Get(name), "") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// isCarriedOver reports whether an update has a value only because its old object had it, as with an id.
func (m *matcher) isCarriedOver(o *plan.Object, attribute string) bool {
	block := m.plan.Config.Block(o.Block)
	return o.Change == plan.Update && (block == nil || !block.Sets(attribute)) && rawjson.Equal(o.Before.Get(attribute), o.After.Get(attribute))
}

// updatable has each type and attribute that the plan shows to change with no replace.
func (m *matcher) updatable() map[[2]string]bool {
	updatable, forcing := map[[2]string]bool{}, map[[2]string]bool{}
	for _, o := range m.rules {
		if o.Change != plan.Update && o.ReplacedFor.IsEmpty() {
			continue
		}
		for _, name := range o.Forcing() {
			forcing[[2]string{o.At.Type, name}] = true
		}
		for _, name := range rawjson.Differences(o.Before, o.After) {
			if !o.Unknown.Get(name).AnyTrue() && spell(o.Before.Get(name), "") != spell(o.After.Get(name), "") {
				updatable[[2]string{o.At.Type, name}] = true
			}
		}
	}
	for attribute := range forcing {
		delete(updatable, attribute)
	}
	return updatable
}
