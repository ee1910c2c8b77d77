package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// staging finds stages by solving constraints. An edge from u to v says that u's stage is no
// later than v's, and a strict one that it is earlier. The operations are the first nodes.
type staging struct {
	*solver
	*dag.Graph[strictness]
	edits      plan.Edits
	operations int
	// unkept has the demands that the engine would not keep within one stage, each with its strict edge.
	unkept map[[2]dag.Node][]demand
	// symbols is the first of two nodes for each symbol: what a target on it needs, and that with its own operations.
	symbols dag.Node
	// first is no later than any operation.
	first dag.Node
	// moves are the targets that pending moves add to the first stage, and keepers those that an operation adds to its own.
	moves   []string
	keepers map[dag.Node]string
}

type strictness bool

const (
	noLater strictness = false
	earlier strictness = true
)

// knot is a set of operations that must share a stage, though one must also be earlier than another.
type knot struct {
	operations []dag.Node
	demands    []demand
	// moves says that pending moves, which belong in the first stage, are part of it.
	moves bool
}

// stage gives each operation the latest stage that it can have, where engine is the order that
// Terraform keeps within a stage. With no edits, stages must enforce the flipped edges too.
func (s *solver) stage(a *arrangement, engine *graph.Graph, unedited bool) []knot {
	st := &staging{solver: s, edits: a.edits, operations: len(s.own.Operations()), unkept: map[[2]dag.Node][]demand{}, keepers: map[dag.Node]string{}}
	st.Graph = dag.New[strictness](st.operations)
	for _, d := range a.demands {
		if !kept(d, engine) {
			st.separate(d)
		}
	}
	a.stageOf = make([]int, st.operations)
	if len(st.unkept) == 0 && (!unedited || engine == s.own) {
		a.stages = st.assemble(a.stageOf, nil)
		return nil
	}
	st.include(a.safe.Shape(), unedited)
	st.include(engine.Shape(), false)
	st.addTargetEffects()
	components := st.Components()
	levels, knots := st.levels(components)
	if len(knots) > 0 {
		return knots
	}
	used := slices.Compact(slices.Sorted(slices.Values(levels[:st.operations])))
	for n := range a.stageOf {
		at, _ := slices.BinarySearch(used, levels[n])
		a.stageOf[n] = len(used) - 1 - at
	}
	a.stages = st.assemble(a.stageOf, components)
	return nil
}

// kept reports whether the engine orders a demand by itself.
func kept(d demand, engine *graph.Graph) bool {
	var checked *plan.Object
	for _, from := range d.from {
		// Terraform waits for a block's creates together, so one stands for all.
		op, o := engine.At(from)
		if op.Action == graph.Create && checked != nil && checked.Block == o.Block {
			continue
		}
		if slices.ContainsFunc(d.to, func(to dag.Node) bool { return !engine.Before(from, to) }) {
			return false
		}
		checked = o
	}
	return true
}

func (st *staging) separate(d demand) {
	from, to := d.from[0], d.to[0]
	if len(d.from) > 1 || len(d.to) > 1 {
		from, to = st.AddNode(), st.AddNode()
		for _, n := range d.from {
			st.Add(n, from, noLater)
		}
		for _, n := range d.to {
			st.Add(to, n, noLater)
		}
	}
	st.Add(from, to, earlier)
	st.unkept[[2]dag.Node{from, to}] = append(st.unkept[[2]dag.Node{from, to}], d)
}

// include copies a graph's edges, with new nodes for its joins.
func (st *staging) include(shape *dag.Graph[bool], separateFlipped bool) {
	offset := dag.Node(st.Len() - st.operations)
	for range shape.Len() - st.operations {
		st.AddNode()
	}
	renumber := func(n dag.Node) dag.Node {
		if int(n) < st.operations {
			return n
		}
		return n + offset
	}
	for _, e := range shape.Edges() {
		st.Add(renumber(e.From), renumber(e.To), strictness(e.Label && separateFlipped))
	}
}

// levels counts, for each node, the stages that must follow its own.
func (st *staging) levels(components [][]dag.Node) ([]int, []knot) {
	levels, componentOf := make([]int, st.Len()), make([]int, st.Len())
	var knots []knot
	for i, component := range slices.Backward(components) {
		for _, n := range component {
			componentOf[n] = i + 1
		}
		level, tied := 0, false
		var k knot
		for _, n := range component {
			for e := range st.Out(n) {
				switch inside := componentOf[e.To] == i+1; {
				case inside && e.Label == earlier:
					tied, k.demands = true, append(k.demands, st.unkept[[2]dag.Node{e.From, e.To}]...)
				case !inside && e.Label == earlier:
					level = max(level, levels[e.To]+1)
				case !inside:
					level = max(level, levels[e.To])
				}
			}
		}
		for _, n := range component {
			levels[n] = level
		}
		if tied {
			k.operations, k.moves = st.operationsOf(component), slices.Contains(component, st.first)
			knots = append(knots, k)
		}
	}
	return levels, knots
}

