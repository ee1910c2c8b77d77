package rekey

import (
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// matcher pairs the objects that a plan deletes with the addresses at which it wants one.
type matcher struct {
	plan      *plan.Plan
	known     Knowledge
	allowed   Filter
	entangled map[string]bool
	// doomed has, by type, the old objects that may be given away, and wanting has the changes that may take one.
	doomed  map[string][]*plan.Object
	wanting []*plan.Object
	// rules has the firewall rules among both, with those that are updated.
	rules []*plan.Object

	// pairs has the old object for each change that gets one, and taken has those old objects.
	pairs map[*plan.Object]*pair
	taken map[*plan.Object]bool
	// contested has the old objects that several changes asked for.
	contested map[*plan.Object]bool
	// indexes has the doomed objects by their values, for each way of comparing them.
	indexes map[string]map[string][]*plan.Object
	sources
}

// pair is an old object, and the wish that it meets. It may stay at its address, where only a new parent had doomed it.
type pair struct {
	old *plan.Object
	wish
	// differs lists the attributes that must still change, and inPlace says that an update is known to do that.
	differs []string
	inPlace bool
}

func newMatcher(p *plan.Plan, known Knowledge, allowed Filter, spared map[addr.Block]bool) *matcher {
	m := &matcher{
		plan: p, known: known, allowed: allowed, entangled: entangled(p), doomed: map[string][]*plan.Object{},
		pairs: map[*plan.Object]*pair{}, taken: map[*plan.Object]bool{}, contested: map[*plan.Object]bool{},
		indexes: map[string]map[string][]*plan.Object{}, sources: newSources(p),
	}
	for _, o := range p.Objects {
		if o.Change == plan.NoOp || spared[o.Block] || !m.eligible(o) {
			continue
		}
		if o.Change.Deletes() && !isTainted(o) {
			m.doomed[o.At.Type] = append(m.doomed[o.At.Type], o)
		}
		if o.Change.Creates() {
			m.wanting = append(m.wanting, o)
		}
		if o.Before == "" || !isTainted(o) && known.Allows(o, false) != "" {
			m.rules = append(m.rules, o)
		}
	}
	return m
}

// match goes in rounds, since an object that stays makes its id known to those that refer to it.
func (m *matcher) match() {
	waiting := map[*plan.Object][]*plan.Object{}
	for round := m.wanting; len(round) > 0; {
		var offers []*pair
		for _, o := range round {
			if len(m.doomed[o.At.Type]) == 0 {
				continue
			}
			switch w := m.wishOf(o); {
			case w.awaits != nil:
				waiting[w.awaits] = append(waiting[w.awaits], o)
			case !w.open && w.saysAnything():
				offers = m.offer(offers, w, m.lookalikes(w))
			}
		}
		round = nil
		for _, p := range m.accept(offers) {
			round = append(round, waiting[p.object]...)
		}
	}
	m.matchRules()
}

// lookalikes lists the doomed objects that have all of a wish's values.
func (m *matcher) lookalikes(w wish) []*plan.Object {
	shape := w.shape()
	if m.indexes[shape] == nil {
		m.indexes[shape] = map[string][]*plan.Object{}
		for _, o := range m.doomed[w.object.At.Type] {
			key := w.keyOf(o)
			m.indexes[shape][key] = append(m.indexes[shape][key], o)
		}
	}
	return m.indexes[shape][w.key()]
}

// offer adds a pair if there is just one candidate. Several are all ruled out.
func (m *matcher) offer(offers []*pair, w wish, candidates []*plan.Object) []*pair {
	if len(candidates) == 1 {
		return append(offers, &pair{old: candidates[0], wish: w})
	}
	if len(candidates) > 1 && !m.contested[candidates[len(candidates)-1]] {
		for _, o := range candidates {
			m.contested[o] = true
		}
	}
	return offers
}

// accept records the offers whose old object nothing else asks for, and returns them.
func (m *matcher) accept(offers []*pair) []*pair {
	asked := map[*plan.Object]int{}
	for _, p := range offers {
		asked[p.old]++
	}
	var accepted []*pair
	for _, p := range offers {
		m.contested[p.old] = m.contested[p.old] || asked[p.old] > 1
		// An object stays where it is only if another's staying explains its change away.
		permitted := p.resolved
		if p.old != p.object {
			permitted = m.sameProvider(p.old, p.object) && (m.allowed == nil || m.allowed(p.old.StateAddress(), p.object.Address))
		}
		if permitted && !m.contested[p.old] && !m.taken[p.old] {
			m.pairs[p.object], m.taken[p.old], accepted = p, true, append(accepted, p)
		}
	}
	return accepted
}

func (m *matcher) movesAnything() bool {
	for o, p := range m.pairs {
		if p.old != o {
			return true
		}
	}
	return false
}
