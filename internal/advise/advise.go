// Package advise chooses the fixes for each finding, as values.
package advise

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// adviser advises on the findings of one plan.
type adviser struct {
	plan *plan.Plan
	// moved has the moved blocks that an earlier finding has advised, by their two ends.
	moved map[[2]string]*plan.Object
	// wholeModules says of each module whether the plan deletes all of it, or creates all of it.
	wholeModules map[string]plan.Change
	// earlyDeletes has an index for each change, built on first use.
	earlyDeletes map[plan.Change]map[plan.Scope][]*plan.Object
	// references is built on first use. It gains the dependencies that are advised.
	references *dag.Graph[struct{}]
}

// Fill gives each finding its fixes, the best first.
func Fill(p *plan.Plan, world *infer.World, findings []diag.Finding) {
	a := &adviser{plan: p, moved: map[[2]string]*plan.Object{}, earlyDeletes: map[plan.Change]map[plan.Scope][]*plan.Object{}}
	for i, f := range findings {
		findings[i].Fixes = a.withinReach(f, a.fixes(f))
	}
	a.keepTraffic(world, findings)
	a.avoidCycles(findings)
	for i, f := range findings {
		findings[i].Fixes = append(f.Fixes, standIn(world, f)...)
	}
}

func (a *adviser) fixes(f diag.Finding) []diag.Fix {
	switch cause := f.Cause.(type) {
	case diag.Holds:
		return a.forHolds(f, cause)
	case diag.Collision:
		return a.forCollision(f, cause)
	case diag.HeldOutside:
		return append(only(diag.DetachOutside), only(diag.Keep, cause.Held)...)
	case diag.Unanswered:
		return only(diag.CheckByHand)
	case diag.Loop:
		return forLoop(cause)
	case diag.ConfigurationLoop:
		return only(diag.Validate)
	case diag.Unmarkable:
		return forUnmarkable(cause)
	case diag.Unstageable:
		if len(cause.Moves) > 0 {
			return only(diag.RecordMoves)
		}
		return []diag.Fix{changeFirst(f, cause.First)}
	case diag.Parked:
		return only(diag.FinishRun)
	case diag.Duplicate:
		return forDuplicate(cause)
	case diag.MovedInline:
		if o := cause.Standalone; a.plan.Config.Block(o.Block) == nil {
			return []diag.Fix{withEdits(diag.Forget, o, diag.Edit{Kind: diag.AddRemoved, From: string(o.Block)})}
		}
		return only(diag.ForgetInstance, cause.Standalone)
	case diag.Mixed:
		return forMixed(cause, f.Attribute)
	case diag.WrongValue:
		return a.forWrongValue(cause, f.Attribute)
	case diag.Phantom:
		return []diag.Fix{{Kind: diag.UseTwin, Attributes: []string{cause.Twin}}}
	case diag.Slow:
		return only(diag.Wait)
	case diag.Gap:
		return a.forGap(cause)
	case diag.Same:
		return a.move(diag.Clash{Givers: []*plan.Object{cause.Old}, Takers: []*plan.Object{cause.New}})
	case diag.Unused:
		return only(diag.RemoveSilence)
	}
	return nil
}

func only(kind diag.FixKind, objects ...*plan.Object) []diag.Fix {
	return []diag.Fix{{Kind: kind, Objects: objects}}
}

func withEdits(kind diag.FixKind, o *plan.Object, edits ...diag.Edit) diag.Fix {
	return diag.Fix{Kind: kind, Objects: []*plan.Object{o}, Edits: edits}
}

func setCreateFirst(o *plan.Object, value string) diag.Edit {
	return diag.Edit{Kind: diag.SetArgument, Address: o.Address, Argument: diag.CreateFirstArgument, Value: value}
}

func forLoop(loop diag.Loop) []diag.Fix {
	if loop.CreateFirst != nil {
		return only(diag.ApplyCreateFirst, loop.CreateFirst)
	}
	for _, step := range slices.Backward(loop.Steps) {
		if step.Holder != nil {
			return []diag.Fix{{Kind: diag.BreakCycle, Objects: []*plan.Object{step.Holder}, Attributes: []string{step.Attribute}}}
		}
	}
	return only(diag.BreakCycle)
}

func forUnmarkable(cause diag.Unmarkable) []diag.Fix {
	inConfiguration := withoutStages(cause.Object, cause.Waiting)
	switch cause.Ban {
	case diag.ImportFiresAgain:
		return append(only(diag.RemoveImport), inConfiguration)
	case diag.AnyProvisioner:
		return append(only(diag.GiveSavedPlan), inConfiguration)
	case diag.ChangesType:
		return only(diag.RecordMoves)
	}
	return []diag.Fix{inConfiguration}
}

func forDuplicate(d diag.Duplicate) []diag.Fix {
	switch {
	case !d.Exists:
		return only(diag.DropOverlap, d.Taker, d.Owner)
	case !d.Inline && !d.Owner.Change.Forgets():
		return only(diag.DropOverlap, d.Taker)
	case d.Import == nil:
		return only(diag.SplitRule, d.Taker)
	}
	edit := diag.Edit{Kind: diag.AddImport, Address: d.Taker.Address}
	if d.Import.ID != "" && !d.Import.Secret {
		edit.Value = addr.Quote(d.Import.ID)
	}
	return []diag.Fix{withEdits(diag.ImportRule, d.Taker, edit)}
}

func forMixed(m diag.Mixed, attribute string) []diag.Fix {
	fix := diag.Fix{Kind: diag.OneStyle, Objects: append([]*plan.Object{m.Parent}, m.Children...)}
	if attribute != "" {
		fix.Attributes = []string{attribute}
		fix.Edits = []diag.Edit{{Kind: diag.AddToList, Address: m.Parent.Address, Argument: "lifecycle.ignore_changes", Value: attribute}}
	}
	return []diag.Fix{fix}
}

func (a *adviser) forWrongValue(w diag.WrongValue, attribute string) []diag.Fix {
	if w.Use == "" {
		return only(diag.ChangeValue, w.Object)
	}
	edit := diag.Edit{Kind: diag.SetArgument, Address: w.Object.Address, Argument: w.Use, Replaces: attribute, Shown: a.writtenList(w.Object, attribute)}
	fix := withEdits(diag.RenameArgument, w.Object, edit)
	fix.Attributes = []string{attribute, w.Use}
	return []diag.Fix{fix}
}

// writtenList rebuilds a list of plain references, or returns "" for any other expression.
func (a *adviser) writtenList(o *plan.Object, attribute string) string {
	block := a.plan.Config.Block(o.Block)
	if block == nil {
		return ""
	}
	references, values := block.References(attribute), o.After.Get(attribute)
	if !values.IsList() || len(references) != len(values.List()) || slices.ContainsFunc(references, func(r string) bool { return !strings.HasSuffix(r, ".id") }) {
		return ""
	}
	return "[" + strings.Join(references, ", ") + "]"
}
