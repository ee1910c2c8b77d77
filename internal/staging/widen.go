package staging

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
)

// widener swaps targets for their block or module, where that selects the same operations.
// Five hundred instances then take one flag.
type widener struct {
	*constraints
	// stageIn has the stage of all the operations in each block and module, or mixed.
	stageIn map[string]int
	// latestBrought has, for each node, the latest stage of anything that it brings in.
	latestBrought []int
}

const mixed = -1

func (c *constraints) newWidener(stageOf []int, components [][]dag.Node) widener {
	w := widener{c, map[string]int{}, make([]int, c.Len())}
	for n, stage := range stageOf {
		for _, container := range c.address(dag.Node(n)).Containers() {
			if known, ok := w.stageIn[container]; ok && known != stage {
				w.stageIn[container] = mixed
			} else {
				w.stageIn[container] = stage
			}
		}
	}
	for _, component := range components {
		latest := 0
		for _, n := range component {
			if int(n) < c.operations {
				latest = max(latest, stageOf[n])
			}
			for e := range c.In(n) {
				latest = max(latest, w.latestBrought[e.From])
			}
		}
		for _, n := range component {
			w.latestBrought[n] = latest
		}
	}
	return w
}

// fits reports whether targeting a container of an instance runs nothing from a later stage.
// A partial plan does not show all that lies in it.
func (w widener) fits(container string, at addr.Instance, stage int) bool {
	if known, ok := w.stageIn[container]; !ok || known != stage || w.plan.Partial {
		return false
	}
	module := w.plan.Config.Symbol(addr.Static(container))
	return container == at.Resource() || module == nil || w.latestBrought[w.allOf(module)] <= stage
}

func (w widener) widen(targets []string, stage int) []string {
	targets = sortedSet(targets)
	covers := map[string]int{}
	parsed := make([]addr.Instance, len(targets))
	for i, target := range targets {
		parsed[i], _ = addr.Parse(target) // an address that does not parse is left as it is
		for _, container := range parsed[i].Containers() {
			covers[container]++
		}
	}
	for i, at := range parsed {
		// Of the containers that cover the most, the narrowest reads best.
		most := 1
		for _, container := range slices.Backward(at.Containers()) {
			if at.Type != "" && covers[container] > most && w.fits(container, at, stage) {
				targets[i], most = container, covers[container]
			}
		}
	}
	return sortedSet(targets)
}
