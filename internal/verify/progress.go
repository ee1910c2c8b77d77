package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Set gives a status to those of the operations, by ID, that are not done.
func (c *Checker) Set(status Status, ids ...string) {
	for _, id := range ids {
		if op := c.byID[id]; op != nil && !op.Done() {
			op.Status = status
		}
	}
}

// Resuming takes each operation that is not done as tried, since a kill may have come at any moment.
func (c *Checker) Resuming() {
	for _, op := range c.operations {
		c.Set(Tried, op.ID)
	}
}

// Observe records what a state shows to have run, after an apply has failed.
func (c *Checker) Observe(state *plan.State) {
	seen := c.observe(state.Objects)
	for _, op := range c.operations {
		switch {
		case op.Done():
		case !c.hasRun(op, seen):
		case op.Status == Tried:
			op.Status = Ran
		default:
			op.Status = Elsewhere
		}
	}
	// A replace that cannot be seen has not begun if all of it waits for something that has not run.
	for _, op := range c.operations {
		if op.Status == Tried && op.change.SameID && c.waitsFor(op.change.operations[0], func(other *Operation) bool { return !other.change.SameID }) {
			op.Status = Waiting
		}
		op.notBegun = op.Status == Waiting
	}
}

// Waits reports whether the safe order has anything before an operation that is not done.
func (c *Checker) Waits(op *Operation) bool {
	return c.waitsFor(op, func(*Operation) bool { return true })
}

func (c *Checker) waitsFor(op *Operation, counts func(*Operation) bool) bool {
	needed := c.safe.Upstream([]dag.Node{op.node})
	return slices.ContainsFunc(c.operations, func(other *Operation) bool {
		return other != op && needed[other.node] && !other.Done() && counts(other)
	})
}

// notice records what a plan shows to be done, though this run did not do it.
func (c *Checker) notice(m matching) {
	seen := c.observe(m.Plan().Objects)
	for _, op := range c.operations {
		if _, runs := m.runs[op]; runs || op.Done() {
			continue
		}
		o := m.Plan().Find(op.Address, "")
		settled := o != nil && o.Planned && o.Change == plan.NoOp
		switch {
		// A replace that no plan can lose is done once it is no longer planned, whatever the id.
		case c.hasRun(op, seen), settled && op.change.SameID && !op.change.Forced && !op.change.Tentative:
			op.Status = Elsewhere
		case settled && (op.Action == graph.Update || op.change.Tentative):
			op.Status = Unneeded
		}
	}
}

// observed has the objects that exist at each address, with parked ones also at the address they had.
type observed map[string][]*plan.Object

func (c *Checker) observe(objects []*plan.Object) observed {
	seen := observed{}
	// A destroy does not show its pending moves, so until they are recorded its objects are known only by their ids.
	doomed := map[approval.Digest][]string{}
	for _, ch := range c.approval.Changes {
		if c.approval.Destroy {
			doomed[ch.OldID] = append(doomed[ch.OldID], ch.Address)
		}
	}
	for _, o := range objects {
		if o.Before == "" || o.Import != nil {
			continue
		}
		if seen[o.Address] = append(seen[o.Address], o); o.Parked() {
			seen[o.Unparked()] = append(seen[o.Unparked()], o)
		}
		if c.approval.Destroy && c.at[o.Address] == nil && !o.At.Data && o.ID() != "" {
			for _, address := range doomed[c.approval.ID(o)] {
				seen[address] = append(seen[address], o)
			}
		}
	}
	return seen
}

func (seen observed) of(ch *change) []*plan.Object {
	return slices.Concat(seen[ch.Address], seen[ch.MovedFrom], seen[homeOf(ch.Address)])
}

// hasRun judges by what exists. Where old and new look alike, it says no.
func (c *Checker) hasRun(op *Operation, seen observed) bool {
	ch := op.change
	isCurrent := func(o *plan.Object) bool { return o.Deposed == "" && o.Address == ch.Address }
	switch op.Action {
	case graph.Create:
		return slices.ContainsFunc(seen[ch.Address], func(o *plan.Object) bool {
			return isCurrent(o) && !o.Tainted && (!c.isOld(ch, o) || c.madeWay(ch, seen))
		})
	case graph.Update:
		return slices.ContainsFunc(seen[ch.Address], func(o *plan.Object) bool { return isCurrent(o) && c.approval.Shows(ch.Change, o) })
	}
	return !slices.ContainsFunc(seen.of(ch), func(o *plan.Object) bool {
		// A deposed or parked object can share its id with its successor.
		setAside := ch.Deposed != "" || homeOf(ch.Address) != ch.Address && c.hasSuccessor(ch) || c.hasNew(ch)
		return c.isOld(ch, o) && (!setAside || o.Deposed != "" || o.Parked())
	})
}

// madeWay reports whether the old object of a replace is parked or deposed, so that another at its address is the new one.
func (c *Checker) madeWay(ch *change, seen observed) bool {
	return slices.ContainsFunc(seen[ch.Address], func(o *plan.Object) bool {
		wasAside := slices.ContainsFunc(c.at[ch.Address], func(other *change) bool { return other.Address == o.Address && other.Deposed == o.Deposed })
		return !wasAside && c.approval.HasID(ch.Change, o)
	})
}

// hasSuccessor reports whether the address that a parked object had was taken already, or has been since.
func (c *Checker) hasSuccessor(parked *change) bool {
	create := c.createAt(homeOf(parked.Address))
	return create == nil || create.Done()
}

// hasNew reports whether the create of a replace is done.
func (c *Checker) hasNew(ch *change) bool {
	create := c.createAt(ch.Address)
	return ch.Kind().Replaces() && create != nil && create.Done()
}

// isOld reports whether an object is the one that a change found.
func (c *Checker) isOld(ch *change, o *plan.Object) bool {
	return ch.Kind() != plan.Create && o.Before != "" && c.approval.HasID(ch.Change, o) && !c.replacedAlready(ch, o)
}

// replacedAlready tells a replacement from the old object where both have one id, as with ids built
// from a name: it has the new value of an attribute that forced the replace.
func (c *Checker) replacedAlready(ch *change, o *plan.Object) bool {
	return ch.Kind().Replaces() && o.Deposed == "" && !o.Parked() && o.Before != "" && c.approval.Shows(ch.Change, o)
}

// Snapshot is the shareable approval, with what is known of each operation.
func (c *Checker) Snapshot() *approval.Approval {
	shared := c.approval.Shareable()
	for _, ch := range shared.Changes {
		for i := range ch.Operations {
			op := &ch.Operations[i]
			switch known := c.byID[op.ID]; {
			case known.Done():
				op.Progress = approval.Done
			case known.Status == Waiting && ch.Forced && ch.SameID:
				op.Progress = approval.NotBegun
			}
		}
	}
	return shared
}
