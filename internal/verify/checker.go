// Package verify holds plans against an approval, and keeps track of what has run.
package verify

import (
	"fmt"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// Checker is an opened approval, with what is known to have run.
type Checker struct {
	approval *approval.Approval
	planner  *order.Planner
	// approved is the plan behind the approval, or nil if it is not at hand.
	approved *plan.Plan
	// operations are the first nodes of safe.
	operations []*Operation
	safe       *edgelist.Graph
	byID       map[string]*Operation
	// at has the changes at each address. That of a parked object is also at the address it had.
	at map[string][]*change
}

type change struct {
	*approval.Change
	operations []*Operation
}

// Operation is an approved operation, and how far it has come.
type Operation struct {
	graph.Operation
	Stage  int
	Status Status

	node   dag.Node
	change *change
	// notBegun is what the resume command said of it.
	notBegun bool
}

// Status is how far an operation has come.
type Status int

// The statuses. From Ran on, nothing is left to do.
const (
	Waiting Status = iota
	// Tried was part of an apply that failed, or that may have been cut short.
	Tried
	Ran
	// Elsewhere was found done, by an earlier run or by someone else.
	Elsewhere
	// Unneeded is an update that turned out to change nothing.
	Unneeded
)

// Done reports whether nothing is left to do.
func (op *Operation) Done() bool { return op.Status >= Ran }

// New starts from what the approval says has run. The approved plan may be nil.
func New(a *approval.Approval, approved *plan.Plan, planner *order.Planner) *Checker {
	// A stage must keep the known holds. How careful to be beyond them was settled with the approval.
	plain := *planner
	plain.Careful = false
	c := &Checker{approval: a, approved: approved, planner: &plain, byID: map[string]*Operation{}, at: map[string][]*change{}}
	var shape order.Report
	for i := range a.Changes {
		ch := &change{Change: &a.Changes[i]}
		c.at[ch.Address] = append(c.at[ch.Address], ch)
		if home := homeOf(ch.Address); home != ch.Address {
			c.at[home] = append(c.at[home], ch)
		}
		for _, given := range ch.Operations {
			op := &Operation{
				Operation: graph.Operation{ID: given.ID, Address: ch.Address, Deposed: ch.Deposed, Action: given.Action},
				Stage:     given.Stage, node: dag.Node(len(c.operations)), change: ch, notBegun: given.Progress == approval.NotBegun,
			}
			if given.Progress == approval.Done {
				op.Status = Elsewhere
			}
			c.operations, ch.operations, c.byID[op.ID] = append(c.operations, op), append(ch.operations, op), op
			shape.Operations = append(shape.Operations, order.Operation{Operation: op.Operation})
		}
	}
	for _, e := range a.Order {
		shape.Edges = append(shape.Edges, graph.Edge{From: e.From, To: e.To, Kind: e.Kind})
	}
	c.safe = edgelist.New(&shape)
	return c
}

// homeOf is the address that a parked object had, and any other address as it is.
func homeOf(address string) string {
	at, err := addr.Parse(address)
	if err != nil {
		return address
	}
	return (&plan.Object{At: at}).Unparked()
}

// Operations lists the approved operations, reads aside, by address.
func (c *Checker) Operations() []*Operation { return c.operations }

// Has reports whether an operation, by ID, is approved.
func (c *Checker) Has(id string) bool { return c.byID[id] != nil }

// Result is the judgement of one plan.
type Result struct {
	// Problems is empty if the plan may be applied.
	Problems []string
	// Runs has the IDs of the approved operations that the plan runs.
	Runs []string
	// Returned has the addresses that have had their change, and whose update is planned again, though it frees nothing.
	Returned []string
	// Unrefreshed has the holders that stand in the way by their values in the state, and that the targets left out.
	Unrefreshed []string

	// returnedProblems counts the Problems that are about Returned.
	returnedProblems int
}

// OnlyReturned reports whether the plan would pass without the updates that came back.
func (r *Result) OnlyReturned() bool {
	return len(r.Problems) > 0 && len(r.Problems) == r.returnedProblems
}

func (r *Result) refuse(format string, details ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, details...))
}
