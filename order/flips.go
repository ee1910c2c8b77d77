package order

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// To flip an object is to treat it as create_before_destroy: its delete moves after the
// creates and updates of what depends on it.

// byScope indexes the wanted objects under each recorded dependency that stands for them.
func byScope(objects []*plan.Object, wanted func(*plan.Object) bool) map[plan.Scope][]*plan.Object {
	index := map[plan.Scope][]*plan.Object{}
	for _, o := range objects {
		if wanted(o) {
			for _, scope := range o.Scopes(o.Block) {
				index[scope] = append(index[scope], o)
			}
		}
	}
	return index
}

// flips returns the objects to flip, and the journeys whose rules are flipped with their group.
func (s *solver) flips() (map[*plan.Object]bool, []infer.Journey) {
	flipped := maps.Clone(s.forced)
	todo := slices.SortedFunc(maps.Keys(flipped), plan.Compare)
	flip := func(o *plan.Object) {
		if !flipped[o] && !o.CreateFirst {
			flipped[o], todo = true, append(todo, o)
		}
	}
	held := map[*plan.Object][]*plan.Object{}
	for _, h := range s.holds {
		if !s.enforces(h) {
			continue
		}
		held[h.Holder] = append(held[h.Holder], h.Held)
		// A replace that Terraform does not force first needs only a stage, and no park.
		if !h.ordered && h.byUpdate() && (h.Held.Change == plan.Delete || s.own.Before(h.delete, h.release)) {
			flip(h.Held)
		}
	}
	var travelling []infer.Journey
	journeys := map[*plan.Object][]infer.Journey{}
	travel := func(j infer.Journey) {
		travelling = append(travelling, j)
		for _, rule := range j.Old {
			flip(rule)
		}
	}
	for _, j := range s.journeys {
		switch {
		case s.untravelled[j.Group] || len(j.Old) == 0 && !slices.ContainsFunc(j.Holders, func(t infer.Traveller) bool { return len(t.Arrives) > 0 }):
		case j.Group.Parked():
			travel(j)
		default:
			journeys[j.Group] = append(journeys[j.Group], j)
		}
	}
	// The flip spreads to what a flipped object holds, and to the simple deletes that it depends on.
	deletes := byScope(s.plan.Objects, func(o *plan.Object) bool { return o.Change == plan.Delete })
	for ; len(todo) > 0; todo = todo[1:] {
		o := todo[0]
		for _, other := range held[o] {
			flip(other)
		}
		for _, j := range journeys[o] {
			travel(j)
		}
		for _, block := range o.DependsOn {
			scope := o.ScopeOf(block)
			for _, other := range deletes[scope] {
				flip(other)
			}
			delete(deletes, scope)
		}
	}
	return flipped, travelling
}

// flipEdits turns flips into edits, and names the parks that are forbidden.
func (s *solver) flipEdits(flipped map[*plan.Object]bool) (plan.Edits, []obstacle) {
	edits := plan.Edits{}
	if len(flipped) == 0 {
		return edits, nil
	}
	var obstacles []obstacle
	taken := map[addr.Block]bool{}
	for _, o := range s.plan.Objects {
		taken[o.Block] = true
	}
	// A flipped object that waited for one of these would close a cycle.
	deleteFirst := byScope(s.plan.Objects, func(o *plan.Object) bool { return o.Change == plan.DeleteCreate && !flipped[o] })
	for _, o := range s.plan.Objects {
		if !flipped[o] {
			continue
		}
		edit := plan.Edit{CreateFirst: true}
		for _, block := range o.DependsOn {
			if len(deleteFirst[o.ScopeOf(block)]) > 0 {
				edit.Loses = append(edit.Loses, block)
			}
		}
		if o.Change.Replaces() || s.parked[o] {
			edit.ParkAs = s.parkingPlace(o, taken)
			if ban, banned := s.parkBan(o); banned {
				obstacles = append(obstacles, ban)
			}
		}
		edits[o] = edit
	}
	return edits, obstacles
}

func (s *solver) parkingPlace(o *plan.Object, taken map[addr.Block]bool) *addr.Instance {
	place := o.At
	place.Name += plan.ParkSuffix
	for n := 2; taken[place.Block()] || s.plan.Config.Block(place.Block()) != nil; n++ {
		place.Name = o.At.Name + plan.ParkSuffix + strconv.Itoa(n)
	}
	return &place
}

// markable reports whether the state has a record of the object that an edit can change.
func (s *solver) markable(o *plan.Object) bool { return o.Deposed == "" && o.Import == nil }

// withGains returns the edits, with a dependency on each flipped object added to all that must go before it.
func (s *solver) withGains(edits plan.Edits, demands []demand) plan.Edits {
	all := maps.Clone(edits)
	for _, d := range demands {
		for _, to := range d.to {
			op, held := s.own.At(to)
			if op.Action != graph.Delete || !edits[held].CreateFirst || s.isolated[held] {
				continue
			}
			block := held.Block
			if park := edits[held].ParkAs; park != nil {
				block = park.Block()
			}
			for _, from := range d.from {
				_, o := s.own.At(from)
				edit := all[o]
				has := slices.Contains(o.DependsOn, held.Block) && (block != held.Block || !slices.Contains(edit.Loses, block))
				if !has && s.markable(o) && o.Block != block && !slices.Contains(edit.Gains, block) {
					edit.Gains = append(edit.Gains, block)
					all[o] = edit
				}
			}
		}
	}
	return all
}
