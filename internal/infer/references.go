package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// block is the object's configuration, or nil.
func (w *World) block(o *plan.Object) *config.Block {
	if o.Stack != "" {
		return nil
	}
	return w.plan.Config.Block(o.Block)
}

// dependsOn reports whether the state records that one object depends on the other's block.
func dependsOn(o, other *plan.Object) bool {
	_, found := slices.BinarySearch(o.DependsOn, other.Block)
	return found && o.Stack == other.Stack
}

type blockAttribute struct {
	block     addr.Block
	attribute string
}

// sourcesOf lists the blocks that a top-level attribute takes its value from, sorted by name.
func (w *World) sourcesOf(o *plan.Object, attribute string) []config.Need {
	block := w.block(o)
	if block == nil {
		return nil
	}
	return w.sources.get(blockAttribute{o.Block, attribute}, func() []config.Need {
		sources := w.plan.Config.Sources(block, attribute)
		slices.SortStableFunc(sources, func(a, b config.Need) int { return a.Symbol.Index - b.Symbol.Index })
		return sources
	})
}

// refersTo reports whether the configuration gives an attribute its value from the other object's block.
func (w *World) refersTo(o *plan.Object, attribute string, other *plan.Object) bool {
	block := w.block(other)
	if block == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(w.sourcesOf(o, attribute), block.Index, func(n config.Need, index int) int { return n.Symbol.Index - index })
	return found
}

// newlyReferred lists the new objects that an unknown attribute may name, by its references.
func (w *World) newlyReferred(o *plan.Object, path rules.Path, types rules.Globs) []*plan.Object {
	var found []*plan.Object
	for _, source := range w.sourcesOf(o, path.Top()) {
		for _, other := range w.created(source, o) {
			if types.Match(other.At.Type) && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	return found
}

// created lists the new objects behind a reference that the given object can mean.
func (w *World) created(source config.Need, from *plan.Object) []*plan.Object {
	if w.creates == nil {
		w.creates = map[string][]*plan.Object{}
		for _, o := range w.objects {
			if o.Stack == "" && o.Change.Creates() {
				for _, name := range slices.Compact([]string{string(o.Block), string(o.Block) + string(o.At.Key)}) {
					w.creates[name] = append(w.creates[name], o)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(nearest(w.creates[source.Symbol.Name+string(source.Key)], from)), func(o *plan.Object) bool { return !related(from, o) })
}

// upstream lists the blocks that an object's configuration or record refers to.
func (w *World) upstream(o *plan.Object) []addr.Block {
	blocks := slices.Clone(o.DependsOn)
	if block := w.block(o); block != nil {
		blocks = append(blocks, block.Upstream()...)
	}
	slices.Sort(blocks)
	return slices.Compact(blocks)
}
