package picture

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

// unchanged is the action of an object that is in a deadlock and has no operation.
const unchanged graph.Action = "unchanged"

// A network is a report with its edges indexed. Its vertices are numbered:
// the operations, then the unchanged objects, then the joins.
type network struct {
	report *order.Report
	// objects are the vertices that can be drawn. An unchanged one is in wave 0.
	objects    []order.Operation
	prev, next [][]link
	// deadlocks has the edges of each finding's deadlock.
	deadlocks [][]link
}

type link struct {
	from, to int
	edge     *graph.Edge
}

// other is the end of the link that is not v.
func (l link) other(v int) int { return l.from + l.to - v }

func newNetwork(r *order.Report) *network {
	n := &network{report: r, objects: append([]order.Operation(nil), r.Operations...)}
	vertices := make(map[string]int, len(r.Operations))
	for v, op := range r.Operations {
		vertices[op.ID] = v
	}

	// An unchanged object may also be a join of the same name, so the two are numbered apart.
	idle := map[string]int{}
	object := func(id string) int {
		if v, ok := vertices[id]; ok {
			return v
		}
		if _, ok := idle[id]; !ok {
			idle[id] = len(n.objects)
			n.objects = append(n.objects, order.Operation{Operation: graph.Operation{ID: id, Address: id, Action: unchanged}})
		}
		return idle[id]
	}
	n.deadlocks = make([][]link, len(r.Findings))
	for i, finding := range r.Findings {
		for j, e := range finding.Deadlock {
			n.deadlocks[i] = append(n.deadlocks[i], link{object(e.From), object(e.To), &finding.Deadlock[j]})
		}
	}

	n.prev, n.next = make([][]link, len(n.objects)), make([][]link, len(n.objects))
	vertex := func(id string) int {
		v, ok := vertices[id]
		if !ok {
			v = len(n.next)
			vertices[id] = v
			n.prev, n.next = append(n.prev, nil), append(n.next, nil)
		}
		return v
	}
	for i, e := range r.Edges {
		l := link{vertex(e.From), vertex(e.To), &r.Edges[i]}
		n.next[l.from] = append(n.next[l.from], l)
		n.prev[l.to] = append(n.prev[l.to], l)
	}
	return n
}

func (n *network) isJoin(v int) bool { return v >= len(n.objects) }

// A walk follows links in one direction, and meets no vertex twice however often it is resumed.
type walk struct {
	links [][]link
	seen  []bool
}

func (n *network) walks() [2]walk {
	return [2]walk{{n.prev, make([]bool, len(n.prev))}, {n.next, make([]bool, len(n.next))}}
}

// from calls visit for each new vertex beyond v, and goes past it if visit returns true.
func (w walk) from(v int, visit func(int) bool) {
	for _, l := range w.links[v] {
		u := l.other(v)
		if !w.seen[u] {
			w.seen[u] = true
			if visit(u) {
				w.from(u, visit)
			}
		}
	}
}
