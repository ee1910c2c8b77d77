package graph

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// class sorts the operations of a block by how they are ordered against other blocks.
type class uint8

const (
	changes class = iota
	reads
	earlyDeletes
	lateDeletes    // create_before_destroy
	flippedDeletes // made late by an edit
	apartDeletes   // kept from changes by a stage, so that no edge is needed
)

var classNames = [...]string{"changes", "reads", "deletes", "late deletes", "flipped deletes", "staged deletes"}

// group is the operations of one class in one scope.
type group struct {
	plan.Scope
	class class
}

// records adds the edges that follow the state's recorded dependencies.
type records struct {
	*Graph
	edits   plan.Edits
	classes []class
	members map[group][]dag.Node
	// changing has the blocks with an operation, and deleting those with a delete.
	changing, deleting map[addr.Block]bool
	// parks has the blocks to which objects of a block are moved.
	parks map[addr.Block][]addr.Block
	sides map[groupSide]dag.Node
	// upstream remembers doomedUpstream.
	upstream map[*config.Symbol][]addr.Block
}

// flipping says whether create_before_destroy counts.
type flipping bool

const (
	withFlips    flipping = true
	withoutFlips flipping = false
)

func newRecords(g *Graph, edits plan.Edits, flips flipping) *records {
	r := &records{
		Graph: g, edits: edits, classes: make([]class, len(g.list)),
		members: map[group][]dag.Node{}, changing: map[addr.Block]bool{}, deleting: map[addr.Block]bool{}, parks: map[addr.Block][]addr.Block{},
		sides: map[groupSide]dag.Node{}, upstream: map[*config.Symbol][]addr.Block{},
	}
	for i, o := range g.objects {
		if g.list[i].Action == Forget && !g.plan.ByTerraform {
			continue
		}
		n, block := dag.Node(i), o.Block
		r.classes[n] = r.classify(n, flips)
		if park := edits[o].ParkAs; park != nil && g.list[n].Action == Delete {
			if block = park.Block(); !slices.Contains(r.parks[o.Block], block) {
				r.parks[o.Block] = append(r.parks[o.Block], block)
			}
		}
		r.changing[block], r.deleting[block] = true, r.deleting[block] || g.list[n].Action == Delete
		for _, scope := range o.Scopes(block) {
			in := group{scope, r.classes[n]}
			r.members[in] = append(r.members[in], n)
		}
	}
	return r
}

func (r *records) classify(n dag.Node, flips flipping) class {
	o := r.objects[n]
	switch edit := r.edits[o]; {
	case r.list[n].Action == Read:
		return reads
	case r.list[n].Action == Forget:
		return earlyDeletes
	case r.list[n].Action != Delete:
		return changes
	case flips == withoutFlips:
		return earlyDeletes
	case o.CreateFirst:
		return lateDeletes
	case edit.Apart:
		return apartDeletes
	case edit.CreateFirst:
		return flippedDeletes
	}
	return earlyDeletes
}

// orderReplaces orders the deletes at an address against its create or update.
func (r *records) orderReplaces() {
	for i, o := range r.objects {
		current := r.plan.Find(o.Address, "")
		change, ok := r.node(current, Create, Update)
		if !ok || r.list[i].Action != Delete || r.edits[o].ParkAs != nil {
			continue
		}
		switch n := dag.Node(i); {
		case r.classes[n] == earlyDeletes:
			r.links.Add(n, change, because(replaced))
		case o != current:
			r.links.Add(change, n, because(createFirst))
		case r.classes[n] != apartDeletes:
			r.links.Add(change, n, because(replaced))
		}
	}
}

// orderDeletes orders each delete against the blocks that its object depends on.
func (r *records) orderDeletes() {
	for _, n := range r.nodes() {
		if !r.removes(n) {
			continue
		}
		for _, on := range r.dependencies(n) {
			if !r.dropped[recordedEdge{n, group{on, earlyDeletes}}] {
				r.runBefore(n, on, dependentsGoFirst, earlyDeletes, lateDeletes, flippedDeletes, apartDeletes)
			}
			for _, other := range []class{changes, reads} {
				switch own := r.classes[n]; {
				case r.dropped[recordedEdge{n, group{on, other}}]:
				case own == earlyDeletes:
					r.runBefore(n, on, deleteBeforeDependencies, other)
				case own == lateDeletes:
					r.runAfter(n, on, createFirst, other)
				case own == flippedDeletes && other == changes:
					r.runAfter(n, on, flipped, other)
				}
			}
		}
	}
}

