package graph

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// connect derives Terraform's edges. With B depending on A, C for a create, update or read,
// D for a delete, and CBD for create_before_destroy, they are:
//
//	C(A) before C(B)
//	D(B) before D(A)
//	D(A) before C(A), flipped if A is CBD
//	D(A) before C(B), flipped if A is CBD
//	D(B) before C(A), flipped if B is CBD
//
// The first follows the configuration, and the rest follow the state.
func (ops *operations) connect(edits plan.Edits) *Graph {
	g := &Graph{operations: ops, links: ops.referenced.links.Clone(), joins: slices.Clip(ops.referenced.joins)}
	state := newRecords(g, edits)
	state.orderReplaces()
	state.orderDeletes()
	state.orderChanges()
	return g
}

// references joins creates and updates through the configuration's symbols.
type references struct {
	*Graph
	// changes has the creates, updates and reads of each block, and of each instance key in it.
	changes map[instanceOfBlock][]dag.Node
	waits   map[*plan.Symbol]dag.Node
	done    map[plan.Need]dag.Node
}

type instanceOfBlock struct {
	block addr.Block
	key   addr.Key
}

// followReferences makes each change wait for all that its block refers to. Terraform
// expands a block once for all instances of its module, so each waits for them all.
func (ops *operations) followReferences() *Graph {
	g := &Graph{operations: ops, links: dag.New[label](len(ops.list))}
	r := references{g, map[instanceOfBlock][]dag.Node{}, map[*plan.Symbol]dag.Node{}, map[plan.Need]dag.Node{}}
	for n, o := range g.objects {
		if g.list[n].Action.changes() {
			whole, one := instanceOfBlock{o.Block, ""}, instanceOfBlock{o.Block, o.At.Key}
			r.changes[whole] = append(r.changes[whole], dag.Node(n))
			if one != whole {
				r.changes[one] = append(r.changes[one], dag.Node(n))
			}
		}
	}
	for n, o := range g.objects {
		if block := g.plan.Config.Block(o.Block); block != nil && g.list[n].Action.changes() {
			g.links.Add(r.waitOf(block.Symbol), dag.Node(n), because(refers))
		}
	}
	return g
}

func (a Action) changes() bool { return a == Create || a == Update || a == Read }

// waitOf is the join for all that a symbol needs.
func (r references) waitOf(symbol *plan.Symbol) dag.Node {
	join, ok := r.waits[symbol]
	if !ok {
		join = r.Join("needs of " + symbol.Name)
		r.waits[symbol] = join
		for _, need := range symbol.Needs {
			r.links.Add(r.doneOf(need), join, because(refers))
		}
		for _, needed := range r.needs.hidden[symbol] {
			r.links.Add(r.doneOf(plan.Need{Symbol: needed}), join, because(probablyRefers))
		}
	}
	return join
}

// doneOf is the join that is reached when the needed symbol has its value.
func (r references) doneOf(need plan.Need) dag.Node {
	block := addr.Block(need.Symbol.Name)
	// A reference to one instance falls back on the whole block if that instance has no change.
	if len(r.changes[instanceOfBlock{block, need.Key}]) == 0 {
		need.Key = ""
	}
	changes := r.changes[instanceOfBlock{block, need.Key}]
	if len(changes) == 0 {
		return r.waitOf(need.Symbol)
	}
	join, ok := r.done[need]
	if !ok {
		join = r.Join("value of " + need.Symbol.Name + string(need.Key))
		r.done[need] = join
		for _, n := range changes {
			r.links.Add(n, join, because(joined))
		}
	}
	return join
}
