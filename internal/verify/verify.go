// Package verify holds a stage's plan against the approved plan.
package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// Approval is an approved plan with its safe order, and what is known to have run.
type Approval struct {
	plan    *plan.Plan
	report  *order.Report
	planner *order.Planner
	safe    *edgelist.Graph
	// objects has the object of each of the report's operations.
	objects []*plan.Object
	// at has the operations at each address.
	at  map[string][]dag.Node
	ran []bool
}

// Approve starts from a plan of which nothing has run.
func Approve(p *plan.Plan, report *order.Report, planner *order.Planner) *Approval {
	a := &Approval{
		plan: p, report: report, planner: planner, safe: edgelist.New(report, graph.Possible),
		at: map[string][]dag.Node{}, ran: make([]bool, len(report.Operations)),
	}
	byName := map[string]*plan.Object{}
	for _, o := range p.Objects {
		byName[o.Name()] = o
	}
	for i, op := range report.Operations {
		a.objects = append(a.objects, byName[op.ID[len(op.Action)+1:]])
		a.at[op.Address] = append(a.at[op.Address], dag.Node(i))
	}
	return a
}

// Result is the judgement of one stage.
type Result struct {
	// Problems is empty if the stage may be applied.
	Problems []string
	// Runs has the IDs of the approved operations that the stage runs.
	Runs []string
	// Returned has the addresses whose change has run and is planned again. Each is among the Problems.
	Returned []string
	// Unneeded has the IDs of the approved updates that turn out to change nothing.
	Unneeded []string
}

func (r *Result) refuse(format string, details ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, details...))
}

// Stage checks that a plan does only what was approved and has not run, in the safe order.
// If last is set, it must also do all that is left.
func (a *Approval) Stage(stage *plan.Plan, last bool) (Result, error) {
	var r Result
	a.compareInputs(stage, &r)
	g := graph.Build(stage)
	runs := a.matchActions(g, &r)
	for n, op := range a.report.Operations {
		if o := stage.Find(op.Address, ""); op.Action == graph.Update && !a.ran[n] && o != nil && o.Planned && o.Change == plan.NoOp {
			r.Unneeded = append(r.Unneeded, op.ID)
		}
	}
	a.checkOrder(g, runs, last, &r)
	return r, a.checkHolds(g, &r)
}

// Differences lists how a fresh plan differs from the approved one.
func Differences(approved, fresh *plan.Plan) []string {
	a, r := &Approval{plan: approved}, Result{}
	a.compareInputs(fresh, &r)
	for _, o := range fresh.Objects {
		if approved := a.plan.Find(o.Address, o.Deposed); approved == nil && o.Change != plan.NoOp && !o.At.Data {
			r.refuse("%s: nothing was approved, and the plan now has %s", o.Name(), o.Change)
		}
	}
	for _, approved := range a.plan.Objects {
		o := fresh.Find(approved.Address, approved.Deposed)
		switch {
		case approved.At.Data || o == nil && approved.Change == plan.NoOp && approved.Import == nil:
		case o == nil:
			r.refuse("%s: %s was approved, and the plan now leaves it out", approved.Name(), approved.Change)
		case o.Change != approved.Change:
			r.refuse("%s: %s was approved, and the plan now has %s", o.Name(), approved.Change, o.Change)
		case o.Change != plan.NoOp && o.ID() != approved.ID():
			r.refuse("%s is not the object that was approved: its id differs", o.Name())
		default:
			a.compareRecords(o, &r)
			compareValues(approved, o, &r)
		}
	}
	return r.Problems
}

func (a *Approval) compareInputs(stage *plan.Plan, r *Result) {
	if where := a.plan.Config.Differs(stage.Config); where != "" {
		r.refuse("the configuration is not the approved one: it differs %s", where)
	}
	if a.plan.Lineage != "" && stage.Lineage != "" && a.plan.Lineage != stage.Lineage {
		r.refuse("the state is not the approved one: check the workspace and the backend")
	}
	for _, name := range slices.Sorted(maps.Keys(a.plan.Variables)) {
		// Credentials may rotate between the approval and the apply.
		credential := a.plan.Config.SecretVariable(name) && a.plan.Config.OnlyForProviders(name)
		if value, ok := stage.Variables[name]; ok && !credential && !sameVariable(a.plan.Variables[name], value) {
			r.refuse("the variable %s does not have its approved value", name)
		}
	}
}

// compareRecords checks what a plan does to the state alone.
func (a *Approval) compareRecords(o *plan.Object, r *Result) {
	approved := a.plan.Find(o.Address, o.Deposed)
	if o.Import != nil && (approved == nil || !o.Import.Equal(approved.Import)) {
		r.refuse("the import of %s was not approved", o.Name())
	}
	if o.Previous != "" && !o.Parked() && (approved == nil || approved.Previous != o.Previous) {
		r.refuse("the move of %s to %s was not approved", o.Previous, o.Name())
	}
}