// orderChanges orders each create, update and read against the deletes in the blocks that it
// depends on. Its first edge is the fault that tfunwind exists for.
func (r *records) orderChanges() {
	for i := range r.objects {
		n := dag.Node(i)
		if !r.list[n].Action.changes() {
			continue
		}
		for _, on := range r.dependencies(n) {
			r.runAfter(n, on, deleteBeforeDependents, earlyDeletes)
			r.runBefore(n, on, createFirst, lateDeletes)
			if r.classes[n] != reads {
				r.runBefore(n, on, flipped, flippedDeletes)
			}
		}
	}
}

// dependencies lists the scopes with an operation that this one is ordered against.
func (r *records) dependencies(n dag.Node) []plan.Scope {
	var scopes []plan.Scope
	for _, block := range r.recorded(n) {
		if r.changing[block] {
			scopes = append(scopes, r.objects[n].ScopeOf(block))
		}
	}
	return scopes
}

// recorded lists the blocks that the engine takes an operation's object to depend on.
func (r *records) recorded(n dag.Node) []addr.Block {
	o := r.objects[n]
	edit := r.edits[o]
	if o.Deposed != "" {
		// Terraform reads the record of the current object, and with none, it has no record.
		if o = r.plan.Find(o.Address, ""); o == nil {
			return nil
		}
	}
	if o.Change == plan.Create || o.At.Data || edit.ParkAs != nil && r.list[n].Action == Create {
		if block := r.plan.Config.Block(o.Block); block != nil {
			return r.doomedUpstream(block.Symbol)
		}
	}
	var blocks []addr.Block
	for _, block := range o.DependsOn {
		if block != o.Block && !slices.Contains(edit.DropsDependencies, block) {
			blocks = append(blocks, block)
		}
		blocks = append(blocks, r.parks[block]...)
	}
	return append(blocks, edit.AddsDependencies...)
}

// doomedUpstream lists the blocks that a symbol depends on, however indirectly, and that have a delete which is
// not parked. It stands in for the recorded dependencies of an object that is not in the state yet.
func (r *records) doomedUpstream(symbol *config.Symbol) []addr.Block {
	blocks, known := r.upstream[symbol]
	if known || len(r.needs.doomed) == 0 {
		return blocks
	}
	r.upstream[symbol] = nil // an edited plan may have a cycle
	add := func(needed *config.Symbol) {
		blocks = append(blocks, r.doomedUpstream(needed)...)
		if block := addr.Block(needed.Name); r.deleting[block] {
			blocks = append(blocks, block)
		}
	}
	for _, need := range symbol.Needs {
		add(need.Symbol)
	}
	for _, needed := range r.needs.hidden[symbol] {
		add(needed)
	}
	slices.Sort(blocks)
	r.upstream[symbol] = slices.Clone(slices.Compact(blocks))
	return r.upstream[symbol]
}

func (r *records) runBefore(n dag.Node, on plan.Scope, why reason, classes ...class) {
	for _, class := range classes {
		if first, ok := r.sideOf(group{on, class}, ahead); ok && first != n {
			r.links.Add(n, first, because(why))
		}
	}
}

func (r *records) runAfter(n dag.Node, on plan.Scope, why reason, classes ...class) {
	for _, class := range classes {
		if last, ok := r.sideOf(group{on, class}, behind); ok && last != n {
			r.links.Add(last, n, because(why))
		}
	}
}

// side is where a join stands: ahead of all members of a group, or behind them. It starts the join's name.
type side string

const (
	ahead  side = "before"
	behind side = "after"
)

type groupSide struct {
	group
	side side
}

// sideOf returns the node that stands for one side of a group: its only member, or a join.
func (r *records) sideOf(g group, s side) (dag.Node, bool) {
	members := r.members[g]
	switch len(members) {
	case 0:
		return 0, false
	case 1:
		return members[0], true
	}
	if join, ok := r.sides[groupSide{g, s}]; ok {
		return join, true
	}
	name := string(s) + " " + classNames[g.class] + " of " + string(g.Block)
	if g.Module != "" {
		name += " in " + g.Module
	}
	join := r.Join(name)
	r.sides[groupSide{g, s}] = join
	for _, member := range members {
		if s == ahead {
			r.links.Add(join, member, because(joined))
		} else {
			r.links.Add(member, join, because(joined))
		}
	}
	return join, true
}
