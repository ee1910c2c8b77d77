package verify

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// Same checks that a fresh plan is the approved one, with nothing more and nothing less.
func (c *Checker) Same(fresh *plan.Plan) Result {
	var r Result
	fresh = c.afterRekeys(fresh, &r)
	c.wantAll(c.match(fresh, false, &r), &r)
	for _, ch := range c.approval.Changes {
		if o := fresh.Find(ch.Address, ch.Deposed); len(ch.Operations) == 0 && (o == nil || o.Previous == "" && o.Import == nil) {
			r.refuse("the import or move of %s was approved, and the plan leaves it out", ch.Address)
		}
	}
	return r
}

// Rest checks that a fresh plan is all that is left of the approved one, and nothing else.
// An update of an object that was created under the approval is no problem here, but Returned.
func (c *Checker) Rest(fresh *plan.Plan) Result {
	var r Result
	m := c.match(c.afterRekeys(fresh, &r), true, &r)
	c.notice(m)
	c.wantAll(m, &r)
	for _, o := range m.returned {
		r.Returned = append(r.Returned, o.Address)
	}
	return r
}

func (c *Checker) wantAll(m matching, r *Result) {
	for _, op := range c.operations {
		if _, runs := m.runs[op]; !runs && !op.Done() && !op.change.Tentative {
			r.refuse("%s was approved, and the plan leaves it out", op.ID)
		}
	}
}

// Stage checks that a plan does only what was approved and has not run, in the safe order.
// If last is set, it must also do all that is left.
func (c *Checker) Stage(stage *plan.Plan, last bool) (Result, error) {
	var r Result
	m := c.match(stage, false, &r)
	c.notice(m)
	c.checkOrder(m, last, &r)
	// The stage is also judged as a plan of its own, for what only its values show: an unknown value that
	// turned out to be the old id, a rule that a failed try created, or a holder that a teammate attached.
	report, err := c.planner.OnlyRekeying(nil).Asking(nil).Order(m.Graph)
	if err != nil {
		return r, err
	}
	c.checkFindings(stage, report, &r)
	holding := c.checkHolds(m, report, &r)
	for _, o := range m.returned {
		if held, ok := holding[o.Address]; ok {
			r.refuse("%s had let go of %s, and holds it again", o.Name(), held)
			continue
		}
		r.refuse("%s has had its approved change, and the plan changes it again", o.Name())
		r.Returned = append(r.Returned, o.Address)
		r.returnedProblems++
	}
	r.Problems = slices.Compact(r.Problems)
	return r, nil
}

// checkOrder checks that all which the safe order puts first has run, or is in the stage and ordered by Terraform.
func (c *Checker) checkOrder(m matching, last bool, r *Result) {
	var running []dag.Node
	for op := range m.runs {
		running = append(running, op.node)
	}
	needed := c.safe.Upstream(running)
	var early, left []string
	for _, op := range c.operations {
		switch _, runs := m.runs[op]; {
		case runs || op.Done():
		case needed[op.node]:
			early = append(early, op.ID)
		case last:
			left = append(left, op.ID)
		}
	}
	if len(early) > 0 {
		r.refuse("the safe order puts %s first, which %s not run and %s not in this plan", words.List(early), words.Pick(len(early), "has", "have"), words.Pick(len(early), "is", "are"))
	}
	if len(left) > 0 {
		r.refuse("the last stage leaves out %s", words.List(left))
	}
	for _, e := range c.safe.Edges() {
		if e.Label.Kind == graph.Terraform || c.safe.IsJoin(e.To) {
			continue
		}
		then, inStage := m.runs[c.operations[e.To]]
		for _, from := range c.safe.Sources(e.From) {
			if first, ok := m.runs[c.operations[from]]; ok && inStage {
				m.wantBefore(first, then, r)
			}
		}
	}
}

func (m matching) wantBefore(first, then dag.Node, r *Result) {
	if m.Before(first, then) {
		return
	}
	hint := ""
	if !m.Plan().KnowsLifecycle {
		hint = " (plan JSON does not show a mark; give the saved plan)"
	}
	a, _ := m.At(first)
	b, _ := m.At(then)
	r.refuse("Terraform would not finish %s before %s%s", a.ID, b.ID, hint)
}

// checkHolds wants each holder of the stage to let go in time, also one that was not known at the approval.
// It returns what each of them holds.
func (c *Checker) checkHolds(m matching, report *order.Report, r *Result) map[string]string {
	nodes := map[string]dag.Node{}
	for i, op := range m.Operations() {
		nodes[op.ID] = dag.Node(i)
	}
	holding := map[string]string{}
	own := edgelist.New(report)
	for _, e := range own.Edges() {
		if e.Label.Kind != graph.Detach || own.IsJoin(e.To) {
			continue
		}
		held := report.Operations[e.To]
		for _, from := range own.Sources(e.From) {
			holder := report.Operations[from]
			if holding[holder.Address] = held.Address; len(r.Problems) == 0 && !slices.Contains(m.returned, m.Plan().Find(holder.Address, "")) {
				m.wantBefore(nodes[holder.ID], nodes[held.ID], r)
			}
		}
	}
	return holding
}

func (c *Checker) checkFindings(stage *plan.Plan, report *order.Report, r *Result) {
	for _, f := range report.Findings {
		if !f.Blocks() || f.Code == "cannot-stage" {
			continue
		}
		others := f.Addresses[1:]
		if len(others) > 0 && !slices.ContainsFunc(others, func(address string) bool { return !c.judgedBefore(stage.Find(address, "")) }) {
			continue
		}
		r.refuse("%s: %s %s", f.Code, f.Message, f.Fix)
		for _, address := range others {
			if o := stage.Find(address, ""); o != nil && !o.Planned {
				r.Unrefreshed = append(r.Unrefreshed, address)
			}
		}
	}
}

// judgedBefore reports whether an object that the targets leave out was found harmless in the approved plan,
// and has not been written since. Its values in the state may be stale, as a list that mirrors deleted rules is.
func (c *Checker) judgedBefore(o *plan.Object) bool {
	if o == nil || o.Planned || c.approved == nil {
		return false
	}
	before := c.approved.Find(o.Address, "")
	return before != nil && before.Planned && before.Change == plan.NoOp && rawjson.Equal(before.Before, o.Before)
}
