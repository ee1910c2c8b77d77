package mend

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// declaration names a block as it stands in a file, which several module calls may share.
type declaration struct{ folder, name string }

func declarationOf(c *config.Config, address string) (declaration, bool) {
	at, err := addr.Parse(address)
	module := c.Module(at.Module)
	if err != nil || module == nil {
		return declaration{}, false
	}
	at.Module = ""
	return declaration{c.Folder(module), string(at.Block())}, true
}

// objectsUnder lists the objects of each declaration that one of the edits changes.
func objectsUnder(p *plan.Plan, edits []diag.Edit) map[declaration][]*plan.Object {
	objects := map[declaration][]*plan.Object{}
	for _, edit := range edits {
		if d, ok := declarationOf(p.Config, edit.Address); ok && (edit.Kind == diag.SetArgument || edit.Kind == diag.AddToList) {
			objects[d] = nil
		}
	}
	for _, o := range p.Objects {
		d, _ := declarationOf(p.Config, string(o.Block))
		if _, edited := objects[d]; edited && o.Deposed == "" && o.After != "" {
			objects[d] = append(objects[d], o)
		}
	}
	return objects
}

func where(edits []diag.Edit, test func(diag.Edit) bool) []diag.Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(edit diag.Edit) bool { return !test(edit) })
}

// withCreateFirst foresees the plan after the edits that set create_before_destroy, which
// the engine passes on to all that such a block depends on.
func withCreateFirst(p *plan.Plan, edits []diag.Edit) (foreseen *plan.Plan, differs bool) {
	references := p.Config.ReferenceGraph()
	node := func(name string) (dag.Node, bool) {
		if symbol := p.Config.Symbol(name); symbol != nil {
			return dag.Node(symbol.Index), true
		}
		return 0, false
	}
	for _, edit := range where(edits, func(e diag.Edit) bool { return e.Argument == "depends_on" }) {
		later, _ := node(addr.Static(edit.Address))
		if earlier, ok := node(edit.Value); ok {
			references.Add(earlier, later, struct{}{})
		}
	}
	var set []dag.Node
	for _, objects := range objectsUnder(p, where(edits, func(e diag.Edit) bool { return e.Argument == diag.CreateFirstArgument && e.Value == "true" })) {
		for _, o := range objects {
			names := []addr.Block{o.Block}
			if !p.Config.HasSource {
				names = append(names, o.DependsOn...) // they stand in for what locals hide
			}
			for _, name := range names {
				if n, ok := node(string(name)); ok {
					set = append(set, n)
				}
			}
		}
	}
	spread := references.Upstream(set)
	foreseen = p.Supposing(func(o *plan.Object) {
		if n, ok := node(string(o.Block)); ok && spread[n] && o.Change == plan.DeleteCreate {
			o.Change, o.CreateFirst, differs = plan.CreateDelete, true, true
		}
	})
	return foreseen, differs
}

// inCycle returns an object in a cycle of the engine's own order, or nil. It prefers a removal, which is the usual cause:
// create_before_destroy does not spread to an object that is no longer configured.
func inCycle(p *plan.Plan) *plan.Object {
	var found *plan.Object
	own := graph.Build(p)
	for _, component := range own.Components() {
		for _, n := range component {
			if _, o := own.At(n); len(component) > 1 && o != nil && (found == nil || o.Change == plan.Delete) {
				found = o
			}
		}
	}
	return found
}

// Reach is the objects that an edit applies to although no finding is about them.
type Reach struct {
	Block  addr.Block
	Others []*plan.Object
}

// reachOf finds the other instances of each edited block, in every module that shares its file.
func reachOf(p *plan.Plan, edits []diag.Edit) []Reach {
	meant := map[string]bool{}
	for _, edit := range edits {
		meant[edit.Address] = true
	}
	var reaches []Reach
	for _, objects := range objectsUnder(p, edits) {
		if others := slices.DeleteFunc(slices.Clone(objects), func(o *plan.Object) bool { return meant[o.Address] }); len(others) > 0 {
			first := objects[max(0, slices.IndexFunc(objects, func(o *plan.Object) bool { return meant[o.Address] }))]
			reaches = append(reaches, Reach{first.Block, others})
		}
	}
	slices.SortFunc(reaches, func(a, b Reach) int { return plan.Compare(a.Others[0], b.Others[0]) })
	return reaches
}

// renamedBy foresees the objects that are replaced only because their block takes a prefix in place of its name.
func renamedBy(p *plan.Plan, edits []diag.Edit) []*plan.Object {
	var renamed []*plan.Object
	for _, objects := range objectsUnder(p, where(edits, func(e diag.Edit) bool { return e.Prefix != nil })) {
		renamed = append(renamed, slices.DeleteFunc(objects, func(o *plan.Object) bool { return o.Change.Creates() })...)
	}
	slices.SortFunc(renamed, plan.Compare)
	return renamed
}

// addedDeletes lists the objects that one plan deletes or replaces, and an earlier one did not.
func addedDeletes(before, after *plan.Plan) []*plan.Object {
	doomed := map[[2]string]bool{}
	for _, o := range before.Objects {
		if o.Change.Deletes() {
			doomed[[2]string{o.StateAddress(), o.Deposed}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(after.Objects), func(o *plan.Object) bool {
		return !o.Change.Deletes() || doomed[[2]string{o.StateAddress(), o.Deposed}]
	})
}
