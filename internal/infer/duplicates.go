package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// overlap says that a firewall rule to be made allows what another object allows already.
type overlap struct {
	taker, owner *plan.Object
	shared       []permission
	// freed says that the owner gives the permissions up in this plan.
	freed bool
}

// findOverlaps compares what each new or changed firewall rule adds with all that exists or is added too.
func (w *World) findOverlaps() []overlap {
	type key struct {
		taker, owner *plan.Object
		freed        bool
	}
	var found []overlap
	var places memo[key, int]
	note := func(taker, owner *plan.Object, p permission, freed bool) {
		at := places.get(key{taker, owner, freed}, func() int {
			found = append(found, overlap{taker: taker, owner: owner, freed: freed})
			return len(found) - 1
		})
		found[at].shared = append(found[at].shared, p)
	}
	added := map[permission]*plan.Object{}
	for _, taker := range slices.Concat(w.firewallObjects(true), w.firewallObjects(false)) {
		if !changed(taker) {
			continue
		}
		adds := w.permissions(planned(taker))
		if taker.Change == plan.Update {
			adds = lists.Without(adds, w.permissions(old(taker)))
		}
		for _, p := range adds {
			if first := added[p]; first != nil && first != taker {
				note(taker, first, p, false)
				continue
			}
			added[p] = taker
			for _, owner := range w.holdersOf(p) {
				note(taker, owner, p, doomed(owner) || owner.Stack == "" && owner.Change == plan.Update && !w.allows(planned(owner), p))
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
	return slices.DeleteFunc(w.groups(p.group), func(group *plan.Object) bool { return !w.allows(old(group), p) })
}

// permissionClashes are the overlaps that the right order mends.
func (w *World) permissionClashes() []diag.Clash {
	var clashes []diag.Clash
	for _, o := range w.overlaps {
		if o.freed {
			clashes = append(clashes, diag.Clash{
				Givers: []*plan.Object{o.owner}, Takers: []*plan.Object{o.taker}, Attribute: o.shared[0].direction + " rule",
				Permissions: w.reveal(o.shared, o.owner, o.taker), Knowledge: w.byFirewallRule(o.taker),
			})
		}
	}
	return clashes
}

// duplicateRules are the overlaps that no order mends.
func (w *World) duplicateRules() []diag.Finding {
	var findings []diag.Finding
	for _, o := range w.overlaps {
		if o.freed {
			continue
		}
		duplicate := diag.Duplicate{
			Taker: o.taker, Owner: o.owner, Permissions: w.reveal(o.shared, o.owner, o.taker),
			Exists: w.allows(old(o.owner), o.shared[0]), Inline: len(w.firewall(o.owner).Blocks) > 0, Import: w.importOf(o),
		}
		f := diag.New(diag.DuplicateRule, duplicate, o.taker, o.owner)
		f.Attribute, f.Knowledge = o.shared[0].direction, w.byFirewallRule(o.taker)
		findings = append(findings, f)
	}
	return findings
}

// importOf says how a new standalone rule can take over what exists, or returns nil if it allows more than that.
func (w *World) importOf(o overlap) *diag.Import {
	format, wanted := w.firewall(o.taker), w.permissions(planned(o.taker))
	if o.taker.Change != plan.Create || len(format.Blocks) > 0 || len(lists.Without(wanted, o.shared)) > 0 {
		return nil
	}
	p, peers := wanted[0], peersOf(format, o.taker.After)
	if anyTrue(o.taker.After, format.Self) {
		peers = append([]string{format.ImportSelf}, peers...)
	}
	if p.protocol == anyProtocol {
		p.protocol = format.ImportAny
	}
	group := w.text(o.taker, format.Group.Top(), p.group)
	if group.Secret || format.Import != "" && slices.ContainsFunc(wanted, func(p permission) bool { return w.isSecret(p, o.taker, o.owner) }) {
		return &diag.Import{ID: format.Import, Lookup: format.Lookup, Secret: true}
	}
	fill := strings.NewReplacer("{group}", group.Plain, "{direction}", p.direction, "{protocol}", p.protocol,
		"{from}", valueAt(o.taker.After, format.From), "{to}", valueAt(o.taker.After, format.To), "{peers}", strings.Join(peers, "_"))
	return &diag.Import{ID: cmp.Or(fill.Replace(format.Import), w.importID(o.taker)), Lookup: fill.Replace(format.Lookup)}
}

// rulesMovedInline finds standalone rules whose delete revokes what their group now lists inline.
// The refreshed group has the rule already, so nothing puts it back.
func (w *World) rulesMovedInline() []diag.Finding {
	var findings []diag.Finding
	var wanted memo[groupDirection, func(permission) bool]
	for _, o := range w.firewallObjects(false) {
		if !doomed(o) || o.Change != plan.Delete {
			continue
		}
		var inline *plan.Object
		lost := slices.DeleteFunc(w.permissions(old(o)), func(p permission) bool {
			for _, group := range w.groups(p.group) {
				wants := wanted.get(groupDirection{group, p.direction}, func() func(permission) bool { return w.wantsInline(group, p) })
				if !doomed(group) && w.allows(old(group), p) && wants(p) {
					inline = group
					return false
				}
			}
			return true
		})
		if len(lost) > 0 {
			f := diag.New(diag.DuplicateRule, diag.MovedInline{Standalone: o, Group: inline, Permissions: w.reveal(lost, o, inline)}, o, inline)
			f.Attribute, f.Knowledge = lost[0].direction, w.byFirewallRule(o)
			findings = append(findings, f)
		}
	}
	return findings
}

type groupDirection struct {
	group     *plan.Object
	direction string
}

// wantsInline returns the test of whether a group's configuration asks for a permission, in the direction of the example.
func (w *World) wantsInline(group *plan.Object, example permission) func(permission) bool {
	if !w.setsInline(group, example.direction) {
		return func(permission) bool { return false }
	}
	// Under ignore_changes, which plan JSON hides, the planned list is only a mirror. A constant shows what is meant.
	var constant rawjson.Value
	if block := w.block(group); block != nil {
		constant = block.Constant(example.direction)
	}
	written := map[permission]bool{}
	for _, entry := range constant.List() {
		for _, p := range w.readEntry(w.firewall(group), example.group, example.direction, entry, "") {
			written[p] = true
		}
	}
	return func(p permission) bool { return w.allows(planned(group), p) && (written[p] || !constant.IsList()) }
}
