package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Ran records operations, by ID, that are known to have run.
func (a *Approval) Ran(ids []string) {
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	for n, op := range a.report.Operations {
		a.ran[n] = a.ran[n] || wanted[op.ID]
	}
}

// Observe records which of the operations, by ID, the state shows to have run.
func (a *Approval) Observe(state *plan.State, ids []string) {
	seen := observe(state.Objects)
	for n, op := range a.report.Operations {
		a.ran[n] = a.ran[n] || slices.Contains(ids, op.ID) && a.hasRun(dag.Node(n), seen)
	}
}

// Step is an approved operation with its object.
type Step struct {
	graph.Operation
	Object *plan.Object
}

// Progress sorts the approved operations, reads aside, into those that have run and the rest.
func (a *Approval) Progress() (ran, left []Step) {
	for n, op := range a.report.Operations {
		switch step := (Step{op.Operation, a.objects[n]}); {
		case op.Action == graph.Read:
		case a.ran[n]:
			ran = append(ran, step)
		default:
			left = append(left, step)
		}
	}
	return ran, left
}

// observed has the objects that exist at each address, with parked ones also at the address they had.
type observed map[string][]*plan.Object

func observe(objects []*plan.Object) observed {
	seen := observed{}
	for _, o := range objects {
		if o.Before == "" || o.Import != nil {
			continue
		}
		if seen[o.Address] = append(seen[o.Address], o); o.Parked() {
			seen[o.Unparked()] = append(seen[o.Unparked()], o)
		}
	}
	return seen
}

// hasRun judges by what exists. Where old and new look alike, it says no.
func (a *Approval) hasRun(n dag.Node, seen observed) bool {
	approved := a.objects[n]
	there := seen[approved.Address]
	if len(there) == 0 {
		there = seen[approved.Previous]
	}
	isOld := func(o *plan.Object) bool {
		return approved.Before != "" && o.ID() == approved.ID() && !replacedAlready(approved, o)
	}
	isCurrent := func(o *plan.Object) bool { return o.Deposed == "" && o.Address == approved.Address }
	switch a.report.Operations[n].Action {
	case graph.Create:
		return slices.ContainsFunc(there, func(o *plan.Object) bool { return isCurrent(o) && !isOld(o) })
	case graph.Update:
		return slices.ContainsFunc(there, func(o *plan.Object) bool {
			return isCurrent(o) && (o.Planned && o.Change == plan.NoOp || showsChange(approved, o))
		})
	}
	// A deposed object can share its id with the current one.
	return !slices.ContainsFunc(there, func(o *plan.Object) bool { return isOld(o) && (approved.Deposed == "" || o.Deposed != "") })
}

// showsChange reports whether an object no longer has the old value of an attribute that was approved to change.
func showsChange(approved, o *plan.Object) bool {
	return slices.ContainsFunc(changedAttributes(approved), func(name string) bool {
		return !rawjson.Equal(approved.Before.Get(name), o.Before.Get(name)) && !rawjson.Equal(approved.Before.Get(name), o.Stored(name))
	})
}

// replacedAlready tells a replacement from the old object where both have one id, as with ids built
// from a name: it has the new value of an attribute that forced the replace.
func replacedAlready(approved, o *plan.Object) bool {
	return approved.Change.Replaces() && o.Deposed == "" && !o.Parked() && o.Before != "" &&
		slices.ContainsFunc(approved.ReplacedFor.List(), func(path rawjson.Value) bool {
			steps := path.Texts()
			return len(steps) > 0 && !rawjson.Equal(approved.Before.Get(steps[0]), o.Before.Get(steps[0])) &&
				!rawjson.Equal(approved.Before.Get(steps[0]), o.Stored(steps[0]))
		})
}
