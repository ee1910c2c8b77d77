// Package graph turns a plan into operations, and edges that each know their reason.
//
// Load and LoadFile give the order that Terraform itself would follow, and package order adds what
// that order lacks. Whatever here takes or returns a type of an internal package
// serves package order, and is no part of the API.
package graph

import (
	"io"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
)

// Graph is a plan's operations and their order. It is not safe for concurrent use.
type Graph struct {
	*operations
	// links has the operations as its first nodes, and then the joins.
	links *dag.Graph[label]
	joins []string
}

// operations is what all graphs of one plan share, so that a node means the same in each.
type operations struct {
	plan    *plan.Plan
	list    []Operation
	objects []*plan.Object
	first   map[*plan.Object]dag.Node
	needs   *needs
	// referenced has the edges that follow the configuration, which no edit changes.
	referenced *Graph
	// dropped has the edges of the state that give way to a provider's configuration.
	dropped map[recordedEdge]bool
}

type label struct {
	// inferred is nil for one of Terraform's edges, which are nearly all.
	*inferred
	reason reason
}

type inferred struct {
	kind      Kind
	attribute string
}

// Load reads the output of `terraform show -json` or `tofu show -json` for a saved plan.
func Load(r io.Reader) (*Graph, error) {
	p, err := planread.ReadJSON(r)
	if err != nil {
		return nil, err
	}
	return Build(p), nil
}

// Build returns Terraform's own order for a plan.
func Build(p *plan.Plan) *Graph {
	ops := &operations{plan: p, first: map[*plan.Object]dag.Node{}, needs: findNeeds(p)}
	for _, o := range p.Objects {
		if o.Change == plan.NoOp {
			continue
		}
		ops.first[o] = dag.Node(len(ops.list))
		for action := range strings.SplitSeq(string(o.Change), ",") {
			ops.list = append(ops.list, Operation{ID: action + " " + o.Name(), Address: o.Address, Action: Action(action), Deposed: o.Deposed})
			ops.objects = append(ops.objects, o)
		}
	}
	configured := ops.followReferences()
	ops.referenced = configured.Graph
	ops.dropped = ops.findDroppedEdges(configured.awaitProviders())
	return ops.connect(nil)
}

// Operations lists the operations by address.
func (g *Graph) Operations() []Operation { return slices.Clone(g.list) }

// Plan is the plan that the graph was built from.
func (g *Graph) Plan() *plan.Plan { return g.plan }

// Edited returns the order that Terraform would follow after the edits. It has no inferred edges.
func (g *Graph) Edited(edits plan.Edits) *Graph { return g.connect(edits) }

// At returns a node's operation and object. The object is nil for a join.
func (g *Graph) At(n dag.Node) (Operation, *plan.Object) {
	if int(n) >= len(g.list) {
		return Operation{ID: g.joins[int(n)-len(g.list)]}, nil
	}
	return g.list[n], g.objects[n]
}

// Node finds the object's operation that has one of the actions.
func (g *Graph) Node(o *plan.Object, actions ...Action) (dag.Node, bool) {
	return g.node(o, actions...)
}

func (ops *operations) node(o *plan.Object, actions ...Action) (dag.Node, bool) {
	n, ok := ops.first[o]
	for ; ok && int(n) < len(ops.list) && ops.objects[n] == o; n++ {
		if slices.Contains(actions, ops.list[n].Action) {
			return n, true
		}
	}
	return 0, false
}

// nodes lists the nodes that are operations.
func (ops *operations) nodes() []dag.Node {
	nodes := make([]dag.Node, len(ops.list))
	for i := range nodes {
		nodes[i] = dag.Node(i)
	}
	return nodes
}

// removes reports whether an operation is ordered as a delete. Terraform orders a forget so too.
func (ops *operations) removes(n dag.Node) bool {
	action := ops.list[n].Action
	return action == Delete || action == Forget && ops.plan.ByTerraform
}

// Before reports whether one node is sure to finish before another starts.
func (g *Graph) Before(a, b dag.Node) bool { return g.links.Reaches(a, b) }

// Join adds a node that stands for a set of operations. The name must be new.
func (g *Graph) Join(name string) dag.Node {
	g.joins = append(g.joins, name)
	return g.links.AddNode()
}

// Infer adds an edge that Terraform lacks.
func (g *Graph) Infer(from, to dag.Node, kind Kind, attribute string) {
	g.links.Add(from, to, label{inferred: &inferred{kind, attribute}})
}

// Shape is the bare graph. An edge's label says whether it is one of Terraform's that an edit flipped.
func (g *Graph) Shape() *dag.Graph[bool] {
	shape := dag.New[bool](g.links.Len())
	for _, e := range g.links.Edges() {
		shape.Add(e.From, e.To, e.Label.reason == flipped)
	}
	return shape
}

// Components lists the nodes in an order that respects every edge. A component of several nodes is a cycle.
func (g *Graph) Components() [][]dag.Node { return g.links.Components() }

// Waves gives each operation's wave, from 1: the length of the longest chain of operations
// that ends in it. The operations of a cycle share a wave.
func (g *Graph) Waves(components [][]dag.Node) []int {
	waves := make([]int, g.links.Len())
	for _, component := range components {
		wave := 0
		for _, n := range component {
			for e := range g.links.In(n) {
				wave = max(wave, waves[e.From])
			}
		}
		if int(component[0]) < len(g.list) {
			wave++
		}
		for _, n := range component {
			waves[n] = wave
		}
	}
	return waves[:len(g.list)]
}
