package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// Each of these answers one way in which an attempt can fail, and reports whether it chose a heavier tool.

// flipToOpenCycles flips what is held within a cycle of the order. The cycles are obstacles if it cannot.
func (s *search) flipToOpenCycles(a *arrangement, flipped objectSet) bool {
	cycleOf := map[dag.Node]int{}
	for i, component := range a.components {
		if len(component) < 2 {
			continue
		}
		a.obstacles = append(a.obstacles, cycle(component, a.safe))
		// A flip moves a delete past creates and updates, so it cannot help a cycle of deletes alone.
		if slices.ContainsFunc(component, func(n dag.Node) bool { op, o := a.safe.At(n); return o != nil && op.Action != graph.Delete }) {
			for _, n := range component {
				cycleOf[n] = i + 1
			}
		}
	}
	escalated := false
	for _, h := range s.holds {
		if in := cycleOf[h.delete]; in == 0 || in != cycleOf[h.release] || !s.enforces(h) || flipped[h.Held] || h.Held.CreateFirst {
			continue
		}
		// A cycle of Terraform's own fails every plan, so no run could get as far as a mark.
		if !h.ordered || !s.own.Before(h.delete, h.release) {
			s.mustFlip[h.Held], escalated = true, true
		}
	}
	return escalated || s.flipRulesInCycles(cycleOf, flipped)
}

// avoidEngineCycles handles an added dependency that would make Terraform report a cycle, because
// it names a whole block. A park gives the object a block of its own; failing that, a stage does the work.
func (s *search) avoidEngineCycles(engine *graph.Graph, a *arrangement) bool {
	dependsMore := func(n dag.Node) bool { _, o := engine.At(n); return len(a.edits[o].AddsDependencies) > 0 }
	if !slices.ContainsFunc(a.demands, func(d staging.Demand) bool { return slices.ContainsFunc(d.From, dependsMore) }) {
		return false
	}
	closesCycle := map[dag.Node]bool{}
	for _, component := range engine.Components() {
		for _, n := range component {
			if len(component) > 1 && dependsMore(n) {
				closesCycle[n] = true
			}
		}
	}
	handled := objectSet{}
	for _, d := range a.demands {
		if !slices.ContainsFunc(d.From, func(n dag.Node) bool { return closesCycle[n] }) {
			continue
		}
		for _, to := range d.To {
			op, held := engine.At(to)
			if op.Action != graph.Delete || !a.edits[held].CreateFirst || s.ownStage[held] || handled[held] {
				continue
			}
			if _, banned := s.parkBan(held); a.edits[held].ParkAs == nil && !banned {
				s.mustPark[held] = true
			} else {
				s.ownStage[held] = true
			}
			handled[held] = true
		}
	}
	return len(handled) > 0
}

// resolveImpasses handles the demands that no stages can meet. With no tool left, they are obstacles.
func (s *search) resolveImpasses(a *arrangement, impasses []staging.Impasse, flipped objectSet) bool {
	// A destroy refreshes the state first, which may undo a mark.
	mayMark := len(impasses) > 0 && !s.plan.Destroy()
	escalated := false
	for _, impasse := range impasses {
		if mayMark && (s.parkMarked(a.edits, impasse) || s.markEnds(a.edits, impasse, flipped) || s.markRules(impasse, flipped)) {
			escalated = true
		} else {
			a.obstacles = append(a.obstacles, s.unstageable(impasse))
		}
	}
	return escalated
}

// parkMarked parks the marked objects whose delete an earlier stage would bring in.
func (s *search) parkMarked(edits plan.Edits, impasse staging.Impasse) bool {
	parked := false
	for _, n := range impasse.Operations {
		if op, o := s.own.At(n); op.Action == graph.Delete && edits[o].CreateFirst && edits[o].ParkAs == nil {
			s.mustPark[o], parked = true, true
		}
	}
	return parked
}

// markEnds flips what is held, so that a dependency can do the stage's work,
// and parks what gives up a name, so that a target can take it alone.
func (s *search) markEnds(edits plan.Edits, impasse staging.Impasse, flipped objectSet) bool {
	marked := false
	for _, d := range impasse.Demands {
		switch d.Kind {
		case graph.Detach:
			if _, held := s.own.At(d.To[0]); !flipped[held] && markable(held) {
				s.mustFlip[held], marked = true, true
			}
		case graph.Identity:
			for _, n := range d.From {
				if op, giver := s.own.At(n); op.Action == graph.Delete && edits[giver].ParkAs == nil && markable(giver) {
					s.mustFlip[giver], s.mustPark[giver], marked = true, true, true
				}
			}
		}
	}
	return marked
}
