package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// mirror is an attribute in which a parent only repeats a standalone child's reference.
// Once the child is gone, so is that, and the parent is no second holder.
type mirror struct {
	pair
	attribute string
}

func (f *finder) findMirrors(relations []*relation) map[mirror]bool {
	mirrors := map[mirror]bool{}
	var inline memo[string, []*rules.Inline]
	for _, r := range relations {
		if len(r.before) == 0 {
			continue
		}
		typ := r.holder.At.Type
		for _, rule := range inline.get(typ, func() []*rules.Inline {
			return all(f.rules.Inline, func(rule *rules.Inline) bool { return rule.Children.Match(typ) })
		}) {
			for _, parent := range f.parents(rule, old(r.holder)) {
				mirrors[mirror{pair{parent, r.held}, rule.Attribute.Top()}] = true
			}
		}
	}
	return mirrors
}

func (l *linker) isMirror(r *relation, m mention) bool {
	mirrored := l.mirrors[mirror{r.pair, m.top}]
	if firewall := l.about(r.holder.At.Type).firewall; firewall != nil && slices.Contains(firewall.Blocks, rules.Path(m.top)) {
		if l.holder.mirrored == nil {
			l.holder.mirrored = l.mirroredPeers(r.holder)
		}
		mirrored = l.holder.mirrored[[2]string{m.top, r.held.ID()}]
	} else if m.rule != nil && m.rule.Twins {
		mirrored = slices.ContainsFunc(m.rule.Paths, func(twin rules.Path) bool { return l.mirrors[mirror{r.pair, twin.Top()}] })
	}
	// A list that the plan rewrites is the parent's own.
	return mirrored && !l.holder.rewritten.get(m.top, func() bool { return l.rewrites(r.holder, m.top) })
}

// mirroredPeers says, of each direction and peer of a group, whether standalone rules own all that it allows.
func (w *World) mirroredPeers(group *plan.Object) map[[2]string]bool {
	mirrored := map[[2]string]bool{}
	for _, p := range w.permissions(old(group)) {
		key := [2]string{p.direction, p.peer}
		if soFar, seen := mirrored[key]; soFar || !seen {
			mirrored[key] = len(w.owners(p)) > 0
		}
	}
	return mirrored
}

// parents lists the objects that a child belongs to under an inline rule.
func (w *World) parents(rule *rules.Inline, child sideOf) []*plan.Object {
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
