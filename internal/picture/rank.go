package picture

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/order"
)

// firstShare is how many boxes one finding gets before the next has its turn.
const firstShare = 6

// A ranking collects up to maxBoxes groups, the most telling first.
type ranking struct {
	*folding
	chosen []*group
	grown  int // how many of the chosen have had their neighbours added
	walks  [2]walk
}

// rank chooses the groups to draw. Any prefix of its result is a fair smaller choice.
func rank(f *folding, hasFocus bool) []*group {
	r := &ranking{folding: f, walks: f.walks()}
	if hasFocus {
		r.addFocus()
	} else {
		r.addConflicts(order.Error)
		r.addConflicts(order.Warning)
		r.addNeighbours()
	}
	// Where there is nothing to single out, connected pieces say more than the first wave alone.
	if len(r.chosen) == 0 || len(f.groups) <= maxBoxes {
		for _, g := range f.groups {
			r.add(g)
			r.addConnected()
		}
	}
	return r.chosen
}

func (r *ranking) add(groups ...*group) {
	for _, g := range groups {
		if g != nil && len(r.chosen) < maxBoxes && !slices.Contains(r.chosen, g) {
			r.chosen = append(r.chosen, g)
		}
	}
}

// addFocus takes the conflicts in focus, the rest of the focus, and then all else by distance.
func (r *ranking) addFocus() {
	inFocus := func(g *group) bool { return g.role == focused }
	for _, conflict := range slices.Concat(r.conflicts(order.Error), r.conflicts(order.Warning)) {
		if i := slices.IndexFunc(conflict, inFocus); i >= 0 {
			r.add(conflict[i])
			r.add(conflict[:min(len(conflict), firstShare)]...)
		}
	}
	for _, role := range []role{focused, involved} {
		for _, g := range r.groups {
			if g.role == role {
				r.add(g)
			}
		}
	}
	r.addConnected()
}

func (r *ranking) addConflicts(severity order.Severity) {
	for i, links := range r.deadlocks {
		if r.report.Findings[i].Severity == severity {
			for _, l := range links {
				r.add(r.groupOf[l.From], r.groupOf[l.To])
			}
		}
	}
	conflicts := r.conflicts(severity)
	for _, conflict := range conflicts {
		r.add(conflict[:min(len(conflict), firstShare)]...)
	}
	for _, conflict := range conflicts {
		r.add(conflict...)
	}
}

// conflicts lists the groups that each finding of one severity names, its subject first.
func (r *ranking) conflicts(severity order.Severity) [][]*group {
	at := make(map[string][]*group, len(r.objects))
	for v, g := range r.groupOf {
		if g != nil {
			address := order.Label(r.objects[v].Address, r.objects[v].Stack)
			at[address] = append(at[address], g)
		}
	}
	var conflicts [][]*group
	for _, finding := range r.report.Findings {
		if finding.Severity != severity {
			continue
		}
		var groups []*group
		addresses := finding.Addresses
		if len(r.report.Stacks) > 0 {
			addresses = nil
			for _, ref := range append([]order.Ref{finding.Subject}, finding.Related...) {
				addresses = append(addresses, order.Label(ref.Address, ref.Stack))
			}
		}
		for _, address := range addresses {
			groups = append(groups, at[address]...)
		}
		conflicts = append(conflicts, slices.Compact(groups))
	}
	return conflicts
}

// addNeighbours goes one step out from the chosen groups. A join is no step.
func (r *ranking) addNeighbours() {
	visit := func(v dag.Node) bool {
		if !r.IsJoin(v) {
			r.add(r.groupOf[v])
		}
		return r.IsJoin(v)
	}
	for end := len(r.chosen); r.grown < end; r.grown++ {
		for _, v := range r.chosen[r.grown].members {
			for _, w := range r.walks {
				w.from(v, visit)
			}
		}
	}
}

func (r *ranking) addConnected() {
	for r.grown < len(r.chosen) {
		r.addNeighbours()
	}
}
