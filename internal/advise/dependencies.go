package advise

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// needs reports whether one symbol waits for another, by the configuration or by earlier advice.
func (a *adviser) needs(later, earlier *config.Symbol) bool {
	if a.references == nil {
		a.references = a.plan.Config.ReferenceGraph()
	}
	return a.references.Reaches(dag.Node(earlier.Index), dag.Node(later.Index))
}

// dependOn returns the edit that makes one object's block wait for another's, unless that would
// close a cycle. It never goes on a module call, where it would put off every read in the module.
func (a *adviser) dependOn(later, earlier *plan.Object) (diag.Edit, bool) {
	module, from, to := addr.Meet(string(later.Block), string(earlier.Block))
	waiter, awaited := a.plan.Config.Block(later.Block), a.plan.Config.Symbol(addr.Join(module, to))
	if waiter == nil || awaited == nil || a.plan.Config.Block(earlier.Block) == nil || later.Stack != "" || earlier.Stack != "" ||
		addr.Join(module, from) != waiter.Name || a.downloaded(later.Block) != "" || a.needs(awaited, waiter.Symbol) {
		return diag.Edit{}, false
	}
	a.references.Add(dag.Node(awaited.Index), dag.Node(waiter.Index), struct{}{})
	return diag.Edit{Kind: diag.AddToList, Address: later.Address, Argument: "depends_on", Value: addr.Join(module, to)}, true
}

// dependAll is a fix in which each of the later objects waits for one earlier one.
func (a *adviser) dependAll(later []*plan.Object, earlier *plan.Object) (diag.Fix, bool) {
	fix := diag.Fix{Kind: diag.DependOn, Objects: later}
	for _, o := range oneOfEachBlock(later) {
		edit, ok := a.dependOn(o, earlier)
		if !ok {
			return diag.Fix{}, false
		}
		fix.Edits = append(fix.Edits, edit)
	}
	return fix, true
}

// deleteInOrder has holders deleted before what they hold. The plan writes a new dependency
// into the record of an object that is replaced, and not of one that is only deleted.
func (a *adviser) deleteInOrder(links diag.Links) (diag.Fix, bool) {
	if slices.ContainsFunc(links, func(link diag.Link) bool { return link.Holder.Change != plan.DeleteCreate }) {
		return diag.Fix{}, false
	}
	return a.dependAll(links.Holders(), links.Held())
}

// takeInOrder has a name freed before it is taken.
func (a *adviser) takeInOrder(c diag.Clash) (diag.Fix, bool) {
	if len(oneOfEachBlock(c.Givers)) > 1 || slices.ContainsFunc(c.Givers, func(o *plan.Object) bool { return o.CreateFirst }) {
		return diag.Fix{}, false
	}
	return a.dependAll(c.Takers, c.Giver())
}

// tieHolders makes holders depend on what they hold where they do not, since create_before_destroy waits only for dependents.
func (a *adviser) tieHolders(links diag.Links) []diag.Edit {
	var edits []diag.Edit
	for _, holder := range oneOfEachBlock(links.Holders()) {
		if !slices.Contains(holder.DependsOn, links.Held().Block) && holder.Change != plan.Delete {
			if edit, ok := a.dependOn(holder, links.Held()); ok {
				edits = append(edits, edit)
			}
		}
	}
	return edits
}

// keepTraffic adds to each fix that creates a group first. Its firewall rules would still be deleted
// first, and leave it empty while it is in use. So they are created first too, and its holders wait for them.
func (a *adviser) keepTraffic(world *infer.World, findings []diag.Finding) {
	var links []diag.Link
	fixes := map[*plan.Object][]*diag.Fix{}
	for _, f := range findings {
		waiting := holdsOf(f)
		for i, fix := range f.Fixes {
			if len(waiting) > 0 && (fix.Kind == diag.CreateFirst || fix.Kind == diag.UsePrefix) {
				links, fixes[waiting.Held()] = append(links, waiting...), append(fixes[waiting.Held()], &f.Fixes[i])
			}
		}
	}
	for _, handover := range world.Handovers(links) {
		edits := a.moveRulesAlong(handover)
		for _, fix := range fixes[handover.Group] {
			fix.Edits = append(fix.Edits, edits...)
		}
	}
}

func (a *adviser) moveRulesAlong(handover infer.Handover) []diag.Edit {
	var edits []diag.Edit
	holders := make([]*plan.Object, len(handover.Holders))
	for i, holder := range handover.Holders {
		holders[i] = holder.Object
	}
	holders = oneOfEachBlock(holders)
	for _, rule := range oneOfEachBlock(slices.DeleteFunc(slices.Clone(handover.OldRules), func(o *plan.Object) bool { return !o.Change.Replaces() })) {
		if !rule.CreateFirst && a.downloaded(rule.Block) == "" {
			edits = append(edits, setCreateFirst(rule, "true"))
		}
		for _, holder := range holders {
			if slices.Contains(holder.DependsOn, rule.Block) {
				continue
			}
			if edit, ok := a.dependOn(holder, rule); ok {
				edits = append(edits, edit)
			}
		}
	}
	return edits
}

// holdsOf is the links that a finding is about, if any.
func holdsOf(f diag.Finding) diag.Links {
	switch cause := f.Cause.(type) {
	case diag.Holds:
		return cause.Links
	case diag.Collision:
		return cause.Waiting
	case diag.Unmarkable:
		return cause.Waiting
	}
	return nil
}

func oneOfEachBlock(objects []*plan.Object) []*plan.Object {
	seen := map[addr.Block]bool{}
	return slices.DeleteFunc(slices.Clone(objects), func(o *plan.Object) bool {
		repeated := seen[o.Block]
		seen[o.Block] = true
		return repeated
	})
}
