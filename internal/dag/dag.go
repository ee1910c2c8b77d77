// Package dag is a directed graph of numbered nodes with labelled edges. It knows
// nothing of resources, and tolerates cycles so that callers can report them.
package dag

import (
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/graph/traverse"
)

// Node is a node's number, counted from 0.
type Node int32

// ID makes a Node a gonum node.
func (n Node) ID() int64 { return int64(n) }

// Edge says that From comes before To.
type Edge[L any] struct {
	From, To Node
	Label    L
}

// Graph is not safe for concurrent use, even to read.
type Graph[L any] struct {
	edges []Edge[L]
	// out and in hold each node's edges, as indexes into edges.
	out, in [][]int32
	// visited has a stamp for each node, so that a search need not clear it.
	visited []uint32
	stamp   uint32
	// via has the edge by which the last search came to each node that it visited.
	via []int32
}

// New returns a graph of n nodes and no edges.
func New[L any](n int) *Graph[L] {
	return &Graph[L]{out: make([][]int32, n), in: make([][]int32, n)}
}

// Clone returns a graph that can grow apart from this one. They share what neither changes.
func (g *Graph[L]) Clone() *Graph[L] {
	clone := New[L](g.Len())
	clone.edges = slices.Clip(g.edges)
	for n := range g.out {
		clone.out[n], clone.in[n] = slices.Clip(g.out[n]), slices.Clip(g.in[n])
	}
	return clone
}

// Len is the number of nodes.
func (g *Graph[L]) Len() int { return len(g.out) }

// AddNode returns a new node.
func (g *Graph[L]) AddNode() Node {
	g.out, g.in = append(g.out, nil), append(g.in, nil)
	return Node(len(g.out) - 1)
}

// Add puts from before to.
func (g *Graph[L]) Add(from, to Node, label L) {
	index := int32(len(g.edges))
	g.edges = append(g.edges, Edge[L]{from, to, label})
	g.out[from], g.in[to] = append(g.out[from], index), append(g.in[to], index)
}

// Edges lists the edges in the order in which they were added. The caller must not change it.
func (g *Graph[L]) Edges() []Edge[L] { return g.edges }

// Out yields the edges that leave a node.
func (g *Graph[L]) Out(n Node) func(func(Edge[L]) bool) { return g.each(g.out[n]) }

// In yields the edges that reach a node.
func (g *Graph[L]) In(n Node) func(func(Edge[L]) bool) { return g.each(g.in[n]) }

func (g *Graph[L]) each(indexes []int32) func(func(Edge[L]) bool) {
	return func(yield func(Edge[L]) bool) {
		for _, index := range indexes {
			if !yield(g.edges[index]) {
				return
			}
		}
	}
}

// Reaches reports whether a path leads from one node to another.
func (g *Graph[L]) Reaches(from, to Node) bool {
	if from == to {
		return true
	}
	_, found := g.meet(from, to)
	return found
}

// meet searches from both ends, and returns the edge at which the two searches meet. It always
// grows the cheaper one, so that asking across a join of N edges does not cost N.
func (g *Graph[L]) meet(from, to Node) (edge int32, found bool) {
	g.visited = append(g.visited, make([]uint32, g.Len()-len(g.visited))...)
	g.via = append(g.via, make([]int32, g.Len()-len(g.via))...)
	g.stamp += 2
	type side struct {
		frontier []Node
		cost     int
		edges    [][]int32
		stamp    uint32
	}
	ahead := &side{[]Node{from}, len(g.out[from]), g.out, g.stamp}
	behind := &side{[]Node{to}, len(g.in[to]), g.in, g.stamp + 1}
	g.visited[from], g.visited[to] = ahead.stamp, behind.stamp
	for ahead.cost > 0 && behind.cost > 0 {
		near, far := ahead, behind
		if behind.cost < ahead.cost {
			near, far = behind, ahead
		}
		frontier := near.frontier
		near.frontier, near.cost = nil, 0
		for _, n := range frontier {
			for _, index := range near.edges[n] {
				next := g.edges[index].From + g.edges[index].To - n
				if g.visited[next] == far.stamp {
					return index, true
				}
				if g.visited[next] != near.stamp {
					g.visited[next], g.via[next] = near.stamp, index
					near.frontier = append(near.frontier, next)
					near.cost += len(near.edges[next])
				}
			}
		}
	}
	return 0, false
}

