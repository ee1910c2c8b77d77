package order

import (
	"cmp"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/patch"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/solve"
)

// tracedDeadlocks is more than any picture shows. Each costs a search.
const tracedDeadlocks = 100

// patchedFindings is more than anyone reads. Each patch costs as much as its file.
const patchedFindings = 100

var certainties = map[diag.Certainty]Certainty{diag.Confirmed: Confirmed, diag.Inferred: Inferred, diag.Unknown: Unknown}

// describe puts findings into words, and finds their places in the source.
func describe(findings []diag.Finding, solution *solve.Solution) []Finding {
	described := make([]Finding, len(findings))
	for i, f := range findings {
		d := Finding{
			Code: string(f.Code), Severity: Severity(f.Severity), Stack: f.Subject.Stack, Attribute: f.Attribute,
			Subject: Ref(f.Subject), Related: lists.Map(f.Related, func(r diag.Ref) Ref { return Ref(r) }), Addresses: addresses(f),
			Rule: f.Rule, Certainty: certainties[f.Basis.Certainty()], Basis: explain.Basis(f.Knowledge),
			Message: explain.Message(f), Fix: explain.Advice(f, false), ConfigFix: explain.Advice(f, true),
			Fixes:     lists.Map(f.Fixes, func(fix diag.Fix) Fix { return describeFix(f, fix) }),
			Operation: failingOperation(f, solution.Order),
		}
		if d.Range = locate(f, solution.Order.Plan()); d.Range != nil {
			d.File, d.Line = d.Range.File, d.Range.Line
		}
		if f.Silenced == nil && i < patchedFindings {
			for j, fix := range f.Fixes {
				addPatch(&d.Fixes[j], fix.Edits, solution.Order.Plan())
			}
		}
		if f.Silenced != nil {
			d.SilenceReason = f.Silenced.Reason
		} else if f.Blocks() && i < tracedDeadlocks {
			d.Deadlock = lists.Map(solution.Deadlock(f, explain.Label), func(e graph.Edge) graph.Edge {
				e.Reason = cmp.Or(e.Reason, e.Kind.Reason(e.Attribute))
				return e
			})
		}
		described[i] = d
	}
	return described
}

// addresses has an address once for each stack that it is in.
func addresses(f diag.Finding) []string {
	list := []string{f.Subject.Address}
	seen := map[[2]string]bool{{f.Subject.Stack, f.Subject.Address}: true}
	for _, r := range f.Related {
		if key := [2]string{r.Stack, r.Address}; !seen[key] {
			list, seen[key] = append(list, r.Address), true
		}
	}
	return list
}

func describeFix(f diag.Finding, fix diag.Fix) Fix {
	return Fix{
		Kind: string(fix.Kind), Description: explain.Fix(f, fix), Snippet: explain.Snippet(f, fix),
		Edits: lists.Map(fix.Edits, func(e diag.Edit) Edit {
			return Edit{Kind: string(e.Kind), Address: e.Address, From: e.From, Argument: e.Argument, Replaces: e.Replaces, Value: e.Value}
		}),
	}
}

func addPatch(fix *Fix, edits []diag.Edit, p *plan.Plan) {
	changes, _ := patch.Make(p.Config, edits) // with an obstacle, the description has to do
	diff, exact := patch.Diff(changes, "", p.Reveals)
	if fix.Diff = diff; !exact {
		return
	}
	for _, change := range changes {
		for _, r := range change.Replacements() {
			fix.Replacements = append(fix.Replacements, TextReplacement{Range(r.Range), r.Text})
		}
	}
}

// failingOperation is the create that wants a name or adds a duplicate, and else the subject's delete or update.
func failingOperation(f diag.Finding, g *graph.Graph) string {
	o, actions := g.Plan().Find(f.Subject.Address, f.Subject.Deposed), []graph.Action{graph.Delete, graph.Update}
	switch cause := f.Cause.(type) {
	case diag.Collision:
		// While its holders wait for the new object, it is the old one's delete that Terraform tries first.
		if len(cause.Waiting) == 0 || cause.Giver().CreateFirst {
			o, actions = cause.Taker(), []graph.Action{graph.Create, graph.Update}
		}
	case diag.Duplicate, diag.WrongValue:
		actions = []graph.Action{graph.Create, graph.Update}
	}
	if n, ok := g.Node(o, actions...); ok && o.Stack == f.Subject.Stack {
		op, _ := g.At(n)
		return op.ID
	}
	return ""
}

// locate prefers the argument that the finding is about: a holder's, or that of the object which takes a name.
func locate(f diag.Finding, p *plan.Plan) *Range {
	refs := append([]diag.Ref{f.Subject}, f.Related[:min(len(f.Related), 1)]...)
	switch cause := f.Cause.(type) {
	case diag.Holds:
		refs = append([]diag.Ref{diag.RefTo(cause.Strongest().Holder)}, refs...)
	case diag.Collision:
		refs = append([]diag.Ref{diag.RefTo(cause.Taker())}, refs...)
	}
	for _, ref := range refs {
		if o := p.Find(ref.Address, ref.Deposed); o != nil && o.Stack == ref.Stack {
			if found, ok := p.Config.Locate(o.Block, f.Attribute); ok {
				return (*Range)(&found)
			}
		}
	}
	return nil
}
