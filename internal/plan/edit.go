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
	type scope struct {
		block  addr.Block
		module string
	}
	spread := map[scope]bool{}
	for _, o := range p.Objects {
		current := p.Find(o.Address, "")
		if o.Change != CreateDelete && (o.Deposed == "" || current == nil || current.Change != Update) {
			continue
		}
		module := addr.Static(o.At.Module)
		for _, block := range current.DependsOn {
			if at, err := addr.Parse(string(block)); err == nil && at.Module == module {
				spread[scope{block, o.At.Module}] = true
			} else {
				spread[scope{block, "*"}] = true
			}
		}
	}
	for _, o := range p.Objects {
		if o.Change == Delete && (spread[scope{o.Block, o.At.Module}] || spread[scope{o.Block, "*"}]) {
			o.CreateFirst = true
		}
	}
}
