package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
)

// waves numbers the operations from 1, so that each comes after all that it waits for, and after every earlier stage.
func waves(a *arrangement) []int {
	if len(a.Stages) < 2 {
		return a.safe.Waves(a.components)
	}
	shape, operations := a.safe.Shape(), len(a.StageOf)
	// A safe order has no cycle, so each component is one node. A join is in the stage of the last that leads to it.
	nodes := slices.Concat(a.components...)
	stageOf := append(slices.Clone(a.StageOf), make([]int, shape.Len()-operations)...)
	for _, n := range nodes {
		for e := range shape.In(n) {
			stageOf[n] = max(stageOf[n], stageOf[e.From])
		}
	}
	slices.SortStableFunc(nodes, func(x, y dag.Node) int { return stageOf[x] - stageOf[y] })
	wave := make([]int, shape.Len())
	stage, floor, last := 0, 0, 0
	for _, n := range nodes {
		if stageOf[n] != stage {
			stage, floor = stageOf[n], last
		}
		wave[n] = floor
		for e := range shape.In(n) {
			wave[n] = max(wave[n], wave[e.From])
		}
		if int(n) < operations {
			wave[n]++
		}
		last = max(last, wave[n])
	}
	return wave[:operations]
}
