package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// Rekeys lists those that were approved. A fresh plan may get no others.
func (c *Checker) Rekeys() []order.Rekey { return c.approval.Rekeys }

// afterRekeys is what the approved re-keys leave of a fresh plan. Once they are made, that is the plan itself.
func (c *Checker) afterRekeys(fresh *plan.Plan, r *Result) *plan.Plan {
	if len(c.approval.Rekeys) == 0 {
		return fresh
	}
	report, err := c.planner.OnlyRekeying(c.approval.Rekeys).Order(graph.Build(fresh))
	if err != nil {
		r.refuse("%v", err)
	} else if report.Rekeyed != nil {
		return report.Rekeying().Smaller
	}
	return fresh
}

// settleForUpdate lets an update stand in for a replace that was only foreseen. The values are still held to the approved ones.
func (c *Checker) settleForUpdate(o *plan.Object, id string) {
	create := c.createAt(o.Address)
	if create == nil || !create.change.Tentative || create.Done() || !c.approval.HasID(create.change.Change, o) {
		return
	}
	at := slices.IndexFunc(create.change.operations, func(op *Operation) bool { return op.Action == graph.Delete })
	c.Set(Unneeded, create.change.operations[at].ID)
	create.ID, create.Action, c.byID[id] = id, graph.Update, create
}