// matchActions returns, for each approved operation in the stage, its node in the stage's graph.
func (a *Approval) matchActions(g *graph.Graph, r *Result) map[dag.Node]dag.Node {
	runs := map[dag.Node]dag.Node{}
	for _, o := range g.Plan().Objects {
		if !o.At.Data {
			a.compareRecords(o, r)
		}
	}
	for i, op := range g.Operations() {
		if op.Action == graph.Read {
			continue
		}
		_, o := g.At(dag.Node(i))
		n, approved := a.match(op.Action, o, runs)
		switch {
		case !approved && op.Action == graph.Update && a.created(o.Address), approved && (a.ran[n] || replacedAlready(a.objects[n], o)):
			if !slices.Contains(r.Returned, o.Address) {
				r.Returned = append(r.Returned, o.Address)
				r.refuse("%s has had its approved change, and the plan changes it again", o.Name())
			}
		case !approved:
			r.refuse("%s was not approved", op.ID)
		default:
			runs[n], r.Runs = dag.Node(i), append(r.Runs, a.report.Operations[n].ID)
			if op.Action != graph.Delete && op.Action != graph.Forget {
				compareValues(a.objects[n], o, r)
			}
			if op.Action == graph.Create && o.Change == plan.DeleteCreate && a.objects[n].Change == plan.CreateDelete {
				r.refuse("%s was approved to be created first, and the plan deletes it first", o.Name())
			}
		}
	}
	return runs
}

// match finds the approved operation. A delete goes by type and id, since its object may be parked or deposed by now.
func (a *Approval) match(action graph.Action, o *plan.Object, taken map[dag.Node]dag.Node) (dag.Node, bool) {
	candidates := a.at[o.Address]
	if action == graph.Delete && o.Parked() {
		candidates = slices.Concat(candidates, a.at[o.Unparked()])
	}
	for _, n := range candidates {
		_, isTaken := taken[n]
		if a.report.Operations[n].Action == action && !isTaken && (action == graph.Create || a.objects[n].ID() == o.ID()) {
			return n, true
		}
	}
	return 0, false
}

func (a *Approval) created(address string) bool {
	return slices.ContainsFunc(a.at[address], func(n dag.Node) bool { return a.ran[n] && a.report.Operations[n].Action == graph.Create })
}

// checkOrder checks that all which the safe order puts first has run, or is in the stage and ordered by Terraform.
func (a *Approval) checkOrder(g *graph.Graph, runs map[dag.Node]dag.Node, last bool, r *Result) {
	needed := a.safe.Upstream(slices.Sorted(maps.Keys(runs)))
	seen := observe(g.Plan().Objects)
	var early, left []string
	for i, op := range a.report.Operations {
		n := dag.Node(i)
		if _, inStage := runs[n]; inStage || op.Action == graph.Read || a.ran[n] || a.hasRun(n, seen) {
			continue
		}
		if needed[n] {
			early = append(early, op.ID)
		} else if last {
			left = append(left, op.ID)
		}
	}
	if len(early) > 0 {
		r.refuse("the safe order puts %s first, which %s not run and %s not in this plan", words.List(early), words.Pick(len(early), "has", "have"), words.Pick(len(early), "is", "are"))
	}
	if len(left) > 0 {
		r.refuse("the last stage leaves out %s", words.List(left))
	}
	for _, e := range a.safe.Edges() {
		if e.Label.Kind == graph.Terraform || a.safe.IsJoin(e.To) {
			continue
		}
		then, inStage := runs[e.To]
		for _, from := range a.safe.Sources(e.From) {
			if first, ok := runs[from]; ok && inStage && !g.Before(first, then) {
				r.refuse("Terraform would not finish %s before %s%s", a.report.Operations[from].ID, e.Label.To, markHint(g.Plan()))
			}
		}
	}
}

func markHint(stage *plan.Plan) string {
	if stage.KnowsLifecycle {
		return ""
	}
	return " (plan JSON does not show a mark; give the saved plan)"
}

// checkHolds judges the stage as a plan of its own, for what only its values show: an unknown value
// that turned out to be the old id, or a rule that a failed try created and never recorded.
func (a *Approval) checkHolds(g *graph.Graph, r *Result) error {
	report, err := a.planner.Order(g)
	if err != nil {
		return err
	}
	// What the targets leave out was not refreshed, so its values may be stale.
	fresh := func(address string) bool { o := g.Plan().Find(address, ""); return o == nil || o.Planned }
	for _, f := range report.Findings {
		if f.Blocks() && f.Code != "cannot-stage" && (len(f.Addresses) == 1 || slices.ContainsFunc(f.Addresses[1:], fresh)) {
			r.refuse("%s: %s %s", f.Code, f.Message, f.Fix)
		}
	}
	return nil
}
