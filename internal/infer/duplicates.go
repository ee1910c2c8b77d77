package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/words"
)

// overlap says that a rule to be made allows what another object allows already.
type overlap struct {
	taker, owner *plan.Object
	shared       []permission
	// freed says that the owner gives the permissions up in this plan.
	freed bool
}

// findOverlaps compares what each new or changed rule adds with all that exists or is added too.
func (w *World) findOverlaps() []overlap {
	var found []overlap
	note := func(taker, owner *plan.Object, p permission, freed bool) {
		for i := len(found) - 1; i >= 0 && found[i].taker == taker; i-- {
			if found[i].owner == owner && found[i].freed == freed {
				found[i].shared = append(found[i].shared, p)
				return
			}
		}
		found = append(found, overlap{taker, owner, []permission{p}, freed})
	}
	added := map[permission]*plan.Object{}
	for _, taker := range slices.Concat(w.firewallObjects(true), w.firewallObjects(false)) {
		if !changed(taker) {
			continue
		}
		adds := w.permissions(planned(taker))
		if taker.Change == plan.Update {
			adds = without(adds, w.permissions(old(taker)))
		}
		for _, p := range adds {
			if first := added[p]; first != nil && first != taker {
				note(taker, first, p, false)
				continue
			}
			added[p] = taker
			for _, owner := range w.holdersOf(p) {
				note(taker, owner, p, w.frees(owner, p))
			}
		}
	}
	return found
}

// holdersOf lists who has a permission now: its standalone rules or, with none, the group that lists it.
func (w *World) holdersOf(p permission) []*plan.Object {
	if owners := w.owners(p); len(owners) > 0 {
		return owners
	}
	return slices.DeleteFunc(w.groups(p.group), func(group *plan.Object) bool {
		return !slices.Contains(w.permissions(old(group)), p)
	})
}

func (w *World) groups(id string) []*plan.Object {
	var groups []*plan.Object
	for _, typ := range w.types {
		if rule := w.firewall(typ); rule != nil && len(rule.Blocks) > 0 {
			groups = append(groups, w.having(typ, rule.Group, id)...)
		}
	}
	return groups
}

func (w *World) frees(owner *plan.Object, p permission) bool {
	return doomed(owner) || owner.Stack == "" && owner.Change == plan.Update && !slices.Contains(w.permissions(planned(owner)), p)
}

func (w *World) permissionClashes() []Clash {
	var clashes []Clash
	for _, o := range w.overlaps {
		if o.freed {
			clashes = append(clashes, Clash{
				Giver: o.owner, Taker: o.taker, Attribute: o.shared[0].direction + " rule",
				What: "the rule for " + words.List(w.describe(o.shared, o.owner, o.taker)),
				Same: o.owner.At.Type == o.taker.At.Type,
			})
		}
	}
	return clashes
}

func (w *World) duplicateRules() []Remark {
	var remarks []Remark
	for _, o := range w.overlaps {
		if o.freed {
			continue
		}
		taker, owner := Label(o.taker), Label(o.owner)
		what := words.List(w.describe(o.shared, o.owner, o.taker))
		remark := Remark{Code: DuplicateRule, Objects: []*plan.Object{o.taker, o.owner}, Attribute: o.shared[0].direction}
		inline := len(w.firewall(o.owner.At.Type).Blocks) > 0
		exists := slices.Contains(w.permissions(old(o.owner)), o.shared[0])
		switch {
		case exists && (inline || o.owner.Change.Forgets()):
			remark.Message = fmt.Sprintf("%s adds %s, which %s has already, so the cloud refuses it as a duplicate.", taker, what, owner)
			if inline {
				remark.Message += " Taking out an inline block revokes nothing, and a rule that never reached the state stays too."
			}
			remark.Fix = w.importFix(o)
		case exists:
			remark.Message = fmt.Sprintf("%s adds %s, which %s allows already, so the cloud refuses it as a duplicate.", taker, what, owner)
			remark.Fix = fmt.Sprintf("Take the overlap out of %s, or keep just one of the two.", taker)
		default:
			remark.Message = fmt.Sprintf("%s and %s both add %s, so the cloud refuses the second as a duplicate.", taker, owner, what)
			remark.Fix = "Take the overlap out of one of them."
		}
		remarks = append(remarks, remark)
	}
	return append(remarks, w.rulesMovedInline()...)
}

func (w *World) importFix(o overlap) string {
	rule, all := w.firewall(o.taker.At.Type), w.permissions(planned(o.taker))
	if o.taker.Change != plan.Create || len(rule.Blocks) > 0 || len(without(all, o.shared)) > 0 {
		return fmt.Sprintf("Take what exists out of %s, into a rule of its own, and import that.", Label(o.taker))
	}
	p := all[0]
	var peers []string
	for _, path := range rule.Peers {
		peers = append(peers, valuesAt(o.taker.After, path)...)
	}
	if valueAt(o.taker.After, rule.Self) == "true" {
		peers = append([]string{"self"}, peers...)
	}
	protocol := p.protocol
	if protocol == allProtocols {
		protocol = "all"
	}
	fill := strings.NewReplacer("{group}", w.Show(o.taker, rule.Group.Top(), p.group), "{direction}", p.direction, "{protocol}", protocol,
		"{from}", valueAt(o.taker.After, rule.From), "{to}", valueAt(o.taker.After, rule.To), "{peers}", strings.Join(peers, "_"))
	fix, id := "Import the rule that exists, in place of creating it.", fill.Replace(rule.Import)
	switch {
	case rule.Import == "":
		id = "THE_RULE_ID"
		if rule.Lookup != "" {
			fix += " Find its id with: " + fill.Replace(rule.Lookup)
		}
	case slices.ContainsFunc(all, func(p permission) bool { return w.isSecret(p, o.taker, o.owner) }):
		id = rule.Import
		fix += " Fill in the id, which has sensitive values."
	}
	return fmt.Sprintf("%s\n\nimport {\n  to = %s\n  id = %s\n}", fix, o.taker.Address, addr.Quote(id))
}

