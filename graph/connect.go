package graph

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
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
// The first follows the configuration, and the rest follow the state. See providers.go for an exception.
func (ops *operations) connect(edits plan.Edits) *Graph {
	g := ops.withReferences()
	state := newRecords(g, edits, withFlips)
	state.orderReplaces()
	state.orderDeletes()
	state.orderChanges()
	return g
}

// withReferences returns a new graph that has only the edges of the configuration.
func (ops *operations) withReferences() *Graph {
	return &Graph{operations: ops, links: ops.referenced.links.Clone(), joins: slices.Clip(ops.referenced.joins)}
}

// references joins creates and updates through the configuration's symbols.
type references struct {
	*Graph
	// changes has the creates, updates and reads under each scope.
	changes     map[scope][]dag.Node
	waits, done map[scope]dag.Node
}

// scope is a symbol in one module instance or in all, and with one instance key or any.
type scope struct {
	symbol *config.Symbol
	module string
	key    addr.Key
}

const everyModule = "*"

func (s scope) String() string {
	if s.module == everyModule {
		return s.symbol.Name + string(s.key)
	}
	return s.symbol.Name + string(s.key) + " in " + s.module
}

// followReferences makes each change wait for all that its block refers to.
func (ops *operations) followReferences() references {
	g := &Graph{operations: ops, links: dag.New[label](len(ops.list))}
	r := references{g, map[scope][]dag.Node{}, map[scope]dag.Node{}, map[scope]dag.Node{}}
	for n, o := range g.objects {
		if block := g.plan.Config.Block(o.Block); block != nil && g.list[n].Action.changes() {
			for _, module := range slices.Compact([]string{everyModule, r.moduleOf(o)}) {
				for _, key := range slices.Compact([]addr.Key{"", o.At.Key}) {
					s := scope{block.Symbol, module, key}
					r.changes[s] = append(r.changes[s], dag.Node(n))
				}
			}
		}
	}
	for n, o := range g.objects {
		if block := g.plan.Config.Block(o.Block); block != nil && g.list[n].Action.changes() {
			g.links.Add(r.waitOf(block.Symbol, r.moduleOf(o)), dag.Node(n), because(refers))
		} else if g.list[n].Action == Forget && !g.plan.ByTerraform {
			// To OpenTofu, a module is not done until its forgets are.
			if _, end := g.plan.Config.ModuleAround(o.At.Module); end != nil {
				g.links.Add(dag.Node(n), r.waitOf(end, everyModule), because(refers))
			}
		}
	}
	return r
}

func (a Action) changes() bool { return a == Create || a == Update || a == Read }

// moduleOf is where an object's references to its module's own blocks lead. Terraform
// waits for them in every instance of the module, and OpenTofu in the object's own.
func (r references) moduleOf(o *plan.Object) string {
	if r.plan.ByTerraform || addr.Static(o.At.Module) == o.At.Module {
		return everyModule
	}
	return o.At.Module
}

// waitOf is the join for all that a symbol needs.
func (r references) waitOf(symbol *config.Symbol, module string) dag.Node {
	s := scope{symbol: symbol, module: module}
	join, ok := r.waits[s]
	if ok {
		return join
	}
	join = r.Join("needs of " + s.String())
	r.waits[s] = join
	add := func(need config.Need, why reason) {
		needed := scope{need.Symbol, everyModule, need.Key}
		if need.Symbol.Block != nil && need.Symbol.Beside(symbol) {
			needed.module = module
		}
		r.links.Add(r.doneOf(needed), join, because(why))
	}
	for _, need := range symbol.Needs {
		add(need, refers)
	}
	for _, needed := range r.needs.hidden[symbol] {
		add(config.Need{Symbol: needed}, probablyRefers)
	}
	return join
}

// doneOf is the join that is reached when the needed symbol has its value.
func (r references) doneOf(s scope) dag.Node {
	// A reference to one instance falls back on the whole block if that instance has no change.
	if len(r.changes[s]) == 0 {
		s.key = ""
	}
	if len(r.changes[s]) == 0 {
		return r.waitOf(s.symbol, s.module)
	}
	join, ok := r.done[s]
	if !ok {
		join = r.Join("value of " + s.String())
		r.done[s] = join
		for _, n := range r.changes[s] {
			r.links.Add(n, join, because(joined))
		}
	}
	return join
}
