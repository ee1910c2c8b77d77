package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/lists"
)

// sortFindings adds what only the whole shows, and drops what two stacks both say.
func (r *Report) sortFindings(e *estate.Estate) {
	if e.Deadlock != nil {
		r.Findings = append(r.Findings, stackCycle(e.Deadlock))
	}
	r.Findings = append(r.Findings, gaps(e.Gaps)...)
	type key struct {
		code      string
		subject   Ref
		attribute string
		others    int
	}
	times := map[key]int{}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		k := key{f.Code, f.Subject, f.Attribute, len(f.Related)}
		switch f.Code {
		case CodeUnusedSilence: // one stack that uses it is enough
			k.subject.Stack, k.attribute = "", f.Message
			times[k]++
			return times[k] != len(r.Stacks)
		case CodeMixedRules:
			times[k]++
		}
		return times[k] > 1
	})
	gravity := func(f Finding) int {
		return diag.Finding{Code: diag.Code(f.Code), Severity: diag.Severity(f.Severity)}.Gravity()
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return gravity(a) - gravity(b) })
}

// stackCycle is the finding for stacks that each wait for another to let go.
func stackCycle(holds []estate.Edge) Finding {
	f := diag.New(diag.Cycle, nil)
	var loop diag.StackLoop
	for _, edge := range holds {
		hold := diag.StackHold{Holder: refTo(edge.From), Held: refTo(edge.To), Attribute: edge.Attribute}
		loop.Holds, f.Related = append(loop.Holds, hold), append(f.Related, hold.Held, hold.Holder)
	}
	f.Cause, f.Subject, f.Related, f.Attribute = loop, f.Related[0], f.Related[1:], holds[0].Attribute
	message, fix := explain.StackLoop(loop)
	described := findingOfAll(f, diag.BreakCycle, message, fix)
	described.Operation, described.Deadlock = idOf(holds[0].To), lists.Map(holds, crossing)
	return described
}

// gaps has a warning for each holder that moves to a new group before another stack can give that group its rules.
func gaps(edges []estate.Edge) []Finding {
	var movers []diag.Ref
	rules := map[diag.Ref][]diag.Ref{}
	for _, edge := range edges {
		if op, _ := edge.From.Graph.At(edge.From.Node); op.Action == graph.Create {
			mover := refTo(edge.To)
			if rules[mover] == nil {
				movers = append(movers, mover)
			}
			rules[mover] = append(rules[mover], refTo(edge.From))
		}
	}
	return lists.Map(movers, func(mover diag.Ref) Finding {
		f := diag.Finding{Code: diag.TrafficGap, Severity: diag.Warning, Subject: mover, Related: rules[mover]}
		message, fix := explain.StackGap(mover, rules[mover])
		return findingOfAll(f, diag.ChangeFirst, message, fix)
	})
}

func refTo(end estate.End) diag.Ref {
	_, o := end.Graph.At(end.Node)
	return diag.Ref{Stack: end.Name, Address: o.Address, Deposed: o.Deposed}
}

// findingOfAll describes a finding that belongs to no one stack's plan.
func findingOfAll(f diag.Finding, kind diag.FixKind, message, fix string) Finding {
	return Finding{
		Code: string(f.Code), Severity: Severity(f.Severity), Addresses: addresses(f), Subject: Ref(f.Subject), Stack: f.Subject.Stack,
		Related: lists.Map(f.Related, func(r diag.Ref) Ref { return Ref(r) }), Attribute: f.Attribute, Certainty: Confirmed, Basis: explain.Basis(f.Knowledge),
		Message: message, Fix: fix, Fixes: []Fix{{Kind: string(kind), Description: fix, Edits: []Edit{}}},
	}
}