// rulesMovedInline finds standalone rules whose delete revokes what their group now lists inline.
// The refreshed group has the rule already, so nothing puts it back.
func (w *World) rulesMovedInline() []Remark {
	var remarks []Remark
	for _, o := range w.firewallObjects(false) {
		if !doomed(o) || o.Change != plan.Delete {
			continue
		}
		var keeper *plan.Object
		lost := slices.DeleteFunc(w.permissions(old(o)), func(p permission) bool {
			for _, group := range w.groups(p.group) {
				if !doomed(group) && slices.Contains(w.permissions(old(group)), p) && w.wantsInline(group, p) {
					keeper = group
					return false
				}
			}
			return true
		})
		if len(lost) == 0 {
			continue
		}
		fix := fmt.Sprintf("Let Terraform forget the rule, in place of deleting it.\n\nremoved {\n  from = %s\n\n  lifecycle {\n    destroy = false\n  }\n}", o.Block)
		if w.block(o) != nil {
			fix = "Let Terraform forget the rule, in place of deleting it. A removed block cannot name one instance, so run this first.\n\nterraform state rm " + words.Shell(o.Address)
		}
		remarks = append(remarks, Remark{
			Code: DuplicateRule, Objects: []*plan.Object{o, keeper}, Attribute: lost[0].direction, Fix: fix,
			Message: fmt.Sprintf("Deleting %s revokes %s, which %s now lists inline. The group has that rule today, so this plan does not add it back, and the traffic stops.",
				Label(o), words.List(w.describe(lost, o, keeper)), Label(keeper)),
		})
	}
	return remarks
}

// wantsInline reports whether the group's configuration asks for a permission.
func (w *World) wantsInline(group *plan.Object, p permission) bool {
	if !w.setsInline(group, p.direction) || !slices.Contains(w.permissions(planned(group)), p) {
		return false
	}
	// Under ignore_changes, which plan JSON hides, the planned list is only a mirror.
	if block := w.block(group); block != nil && block.Constant(p.direction).IsList() {
		return slices.ContainsFunc(block.Constant(p.direction).List(), func(entry rawjson.Value) bool {
			return slices.Contains(readEntry(w.firewall(group.At.Type), p.group, p.direction, entry, ""), p)
		})
	}
	return true
}

// ruleChurn finds plans that show rules going and coming, though some or all of what they allow stays.
func (w *World) ruleChurn() []Remark {
	var remarks []Remark
	for _, o := range slices.Concat(w.firewallObjects(true), w.firewallObjects(false)) {
		rule := w.firewall(o.At.Type)
		if !changed(o) || o.Before == "" {
			continue
		}
		paths := rule.Blocks
		if len(paths) == 0 {
			paths = rule.Peers
		}
		shown := func(path rules.Path) bool { return !rawjson.Equal(o.Before.Get(path.Top()), o.After.Get(path.Top())) }
		if !slices.ContainsFunc(paths, shown) || slices.ContainsFunc(paths, func(path rules.Path) bool {
			return planned(o).unknown(path) && (len(rule.Blocks) > 0 || valueAt(o.Before, path) != "")
		}) {
			continue
		}
		before, after := w.permissions(old(o)), w.permissions(planned(o))
		added, removed := without(after, before), without(before, after)
		newEntries := w.entries(planned(o))
		rewritten := slices.ContainsFunc(w.entries(old(o)), func(entry []permission) bool {
			return len(without(entry, removed)) > 0 && !slices.ContainsFunc(newEntries, func(e []permission) bool { return slices.Equal(e, entry) })
		})
		var real []string
		if len(added) > 0 {
			real = append(real, "adds "+words.All(w.describe(added, o)))
		}
		if len(removed) > 0 {
			real = append(real, "removes "+words.All(w.describe(removed, o)))
		}
		switch {
		case len(real) == 0 && len(before) > 0:
			remarks = append(remarks, Remark{Code: RuleChurn, Objects: []*plan.Object{o},
				Message: fmt.Sprintf("The rules of %s are only reordered, regrouped or described anew. What they allow stays the same.", Label(o))})
		case rewritten || len(added) > 0 && len(removed) > 0 && len(rule.Blocks) > 0:
			remarks = append(remarks, Remark{Code: RuleChurn, Objects: []*plan.Object{o},
				Message: fmt.Sprintf("The plan rewrites whole rules of %s. In effect it only %s.", Label(o), strings.Join(real, ", and "))})
		}
	}
	return remarks
}
