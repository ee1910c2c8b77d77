package graph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
)

// Edges lists the edges in a fixed order. It keeps only the joins that save edges.
func (g *Graph) Edges() []Edge {
	ops := g.nodes()
	leads, follows := g.links.Upstream(ops), g.links.Downstream(ops)
	m := merger{operations: len(ops), labels: map[ends]label{}, joins: make([]neighbours, len(g.joins))}
	for _, e := range g.links.Edges() {
		if follows[e.From] && leads[e.To] {
			m.add(e.From, e.To, e.Label)
		}
	}
	for n := len(ops); n < g.links.Len(); n++ {
		m.bypass(dag.Node(n))
	}
	sorted := slices.SortedFunc(maps.Keys(m.labels), func(a, b ends) int { return cmp.Or(int(a.from-b.from), int(a.to-b.to)) })
	edges := make([]Edge, len(sorted))
	for i, e := range sorted {
		edges[i] = g.edge(e.from, e.to, m.labels[e])
	}
	return edges
}

// Chain returns a shortest chain of edges between two operations, with no join in it, or nil.
func (g *Graph) Chain(from, to dag.Node) []Edge {
	var chain []Edge
	merged := because(joined)
	for _, e := range g.links.Path(from, to) {
		if merged = merged.merge(e.Label); int(e.To) < len(g.list) {
			chain = append(chain, g.edge(from, e.To, merged))
			from, merged = e.To, because(joined)
		}
	}
	return chain
}

// Loop returns a cycle through an operation, as Chain would, or nil.
func (g *Graph) Loop(start dag.Node) []Edge {
	// Any edge that leaves start and leads back will do. Joins are followed to the next operation.
	at, merged := start, because(joined)
	for seen := map[dag.Node]bool{}; !seen[at]; {
		seen[at] = true
		for e := range g.links.Out(at) {
			if !g.links.Reaches(e.To, start) {
				continue
			}
			if at, merged = e.To, merged.merge(e.Label); int(at) < len(g.list) {
				return append([]Edge{g.edge(start, at, merged)}, g.Chain(at, start)...)
			}
			break
		}
	}
	return nil
}

func (g *Graph) edge(from, to dag.Node, l label) Edge {
	a, _ := g.At(from)
	b, _ := g.At(to)
	e := Edge{From: a.ID, To: b.ID, Kind: Terraform, Reason: l.explain()}
	if l.inferred != nil {
		e.Kind, e.Attribute = l.kind, l.attribute
	}
	return e
}

type ends struct{ from, to dag.Node }

// neighbours are the other ends of a join's edges. They may name edges that are gone since.
type neighbours struct{ in, out []dag.Node }

// merger drops repeated edges, and the joins that cost more edges than they save.
type merger struct {
	operations int
	labels     map[ends]label
	joins      []neighbours
}

func (m *merger) add(from, to dag.Node, l label) {
	if old, ok := m.labels[ends{from, to}]; ok {
		m.labels[ends{from, to}] = old.merge(l)
		return
	}
	m.labels[ends{from, to}] = l
	if join := int(from) - m.operations; join >= 0 {
		m.joins[join].out = append(m.joins[join].out, to)
	}
	if join := int(to) - m.operations; join >= 0 {
		m.joins[join].in = append(m.joins[join].in, from)
	}
}

func (m *merger) bypass(join dag.Node) {
	gone := func(e ends) bool { _, ok := m.labels[e]; return !ok }
	around := &m.joins[int(join)-m.operations]
	in := slices.DeleteFunc(around.in, func(n dag.Node) bool { return gone(ends{n, join}) })
	out := slices.DeleteFunc(around.out, func(n dag.Node) bool { return gone(ends{join, n}) })
	around.in, around.out = in, out
	if len(in)*len(out) > len(in)+len(out) || !gone(ends{join, join}) {
		return
	}
	for _, from := range in {
		for _, to := range out {
			m.add(from, to, m.labels[ends{from, join}].merge(m.labels[ends{join, to}]))
		}
	}
	for _, from := range in {
		delete(m.labels, ends{from, join})
	}
	for _, to := range out {
		delete(m.labels, ends{join, to})
	}
}
