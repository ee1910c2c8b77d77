package plan

import "github.com/tfunwind/tfunwind/internal/addr"

// Edits are changes to what the state records of a plan's objects.
type Edits map[*Object]Edit

// Edit is the change to one object's record. The zero Edit changes nothing.
type Edit struct {
	// CreateFirst sets create_before_destroy.
	CreateFirst bool
	// ParkAs moves the old object to a block that is not configured. Whatever
	// depends on its old block gains a dependency on that one.
	ParkAs *addr.Instance
	// Gains and Loses change the recorded dependencies.
	Gains, Loses []addr.Block
	// Apart is no edit to the state: it says that stages keep this delete from the
	// creates and updates that Terraform would order it against.
	Apart bool
}

// inferCreateFirst finds the simple deletes that must be create_before_destroy, which plan JSON
// does not show: those that a create-first object depends on. Otherwise `plan` fails with a cycle.
func (p *Plan) inferCreateFirst() {
	spread := map[Scope]bool{}
	for _, o := range p.Objects {
		current := p.Find(o.Address, "")
		if o.Change != CreateDelete && (o.Deposed == "" || current == nil || current.Change != Update) {
			continue
		}
		for _, block := range current.DependsOn {
			spread[o.ScopeOf(block)] = true
		}
	}
	for _, o := range p.Objects {
		if o.Change == Delete && (spread[o.ScopeOf(o.Block)] || spread[Scope{Block: o.Block}]) {
			o.CreateFirst = true
		}
	}
}
