package order

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
)

// upstreamFirst is the order of plain applies over several stacks, as Terragrunt runs them: each
// stack whole, once those that it depends on are done.
func (r *Report) upstreamFirst() (all []Operation, edges []graph.Edge) {
	upstream := map[string][]string{}
	for _, s := range r.Stacks {
		upstream[s.Name] = s.DependsOn
	}
	begun := func(stack string) string { return Label("begun", stack) }
	ended := func(stack string) string { return Label("ended", stack) }
	connect := func(from, to string) {
		edges = append(edges, graph.Edge{From: from, To: to, Kind: graph.Terraform, Reason: explain.UpstreamEdge})
	}

	lastWave, placing := map[string]int{}, map[string]bool{}
	var place func(stack string)
	place = func(stack string) {
		if _, placed := lastWave[stack]; placed || placing[stack] || r.parts[stack] == nil {
			return
		}
		placing[stack] = true
		start := 0
		for _, up := range upstream[stack] {
			place(up)
			if last, placed := lastWave[up]; placed { // else it closes a cycle, or has no plan
				start = max(start, last)
				connect(ended(up), begun(stack))
			}
		}
		lastWave[stack] = start
		connect(begun(stack), ended(stack))
		operations, own := r.parts[stack].TerraformOrder()
		for _, op := range operations {
			op = op.in(stack, start+op.Wave, 0)
			all, lastWave[stack] = append(all, op), max(lastWave[stack], op.Wave)
			connect(begun(stack), op.ID)
			connect(op.ID, ended(stack))
		}
		for _, e := range own {
			e.From, e.To, e.Stack = Label(e.From, stack), Label(e.To, stack), stack
			edges = append(edges, e)
		}
	}
	for _, s := range r.Stacks {
		place(s.Name)
	}
	slices.SortStableFunc(all, func(a, b Operation) int { return cmp.Compare(a.Wave, b.Wave) })
	return all, edges
}
