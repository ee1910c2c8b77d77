package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Handover is the move of holders away from a doomed group, with the firewall rules that carry their traffic.
type Handover struct {
	Group *plan.Object
	// OldRules are the group's firewall rules that the plan deletes.
	OldRules []*plan.Object
	Holders  []MovingHolder
}

// MovingHolder is a holder, with the new firewall rules of each group that it may move to.
type MovingHolder struct {
	*plan.Object
	NewRules []*NewRules
}

// NewRules is the firewall rules that the plan creates for one group, or for one block of new groups.
type NewRules struct {
	// Name tells them from all others.
	Name    string
	Objects []*plan.Object
}

// Handovers finds the groups that holders leave by an update, or by a replace that keeps them
// running. The links must be holds that are let go.
func (w *World) Handovers(links []diag.Link) []Handover {
	var handovers []Handover
	var newRules map[string]*NewRules
	for _, links := range diag.ByHeld(links) {
		group := links.Held()
		travels := all(w.rules.Travel, func(rule *rules.Travel) bool { return rule.Groups.Match(group.At.Type) })
		if len(travels) == 0 {
			continue
		}
		handover := Handover{Group: group}
		for _, link := range links {
			holder := link.Holder
			isFirewallRule := w.traffic(holder) != nil || slices.ContainsFunc(travels, func(rule *rules.Travel) bool { return rule.Rules.Match(holder.At.Type) })
			if isFirewallRule || holder.Change != plan.Update && holder.Change != plan.CreateDelete {
				continue
			}
			if newRules == nil {
				newRules = w.newRulesByGroup()
			}
			handover.Holders = append(handover.Holders, MovingHolder{holder, w.destinations(link, newRules)})
		}
		if len(handover.Holders) > 0 {
			handover.OldRules = w.oldRules(travels, group)
			handovers = append(handovers, handover)
		}
	}
	return handovers
}

func (w *World) oldRules(travels []*rules.Travel, group *plan.Object) []*plan.Object {
	var found []*plan.Object
	for _, rule := range travels {
		for _, typ := range w.typesLike(rule.Rules) {
			for _, path := range rule.Paths {
				for _, by := range w.rules.By(rule.By) {
					for _, o := range w.having(typ, path, valueAt(group.Before, by)) {
						if w.samePlace(old(group), old(o)) {
							found = append(found, o)
						}
					}
				}
			}
		}
	}
	slices.SortFunc(found, plan.Compare)
	return slices.DeleteFunc(slices.Compact(found), func(o *plan.Object) bool { return !doomed(o) })
}

// newRulesByGroup files each firewall rule to be created under its groups: by id, or by block for a new group.
func (w *World) newRulesByGroup() map[string]*NewRules {
	byGroup := map[string]*NewRules{}
	for _, rule := range w.rules.Travel {
		newGroups := map[string]bool{}
		for _, group := range w.ofTypes(rule.Groups) {
			newGroups[string(group.Block)] = newGroups[string(group.Block)] || changed(group) && group.Change.Creates()
		}
		for _, o := range w.ofTypes(rule.Rules) {
			if !changed(o) || !o.Change.Creates() {
				continue
			}
			file := func(key, name string) {
				if byGroup[key] == nil {
					byGroup[key] = &NewRules{Name: name}
				}
				if set := byGroup[key]; len(set.Objects) == 0 || set.Objects[len(set.Objects)-1] != o {
					set.Objects = append(set.Objects, o)
				}
			}
			for _, path := range rule.Paths {
				for _, id := range valuesAt(o.After, path) {
					file(id, o.Address+"."+string(path))
				}
			}
			if slices.ContainsFunc(rule.Paths, planned(o).unknown) {
				for _, block := range w.upstream(o) {
					if newGroups[string(block)] {
						file(string(block), string(block))
					}
				}
			}
		}
	}
	return byGroup
}

func (w *World) destinations(link diag.Link, newRules map[string]*NewRules) []*NewRules {
	if len(newRules) == 0 {
		return nil
	}
	var found []*NewRules
	path := rules.Path(link.Attribute)
	had := setOf(valuesAt(link.Holder.Before, path))
	keys := slices.DeleteFunc(valuesAt(link.Holder.After, path), func(id string) bool { return had[id] })
	if planned(link.Holder).unknown(path) {
		for _, block := range w.upstream(link.Holder) {
			keys = append(keys, string(block))
		}
	}
	for _, key := range keys {
		if set := newRules[key]; set != nil {
			found = append(found, set)
		}
	}
	return found
}
