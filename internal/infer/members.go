package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// group is what firewall rules belong to, and what holders are in.
type group struct {
	// object is nil for a group that no state has, which is known only by its name.
	object *plan.Object
	fresh  bool
	name   string
}

// groupKind is some types of group, with the attributes by which rules and holders name one.
type groupKind struct {
	types rules.Globs
	by    rules.Paths
	// format is that of one type of their rules, for what it says of holders.
	format *rules.Permissions
}

// kindOfGroup says which groups an object's firewall rules belong to.
func (w *World) kindOfGroup(typ string) groupKind {
	kind := groupKind{by: slices.Clone(w.rules.Identities), format: w.about(typ).traffic}
	if len(kind.format.Blocks) > 0 {
		kind.types = rules.Globs{typ}
	}
	for _, travel := range all(w.rules.Travel, func(t *rules.Travel) bool { return t.Rules.Match(typ) }) {
		kind.types, kind.by = append(kind.types, travel.Groups...), append(kind.by, travel.By...)
	}
	for _, groupType := range w.typesLike(kind.types) {
		for _, hold := range w.about(groupType).holds {
			if slices.Contains(hold.Held, groupType) {
				kind.by = append(kind.by, hold.By...)
			}
		}
	}
	slices.Sort(kind.by)
	kind.by = slices.Compact(kind.by)
	return kind
}

// groupNamed is the group that a known value stands for.
func (w *World) groupNamed(kind groupKind, from sideOf, value string) group {
	candidates := w.named(kind.types, kind.by, from, value)
	has := func(values rawjson.Value) bool { return slices.Contains(valuesAtAll(values, kind.by), value) }
	for _, o := range candidates {
		if from.after && o.Change.Creates() && has(o.After) {
			return group{object: o, fresh: true}
		}
	}
	if at := slices.IndexFunc(candidates, func(o *plan.Object) bool { return o.Before != "" }); at >= 0 {
		return group{object: candidates[at]}
	}
	return group{name: nameForm(w.about(from.At.Type).provider, value)}
}

// freshGroups lists the new groups that an unknown attribute stands for: the successors of
// those that it had, or else what it refers to.
func (w *World) freshGroups(kind groupKind, o *plan.Object, attribute string, had []group) []group {
	var successors, referred, twins []group
	for _, g := range had {
		if g.object != nil && g.object.Change.Replaces() {
			successors = append(successors, group{object: g.object, fresh: true})
		}
	}
	for _, fresh := range w.newlyReferred(o, rules.Path(attribute), kind.types) {
		if referred = append(referred, group{object: fresh, fresh: true}); fresh.At.Key == o.At.Key && o.At.Key != "" {
			twins = append(twins, referred[len(referred)-1])
		}
	}
	switch isNew := func(g group) bool { return !g.object.Change.Replaces() }; {
	case len(twins) > 0:
		return twins
	case len(successors) > 0:
		return append(successors, slices.DeleteFunc(referred, func(g group) bool { return !isNew(g) })...)
	}
	return referred
}

// oldGroups lists the groups that stay, and that an unknown attribute names one by one. A set is unknown as a whole if one member is.
func (w *World) oldGroups(kind groupKind, o *plan.Object, attribute string) []group {
	var groups []group
	for _, source := range w.sourcesOf(o, attribute) {
		if g := w.plan.Find(source.Symbol.Name+string(source.Key), ""); g != nil && g.Before != "" && !doomed(g) && kind.types.Match(g.At.Type) {
			groups = append(groups, group{object: g})
		}
	}
	return groups
}

// membership is the groups of a holder that survives the plan.
type membership struct{ stays, leaves, joins []group }

// membershipOf goes attribute by attribute. Where two show the same groups, the one that changes is the configured one.
func (f *gapFinder) membershipOf(kind groupKind, o *plan.Object) membership {
	before := f.groupsIn(kind, old(o), o.Before)
	var had, dropped, kept []group
	for _, a := range before {
		had = append(had, a.group)
	}
	if len(had) == 0 || o.Change != plan.Update || o.Stack != "" {
		return membership{stays: distinct(had)}
	}
	_, is := f.touched(o)
	for _, a := range f.groupsIn(kind, planned(o), is) {
		if f.rewrites(o, a.attribute) {
			kept = append(kept, a.group)
		}
	}
	block := f.block(o)
	for _, a := range before {
		switch mask := o.Unknown.Get(a.attribute); {
		case !f.rewrites(o, a.attribute) || mask.IsTrue() && block != nil && !block.Sets(a.attribute):
		case !mask.AnyTrue():
			dropped = append(dropped, a.group)
		default:
			if kept = slices.Concat(kept, f.freshGroups(kind, o, a.attribute, had), f.oldGroups(kind, o, a.attribute)); f.surelyLeaves(o, a) {
				dropped = append(dropped, a.group)
			}
		}
	}
	leaves := except(dropped, kept)
	return membership{stays: except(had, leaves), leaves: leaves, joins: except(kept, had)}
}

// surelyLeaves reports whether a value that is not known yet will lack a group that it had.
func (f *gapFinder) surelyLeaves(o *plan.Object, a attachment) bool {
	held, block := a.group.object, f.block(o)
	switch {
	case held == nil || doomed(held):
		return held != nil
	case block == nil || f.refersTo(o, a.attribute, held):
		return false
	// Where only some elements of a list are unknown, the id of a group that stays would be among the others.
	case slices.ContainsFunc(o.Unknown.Get(a.attribute).List(), rawjson.Value.IsTrue):
		return true
	}
	// The group came by a reference, which is gone.
	referred := dependsOn(o, held) || slices.Contains(o.DependsOn, addr.Block(addr.Static(held.Previous)))
	return referred && !block.Opaque && len(f.sourcesOf(o, a.attribute)) > 0
}

// attachment is a group, and the top-level attribute that names it.
type attachment struct {
	group     group
	attribute string
}

func (f *gapFinder) groupsIn(kind groupKind, s sideOf, values rawjson.Value) []attachment {
	var found []attachment
	provider := f.about(s.At.Type).provider
	values.Walk(func(steps []string, leaf rawjson.Value) {
		if name := nameForm(provider, leaf.Text()); f.names[name] && len(steps) > 0 && f.attaches(kind, position{s.Object, steps, leaf.Text()}, name) {
			found = append(found, attachment{f.groupNamed(kind, s, leaf.Text()), steps[0]})
		}
	})
	return found
}

// attaches reports whether a group's name at some place in a holder's values puts the holder in it.
func (f *gapFinder) attaches(kind groupKind, at position, name string) bool {
	for _, groupType := range kind.types {
		for _, hold := range f.about(groupType).holds {
			i := slices.IndexFunc(hold.Paths, func(path rules.Path) bool { return path != rules.Anywhere && path.Covers(at.steps) })
			if i >= 0 && hold.Holders.Match(at.holder.At.Type) {
				return hold.Effect != rules.None
			}
		}
	}
	return looksUnique(name) && !f.isText(at) && !slices.Contains(f.rules.Identities, rules.Path(at.steps[0]))
}

func distinct[T comparable](list []T) []T { return except(list, nil) }

// except lists the members of all that are not in some, each once.
func except[T comparable](all, some []T) []T {
	var rest []T
	seen := setOf(some)
	for _, member := range all {
		if !seen[member] {
			rest, seen[member] = append(rest, member), true
		}
	}
	return rest
}
