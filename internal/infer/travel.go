package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Journey is the move of holders away from a doomed group, with the rules that carry their traffic.
type Journey struct {
	Group *plan.Object
	// Old are the group's rules that the plan deletes.
	Old     []*plan.Object
	Holders []Traveller
}

// Traveller is a holder, with the new rules of each group that it may move to.
type Traveller struct {
	*plan.Object
	Arrives []*RuleSet
}

// RuleSet is the rules that the plan creates for one group, or for one block of new groups.
type RuleSet struct {
	Name  string
	Rules []*plan.Object
}

// Journeys finds the groups that holders leave by an update, or by a replace that keeps them
// running. The links must be holds that are let go, sorted by the held object.
func (w *World) Journeys(links []Link) []Journey {
	var journeys []Journey
	var sets map[string]*RuleSet
	for _, link := range links {
		holder, group := link.Holder, link.Held
		travels := slices.DeleteFunc(slices.Clone(w.rules.Travel), func(rule rules.Travel) bool { return !rule.Groups.Match(group.At.Type) })
		isRule := w.firewall(holder.At.Type) != nil || slices.ContainsFunc(travels, func(rule rules.Travel) bool { return rule.Rules.Match(holder.At.Type) })
		if len(travels) == 0 || isRule || holder.Change != plan.Update && holder.Change != plan.CreateDelete {
			continue
		}
		if sets == nil {
			sets = map[string]*RuleSet{}
			for _, rule := range w.rules.Travel {
				w.fileNewRules(rule, sets)
			}
		}
		if len(journeys) == 0 || journeys[len(journeys)-1].Group != group {
			journeys = append(journeys, Journey{Group: group, Old: w.oldRules(travels, group)})
		}
		journey := &journeys[len(journeys)-1]
		journey.Holders = append(journey.Holders, Traveller{holder, w.destinations(link, sets)})
	}
	return journeys
}

func (w *World) oldRules(travels []rules.Travel, group *plan.Object) []*plan.Object {
	var found []*plan.Object
	for _, rule := range travels {
		for _, typ := range w.typesLike(rule.Rules) {
			for _, path := range rule.Paths {
				for _, by := range rule.By.OrIdentities() {
					found = append(found, w.having(typ, path, valueAt(group.Before, by))...)
				}
			}
		}
	}
	slices.SortFunc(found, plan.Compare)
	return slices.DeleteFunc(slices.Compact(found), func(o *plan.Object) bool { return !doomed(o) })
}

// fileNewRules files each rule to be created under its groups: by id, or by block for a new group.
func (w *World) fileNewRules(rule rules.Travel, sets map[string]*RuleSet) {
	for _, o := range w.ofTypes(rule.Rules) {
		if !changed(o) || !o.Change.Creates() {
			continue
		}
		file := func(key, group string) {
			if sets[key] == nil {
				sets[key] = &RuleSet{Name: group}
			}
			if set := sets[key]; len(set.Rules) == 0 || set.Rules[len(set.Rules)-1] != o {
				set.Rules = append(set.Rules, o)
			}
		}
		for _, path := range rule.Paths {
			for _, id := range valuesAt(o.After, path) {
				file(id, "the group in "+string(path)+" of "+o.Address)
			}
		}
		if slices.ContainsFunc(rule.Paths, planned(o).unknown) {
			for _, block := range w.upstream(o) {
				if groups := w.created(string(block), o); len(groups) > 0 && rule.Groups.Match(groups[0].At.Type) {
					file(string(block), string(block))
				}
			}
		}
	}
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

func (w *World) destinations(link Link, sets map[string]*RuleSet) []*RuleSet {
	if len(sets) == 0 {
		return nil
	}
	var found []*RuleSet
	path := rules.Path(link.Attribute)
	had := valuesAt(link.Holder.Before, path)
	keys := slices.DeleteFunc(valuesAt(link.Holder.After, path), func(id string) bool { return slices.Contains(had, id) })
	if planned(link.Holder).unknown(path) {
		for _, block := range w.upstream(link.Holder) {
			keys = append(keys, string(block))
		}
	}
	for _, key := range keys {
		if set := sets[key]; set != nil {
			found = append(found, set)
		}
	}
	return found
}
