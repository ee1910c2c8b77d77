package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// carrier is a firewall rule, or a group with inline rules, that lets a flow through.
type carrier struct {
	flow
	rule   *plan.Object
	target string
	// lasting says that no operation on the rule starts or ends that.
	lasting bool
}

// ownGroup stands for the rule's own group as a peer, which is then the same in a group and in its successor.
const ownGroup = "its own group"

// addCarriers files what an object allows before and after the plan under its groups.
func (f *gapFinder) addCarriers(kind groupKind, o *plan.Object) {
	inline := len(kind.format.Blocks) > 0
	var was, is group
	var before, after []permission
	if o.Before != "" {
		if was = (group{object: o}); !inline {
			was = f.groupNamed(kind, old(o), valueAt(o.Before, kind.format.Group))
		}
		before = f.ownPermissions(old(o), was)
	}
	switch {
	case !changed(o) && !f.vanishes(o):
		is, after = was, before
	case !changed(o):
	case inline:
		is = group{object: o, fresh: o.Change.Creates()}
		after = f.ownPermissions(planned(o), is)
	default:
		if is = f.plannedGroup(kind, o, was); is != (group{}) {
			after = f.ownPermissions(planned(f.withOldPeers(kind, o)), is)
		}
	}
	file := func(into map[group][]carrier, g group, these, others []permission) {
		other := setOf(others)
		for _, p := range these {
			// Inline rules go only with their group, whose delete the cloud refuses while it has a holder.
			lasting := was == is && !o.Change.Replaces() && other[p] || inline && o.Change != plan.Update
			into[g], f.unsteady[g] = append(into[g], carrier{flowOf(p), o, p.target, lasting}), f.unsteady[g] || !lasting
		}
		if f.names[g.name] = g.name != ""; g.object != nil {
			for _, name := range valuesAtAll(sideOf{g.object, g.fresh}.value(), kind.by) {
				f.names[nameForm(f.about(o.At.Type).provider, name)] = true
			}
		}
	}
	file(f.before, was, before, after)
	file(f.after, is, after, before)
}

func (f *gapFinder) plannedGroup(kind groupKind, rule *plan.Object, was group) group {
	path := kind.format.Group
	if !planned(rule).unknown(path) {
		return f.groupNamed(kind, planned(rule), valueAt(rule.After, path))
	}
	if groups := f.freshGroups(kind, rule, path.Top(), []group{was}); len(groups) == 1 {
		return groups[0]
	}
	return group{}
}

// withOldPeers takes a peer that is not known yet for the old one, where that is a group which is replaced. Its holders go along.
func (f *gapFinder) withOldPeers(kind groupKind, rule *plan.Object) *plan.Object {
	for _, path := range kind.format.Peers {
		if was := valueAt(rule.Before, path); was != "" && planned(rule).unknown(path) {
			if peer := f.groupNamed(kind, old(rule), was).object; peer != nil && peer.Change.Replaces() {
				twin, values := *rule, rule.After.Map()
				values[path.Top()] = rule.Before.Get(path.Top())
				twin.After = rawjson.Object(values)
				rule = &twin
			}
		}
	}
	return rule
}

// ownPermissions leaves out what a group's inline list only mirrors.
func (f *gapFinder) ownPermissions(s sideOf, in group) []permission {
	list := slices.Concat(f.entriesIn(ownGroup, s)...)
	for i, p := range list {
		if in.object != nil && p.peer == in.object.ID() {
			list[i].peer = ownGroup
		}
	}
	if len(f.traffic(s.Object).Blocks) == 0 || in.fresh {
		return list
	}
	// Standalone rules are filed first.
	standalone := map[flow]bool{}
	for _, c := range f.before[in] {
		standalone[c.flow] = standalone[c.flow] || c.rule != s.Object
	}
	return slices.DeleteFunc(list, func(p permission) bool { return standalone[flowOf(p)] })
}

// ruleTypes lists the types that have firewall rules: the standalone ones, then the groups.
func (w *World) ruleTypes() []string {
	var standalone, inline []string
	for _, typ := range w.types {
		if format := w.about(typ).traffic; format != nil && len(format.Blocks) == 0 {
			standalone = append(standalone, typ)
		} else if format != nil {
			inline = append(inline, typ)
		}
	}
	return append(standalone, inline...)
}

// traffic says how to read an object's firewall rules, or is nil.
func (w *World) traffic(o *plan.Object) *rules.Permissions { return w.about(o.At.Type).traffic }
