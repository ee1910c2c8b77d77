package graph

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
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
	// changing has the blocks with an operation.
	changing map[addr.Block]bool
	// parks has the blocks to which objects of a block are moved.
	parks         map[addr.Block][]addr.Block
	before, after map[group]dag.Node
}

func newRecords(g *Graph, edits plan.Edits) *records {
	r := &records{
		Graph: g, edits: edits, classes: make([]class, len(g.list)),
		members: map[group][]dag.Node{}, changing: map[addr.Block]bool{}, parks: map[addr.Block][]addr.Block{},
		before: map[group]dag.Node{}, after: map[group]dag.Node{},
	}
	for i, o := range g.objects {
		if g.list[i].Action == Forget && !g.plan.ByTerraform {
			continue
		}
		n, block := dag.Node(i), o.Block
		r.classes[n] = r.classify(n)
		if park := edits[o].ParkAs; park != nil && g.list[n].Action == Delete {
			if block = park.Block(); !slices.Contains(r.parks[o.Block], block) {
				r.parks[o.Block] = append(r.parks[o.Block], block)
			}
		}
		r.changing[block] = true
		for _, scope := range o.Scopes(block) {
			in := group{scope, r.classes[n]}
			r.members[in] = append(r.members[in], n)
		}
	}
	return r
}

func (r *records) classify(n dag.Node) class {
	o := r.objects[n]
	switch edit := r.edits[o]; {
	case r.list[n].Action == Read:
		return reads
	case r.list[n].Action == Forget:
		return earlyDeletes
	case r.list[n].Action != Delete:
		return changes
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
		case o != current:
			r.links.Add(change, n, because(createFirst))
		case r.classes[n] == earlyDeletes:
			r.links.Add(n, change, because(replaced))
		case r.classes[n] != apartDeletes:
			r.links.Add(change, n, because(replaced))
		}
	}
}

// orderDeletes orders each delete against the blocks that its object depends on.
func (r *records) orderDeletes() {
	for i := range r.objects {
		n := dag.Node(i)
		if action := r.list[n].Action; action != Delete && (action != Forget || !r.plan.ByTerraform) {
			continue
		}
		for _, on := range r.dependencies(n) {
			r.runBefore(n, on, dependentsGoFirst, earlyDeletes, lateDeletes, flippedDeletes, apartDeletes)
			switch r.classes[n] {
			case earlyDeletes:
				r.runBefore(n, on, deleteBeforeDependencies, changes, reads)
			case lateDeletes:
				r.runAfter(n, on, createFirst, changes, reads)
			case flippedDeletes:
				r.runAfter(n, on, flipped, changes)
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

// dependencies lists the groups that an operation is ordered against, with no class yet.
func (r *records) dependencies(n dag.Node) []group {
	o := r.objects[n]
	var groups []group
	for _, block := range r.recorded(n) {
		if r.changing[block] {
			groups = append(groups, group{Scope: o.ScopeOf(block)})
		}
	}
	return groups
}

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
			return r.needs.doomedUpstream(block.Symbol)
		}
	}
	var blocks []addr.Block
	for _, block := range o.DependsOn {
		if block != o.Block && !slices.Contains(edit.Loses, block) {
			blocks = append(blocks, block)
		}
		blocks = append(blocks, r.parks[block]...)
	}
	return append(blocks, edit.Gains...)
}

func (r *records) runBefore(n dag.Node, on group, why reason, classes ...class) {
	for _, on.class = range classes {
		if join, ok := r.gather(on, r.before, "before "); ok && join != n {
			r.links.Add(n, join, because(why))
		}
	}
}

func (r *records) runAfter(n dag.Node, on group, why reason, classes ...class) {
	for _, on.class = range classes {
		if join, ok := r.gather(on, r.after, "after "); ok && join != n {
			r.links.Add(join, n, because(why))
		}
	}
}

// gather returns the node that stands for one side of a group: its only member, or a join.
func (r *records) gather(g group, joins map[group]dag.Node, side string) (dag.Node, bool) {
	members := r.members[g]
	switch len(members) {
	case 0:
		return 0, false
	case 1:
		return members[0], true
	}
	join, ok := joins[g]
	if !ok {
		name := side + classNames[g.class] + " of " + string(g.Block)
		if g.Module != "" {
			name += " in " + g.Module
		}
		join = r.Join(name)
		joins[g] = join
		for _, member := range members {
			if side == "before " {
				r.links.Add(join, member, because(joined))
			} else {
				r.links.Add(member, join, because(joined))
			}
		}
	}
	return join, true
}
