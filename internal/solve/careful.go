package solve

import (
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// carefully returns an arrangement that also keeps the order which doubtful links and names
// suggest, as far as that takes no further edit to the state. Failing that, it returns the plain one.
func (p *problem) carefully(plain *arrangement) *arrangement {
	holds := slices.Clone(p.doubtfulHolds)
	isRace := func(c clash) bool { return c.Doubtful() && !c.ordered && !c.reversed }
	races := slices.ContainsFunc(p.clashes, isRace)
	for len(holds) > 0 || races {
		careful := *p
		careful.holds, careful.clashes = slices.Concat(p.holds, holds), slices.Clone(p.clashes)
		slices.SortStableFunc(careful.holds, func(a, b hold) int { return plan.Compare(a.Held, b.Held) })
		for i, c := range careful.clashes {
			if races && isRace(c) {
				careful.clashes[i].Basis = diag.ByPlan
			}
		}
		found := careful.arrange()
		costly := found.costlierThan(plain)
		if len(found.obstacles) == 0 && len(costly) == 0 {
			return found
		}
		// Leave out what cost too much. If none of these did, the names go, and then all.
		tried := len(holds)
		if holds = slices.DeleteFunc(holds, func(h hold) bool { return costly[h.Held] }); len(holds) == tried {
			if !races {
				break
			}
			races = false
		}
	}
	return plain
}

// costlierThan finds the objects that this arrangement edits more than the other does, or fails on, or protects less.
func (a *arrangement) costlierThan(other *arrangement) objectSet {
	costly := objectSet{}
	for o, edit := range a.edits {
		if was := other.edits[o]; edit.CreateFirst && !was.CreateFirst || edit.ParkAs != nil && was.ParkAs == nil || len(edit.AddsDependencies) > len(was.AddsDependencies) {
			costly[o] = true
		}
	}
	for _, obstacle := range a.obstacles {
		for _, o := range obstacle.involved {
			costly[o] = true
		}
	}
	for _, h := range other.search.holds {
		if other.search.enforces(h) && !a.search.enforces(h) {
			costly[h.Held] = true
		}
	}
	for group := range a.search.droppedHandovers {
		if !other.search.droppedHandovers[group] {
			costly[group] = true
		}
	}
	for t := range a.search.droppedPassages {
		for _, o := range slices.Concat(t.Old, t.New, t.Groups) {
			costly[o] = costly[o] || !other.search.droppedPassages[t]
		}
	}
	maps.DeleteFunc(costly, func(_ *plan.Object, is bool) bool { return !is })
	return costly
}
