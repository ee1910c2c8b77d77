package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// matching is a plan's operations, paired with the approved ones.
type matching struct {
	*graph.Graph
	// runs has the plan's node for each approved operation in it.
	runs map[*Operation]dag.Node
	// returned has the objects that have had their change, and that the plan updates again.
	returned []*plan.Object
}

// match refuses all in a plan that is not approved, but for the updates that came back. With
// again set, an approved update may be made once more, as when a teammate has taken it back.
func (c *Checker) match(p *plan.Plan, again bool, r *Result) matching {
	r.Problems = append(r.Problems, c.approval.InputsDiffer(p)...)
	m := matching{Graph: graph.Build(p), runs: map[*Operation]dag.Node{}}
	for _, o := range p.Objects {
		if !o.At.Data {
			c.compareRecords(o, r)
		}
	}
	for i, planned := range m.Operations() {
		_, o := m.At(dag.Node(i))
		leftover := c.isLeftover(o)
		if planned.Action == graph.Read || planned.Action == graph.Delete && leftover {
			continue
		}
		update := planned.Action == graph.Update
		if update {
			c.settleForUpdate(o, planned.ID)
		}
		op, otherObject := c.find(planned.Action, o, m.runs)
		switch {
		case update && (op == nil && c.wasCreated(o) || op != nil && (op.Done() && !again || op.Withdrawn())):
			m.returned = append(m.returned, o)
		case op == nil && otherObject:
			r.refuse("%s was not approved: it is not the object that was, since its id differs", planned.ID)
		case op == nil:
			r.refuse("%s was not approved", planned.ID)
		case !update && (op.Done() || !leftover && c.replacedAlready(op.change, o)):
			r.refuse("%s has run, and the plan has it again", planned.ID)
		default:
			m.runs[op], r.Runs = dag.Node(i), append(r.Runs, op.ID)
			if planned.Action == graph.Create || update {
				c.compareValues(op.change, o, r)
			}
			if planned.Action == graph.Create && !leftover && o.Change == plan.DeleteCreate && op.change.Kind() == plan.CreateDelete {
				r.refuse("%s was approved to be created first, and the plan deletes it first", o.Name())
			}
		}
	}
	c.compareInvocations(m, r)
	return m
}

// find looks for the approved operation. A delete goes by its object's id, since that may be parked or deposed by now.
func (c *Checker) find(action graph.Action, o *plan.Object, taken map[*Operation]dag.Node) (found *Operation, otherObject bool) {
	candidates := c.at[o.Address]
	if action == graph.Delete && o.Parked() {
		candidates = slices.Concat(candidates, c.at[o.Unparked()])
	}
	for _, ch := range candidates {
		for _, op := range ch.operations {
			switch _, isTaken := taken[op]; {
			case op.Action != action || isTaken:
			case action != graph.Create && !c.approval.HasID(ch.Change, o):
				otherObject = true
			// Of several objects with one id, that under the same key comes first, and then one that is still to go.
			case found == nil || op.Deposed == o.Deposed && !op.Done() || found.Done():
				found = op
			}
		}
	}
	return found, otherObject
}

func (c *Checker) createAt(address string) *Operation {
	for _, ch := range c.at[address] {
		for _, op := range ch.operations {
			if op.Action == graph.Create {
				return op
			}
		}
	}
	return nil
}

func (c *Checker) wasCreated(o *plan.Object) bool {
	create := c.createAt(o.Address)
	return create != nil && (create.Done() || create.Status == Tried && !c.isOld(create.change, o))
}

// isLeftover reports whether an object is what a failed try at an approved create left behind.
// It is tainted, or deposed by a later try. Deleting it is part of that create.
func (c *Checker) isLeftover(o *plan.Object) bool {
	create := c.createAt(o.Address)
	if create == nil || create.Status == Waiting || o.Deposed == "" && (!o.Tainted || create.Done()) {
		return false
	}
	return !slices.ContainsFunc(c.at[o.Address], func(ch *change) bool {
		return slices.ContainsFunc(ch.operations, func(op *Operation) bool { return op.Action == graph.Delete && !op.Done() && c.isOld(ch, o) })
	})
}

// compareValues names attributes, and never their values.
func (c *Checker) compareValues(ch *change, o *plan.Object, r *Result) {
	unapproved, different := c.approval.Compare(ch.Change, o)
	if len(unapproved) > 0 {
		r.refuse("%s changes %s, which was not approved to change", o.Name(), words.All(unapproved))
	}
	if len(different) > 0 {
		r.refuse("%s sets %s to something other than the approved value", o.Name(), words.All(different))
	}
}

// compareRecords checks what a plan does to the state alone.
func (c *Checker) compareRecords(o *plan.Object, r *Result) {
	if o.Import != nil && !slices.ContainsFunc(c.at[o.Address], func(ch *change) bool { return c.approval.Imports(ch.Change, o.Import) }) {
		r.refuse("the import of %s was not approved", o.Name())
	}
	if o.Previous != "" && !o.Parked() && !slices.ContainsFunc(c.at[o.Address], func(ch *change) bool { return ch.MovedFrom == o.Previous }) {
		r.refuse("the move of %s to %s was not approved", o.Previous, o.Name())
	}
}

// compareInvocations wants each call approved, and each approved call made along with its trigger.
func (c *Checker) compareInvocations(m matching, r *Result) {
	calls := m.Plan().Invocations
	for _, call := range calls {
		if !slices.ContainsFunc(c.approval.Invocations, func(approved approval.Invocation) bool { return c.approval.Calls(approved, call) }) {
			r.refuse("the call of %s%s was not approved, or not with these arguments", call.Address, words.Aside(call.Trigger))
		}
	}
	for _, approved := range c.approval.Invocations {
		due := approved.Trigger == ""
		for _, ch := range c.at[approved.Trigger] {
			due = due || slices.ContainsFunc(ch.operations, func(op *Operation) bool { _, runs := m.runs[op]; return runs && approved.On(op.Address, op.Action) })
		}
		if due && !slices.ContainsFunc(calls, func(call plan.Invocation) bool { return c.approval.Calls(approved, call) }) {
			r.refuse("the call of %s%s was approved, and the plan leaves it out", approved.Action, words.Aside(approved.Trigger))
		}
	}
}
