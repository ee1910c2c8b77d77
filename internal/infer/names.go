package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// nameClash describes a clash, with no secret in it.
func (w *World) nameClash(n naming, givers, takers []*plan.Object) diag.Clash {
	giver, taker := givers[0], takers[0]
	clash := diag.Clash{
		Givers: givers, Takers: takers, Release: w.release(n, giver), Reserved: n.Reserved,
		Silent:    n.Effect == rules.Silent || anyTrue(taker.After, n.SilentIf),
		Knowledge: diag.Knowledge{Basis: n.basis, Rule: n.ID, Error: n.Error, Note: n.Note},
	}
	if n.basis == diag.ByKind {
		clash.Knowledge = byKind(n.kind)
	} else if strings.HasPrefix(n.Source, string(rules.Inferred)) || n.Source == string(rules.Unconfirmed) {
		if clash.Basis = diag.ByInferredRule; slices.ContainsFunc(n.Key, func(part rules.Path) bool { return w.idEndsIn(giver, part) }) {
			clash.Basis = diag.ByID
		}
	}
	shown := n.Key
	if n.Overlap != "" {
		shown = rules.Paths{n.Overlap}
	}
	for _, part := range shown {
		paths := part.Alternatives()
		path := paths[max(0, slices.IndexFunc(paths, func(p rules.Path) bool { return valueAt(giver.Before, p) != "" }))]
		// The two may differ in case, and either may be the sensitive one.
		value := w.text(giver, path.Top(), valueAt(giver.Before, path))
		if w.text(taker, path.Top(), valueAt(taker.After, path)).Secret {
			value = diag.Text{Secret: true}
		}
		clash.Name, clash.Attribute = append(clash.Name, diag.NamePart{Attribute: string(path), Value: value}), string(path)
	}
	if n.Prefix != "" {
		name := clash.Name[len(clash.Name)-1].Value.Plain
		if name == "" {
			name = strings.ToLower(taker.At.Name)
		}
		clash.Prefix = diag.Prefix{Argument: string(n.Prefix), Value: prefixOf(name, n.Unique), Limits: diag.PrefixLimits{Longest: n.PrefixMax, Strip: n.PrefixStrip}}
	}
	return clash
}

var notInEveryName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// prefixOf makes of a name a prefix that the provider accepts. Some take fewer characters there than in a name.
func prefixOf(name string, rule *rules.Unique) string {
	name = strings.TrimLeft(notInEveryName.ReplaceAllString(strings.TrimSuffix(name, rule.PrefixStrip), "-"), "-")
	if room := rule.PrefixMax - len("-"); rule.PrefixMax > 0 && len(name) > room {
		name = name[:room]
	}
	return strings.TrimRight(name, "-") + "-"
}
