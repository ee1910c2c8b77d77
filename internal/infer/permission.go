package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// permission is the unit in which a cloud stores firewall rules: one peer on one port range.
type permission struct{ group, direction, protocol, from, to, peer string }

// newGroup starts the stand-in for the id of a group that is not created yet.
const newGroup = "the new "

const allProtocols = "-1"

var protocolNames = map[string]string{"6": "tcp", "17": "udp", "1": "icmp", "58": "icmpv6", "all": allProtocols}

func (w *World) firewall(typ string) *rules.Permissions {
	rule, known := w.firewalls[typ]
	if !known {
		if at := slices.IndexFunc(w.rules.Permissions, func(p rules.Permissions) bool { return p.Types.Match(typ) }); at >= 0 {
			rule = &w.rules.Permissions[at]
		}
		w.firewalls[typ] = rule
	}
	return rule
}

// firewallObjects lists the groups with inline rules, or else the standalone rules.
func (w *World) firewallObjects(inline bool) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.types {
		if rule := w.firewall(typ); rule != nil && (len(rule.Blocks) > 0) == inline {
			found = append(found, w.byType[typ]...)
		}
	}
	return found
}

// entries lists what one side of a group or rule allows, entry by entry. It leaves out what is not known yet.
func (w *World) entries(s sideOf) [][]permission {
	rule, value := w.firewall(s.At.Type), s.value()
	group := w.groupOf(rule, s)
	if group == "" {
		return nil
	}
	if len(rule.Blocks) == 0 {
		var unknown rawjson.Value
		if s.after {
			unknown = s.Unknown
		}
		return [][]permission{readEntry(rule, group, cmp.Or(rule.Direction, valueAt(value, rule.DirectionFrom)), value, unknown)}
	}
	var entries [][]permission
	for _, block := range rule.Blocks {
		var masks []rawjson.Value
		if s.after {
			masks = s.Unknown.Get(string(block)).List()
		}
		for i, entry := range value.Get(string(block)).List() {
			var unknown rawjson.Value
			if i < len(masks) {
				unknown = masks[i]
			}
			entries = append(entries, readEntry(rule, group, string(block), entry, unknown))
		}
	}
	return entries
}

func (w *World) permissions(s sideOf) []permission { return slices.Concat(w.entries(s)...) }

func (w *World) groupOf(rule *rules.Permissions, s sideOf) string {
	switch {
	case !s.unknown(rule.Group):
		return valueAt(s.value(), rule.Group)
	case s.Stack != "":
		return ""
	case len(rule.Blocks) > 0:
		return newGroup + s.Address
	}
	if groups := w.newlyReferred(s.Object, rule.Group, rules.Globs{"*"}); len(groups) == 1 && w.firewall(groups[0].At.Type) != nil {
		return newGroup + groups[0].Address
	}
	return ""
}

func readEntry(rule *rules.Permissions, group, direction string, entry, unknown rawjson.Value) []permission {
	p := permission{group: group, direction: direction, protocol: strings.ToLower(valueAt(entry, rule.Protocol))}
	p.protocol = cmp.Or(protocolNames[p.protocol], p.protocol)
	if slices.Contains([]string{"tcp", "udp", "icmp", "icmpv6"}, p.protocol) {
		if unknownAt(unknown, rule.From) || unknownAt(unknown, rule.To) {
			return nil
		}
		p.from, p.to = cmp.Or(valueAt(entry, rule.From), "-1"), cmp.Or(valueAt(entry, rule.To), "-1")
	}
	if p.protocol == "" || direction == "" {
		return nil
	}
	var peers []string
	for _, path := range rule.Peers {
		peers = append(peers, valuesAt(entry, path)...)
	}
	if valueAt(entry, rule.Self) == "true" {
		peers = append(peers, group)
	}
	var allowed []permission
	for _, peer := range peers {
		if prefix := rangeOf(peer); prefix.IsValid() {
			p.peer = prefix.String()
		} else {
			p.peer = peer[strings.LastIndexByte(peer, '/')+1:] // another account's group is account/id
		}
		if !slices.Contains(allowed, p) {
			allowed = append(allowed, p)
		}
	}
	return allowed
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

// onlyMirrors reports whether standalone rules own all that a group allows a peer in one direction.
func (w *World) onlyMirrors(group *plan.Object, direction, peer string) bool {
	mirrored := false
	for _, p := range w.permissions(old(group)) {
		if p.direction == direction && p.peer == peer {
			if mirrored = len(w.owners(p)) > 0; !mirrored {
				return false
			}
		}
	}
	return mirrored
}

func without(all, some []permission) []permission {
	return slices.DeleteFunc(slices.Clone(all), func(p permission) bool { return slices.Contains(some, p) })
}

// describe words permissions for a message, as in "ingress tcp 443 from 10.0.0.0/8".
func (w *World) describe(list []permission, from ...*plan.Object) []string {
	described := make([]string, len(list))
	for i, p := range list {
		traffic, way := p.protocol, " to "
		switch {
		case p.protocol == allProtocols:
			traffic = "of any protocol"
		case p.from != p.to:
			traffic += " " + p.from + "-" + p.to
		case p.from != "":
			traffic += " " + p.from
		}
		if p.direction == "ingress" {
			way = " from "
		}
		if described[i] = p.direction + " " + traffic + way + p.peer; w.isSecret(p, from...) {
			described[i] = p.direction + " " + plan.Hidden
		}
	}
	return described
}

func (w *World) isSecret(p permission, from ...*plan.Object) bool {
	return slices.ContainsFunc(from, func(o *plan.Object) bool {
		rule := w.firewall(o.At.Type)
		paths := slices.Concat(rule.Peers, rules.Paths{rules.Path(p.direction), rule.Protocol, rule.From, rule.To})
		return slices.ContainsFunc(paths, func(path rules.Path) bool { return o.Sensitive(path.Top()) }) ||
			slices.ContainsFunc([]string{p.peer, p.from, p.to}, func(part string) bool { return w.Show(o, "", part) == plan.Hidden })
	})
}
