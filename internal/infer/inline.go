package infer

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/words"
)

// mirror is an attribute in which a parent only repeats a standalone child's reference.
type mirror struct {
	pair
	attribute string
}

func (l *linker) findMirrors() map[mirror]bool {
	mirrors := map[mirror]bool{}
	byChild := map[string][]pair{}
	for _, p := range l.pairs {
		if len(l.refers[p]) > 0 {
			byChild[p.holder.At.Type] = append(byChild[p.holder.At.Type], p)
		}
	}
	for _, rule := range l.rules.Inline {
		for typ, pairs := range byChild {
			if !rule.Children.Match(typ) {
				continue
			}
			for _, p := range pairs {
				for _, parent := range l.parents(rule, old(p.holder)) {
					mirrors[mirror{pair{parent, p.held}, rule.Attribute.Top()}] = true
				}
			}
		}
	}
	return mirrors
}

func (l *linker) isMirror(p pair, m mention) bool {
	top := m.top
	if firewall := l.firewall(p.holder.At.Type); firewall != nil && slices.Contains(firewall.Blocks, rules.Path(top)) {
		return !rewrites(p.holder, top) && l.onlyMirrors(p.holder, top, p.held.ID())
	}
	mirrored := l.mirrors[mirror{p, top}]
	if m.rule != nil && m.rule.Twins {
		mirrored = slices.ContainsFunc(m.rule.Paths, func(twin rules.Path) bool { return l.mirrors[mirror{p, twin.Top()}] })
	}
	return mirrored && !rewrites(p.holder, top)
}

// rewrites reports whether an update changes a top-level attribute.
func rewrites(o *plan.Object, attribute string) bool {
	return o.Change == plan.Update && !rawjson.Equal(o.Before.Get(attribute), o.After.Get(attribute))
}

// parents lists the objects that a child belongs to under an inline rule.
func (w *World) parents(rule rules.Inline, child sideOf) []*plan.Object {
	if !fulfils(child.value(), rule.When) {
		return nil
	}
	var parents []*plan.Object
	for _, value := range valuesAt(child.value(), rule.Link) {
		parents = append(parents, w.named(rule.Parents, rule.By, child, value)...)
	}
	if child.unknown(rule.Link) {
		parents = w.newlyReferred(child.Object, rule.Link, rule.Parents)
	}
	return slices.DeleteFunc(parents, func(parent *plan.Object) bool {
		return parent == child.Object || slices.ContainsFunc(rule.Same, func(path rules.Path) bool {
			return valueAt(latest(parent).value(), path) != valueAt(child.value(), path)
		})
	})
}

// newlyReferred lists the new objects that an unknown attribute may name, by its references.
func (w *World) newlyReferred(o *plan.Object, path rules.Path, types rules.Globs) []*plan.Object {
	block := w.block(o)
	if block == nil {
		return nil
	}
	var found []*plan.Object
	for _, source := range w.plan.Config.Sources(block, path.Top()) {
		for _, other := range w.created(source.Symbol.Name, o) {
			if types.Match(other.At.Type) && (source.Key == "" || source.Key == other.At.Key) && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	return found
}

// created lists the new objects of a block that the given object can refer to.
func (w *World) created(block string, from *plan.Object) []*plan.Object {
	if w.creates == nil {
		w.creates = map[string][]*plan.Object{}
		for _, o := range w.objects {
			if o.Stack == "" && o.Change.Creates() {
				w.creates[string(o.Block)] = append(w.creates[string(o.Block)], o)
				w.creates[string(o.Block)+" in "+o.At.Module] = append(w.creates[string(o.Block)+" in "+o.At.Module], o)
			}
		}
	}
	if all := w.creates[block]; len(all) == 0 || related(from, all[0]) && related(from, all[len(all)-1]) {
		return all
	}
	return w.creates[block+" in "+from.At.Module]
}

// setsInline reports whether the configuration manages an inline attribute. Plan JSON
// hides dynamic blocks, but an update of the attribute gives them away.
func (w *World) setsInline(o *plan.Object, attribute string) bool {
	if attribute == "" || rewrites(o, attribute) && !o.Unknown.Get(attribute).IsTrue() {
		return true
	}
	block := w.block(o)
	return block != nil && block.Sets(attribute) && !block.Ignores(attribute)
}

// mixedRules finds parents whose inline list fights standalone children.
func (w *World) mixedRules() []Remark {
	type fight struct {
		parent    *plan.Object
		attribute string
	}
	var fights []fight
	children := map[fight][]*plan.Object{}
	for _, rule := range w.rules.Inline {
		attribute := rule.Attribute.Top()
		if !slices.ContainsFunc(w.ofTypes(rule.Parents), func(o *plan.Object) bool { return o.After != "" && w.setsInline(o, attribute) }) {
			continue
		}
		for _, child := range w.ofTypes(rule.Children) {
			if child.After == "" {
				continue
			}
			for _, parent := range w.parents(rule, planned(child)) {
				f := fight{parent, attribute}
				if parent.After == "" || parent.Stack != "" && child.Stack != "" || !w.setsInline(parent, attribute) ||
					slices.Contains(children[fight{child, attribute}], parent) {
					continue
				}
				if children[f] == nil {
					fights = append(fights, f)
				}
				children[f] = append(children[f], child)
			}
		}
	}
	remarks := make([]Remark, len(fights))
	for i, f := range fights {
		parent, others := Label(f.parent), words.List(Labels(children[f]))
		remarks[i] = Remark{
			Code:    MixedRules,
			Objects: append([]*plan.Object{f.parent}, children[f]...),
			Message: fmt.Sprintf("%s claims a whole list that is also managed by %s. Each apply undoes the other's work, so the plan never settles.", parent, others),
			Fix:     fmt.Sprintf("Keep one of the two: fold %s into %s, or replace that with resources that each own one entry.", others, parent),
		}
		if f.attribute != "" {
			remarks[i].Message = fmt.Sprintf("%s sets %s inline, and that list is also managed by %s. Each apply undoes the other's work, so the plan never settles.",
				parent, f.attribute, others)
			remarks[i].Fix = fmt.Sprintf("Use one style: move the inline %s entries into resources of their own, or the reverse. Until then, add this to %s.\n\nlifecycle {\n  ignore_changes = [%s]\n}",
				f.attribute, f.parent.Block, f.attribute)
		}
	}
	return remarks
}
