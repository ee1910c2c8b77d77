package picture

import (
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/order"
)

const unchanged = edgelist.Unchanged

// A network is a report with its edges indexed.
type network struct {
	*edgelist.Graph
	report  *order.Report
	objects []order.Operation
	// deadlocks has the edges of each finding's deadlock.
	deadlocks [][]edgelist.Edge
}

func newNetwork(r *order.Report) *network {
	objects, deadlocks := edgelist.Objects(r)
	return &network{edgelist.Of(objects, r.Edges), r, objects, deadlocks}
}

// farEnd is the end of the edge that is not v.
func farEnd(e edgelist.Edge, v dag.Node) dag.Node { return e.From + e.To - v }

// A walk follows edges in one direction, and meets no node twice however often it is resumed.
type walk struct {
	edges func(dag.Node) func(func(edgelist.Edge) bool)
	seen  []bool
}

func (n *network) walks() [2]walk {
	return [2]walk{{n.In, make([]bool, n.Len())}, {n.Out, make([]bool, n.Len())}}
}

// from calls visit for each new node beyond v, and goes past it if visit returns true.
func (w walk) from(v dag.Node, visit func(dag.Node) bool) {
	for e := range w.edges(v) {
		u := farEnd(e, v)
		if !w.seen[u] {
			w.seen[u] = true
			if visit(u) {
				w.from(u, visit)
			}
		}
	}
}
