// Package rekey finds the objects that a plan deletes only to create them again at another address,
// and foresees the smaller plan that is left once the state has them at their new addresses.
//
// What it foresees is never trusted: the engine's own plan is verified against it before anything runs.
package rekey

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Knowledge is what the rules say of a plan's objects.
type Knowledge interface {
	// Remote reports whether an object exists anywhere but in the state.
	Remote(o *plan.Object) bool
	// Allows spells what a standalone firewall rule lets through, before or after the plan. It is "" for any other object.
	Allows(o *plan.Object, after bool) string
	// Exclusive reports whether the cloud refuses a second firewall rule for the same traffic.
	Exclusive(o *plan.Object) bool
}

// Reason says why an object gets a new address.
type Reason int

// The reasons.
const (
	// Wanted is an object with the values that its new address asks for.
	Wanted Reason = iota
	// InTheWay is an object at an address that a wanted one takes. It gets a key that is not configured, and is deleted there.
	InTheWay
	// Pending is the move of a moved block. The engine would refuse it once a re-key had made a part of it.
	Pending
)

// Move gives the old object of a change a new address in the state.
type Move struct {
	Object *plan.Object
	To     addr.Instance
	Reason Reason
}

// Result is the re-keys of one plan.
type Result struct {
	// Moves are sorted by the address that they start from.
	Moves []Move
	// Given is the plan as the engine made it, and Smaller is what the moves leave of it.
	Given, Smaller *plan.Plan
}

// Filter says whether the object that the state has at one address may be given another.
type Filter func(from, to string) bool

// Find returns the re-keys that a filter allows, or nil if there are none. A nil filter allows all.
func Find(p *plan.Plan, known Knowledge, allowed Filter) *Result {
	spared := map[addr.Block]bool{}
	for {
		m := newMatcher(p, known, allowed, spared)
		m.match()
		if !m.movesAnything() {
			return nil
		}
		// Each round spares another block, so this ends.
		if blocks := m.unforeseeable(); len(blocks) > 0 {
			for _, block := range blocks {
				spared[block] = true
			}
			continue
		}
		return m.project()
	}
}

// Notes has a finding for each re-key that a moved block could say too.
func (r *Result) Notes() []diag.Finding {
	if r == nil {
		return nil
	}
	var notes []diag.Finding
	for _, move := range r.Moves {
		if to := r.Given.Find(move.To.String(), ""); move.Reason == Wanted && move.Object.Change == plan.Delete && to.Change == plan.Create {
			notes = append(notes, diag.New(diag.SameObject, diag.Same{Old: move.Object, New: to}, move.Object, to))
		}
	}
	return notes
}

// unforeseeable lists the blocks whose re-keys could make a dependant collide. A dependant whose
// parent was to be new may then get an old one, in which a doomed object of its type still lives.
func (m *matcher) unforeseeable() []addr.Block {
	exposed := map[string][]*plan.Object{}
	for _, o := range m.plan.Objects {
		if o.Change.Creates() && m.pairs[o] == nil && m.known.Remote(o) && m.wishOf(o).exposed {
			exposed[o.At.Type] = append(exposed[o.At.Type], o)
		}
	}
	var blocks []addr.Block
	kept := m.keptBlocks()
	for _, o := range m.plan.Objects {
		if o.Change.Deletes() && !m.taken[o] && slices.ContainsFunc(exposed[o.At.Type], func(other *plan.Object) bool { return other != o }) {
			for _, block := range o.DependsOn {
				if kept[block] {
					blocks = append(blocks, block)
				}
			}
		}
	}
	return blocks
}

// keptBlocks has the blocks in which an object that was to be deleted now stays.
func (m *matcher) keptBlocks() map[addr.Block]bool {
	blocks := map[addr.Block]bool{}
	for _, p := range m.pairs {
		blocks[p.old.Block] = true
	}
	return blocks
}
