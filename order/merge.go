package order

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/lists"
)

// include adds one stack's report to that of several, but for its operations and stages, whose place the steps decide.
func (r *Report) include(stack string, part *Report) {
	for _, e := range part.Edges {
		// The edges between stacks say what the pause is for.
		if e.Kind != graph.Output {
			e.From, e.To, e.Stack = Label(e.From, stack), Label(e.To, stack), stack
			r.Edges = append(r.Edges, e)
		}
	}
	labelled := func(f Finding) Finding { return f.in(stack) }
	r.Findings, r.Silenced = append(r.Findings, lists.Map(part.Findings, labelled)...), append(r.Silenced, lists.Map(part.Silenced, labelled)...)
	r.Marks = append(r.Marks, lists.Map(part.Marks, func(m Mark) Mark { m.Stack = stack; return m })...)
	r.Replacements = append(r.Replacements, lists.Map(part.Replacements, func(x Replacement) Replacement { x.Stack = stack; return x })...)
	r.Imports = append(r.Imports, lists.Map(part.Imports, func(i Import) Import { i.Stack = stack; return i })...)
	r.Moves = append(r.Moves, lists.Map(part.Moves, func(m Move) Move { m.Stack = stack; return m })...)
	r.Invocations = append(r.Invocations, lists.Map(part.Invocations, func(i Invocation) Invocation { i.Stack = stack; return i })...)
}

func (op Operation) in(stack string, wave, stage int) Operation {
	op.ID, op.Stack, op.Wave, op.Stage = Label(op.ID, stack), stack, wave, stage
	return op
}

func (f Finding) in(stack string) Finding {
	placed := func(r Ref) Ref { r.Stack = cmp.Or(r.Stack, stack); return r }
	others := lists.Map(f.Related, func(r Ref) string { return r.Stack })
	f.Subject, f.Related = placed(f.Subject), lists.Map(f.Related, placed)
	if f.Stack = f.Subject.Stack; f.Operation != "" {
		f.Operation = Label(f.Operation, stack)
	}
	// The end of a deadlock that lies in another stack has its label already.
	end := func(name string) string {
		if slices.ContainsFunc(others, func(other string) bool { return other != "" && strings.HasSuffix(name, Label("", other)) }) {
			return name
		}
		return Label(name, stack)
	}
	if f.Deadlock != nil {
		f.Deadlock = lists.Map(f.Deadlock, func(e graph.Edge) graph.Edge { e.From, e.To = end(e.From), end(e.To); return e })
	}
	return f
}

// mergeLimits says once what was not checked in any of the stacks.
func (r *Report) mergeLimits() {
	r.NotChecked = []Limit{}
	for _, s := range r.Stacks {
		for _, limit := range r.parts[s.Name].NotChecked {
			if limit.Kind == PresumedLinks {
				limit.Items = lists.Map(limit.Items, func(address string) string { return Label(address, s.Name) })
			}
			at := slices.IndexFunc(r.NotChecked, func(l Limit) bool { return l.Kind == limit.Kind })
			if at < 0 {
				at, r.NotChecked = len(r.NotChecked), append(r.NotChecked, Limit{Kind: limit.Kind, Message: limit.Message})
			}
			r.NotChecked[at].Items = append(r.NotChecked[at].Items, limit.Items...)
		}
	}
	for i := range r.NotChecked {
		limit := &r.NotChecked[i]
		switch limit.Items = orEmpty(sortedSet(limit.Items)); limit.Kind {
		case OutsideHolders:
			r.Unchecked, limit.Message = limit.Items, explain.OutsideStacks(limit.Items)
		case UnknownTypes:
			limit.Message = explain.UnknownTypes(limit.Items)
		case PresumedLinks:
			limit.Message = explain.PresumedLinks(limit.Items)
		}
	}
}

// stacksHeadline is the headline of a report of several stacks, or of one that waits for others. It is "" for any other.
func (r *Report) stacksHeadline(outcome explain.Outcome) string {
	if len(r.Stacks) == 0 && (!r.waits || !outcome.Staged) {
		return ""
	}
	steps := len(slices.DeleteFunc(slices.Clone(r.Steps), Step.Idle))
	return explain.StacksVerdict(outcome, len(r.Stacks), steps)
}
