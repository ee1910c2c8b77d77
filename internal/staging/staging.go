// Package staging cuts an order into targeted applies, for the demands that one apply would not keep.
//
// It solves constraints on a graph. An edge from u to v says that u's stage is no later than v's, and
// a strict edge says that it is earlier. They come from three places:
//
//   - Each edge of the order is "no later".
//   - Each demand that the engine would not keep is "earlier".
//   - What a -target brings in is no later than the target.
//
// Nodes on a cycle must share a stage, so a strict edge among them is an Impasse. With none, each
// operation takes the latest stage that it can, and so a hundred independent demands take two stages.
package staging

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Demand is an order that Terraform does not know of: all of From before all of To.
type Demand struct {
	From, To  []dag.Node
	Kind      graph.Kind
	Attribute string
}

// Problem is an order to be kept.
type Problem struct {
	// Safe is the order, and Engine is what Terraform keeps by itself within one apply.
	Safe, Engine *graph.Graph
	Demands      []Demand
	// Pause needs a stage between its ends, whatever the engine keeps.
	Pause Demand
	// Edits are what will be written to the state before the first stage.
	Edits plan.Edits
	// UnmarkedFlips says that Safe delays deletes which no edit delays, so that stages must do that too.
	UnmarkedFlips bool
}

// Schedule is the stages, in order. The last has no targets.
type Schedule struct {
	Stages []Stage
	// StageOf has each operation's index in Stages.
	StageOf []int
}

// Impasse is a set of operations that must share a stage, though one must also be earlier than another.
type Impasse struct {
	Operations []dag.Node
	Demands    []Demand
	// Moves says that pending moves, which belong in the first stage, are part of it.
	Moves bool
}

type strictness bool

const (
	noLater strictness = false
	earlier strictness = true
)

// constraints has the operations as its first nodes.
type constraints struct {
	Problem
	*dag.Graph[strictness]
	plan       *plan.Plan
	operations int
	// unkept has the demands that need a stage between their ends, under their strict edge.
	unkept map[[2]dag.Node][]Demand
	targetEffects
}

// Find returns the stages, or why there are none.
func Find(p Problem) (Schedule, []Impasse) {
	operations := len(p.Safe.Operations())
	c := &constraints{Problem: p, Graph: dag.New[strictness](operations), plan: p.Safe.Plan(), operations: operations, unkept: map[[2]dag.Node][]Demand{}}
	for _, d := range p.Demands {
		if !Keeps(p.Engine, d) {
			c.separate(d)
		}
	}
	if len(p.Pause.From) > 0 {
		c.separate(p.Pause)
	}
	stageOf := make([]int, operations)
	if len(c.unkept) == 0 && !p.UnmarkedFlips {
		return Schedule{c.stages(stageOf, nil), stageOf}, nil
	}
	c.include(p.Safe, p.UnmarkedFlips)
	c.include(p.Engine, false)
	c.addTargetEffects()
	components := c.Components()
	following, impasses := c.stagesAfter(components)
	if len(impasses) > 0 {
		return Schedule{}, impasses
	}
	// Only the counts that an operation has become stages.
	used := slices.Compact(slices.Sorted(slices.Values(following[:operations])))
	for n := range stageOf {
		fromLast, _ := slices.BinarySearch(used, following[n])
		stageOf[n] = len(used) - 1 - fromLast
	}
	return Schedule{c.stages(stageOf, components), stageOf}, nil
}

// Keeps reports whether an order has a demand in it already.
func Keeps(order *graph.Graph, d Demand) bool {
	var checked *plan.Object
	for _, from := range d.From {
		// Terraform waits for a block's creates together, so one stands for all.
		op, o := order.At(from)
		if op.Action == graph.Create && checked != nil && checked.Block == o.Block {
			continue
		}
		if slices.ContainsFunc(d.To, func(to dag.Node) bool { return !order.Before(from, to) }) {
			return false
		}
		checked = o
	}
	return true
}

// separate puts a stage between the ends of a demand. Two helper nodes stand for ends that are sets.
func (c *constraints) separate(d Demand) {
	from, to := d.From[0], d.To[0]
	if len(d.From) > 1 || len(d.To) > 1 {
		from, to = c.AddNode(), c.AddNode()
		for _, n := range d.From {
			c.Add(n, from, noLater)
		}
		for _, n := range d.To {
			c.Add(to, n, noLater)
		}
	}
	c.Add(from, to, earlier)
	c.unkept[[2]dag.Node{from, to}] = append(c.unkept[[2]dag.Node{from, to}], d)
}

// include copies an order's edges, with new nodes for its joins.
func (c *constraints) include(order *graph.Graph, separateFlipped bool) {
	shape := order.Shape()
	offset := dag.Node(c.Len() - c.operations)
	for range shape.Len() - c.operations {
		c.AddNode()
	}
	renumber := func(n dag.Node) dag.Node {
		if int(n) < c.operations {
			return n
		}
		return n + offset
	}
	for _, e := range shape.Edges() {
		flipped := e.Label
		c.Add(renumber(e.From), renumber(e.To), strictness(flipped && separateFlipped))
	}
}

// stagesAfter counts, for each node, the stages that must follow its own. It works back from the last component.
func (c *constraints) stagesAfter(components [][]dag.Node) ([]int, []Impasse) {
	following := make([]int, c.Len())
	var impasses []Impasse
	for _, component := range slices.Backward(components) {
		most, stuck := 0, false
		var impasse Impasse
		for _, n := range component {
			for e := range c.Out(n) {
				switch _, inside := slices.BinarySearch(component, e.To); {
				case inside && e.Label == earlier:
					stuck, impasse.Demands = true, append(impasse.Demands, c.unkept[[2]dag.Node{e.From, e.To}]...)
				case inside:
				case e.Label == earlier:
					most = max(most, following[e.To]+1)
				default:
					most = max(most, following[e.To])
				}
			}
		}
		for _, n := range component {
			following[n] = most
		}
		if stuck {
			impasse.Operations, impasse.Moves = c.operationsOf(component), slices.Contains(component, c.firstStage)
			impasses = append(impasses, impasse)
		}
	}
	return following, impasses
}

// operationsOf relies on a component being sorted.
func (c *constraints) operationsOf(component []dag.Node) []dag.Node {
	end, _ := slices.BinarySearch(component, dag.Node(c.operations))
	return component[:end]
}

// address is where the engine will see an operation, once the marks are written.
func (c *constraints) address(n dag.Node) addr.Instance {
	op, o := c.Safe.At(n)
	if park := c.Edits[o].ParkAs; park != nil && op.Action == graph.Delete {
		return *park
	}
	return o.At
}
