package order

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/solve"
)

func newReport(own *graph.Graph, world *infer.World, solution *solve.Solution) *Report {
	r := &Report{
		FormatVersion: formatVersion, Verdict: Clear, Rekeys: []Rekey{}, Unchecked: world.HeldFromOutside(),
		Operations: operations(solution.Order, solution.Waves, solution.StageOf), Edges: solution.Order.Edges(),
		Findings: describe(solution.Findings, solution), Silenced: describe(solution.Silenced, solution),
		Stages: lists.Map(solution.Stages, newStage),
		own:    own, edits: solution.Edits, details: solution.Findings, links: solution.Links, waits: solution.Waits,
	}
	if solution.Blocked() {
		r.Verdict = Blocked
	} else if count(r.Findings, Error) > 0 {
		r.Verdict = Staged
	}
	// A stage lists its operations in the order in which they run.
	for i := range r.Stages {
		r.Stages[i].Operations = r.Stages[i].Operations[:0]
	}
	for _, op := range r.Operations {
		if op.Stage > 0 {
			r.Stages[op.Stage-1].Operations = append(r.Stages[op.Stage-1].Operations, op.ID)
		}
	}
	r.addObjects(own.Plan())
	r.addLimits(own.Plan(), world)
	r.Summary = r.Headline()
	return r
}

func operations(g *graph.Graph, waves, stageOf []int) []Operation {
	list := make([]Operation, len(waves))
	for i, op := range g.Operations() {
		if list[i] = (Operation{Operation: op, Wave: waves[i]}); stageOf != nil {
			list[i].Stage = stageOf[i] + 1
		}
	}
	slices.SortStableFunc(list, func(a, b Operation) int { return cmp.Compare(a.Wave, b.Wave) })
	return list
}

// addObjects lists what happens to objects besides their operations.
func (r *Report) addObjects(p *plan.Plan) {
	r.Marks, r.Replacements, r.Imports, r.Moves = []Mark{}, []Replacement{}, []Import{}, []Move{}
	for _, o := range p.Objects {
		if edit := r.edits[o]; edit.ParkAs != nil {
			r.Marks = append(r.Marks, Mark{Address: o.Address, ParkAs: edit.ParkAs.String()})
		} else if edit.CreateFirst {
			r.Marks = append(r.Marks, Mark{Address: o.Address})
		}
		if o.Change.Replaces() {
			attributes := replacedFor(o)
			r.Replacements = append(r.Replacements, Replacement{
				Address: o.Address, Reason: o.Reason, Attributes: attributes,
				CreateFirst: o.Change == plan.CreateDelete, Why: explain.Replacement(o.Reason, attributes),
			})
		}
		if o.Import != nil {
			r.Imports = append(r.Imports, Import{Address: o.Address})
		}
		if o.Previous != "" && o.Deposed == "" {
			r.Moves = append(r.Moves, Move{From: o.Previous, To: o.Address})
		}
	}
	r.Invocations = lists.Map(p.Invocations, func(i plan.Invocation) Invocation { return Invocation{Address: i.Address, Trigger: i.Trigger} })
}

// replacedFor spells the paths that force a replace, with no list index and no key of a sensitive map.
func replacedFor(o *plan.Object) []string {
	paths := []string{}
	for _, path := range o.ReplacedFor.Members() {
		steps := lists.Map(slices.DeleteFunc(path.List(), func(step rawjson.Value) bool { return !step.IsString() }), rawjson.Value.Text)
		if len(steps) > 0 && o.Sensitive(steps[0]) {
			steps = steps[:1]
		}
		if len(steps) > 0 {
			paths = append(paths, strings.Join(steps, "."))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (r *Report) addLimits(p *plan.Plan, world *infer.World) {
	add := func(kind LimitKind, items []string, message string) {
		r.NotChecked = append(r.NotChecked, Limit{kind, orEmpty(items), message})
	}
	r.NotChecked = []Limit{}
	if slices.ContainsFunc(p.Objects, func(o *plan.Object) bool { return o.Change.Deletes() }) {
		add(OutsideHolders, r.Unchecked, explain.OutsideHolders(r.Unchecked, world.Sought()))
	}
	if types := world.UnknownTypes(); len(types) > 0 {
		add(UnknownTypes, types, explain.UnknownTypes(types))
	}
	var presumed []string
	for _, link := range r.links {
		if link.Strength == diag.Soft && link.Basis == diag.ByKind && r.mayOutlive(link) {
			presumed = append(presumed, link.Held.Address)
		}
	}
	if presumed = slices.Compact(presumed); len(presumed) > 0 {
		add(PresumedLinks, presumed, explain.PresumedLinks(presumed))
	}
	if !p.Config.HasSource && len(r.Operations) > 0 {
		add(HiddenByJSON, nil, explain.HiddenByJSON())
	}
	if p.Partial {
		add(PartialPlan, nil, explain.LeftOut())
	}
}

// mayOutlive reports whether a link may still stand when a plain apply deletes the held object.
func (r *Report) mayOutlive(link diag.Link) bool {
	release, releases := r.own.Node(link.Holder, graph.Update, graph.Delete)
	deleted, _ := r.own.Node(link.Held, graph.Delete)
	return link.Kept || !releases || !r.own.Before(release, deleted)
}

// Headline is the sentence that follows the verdict's name.
func (r *Report) Headline() string {
	if r.Rekeyed != nil {
		return r.rekeyedHeadline(r.outcome())
	}
	return cmp.Or(r.stacksHeadline(r.outcome()), explain.Verdict(r.outcome()))
}

func (r *Report) outcome() explain.Outcome {
	outcome := explain.Outcome{
		Blocked: r.Verdict == Blocked, Staged: r.Verdict == Staged,
		Operations: len(r.Operations), Stages: len(r.Stages), Marks: len(r.Marks),
		Imports: len(r.Imports), Moves: len(r.Moves), Invocations: len(r.Invocations),
		Warnings: count(r.Findings, Warning), Silenced: count(r.Silenced, Error, Warning),
		StateEditForbidden: !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Blocks() && f.Code != CodeCannotStage }),
		OnlyGaps:           !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == Error && f.Code != CodeTrafficGap }),
	}
	for _, limit := range r.NotChecked {
		if limit.Kind == PresumedLinks {
			outcome.Presumed = len(limit.Items)
		}
	}
	return outcome
}

// Caveats are the sentences that go under the headline in every format: what was not checked, and what was silenced.
func (r *Report) Caveats() []string {
	limits := lists.Map(r.NotChecked, func(l Limit) string { return l.Message })
	if len(limits) == 0 && len(r.Unchecked) > 0 {
		limits = []string{explain.OutsideHolders(r.Unchecked, nil)} // a report that an earlier release wrote
	}
	sentences := []string{explain.NotChecked(limits), explain.Silenced(lists.Map(r.Silenced, func(f Finding) string { return f.Code }))}
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}
