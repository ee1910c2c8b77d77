package staging

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Stage is one plan and apply.
type Stage struct {
	// Targets and Replace are the values of its flags, and Operations the ids of what it runs.
	Targets, Replace, Operations []string
	// Units are the parts that a targeted stage can be cut into, in an order that is safe.
	Units []Stage
}

// stages writes the stages out. The components of the constraints are needed if there are several.
func (c *constraints) stages(stageOf []int, components [][]dag.Node) []Stage {
	if len(stageOf) == 0 {
		return nil
	}
	stages := make([]Stage, slices.Max(stageOf)+1)
	for n, stage := range stageOf {
		c.add(&stages[stage], dag.Node(n), stage)
	}
	targeted := stages[:len(stages)-1]
	if stages[len(targeted)].Targets = nil; len(targeted) == 0 {
		return stages
	}
	c.addUnits(targeted, stageOf, components)
	targeted[0].Targets = append(targeted[0].Targets, c.moveTargets...)
	wide := c.newWidener(stageOf, components)
	for i := range targeted {
		targeted[i].Targets = wide.widen(targeted[i].Targets, i)
	}
	return stages
}

// addUnits makes a unit of each component, since its operations must run together. The pending moves come first.
func (c *constraints) addUnits(targeted []Stage, stageOf []int, components [][]dag.Node) {
	if len(c.moveTargets) > 0 {
		targeted[0].Units = []Stage{{Targets: slices.Clone(c.moveTargets)}}
	}
	for _, component := range components {
		nodes := c.operationsOf(component)
		if len(nodes) == 0 || stageOf[nodes[0]] == len(targeted) {
			continue
		}
		index := stageOf[nodes[0]]
		stage, unit := &targeted[index], 0
		if !slices.Contains(component, c.firstStage) {
			stage.Units, unit = append(stage.Units, Stage{}), len(stage.Units)
		}
		for _, n := range nodes {
			c.add(&stage.Units[unit], n, index)
		}
	}
}

// add targets each operation by name, even one that another would bring in. Terraform
// narrows a block to its targeted instances, so leaving that to chance could skip one.
func (c *constraints) add(stage *Stage, n dag.Node, index int) {
	op, o := c.Safe.At(n)
	stage.Operations = append(stage.Operations, op.ID)
	if op.Action != graph.Read {
		stage.Targets = append(stage.Targets, c.address(n).String())
	}
	if source, ok := c.alsoTarget[n]; ok {
		stage.Targets = append(stage.Targets, source)
	}
	if op.Action == graph.Create && c.Edits[o].ParkAs == nil && needsReplaceFlag(o, index) {
		stage.Replace = append(stage.Replace, o.Address)
	}
}

// needsReplaceFlag reports whether a new plan might not replace the object. A trigger fires only in
// the plan that changes its source, and a value that was unknown may turn out to be the same.
func needsReplaceFlag(o *plan.Object, stage int) bool {
	switch tfjson.ActionReason(o.Reason) {
	case tfjson.ActionReasonReplaceByTriggers, tfjson.ActionReasonReplaceByRequest:
		return true
	case tfjson.ActionReasonReplaceBecauseCannotUpdate:
		return stage > 0 && o.ReplacedForUnknowns() && !o.Tentative
	}
	return false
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

// Split cuts a targeted stage between its units, so that the flags of each part take about limit bytes at most.
func (s Stage) Split(limit int) []Stage {
	if s.size() <= limit || len(s.Units) == 0 {
		return []Stage{s}
	}
	parts, size := []Stage{{}}, 0
	for _, unit := range s.Units {
		if size += unit.size(); size > limit && len(parts[len(parts)-1].Targets) > 0 && len(unit.Targets) > 0 {
			parts, size = append(parts, Stage{}), unit.size()
		}
		part := &parts[len(parts)-1]
		part.Targets, part.Replace = append(part.Targets, unit.Targets...), append(part.Replace, unit.Replace...)
		part.Operations = append(part.Operations, unit.Operations...)
	}
	for i := range parts {
		parts[i].Targets = sortedSet(parts[i].Targets)
	}
	return parts
}

func sortedSet(addresses []string) []string {
	slices.SortFunc(addresses, addr.Compare)
	return slices.Compact(addresses)
}