// Components lists the strongly connected components so that every edge leads to the same
// one or a later one. A component of several nodes is a cycle. The cost is linear.
func (g *Graph[L]) Components() [][]Node {
	found := topo.TarjanSCC(view[L]{Graph: g})
	components := make([][]Node, len(found))
	for i, members := range found {
		component := make([]Node, len(members))
		for j, member := range members {
			component[j] = member.(Node)
		}
		slices.Sort(component)
		components[len(found)-1-i] = component
	}
	return components
}

// Path returns a shortest path, or nil.
func (g *Graph[L]) Path(from, to Node) []Edge[L] {
	middle, found := g.meet(from, to)
	if from == to || !found {
		return nil
	}
	path := []Edge[L]{g.edges[middle]}
	for n := path[0].From; n != from; n = path[len(path)-1].From {
		path = append(path, g.edges[g.via[n]])
	}
	slices.Reverse(path)
	for n := g.edges[middle].To; n != to; n = path[len(path)-1].To {
		path = append(path, g.edges[g.via[n]])
	}
	// Of several edges between two nodes, the last one added is the most specific.
	for i, step := range path {
		for edge := range g.Out(step.From) {
			if edge.To == step.To {
				path[i] = edge
			}
		}
	}
	return path
}

// Upstream marks the given nodes and all that comes before them.
func (g *Graph[L]) Upstream(nodes []Node) []bool { return g.spread(nodes, true) }

// Downstream marks the given nodes and all that comes after them.
func (g *Graph[L]) Downstream(nodes []Node) []bool { return g.spread(nodes, false) }

func (g *Graph[L]) spread(nodes []Node, backward bool) []bool {
	marked := make([]bool, g.Len())
	walk := traverse.DepthFirst{Visit: func(n graph.Node) { marked[n.ID()] = true }}
	for _, n := range nodes {
		if !marked[n] {
			walk.Walk(view[L]{g, backward}, n, nil)
		}
	}
	return marked
}

// view shows a Graph to gonum, in a fixed order so that results never vary.
type view[L any] struct {
	*Graph[L]
	backward bool
}

func (v view[L]) Node(id int64) graph.Node { return Node(id) }

func (v view[L]) Nodes() graph.Nodes {
	return &nodes{count: v.Len(), node: func(i int) Node { return Node(i) }}
}

func (v view[L]) From(id int64) graph.Nodes {
	indexes := v.out[id]
	if v.backward {
		indexes = v.in[id]
	}
	return &nodes{count: len(indexes), node: func(i int) Node {
		return v.edges[indexes[i]].From + v.edges[indexes[i]].To - Node(id)
	}}
}

func (v view[L]) To(id int64) graph.Nodes { return view[L]{v.Graph, !v.backward}.From(id) }

func (v view[L]) HasEdgeFromTo(from, to int64) bool {
	if v.backward {
		from, to = to, from
	}
	indexes := v.out[from]
	if len(v.in[to]) < len(indexes) {
		indexes = v.in[to]
	}
	return slices.ContainsFunc(indexes, func(i int32) bool { return v.edges[i].From == Node(from) && v.edges[i].To == Node(to) })
}

func (v view[L]) HasEdgeBetween(a, b int64) bool {
	return v.HasEdgeFromTo(a, b) || v.HasEdgeFromTo(b, a)
}

func (v view[L]) Edge(from, to int64) graph.Edge {
	if !v.HasEdgeFromTo(from, to) {
		return nil
	}
	return simple.Edge{F: Node(from), T: Node(to)}
}

// nodes iterates without building a slice.
type nodes struct {
	count, read int
	node        func(int) Node
}

func (n *nodes) Len() int         { return n.count - n.read }
func (n *nodes) Reset()           { n.read = 0 }
func (n *nodes) Node() graph.Node { return n.node(n.read - 1) }

func (n *nodes) Next() bool {
	if n.read == n.count {
		return false
	}
	n.read++
	return true
}
