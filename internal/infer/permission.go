package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// permission is the unit in which a cloud stores firewall rules: one peer on one port range.
type permission struct {
	group, direction, protocol, from, to, peer string
	// family and target are "" unless the rule is limited to one version of IP, or to some holders of its group.
	family, target string
}

const (
	// newGroup starts the stand-in for the id of a group that is not created yet.
	newGroup = "the new "
	// anyProtocol and anyPort stand for whatever a provider writes for "all".
	anyProtocol = anything
	anyPort     = "-1"
	// anything is how rules write any peer, or any of a list of ports.
	anything = "*"
)

// firewallObjects lists the groups with inline rules, or else the standalone rules.
func (w *World) firewallObjects(inline bool) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.types {
		if format := w.about(typ).firewall; format != nil && (len(format.Blocks) > 0) == inline {
			found = append(found, w.byType[typ]...)
		}
	}
	return found
}

// firewall is traffic for the types whose duplicates are judged by what they allow.
func (w *World) firewall(o *plan.Object) *rules.Permissions { return w.about(o.At.Type).firewall }

// entries lists what one side of a group or rule allows, entry by entry. It leaves out what is not known yet.
func (w *World) entries(s sideOf) [][]permission {
	if group := w.groupOf(w.traffic(s.Object), s); group != "" {
		return w.entriesIn(group, s)
	}
	return nil
}

func (w *World) permissions(s sideOf) []permission { return slices.Concat(w.entries(s)...) }

// allows reports whether one side of an object has a permission.
func (w *World) allows(s sideOf, p permission) bool {
	return w.allowed.get(s, func() map[permission]bool { return setOf(w.permissions(s)) })[p]
}

func (w *World) groupOf(format *rules.Permissions, s sideOf) string {
	switch {
	case !s.unknown(format.Group):
		return valueAt(s.value(), format.Group)
	case s.Stack != "":
		return ""
	case len(format.Blocks) > 0:
		return newGroup + s.Address
	}
	if groups := w.newlyReferred(s.Object, format.Group, rules.Globs{"*"}); len(groups) == 1 && w.firewall(groups[0]) != nil {
		return newGroup + groups[0].Address
	}
	return ""
}

// owners lists the standalone rules, in any stack, that have a permission now.
func (w *World) owners(p permission) []*plan.Object {
	if w.owned == nil {
		w.owned = map[permission][]*plan.Object{}
		for _, o := range w.firewallObjects(false) {
			for _, p := range w.permissions(old(o)) {
				w.owned[p] = append(w.owned[p], o)
			}
		}
	}
	return w.owned[p]
}

// groups lists the groups with inline rules that have an id.
func (w *World) groups(id string) []*plan.Object {
	var groups []*plan.Object
	for _, typ := range w.types {
		if format := w.about(typ).firewall; format != nil && len(format.Blocks) > 0 {
			groups = append(groups, w.having(typ, format.Group, id)...)
		}
	}
	return groups
}

// reveal makes permissions fit to show, given the objects that they come from.
func (w *World) reveal(list []permission, from ...*plan.Object) []diag.Permission {
	shown := make([]diag.Permission, len(list))
	for i, p := range list {
		shown[i] = diag.Permission{Direction: p.direction, Inbound: w.rules.Inbound.Match(p.direction), Secret: w.isSecret(p, from...)}
		if !shown[i].Secret {
			shown[i].Protocol, shown[i].From, shown[i].To, shown[i].Peer = strings.TrimPrefix(p.protocol, anyProtocol), p.from, p.to, p.peer
		}
	}
	return shown
}

func (w *World) isSecret(p permission, from ...*plan.Object) bool {
	return slices.ContainsFunc(from, func(o *plan.Object) bool {
		format := w.traffic(o)
		paths := slices.Concat(format.Peers, format.OutboundPeers, format.Ports, rules.Paths{rules.Path(p.direction), format.Services, format.Protocol, format.From, format.To})
		if format.DirectionFrom != "" {
			paths = append(paths, format.Blocks...) // they are not named for a direction
		}
		return slices.ContainsFunc(paths, func(path rules.Path) bool { return o.Sensitive(path.Top()) }) ||
			slices.ContainsFunc([]string{p.peer, p.from, p.to}, func(part string) bool { return w.text(o, "", part).Secret })
	})
}

func (w *World) byFirewallRule(o *plan.Object) diag.Knowledge {
	return diag.Knowledge{Basis: diag.ByRule, Rule: w.firewall(o).ID}
}
