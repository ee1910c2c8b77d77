package infer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// entriesIn reads one side of a group or rule, entry by entry, as permissions of the given group.
func (w *World) entriesIn(group string, s sideOf) [][]permission {
	format, value := w.traffic(s.Object), s.value()
	var unknown rawjson.Value
	if s.after {
		unknown = s.Unknown
	}
	if len(format.Blocks) == 0 {
		value, unknown = w.withDefaults(s, value, unknown)
		return [][]permission{w.readEntry(format, group, cmp.Or(format.Direction, valueAt(value, format.DirectionFrom)), value, unknown)}
	}
	var entries [][]permission
	for _, block := range format.Blocks {
		eachBlock(value, unknown, block, func(entry, mask rawjson.Value) {
			entries = append(entries, w.readEntry(format, group, cmp.Or(valueAt(entry, format.DirectionFrom), string(block)), entry, mask))
		})
	}
	return entries
}

// eachBlock visits the nested blocks of one name with their masks, or the value itself if the name is "".
func eachBlock(value, unknown rawjson.Value, name rules.Path, visit func(block, mask rawjson.Value)) {
	if name == "" {
		visit(value, unknown)
		return
	}
	masks := unknown.Get(string(name)).List()
	for i, block := range value.Get(string(name)).List() {
		var mask rawjson.Value
		if i < len(masks) {
			mask = masks[i]
		}
		visit(block, mask)
	}
}

// withDefaults fills in what a standalone rule leaves to the cloud. A peer's default counts only if it has no peer at all.
func (w *World) withDefaults(s sideOf, value, unknown rawjson.Value) (rawjson.Value, rawjson.Value) {
	format := w.traffic(s.Object)
	if len(format.Defaults) == 0 {
		return value, unknown
	}
	isSet := func(path rules.Path) bool {
		text := valueAt(value, path)
		return text != "" && text != "0" || s.unknown(path) && len(w.sourcesOf(s.Object, path.Top())) > 0
	}
	values, masks := value.Map(), unknown.Map()
	for path, text := range format.Defaults {
		if !isSet(path) && (!slices.Contains(format.Peers, path) || !slices.ContainsFunc(format.Peers, isSet)) {
			values[string(path)], masks[string(path)] = rawjson.Value(strconv.Quote(text)), ""
		}
	}
	return rawjson.Object(values), rawjson.Object(masks)
}

func (w *World) readEntry(format *rules.Permissions, group, direction string, entry, unknown rawjson.Value) []permission {
	if direction == "" || !fulfils(entry, format.When) {
		return nil
	}
	targets := valuesAtAll(entry, format.Targets)
	if len(targets) == 0 {
		targets = []string{""}
	}
	peers := w.readPeers(format, group, direction, entry)
	var allowed []permission
	eachBlock(entry, unknown, format.Services, func(service, mask rawjson.Value) {
		for _, p := range w.readServices(format, service, mask) {
			p.group, p.direction, p.family = group, direction, valueAt(entry, format.Family)
			for _, p.peer = range peers {
				for _, p.target = range targets {
					allowed = append(allowed, p)
				}
			}
		}
	})
	return allowed
}

// readServices gives a permission, with no more than a protocol and ports, for each range of ports.
func (w *World) readServices(format *rules.Permissions, service, unknown rawjson.Value) []permission {
	protocol, hasPorts := w.protocol(valueAt(service, format.Protocol))
	hasPorts = hasPorts || protocol == anyProtocol && len(format.Ports) > 0
	isUnknown := func(path rules.Path) bool { return path != "" && unknownAt(unknown, path) }
	switch ranges := valuesAtAll(service, format.Ports); {
	case protocol == "" || hasPorts && slices.ContainsFunc(append(rules.Paths{format.From, format.To}, format.Ports...), isUnknown):
		return nil
	case !hasPorts:
		return []permission{{protocol: protocol}}
	case len(ranges) == 0 || slices.Contains(ranges, anything):
		return []permission{{protocol: protocol, from: cmp.Or(valueAt(service, format.From), anyPort), to: cmp.Or(valueAt(service, format.To), anyPort)}}
	default:
		services := make([]permission, len(ranges))
		for i, text := range ranges {
			from, to, _ := strings.Cut(text, "-")
			services[i] = permission{protocol: protocol, from: from, to: cmp.Or(to, from)}
		}
		return services
	}
}

// readPeers lists each peer once, in one spelling.
func (w *World) readPeers(format *rules.Permissions, group, direction string, entry rawjson.Value) []string {
	given := peersOf(format, entry)
	if len(format.OutboundPeers) > 0 && !w.rules.Inbound.Match(direction) {
		given = valuesAtAll(entry, format.OutboundPeers)
	}
	if anyTrue(entry, format.Self) {
		given = append(given, group)
	}
	var peers []string
	seen := map[string]bool{}
	for _, peer := range given {
		if prefix := rangeOf(peer); prefix.IsValid() {
			peer = prefix.String()
		} else if at := strings.LastIndex(peer, format.PeerAfter); at >= 0 && format.PeerAfter != "" {
			peer = peer[at+len(format.PeerAfter):]
		}
		if !seen[peer] {
			peers, seen[peer] = append(peers, peer), true
		}
	}
	return peers
}

func peersOf(format *rules.Permissions, entry rawjson.Value) []string {
	return valuesAtAll(entry, format.Peers)
}

func valuesAtAll(v rawjson.Value, paths rules.Paths) []string {
	var values []string
	for _, path := range paths {
		values = append(values, valuesAt(v, path)...)
	}
	return values
}

// protocol looks up a protocol by its name or any alias. One that no rule lists has no ports.
func (w *World) protocol(given string) (name string, hasPorts bool) {
	given = strings.ToLower(given)
	for _, p := range w.rules.Protocols {
		switch {
		case p.Name != given && !slices.Contains(p.Aliases, given):
		case p.Any:
			return anyProtocol, false
		default:
			return p.Name, p.Ports
		}
	}
	return given, false
}