func (st *staging) operationsOf(component []dag.Node) []dag.Node {
	end, _ := slices.BinarySearch(component, dag.Node(st.operations))
	return component[:end]
}

// address is where the engine will see an operation, once the marks are written.
func (st *staging) address(n dag.Node) addr.Instance {
	op, o := st.own.At(n)
	if park := st.edits[o].ParkAs; park != nil && op.Action == graph.Delete {
		return *park
	}
	return o.At
}

func (st *staging) needsOf(symbol *config.Symbol) dag.Node {
	return st.symbols + dag.Node(2*symbol.Index)
}
func (st *staging) allOf(symbol *config.Symbol) dag.Node { return st.needsOf(symbol) + 1 }

// addTargetEffects says what else runs when an operation is targeted. The last stage has
// no targets, but nothing is later than it, so these constraints cost it nothing.
func (st *staging) addTargetEffects() {
	st.symbols = dag.Node(st.Len())
	for range 2 * len(st.plan.Config.Symbols) {
		st.AddNode()
	}
	st.first = st.AddNode()
	// covered has the operations that each address selects. With no key, that is all its instances.
	covered := map[string][]dag.Node{}
	for n := range dag.Node(st.operations) {
		at := st.address(n)
		covered[at.String()] = append(covered[at.String()], n)
		if at.Key != "" {
			covered[at.Resource()] = append(covered[at.Resource()], n)
		}
	}
	for n := range dag.Node(st.operations) {
		for _, other := range covered[st.address(n).String()] {
			if other != n {
				st.Add(other, n, noLater)
			}
		}
	}
	// A destroy's targets bring in dependents, which come first anyway.
	if !st.plan.Destroy() {
		st.bringDependencies()
		st.keepCreateFirst()
	}
	st.pinMoves(covered)
}

// bringDependencies: a target brings in every operation of each configured block that it depends on.
func (st *staging) bringDependencies() {
	for _, symbol := range st.plan.Config.Symbols {
		st.Add(st.needsOf(symbol), st.allOf(symbol), noLater)
		for _, brought := range st.own.Brings(symbol) {
			st.Add(st.allOf(brought), st.needsOf(symbol), noLater)
		}
	}
	for n := range dag.Node(st.operations) {
		_, o := st.own.At(n)
		block := st.plan.Config.Block(st.address(n).Block())
		// What no block brings in, a reference to its module as a whole does.
		if start, end := st.plan.Config.ModuleAround(o.At.Module); end != nil && (block == nil || o.Deposed != "") {
			st.Add(st.needsOf(start), n, noLater)
			st.Add(n, st.allOf(end), noLater)
		}
		if block == nil {
			continue
		}
		st.Add(st.needsOf(block.Symbol), n, noLater)
		switch {
		case o.Deposed != "":
		case o.Reason == "delete_because_no_module":
			// Terraform plans the leftovers of removed module instances with any instance of their block.
			st.Add(n, st.needsOf(block.Symbol), noLater)
		default:
			st.Add(n, st.allOf(block.Symbol), noLater)
		}
	}
}

// keepCreateFirst: a replace that inherits create_before_destroy loses it unless its source is targeted too.
func (st *staging) keepCreateFirst() {
	sources := map[addr.Block]*plan.Object{}
	for _, o := range st.plan.Objects {
		if block := st.plan.Config.Block(o.Block); block != nil && block.CreateFirst && o.Change == plan.NoOp && o.Planned {
			for _, on := range o.DependsOn {
				if sources[on] == nil {
					sources[on] = o
				}
			}
		}
	}
	for n := range dag.Node(st.operations) {
		_, o := st.own.At(n)
		block, source := st.plan.Config.Block(o.Block), sources[o.Block]
		if o.Change == plan.CreateDelete && st.edits[o].ParkAs == nil && source != nil && block != nil && !block.CreateFirst {
			st.keepers[n] = source.Address
			st.Add(st.needsOf(st.plan.Config.Block(source.Block).Symbol), n, noLater)
		}
	}
}

// pinMoves: Terraform refuses a targeted plan that leaves out either end of a pending move.
func (st *staging) pinMoves(covered map[string][]dag.Node) {
	for _, o := range st.plan.Objects {
		if o.Previous == "" || st.edits[o].ParkAs != nil {
			continue
		}
		for _, end := range []string{o.Previous, o.Address} {
			st.moves = append(st.moves, end)
			for _, n := range covered[end] {
				st.Add(n, st.first, noLater)
			}
			if block := st.plan.Config.Block(addr.Block(addr.Static(end))); block != nil {
				st.Add(st.needsOf(block.Symbol), st.first, noLater)
			}
		}
	}
	if len(st.moves) > 0 {
		for n := range dag.Node(st.operations) {
			st.Add(st.first, n, noLater)
		}
	}
}
