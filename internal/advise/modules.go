package advise

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// downloaded is the outermost downloaded module around a block, or "" if the block is the user's own.
func (a *adviser) downloaded(block addr.Block) string {
	at, _ := addr.Parse(string(block))
	call := ""
	for m := a.plan.Config.Module(at.Module); m != nil && m.Downloaded; m = m.Parent {
		call = m.Address
	}
	return call
}

// withinReach leaves only advice that the user can carry out, and says where.
func (a *adviser) withinReach(f diag.Finding, fixes []diag.Fix) []diag.Fix {
	var kept []diag.Fix
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, a.editsDownloaded) {
			if fix.Kind == diag.UsePrefix {
				continue // the advice to rename stands before it
			}
			fix = a.withoutEditing(f, fix)
		} else if o, attribute := argumentOf(f, fix); o != nil && o.Stack == "" {
			fix.Place = a.placeOf(o, attribute)
		}
		kept = append(kept, fix)
	}
	return kept
}

func (a *adviser) editsDownloaded(edit diag.Edit) bool {
	return (edit.Kind == diag.SetArgument || edit.Kind == diag.AddToList) && a.downloaded(addr.Block(addr.Static(edit.Address))) != ""
}

// withoutEditing stands in for a fix that would edit a downloaded module.
func (a *adviser) withoutEditing(f diag.Finding, fix diag.Fix) diag.Fix {
	o := a.plan.Find(fix.Edits[slices.IndexFunc(fix.Edits, a.editsDownloaded)].Address, "")
	other := diag.Fix{Kind: diag.ChangeModule, Objects: []*plan.Object{o}, InsteadOfApply: fix.InsteadOfApply}
	other.Place = &diag.Place{Block: o.Block, Downloaded: a.downloaded(o.Block)}
	switch fix.Kind {
	case diag.CreateFirst:
		if holder := a.ownDependent(holdsOf(f), o); holder != nil {
			other.Kind, other.Objects, other.Edits = diag.PassCreateFirst, []*plan.Object{holder}, []diag.Edit{setCreateFirst(holder, "true")}
			other.Edits = append(other.Edits, slices.DeleteFunc(fix.Edits, a.editsDownloaded)...)
		}
	case diag.RenameArgument, diag.OneStyle:
		other.Place = a.placeOf(o, f.Attribute)
	case diag.ReplaceTogether:
		other.Kind, other.Objects = fix.Kind, fix.Objects // -replace needs no edit
	}
	return other
}

// ownDependent finds a holder in the user's own files whose block depends on the object's.
func (a *adviser) ownDependent(links diag.Links, o *plan.Object) *plan.Object {
	for _, holder := range oneOfEachBlock(links.Holders()) {
		block, held := a.plan.Config.Block(holder.Block), a.plan.Config.Block(o.Block)
		if block != nil && held != nil && holder.Stack == "" && holder.Change == plan.Update && a.downloaded(holder.Block) == "" && a.needs(block.Symbol, held.Symbol) {
			return holder
		}
	}
	return nil
}

// argumentOf is the argument that a fix asks the user to change, if there is one.
func argumentOf(f diag.Finding, fix diag.Fix) (*plan.Object, string) {
	switch fix.Kind {
	case diag.Rename, diag.FreeName, diag.Detach, diag.BreakCycle:
		if len(fix.Objects) > 0 && len(fix.Attributes) > 0 {
			return fix.Objects[0], fix.Attributes[0]
		}
	case diag.DetachFirst, diag.Repoint:
		if links := holdsOf(f); len(links) > 0 {
			return links[0].Holder, links[0].Attribute
		}
	case diag.ChangeValue:
		return fix.Objects[0], f.Attribute
	case diag.ShortenListFirst:
		return fix.Objects[0], "count"
	}
	return nil, ""
}

// placeOf returns nil where the argument is to be changed just where it stands.
func (a *adviser) placeOf(o *plan.Object, attribute string) *diag.Place {
	c := a.plan.Config
	place := &diag.Place{
		Block: o.Block, Attribute: attribute, Downloaded: a.downloaded(o.Block),
		Origins: c.Trace(o.Block, attribute), Traced: len(c.Declarations(string(o.Block))) > 0,
	}
	top, _, _ := strings.Cut(attribute, ".")
	elsewhere := slices.ContainsFunc(place.Origins, func(origin config.Origin) bool { return origin.Owner != string(o.Block) || origin.Name != top })
	if place.Downloaded == "" && !elsewhere {
		return nil
	}
	return place
}

// changeFirst asks for two changes. One instance of a count cannot be changed before the others, since one list gives them all.
func changeFirst(f diag.Finding, first ...*plan.Object) diag.Fix {
	counted := func(address string) bool {
		steps, _ := addr.Split(address)
		return slices.ContainsFunc(steps, func(s addr.Step) bool { return s.Key != "" && !strings.HasPrefix(string(s.Key), `["`) })
	}
	sibling := func(r diag.Ref) bool {
		return r.Address != first[0].Address && addr.Static(r.Address) == string(first[0].Block) && counted(r.Address)
	}
	if counted(first[0].Address) && (sibling(f.Subject) || slices.ContainsFunc(f.Related, sibling)) {
		return diag.Fix{Kind: diag.ShortenListFirst, Objects: first}
	}
	return diag.Fix{Kind: diag.ChangeFirst, Objects: first}
}
