package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Replaces sorts the approved replaces that a new plan may lose, by address.
type Replaces struct {
	// Owed need a -replace flag, and Made must not have one.
	Owed, Made []string
	// Unsure may have been made, but their new object would look just like the old one.
	Unsure []string
}

// HidesProgress reports whether a replace is approved that neither a new plan nor the state would show to be owed.
func (c *Checker) HidesProgress() bool {
	return slices.ContainsFunc(c.approval.Changes, func(ch approval.Change) bool { return ch.Forced && ch.SameID })
}

// Replaces judges by the stored state.
func (c *Checker) Replaces(state *plan.State) Replaces {
	var r Replaces
	seen := c.observe(state.Objects)
	// latest is the last stage of which something has run that the approval does not know of.
	latest := 0
	for _, op := range c.operations {
		if !op.Done() && c.hasRun(op, seen) {
			latest = max(latest, op.Stage)
		}
	}
	for _, op := range c.operations {
		ch := op.change
		if op.Action != graph.Create || !ch.Forced {
			continue
		}
		stands := slices.ContainsFunc(seen.of(ch), func(o *plan.Object) bool { return o.Deposed == "" && !o.Parked() && c.isOld(ch, o) })
		notBegun := state.Serial == c.approval.State.Serial || op.notBegun && latest < op.Stage
		switch {
		case op.Done() || !stands || c.madeWay(ch, seen):
			r.Made = append(r.Made, op.Address)
		case ch.SameID && !notBegun:
			r.Unsure = append(r.Unsure, op.Address)
		default:
			r.Owed = append(r.Owed, op.Address)
		}
	}
	return r
}

// Replaced takes the user's word that an address has its new object. It reports whether its replace was approved.
func (c *Checker) Replaced(address string) bool {
	create := c.createAt(address)
	if create == nil || !create.change.Kind().Replaces() {
		return false
	}
	for _, op := range create.change.operations {
		// After a create-first replace, the old object may still be there, deposed.
		if op == create || create.change.Kind() == plan.DeleteCreate {
			c.Set(Elsewhere, op.ID)
		}
	}
	return true
}

// Unseen lists the replaces that were tried, and of which the state cannot show whether they were made.
func (c *Checker) Unseen() []string {
	var addresses []string
	for _, op := range c.operations {
		if op.Action == graph.Create && op.Status == Tried && op.change.Forced && op.change.SameID && !op.change.operations[0].Done() {
			addresses = append(addresses, op.Address)
		}
	}
	return addresses
}

// StillOwed drops the addresses whose old object is gone, or has its successor.
func (c *Checker) StillOwed(addresses []string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool {
		create := c.createAt(address)
		return create != nil && create.change.operations[0].Done()
	})
}

// Withdraw takes back the approval of the updates at these addresses, which then count as having come back.
func (c *Checker) Withdraw(addresses []string) {
	for _, address := range addresses {
		for _, ch := range c.at[address] {
			if ch.Kind() == plan.Update {
				ch.Sets, ch.Was, ch.operations[0].Status = nil, nil, Elsewhere
			}
		}
	}
}

// Withdrawn reports whether the operation's approval was taken back.
func (op *Operation) Withdrawn() bool {
	return op.Action == graph.Update && op.Done() && op.change.Sets == nil
}
