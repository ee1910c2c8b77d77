package advise

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

func (a *adviser) forHolds(f diag.Finding, h diag.Holds) []diag.Fix {
	held := h.Held()
	if h.Links[0].Holder.Stack != "" && (f.Code == diag.DeleteBeforeDetach || f.Code == diag.UnorderedDelete) {
		// No setting reaches into another stack.
		return append(only(diag.Apply), diag.Fix{Kind: diag.DetachFirst, Objects: []*plan.Object{held}, Attributes: h.Attributes(), InsteadOfApply: true})
	}
	switch f.Code {
	case diag.DeleteBeforeDetach:
		fix := withoutStages(held, h.Links)
		if fix.Kind == diag.CreateFirst {
			fix.Edits = append(fix.Edits, a.tieHolders(h.Links)...)
		}
		fix.InsteadOfApply = true
		return append(only(diag.Apply), fix)
	case diag.UnorderedDelete:
		fix, ok := a.deleteInOrder(h.Links)
		if !ok {
			fix = diag.Fix{Kind: diag.RemoveHoldersFirst, Objects: h.Holders()}
		}
		fix.InsteadOfApply = true
		return append(only(diag.Apply), fix)
	case diag.StillHeld:
		return forStillHeld(h.Links)
	case diag.NameCollision:
		if h.Name != nil {
			// A holder that goes by the name could not tell two objects of that name apart.
			fixes := a.forCollision(f, diag.Collision{Clash: *h.Name, Overlap: true, Waiting: h.Links})
			return slices.DeleteFunc(fixes, func(fix diag.Fix) bool { return fix.Kind == diag.AllowRepeats })
		}
		return []diag.Fix{{Kind: diag.Rename, Objects: []*plan.Object{held}, Attributes: []string{"name"}}}
	case diag.PossibleHold:
		return forPossibleHold(h.Links)
	case diag.LostAttachment:
		fix := diag.Fix{Kind: diag.ReplaceTogether, Objects: h.Holders()}
		fix.Edits = referTo(held, h.Links, "lifecycle.replace_triggered_by", ".id")
		return []diag.Fix{fix}
	}
	return []diag.Fix{{Kind: diag.Repoint, Objects: []*plan.Object{held}, Attributes: h.Attributes()}}
}

// withoutStages mends a wrong order with no stages and no edit to the state.
func withoutStages(held *plan.Object, links diag.Links) diag.Fix {
	if held.Change == plan.DeleteCreate {
		return withEdits(diag.CreateFirst, held, setCreateFirst(held, "true"))
	}
	return diag.Fix{Kind: diag.DetachFirst, Objects: []*plan.Object{held}, Attributes: links.Attributes()}
}

// forStillHeld advises on each holder by why it does not let go.
func forStillHeld(links diag.Links) []diag.Fix {
	kindFor := func(link diag.Link) diag.FixKind {
		switch holder := link.Holder; {
		case holder.Stack != "" && link.Kept:
			return diag.DetachInOtherStack
		case holder.Stack != "":
			return diag.ApplyOtherStack
		case !holder.Planned:
			return diag.TargetHolders
		case holder.Change.Forgets():
			return diag.DetachBeforeForget
		}
		return diag.Detach
	}
	var fixes []diag.Fix
	for _, kind := range []diag.FixKind{diag.Detach, diag.TargetHolders, diag.DetachBeforeForget, diag.ApplyOtherStack, diag.DetachInOtherStack} {
		if some := links.Where(func(link diag.Link) bool { return kindFor(link) == kind }); len(some) > 0 {
			fixes = append(fixes, diag.Fix{Kind: kind, Objects: some.Holders(), Attributes: some.Attributes()})
		}
	}
	return append(fixes, only(diag.Keep, links.Held())...)
}

func forPossibleHold(links diag.Links) []diag.Fix {
	if first := links[0]; first.Strength == diag.Indirect && !first.Kept {
		if edits := referTo(first.Held, links, "depends_on", ""); len(edits) > 0 {
			return []diag.Fix{{Kind: diag.AddDependency, Objects: links.Holders(), Edits: edits}}
		}
	}
	return only(diag.ConfirmOrSilence, links.Holders()...)
}

// referTo adds the held object to a list in the block of each holder that shares its module.
func referTo(held *plan.Object, links diag.Links, list, attribute string) []diag.Edit {
	value := held.At.Resource()
	if attribute != "" {
		value = held.Address + attribute
	}
	var edits []diag.Edit
	var blocks []string
	for _, link := range links {
		if holder := link.Holder; holder.Stack == "" && holder.At.Module == held.At.Module && !slices.Contains(blocks, string(holder.Block)) {
			edits, blocks = append(edits, diag.Edit{Kind: diag.AddToList, Address: holder.Address, Argument: list, Value: value}), append(blocks, string(holder.Block))
		}
	}
	return edits
}
