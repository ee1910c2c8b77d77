package solve

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// To flip an object is to treat it as create_before_destroy: its delete moves after the
// creates and updates of what depends on it.

// flips returns the objects to flip, and the handovers whose firewall rules are flipped with their group.
func (s *search) flips() (objectSet, []infer.Handover) {
	flipped := maps.Clone(s.mustFlip)
	todo := slices.SortedFunc(maps.Keys(flipped), plan.Compare)
	flip := func(objects ...*plan.Object) {
		for _, o := range objects {
			if !flipped[o] && !o.CreateFirst {
				flipped[o], todo = true, append(todo, o)
			}
		}
	}
	if len(s.late) > 0 && len(s.changes()) > 0 {
		flip(s.late...)
	}
	held := map[*plan.Object][]*plan.Object{}
	for _, h := range s.holds {
		if !s.enforces(h) {
			continue
		}
		held[h.Holder] = append(held[h.Holder], h.Held)
		// A replace that Terraform does not force first needs only a stage, and no park.
		if !h.ordered && h.byUpdate() && !flipped[h.Held] && (h.Held.Change == plan.Delete || s.own.Before(h.delete, h.release)) {
			flip(h.Held)
		}
	}
	rules, waiting := s.passageFlips()
	flip(rules...)
	var active []infer.Handover
	handovers := map[*plan.Object]infer.Handover{}
	for _, h := range s.handovers {
		switch {
		case s.droppedHandovers[h.Group] || len(h.OldRules) == 0 && !slices.ContainsFunc(h.Holders, func(m infer.MovingHolder) bool { return len(m.NewRules) > 0 }):
		// Where some of a group's rules wait for its holders, all of them do.
		case h.Group.Parked() || slices.ContainsFunc(h.OldRules, func(rule *plan.Object) bool { return waiting[rule] }):
			active = append(active, h)
			flip(h.OldRules...)
		default:
			handovers[h.Group] = h
		}
	}
	// The flip spreads to what a flipped object holds, to its firewall rules, and to the simple deletes that it depends on.
	deletes := plan.ByScope(s.plan.Objects, func(o *plan.Object) bool { return o.Change == plan.Delete })
	for ; len(todo) > 0; todo = todo[1:] {
		o := todo[0]
		flip(held[o]...)
		if h, ok := handovers[o]; ok {
			active = append(active, h)
			flip(h.OldRules...)
		}
		for _, block := range o.DependsOn {
			flip(deletes[o.ScopeOf(block)]...)
			delete(deletes, o.ScopeOf(block))
		}
	}
	return flipped, active
}

// flipEdits turns flips into edits, and names the parks that are forbidden.
func (s *search) flipEdits(flipped objectSet) (plan.Edits, []obstacle) {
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
	deleteFirst := plan.ByScope(s.plan.Objects, func(o *plan.Object) bool { return o.Change == plan.DeleteCreate && !flipped[o] })
	for _, o := range s.plan.Objects {
		if !flipped[o] {
			continue
		}
		edit := plan.Edit{CreateFirst: true}
		for _, block := range o.DependsOn {
			if len(deleteFirst[o.ScopeOf(block)]) > 0 {
				edit.DropsDependencies = append(edit.DropsDependencies, block)
			}
		}
		if o.Change.Replaces() || s.mustPark[o] {
			edit.ParkAs = s.parkingPlace(o, taken)
			if ban, banned := s.parkBan(o); banned {
				obstacles = append(obstacles, s.unmarkable(o, ban))
			}
		}
		edits[o] = edit
	}
	return edits, obstacles
}

func (s *search) parkingPlace(o *plan.Object, taken map[addr.Block]bool) *addr.Instance {
	place := o.At
	place.Name += plan.ParkSuffix
	for n := 2; taken[place.Block()] || s.plan.Config.Block(place.Block()) != nil; n++ {
		place.Name = o.At.Name + plan.ParkSuffix + strconv.Itoa(n)
	}
	return &place
}

// markable reports whether the state has a record of the object that an edit can change.
func markable(o *plan.Object) bool { return o.Deposed == "" && o.Import == nil }

// withDependencies returns the edits, with a dependency on each flipped object added to all that must go before it.
func (s *search) withDependencies(edits plan.Edits, demands []staging.Demand) plan.Edits {
	type dependency struct {
		of *plan.Object
		on addr.Block
	}
	all, added := maps.Clone(edits), map[dependency]bool{}
	for _, d := range demands {
		done := map[[2]addr.Block]bool{}
		for _, to := range d.To {
			op, held := s.own.At(to)
			if op.Action != graph.Delete || !edits[held].CreateFirst || s.ownStage[held] {
				continue
			}
			block := held.Block
			if park := edits[held].ParkAs; park != nil {
				block = park.Block()
			}
			if done[[2]addr.Block{held.Block, block}] {
				continue
			}
			done[[2]addr.Block{held.Block, block}] = true
			for _, from := range d.From {
				_, o := s.own.At(from)
				edit := all[o]
				_, recorded := slices.BinarySearch(o.DependsOn, held.Block)
				has := recorded && (block != held.Block || !slices.Contains(edit.DropsDependencies, block))
				if !has && markable(o) && o.Block != block && !added[dependency{o, block}] {
					edit.AddsDependencies = append(edit.AddsDependencies, block)
					all[o], added[dependency{o, block}] = edit, true
				}
			}
		}
	}
	return all
}
