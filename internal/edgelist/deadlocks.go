package edgelist

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/order"
)

// Unchanged is the action of an object that is in a deadlock and has no operation.
const Unchanged graph.Action = "unchanged"

// Edge is a report's edge, with its ends numbered.
type Edge = dag.Edge[graph.Edge]

// Objects lists all that can be drawn: the report's operations, and then the unchanged
// objects in its deadlocks, which are in wave 0. It also numbers each finding's deadlock.
func Objects(r *order.Report) (objects []order.Operation, deadlocks [][]Edge) {
	objects = slices.Clip(r.Operations)
	nodes := number(objects)
	node := func(id string) dag.Node {
		if _, ok := nodes[id]; !ok {
			nodes[id] = dag.Node(len(objects))
			unchanged := graph.Operation{ID: id, Address: id, Action: Unchanged}
			if len(r.Stacks) > 0 {
				unchanged.Address, unchanged.Stack = order.Unlabel(id)
			}
			objects = append(objects, order.Operation{Operation: unchanged})
		}
		return nodes[id]
	}
	deadlocks = make([][]Edge, len(r.Findings))
	for i, finding := range r.Findings {
		for _, e := range finding.Deadlock {
			deadlocks[i] = append(deadlocks[i], Edge{From: node(e.From), To: node(e.To), Label: e})
		}
	}
	return objects, deadlocks
}

// number leaves out unchanged objects, since a join may have the same name as one.
func number(objects []order.Operation) map[string]dag.Node {
	nodes := make(map[string]dag.Node, len(objects))
	for i, op := range objects {
		if op.Action != Unchanged {
			nodes[op.ID] = dag.Node(i)
		}
	}
	return nodes
}
