// Package edgelist answers questions about the edges of a finished report.
package edgelist

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/order"
)

// Graph has a report's operations as its first nodes, in the report's order, and then the joins.
type Graph struct {
	*dag.Graph[graph.Edge]
	operations int
}

// New indexes a report's edges, except those of the kinds to leave out.
func New(r *order.Report, without ...graph.Kind) *Graph { return Of(r.Operations, r.Edges, without...) }

// Of is New for any edges among the operations.
func Of(operations []order.Operation, edges []graph.Edge, without ...graph.Kind) *Graph {
	g := &Graph{dag.New[graph.Edge](len(operations)), len(operations)}
	nodes := number(operations)
	node := func(id string) dag.Node {
		if _, ok := nodes[id]; !ok {
			nodes[id] = g.AddNode()
		}
		return nodes[id]
	}
	for _, e := range edges {
		if !slices.Contains(without, e.Kind) {
			g.Add(node(e.From), node(e.To), e)
		}
	}
	return g
}

// IsJoin reports whether a node is no operation.
func (g *Graph) IsJoin(n dag.Node) bool { return int(n) >= g.operations }

// Neighbours lists the edges between an operation and the operations next to it, through
// any joins: those before it, or else those after it. Inferred edges come first.
func (g *Graph) Neighbours(n dag.Node, before bool) []graph.Edge {
	type step struct {
		at   dag.Node
		edge graph.Edge
	}
	var inferred, own []graph.Edge
	seen := map[dag.Node]bool{}
	for todo := []step{{at: n}}; len(todo) > 0; todo = todo[1:] {
		edges := g.Out(todo[0].at)
		if before {
			edges = g.In(todo[0].at)
		}
		for e := range edges {
			next := step{e.To, join(todo[0].edge, e.Label)}
			if before {
				next = step{e.From, join(e.Label, todo[0].edge)}
			}
			switch {
			case seen[next.at]:
			case g.IsJoin(next.at):
				todo = append(todo, next)
			case next.edge.Kind == graph.Terraform:
				own = append(own, next.edge)
			default:
				inferred = append(inferred, next.edge)
			}
			seen[next.at] = true
		}
	}
	return append(inferred, own...)
}

// Chain returns a shortest chain from any of one set of operations to any of another, with no join in it.
func (g *Graph) Chain(from, to []dag.Node) []graph.Edge {
	start, end := g.AddNode(), g.AddNode()
	for _, n := range from {
		g.Add(start, n, graph.Edge{})
	}
	for _, n := range to {
		if !slices.Contains(from, n) {
			g.Add(n, end, graph.Edge{})
		}
	}
	var chain []graph.Edge
	var open graph.Edge
	for _, e := range g.Path(start, end) {
		if open = join(open, e.Label); e.From != start && !g.IsJoin(e.To) {
			chain, open = append(chain, open), graph.Edge{}
		}
	}
	return chain
}

// join makes one edge of two that meet at a join. Either may be the zero Edge.
func join(a, b graph.Edge) graph.Edge {
	if a.From == "" {
		return b
	}
	if b.From == "" {
		return a
	}
	joined := a
	if a.Reason == "" || b.Kind != graph.Terraform {
		joined = b
	}
	joined.From, joined.To = a.From, b.To
	return joined
}

// Sources lists the operations that a node stands for at the start of an edge: itself, or all that leads into the join.
func (g *Graph) Sources(n dag.Node) []dag.Node {
	if !g.IsJoin(n) {
		return []dag.Node{n}
	}
	var sources []dag.Node
	for e := range g.In(n) {
		sources = append(sources, g.Sources(e.From)...)
	}
	return sources
}
