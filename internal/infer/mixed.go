package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// setsInline reports whether the configuration has an inline attribute. Plan JSON
// hides dynamic blocks, but an update of the attribute gives them away.
func (w *World) setsInline(o *plan.Object, attribute string) bool {
	if attribute == "" || w.rewrites(o, attribute) && !o.Unknown.Get(attribute).IsTrue() {
		return true
	}
	block := w.block(o)
	return block != nil && block.Sets(attribute) && !block.Ignores(attribute)
}

// mayBeNull reports whether nothing shows that an argument has a value. One that is given
// a null variable leaves the list to the children, just as one that is left out does.
func (w *World) mayBeNull(parent *plan.Object, attribute string, children []*plan.Object) bool {
	if attribute == "" || w.rewrites(parent, attribute) || w.block(parent).Constant(attribute) != "" || len(w.sourcesOf(parent, attribute)) > 0 {
		return false
	}
	if parent.Change.Creates() {
		return parent.After.Get(attribute).IsNull()
	}
	// Entries that no child can have made are the parent's own.
	return parent.Before.Get(attribute).IsEmpty() || slices.ContainsFunc(children, func(child *plan.Object) bool { return child.Before != "" })
}

// mixedRules finds parents whose inline list fights standalone children.
func (w *World) mixedRules() []diag.Finding {
	type list struct {
		parent    *plan.Object
		attribute string
	}
	var lists []list
	var setInline memo[list, bool]
	children, ruleOf := map[list][]*plan.Object{}, map[list]*rules.Inline{}
	isSet := func(l list) bool {
		return setInline.get(l, func() bool { return l.parent.After != "" && w.setsInline(l.parent, l.attribute) })
	}
	for i := range w.rules.Inline {
		rule := &w.rules.Inline[i]
		attribute := rule.Attribute.Top()
		if len(w.typesLike(rule.Children)) == 0 || !slices.ContainsFunc(w.ofTypes(rule.Parents), func(o *plan.Object) bool { return isSet(list{o, attribute}) }) {
			continue
		}
		for _, child := range w.ofTypes(rule.Children) {
			if child.After == "" {
				continue
			}
			for _, parent := range w.parents(rule, planned(child)) {
				l := list{parent, attribute}
				if parent.Stack != "" && child.Stack != "" || !isSet(l) || slices.Contains(children[list{child, attribute}], parent) {
					continue
				}
				if children[l] == nil {
					lists, ruleOf[l] = append(lists, l), rule
				}
				children[l] = append(children[l], child)
			}
		}
	}
	var findings []diag.Finding
	for _, l := range lists {
		if w.mayBeNull(l.parent, l.attribute, children[l]) {
			continue
		}
		f := diag.New(diag.MixedRules, diag.Mixed{Parent: l.parent, Children: children[l]}, append([]*plan.Object{l.parent}, children[l]...)...)
		f.Attribute, f.Knowledge = l.attribute, diag.Knowledge{Basis: diag.ByRule, Rule: ruleOf[l].ID}
		findings = append(findings, f)
	}
	return findings
}
