package order

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// assemble writes the stages out. Components, in constraint order, are needed if there are several.
func (st *staging) assemble(stageOf []int, components [][]dag.Node) []Stage {
	if len(stageOf) == 0 {
		return []Stage{}
	}
	members := make([][]dag.Node, slices.Max(stageOf)+1)
	for n, stage := range stageOf {
		members[stage] = append(members[stage], dag.Node(n))
	}
	stages := make([]Stage, len(members))
	for i, nodes := range members {
		stages[i] = st.describe(nodes, i)
	}
	last := len(stages) - 1
	stages[last].Targets = []string{}
	if last == 0 {
		return stages
	}
	if len(st.moves) > 0 {
		stages[0].units = []Stage{{Targets: st.moves}}
	}
	for _, component := range components {
		nodes := st.operationsOf(component)
		if len(nodes) == 0 || stageOf[nodes[0]] == last {
			continue
		}
		stage := &stages[stageOf[nodes[0]]]
		if unit := st.describe(nodes, stageOf[nodes[0]]); slices.Contains(component, st.first) {
			stage.units[0] = stage.units[0].with(unit)
		} else {
			stage.units = append(stage.units, unit)
		}
	}
	stages[0].Targets = append(stages[0].Targets, st.moves...)
	widest := st.widening(stageOf, components)
	for i := range stages[:last] {
		stages[i].Targets = widest(stages[i].Targets, i)
	}
	return stages
}

// describe targets each operation by name, even one that another would bring in. Terraform
// narrows a block to its targeted instances, so leaving that to chance could skip one.
func (st *staging) describe(nodes []dag.Node, stage int) Stage {
	described := Stage{Targets: []string{}, Replace: []string{}}
	for _, n := range nodes {
		op, o := st.own.At(n)
		described.Operations = append(described.Operations, op.ID)
		if op.Action != graph.Read {
			described.Targets = append(described.Targets, st.address(n).String())
		}
		if keeper, ok := st.keepers[n]; ok {
			described.Targets = append(described.Targets, keeper)
		}
		if op.Action == graph.Create && st.edits[o].ParkAs == nil && needsReplaceFlag(o, stage) {
			described.Replace = append(described.Replace, o.Address)
		}
	}
	return described
}

// needsReplaceFlag reports whether a new plan might not replace the object. A trigger fires only in
// the plan that changes its source, and a value that was unknown may turn out to be the same.
func needsReplaceFlag(o *plan.Object, stage int) bool {
	switch tfjson.ActionReason(o.Reason) {
	case tfjson.ActionReasonReplaceByTriggers, tfjson.ActionReasonReplaceByRequest:
		return true
	case tfjson.ActionReasonReplaceBecauseCannotUpdate:
		paths := o.ReplacedFor.List()
		return stage > 0 && len(paths) > 0 && !slices.ContainsFunc(paths, func(path rawjson.Value) bool {
			steps := path.Texts()
			return len(steps) == 0 || !o.Unknown.Get(steps[0]).AnyTrue()
		})
	}
	return false
}

// widening returns a function that swaps targets for their block or module, where that selects the same operations.
func (st *staging) widening(stageOf []int, components [][]dag.Node) func(targets []string, stage int) []string {
	const mixed = -1
	stageIn := map[string]int{}
	for n, stage := range stageOf {
		for _, container := range st.address(dag.Node(n)).Containers() {
			if known, ok := stageIn[container]; ok && known != stage {
				stageIn[container] = mixed
			} else {
				stageIn[container] = stage
			}
		}
	}
	// brings is the latest stage of anything that a node brings in.
	brings := make([]int, st.Len())
	for _, component := range components {
		latest := 0
		for _, n := range component {
			if int(n) < st.operations {
				latest = max(latest, stageOf[n])
			}
			for e := range st.In(n) {
				latest = max(latest, brings[e.From])
			}
		}
		for _, n := range component {
			brings[n] = latest
		}
	}
	fits := func(container string, at addr.Instance, stage int) bool {
		if known, ok := stageIn[container]; !ok || known != stage || st.plan.Partial {
			return false
		}
		module := st.plan.Config.Symbol(addr.Static(container))
		return container == at.Resource() || module == nil || brings[st.allOf(module)] <= stage
	}
	return func(targets []string, stage int) []string {
		slices.SortFunc(targets, addr.Compare)
		targets = slices.Compact(targets)
		count := map[string]int{}
		parsed := make([]addr.Instance, len(targets))
		for i, target := range targets {
			parsed[i], _ = addr.Parse(target) // an address that does not parse is left as it is
			for _, container := range parsed[i].Containers() {
				count[container]++
			}
		}
		for i, at := range parsed {
			// Of the containers that cover the most, the narrowest reads best.
			most := 1
			for _, container := range slices.Backward(at.Containers()) {
				if at.Type != "" && count[container] > most && fits(container, at, stage) {
					targets[i], most = container, count[container]
				}
			}
		}
		slices.SortFunc(targets, addr.Compare)
		return slices.Compact(targets)
	}
}

func (s Stage) with(other Stage) Stage {
	return Stage{
		Targets:    append(s.Targets, other.Targets...),
		Replace:    append(s.Replace, other.Replace...),
		Operations: append(s.Operations, other.Operations...),
	}
}

// flagBytes is what a target costs on a command line besides its own text.
const flagBytes = len(" '-target='")

func (s Stage) size() int {
	size := 0
	for _, address := range slices.Concat(s.Targets, s.Replace) {
		size += flagBytes + len(address)
	}
	return size
}

// Split cuts a targeted stage into several, to be run in turn, whose flags each take about limit
// bytes at most. Operations that must run together stay together, whatever that takes.
func (s Stage) Split(limit int) []Stage {
	if s.size() <= limit || len(s.units) == 0 {
		return []Stage{s}
	}
	parts, size := []Stage{{}}, 0
	for _, unit := range s.units {
		if size += unit.size(); size > limit && len(parts[len(parts)-1].Targets) > 0 && len(unit.Targets) > 0 {
			parts, size = append(parts, Stage{}), unit.size()
		}
		parts[len(parts)-1] = parts[len(parts)-1].with(unit)
	}
	for i := range parts {
		slices.SortFunc(parts[i].Targets, addr.Compare)
		parts[i].Targets = slices.Compact(parts[i].Targets)
	}
	return parts
}
