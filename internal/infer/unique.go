package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Clash says that Taker needs a unique name or rule that Giver has. They may be one object, replaced.
type Clash struct {
	// Giver gives the name up by its delete or update, unless it is forgotten.
	Giver, Taker *plan.Object
	Attribute    string
	// What describes the name for a message, as in `the name "web"`.
	What string
	// Silent says that the second create succeeds, and the old delete then removes both.
	Silent bool
	// Prefix is the attribute that makes the provider choose a fresh name, or "".
	Prefix      string
	Error, Note string
	// Same says that both are one thing in the cloud, so that a moved block would do.
	Same bool

	parts []string
}

// Clashes compares each name or rule that is taken with each that is given up, at any address.
func (w *World) Clashes() []Clash {
	clashes := slices.Concat(w.nameClashes(), w.permissionClashes())
	slices.SortStableFunc(clashes, func(a, b Clash) int {
		return cmp.Or(plan.Compare(a.Giver, b.Giver), plan.Compare(a.Taker, b.Taker))
	})
	return slices.CompactFunc(clashes, func(a, b Clash) bool { return a.Giver == b.Giver && a.Taker == b.Taker })
}

// claim is one unique name, without its scope.
type claim struct {
	rule *rules.Unique
	// family keeps apart the types that a rule matches by wildcard.
	family, key string
}

const partSeparator = "\x00"

func (w *World) nameClashes() []Clash {
	givers := map[claim][]*plan.Object{}
	var takers []*plan.Object
	taken := map[*plan.Object][]claim{}
	for _, typ := range w.types {
		rule, family := w.uniqueRule(typ)
		if rule == nil || rule.Effect == rules.None {
			continue
		}
		for _, o := range w.byType[typ] {
			if o.Stack != "" || o.Change == plan.NoOp {
				continue
			}
			before, after := claims(rule, family, old(o)), claims(rule, family, planned(o))
			if o.Change == plan.Update && slices.Equal(before, after) && w.sameScope(rule, o, o) {
				continue
			}
			for _, c := range before {
				if o.Change != plan.Update || !slices.Contains(after, c) || !w.sameScope(rule, o, o) {
					givers[c] = append(givers[c], o)
				}
			}
			takers, taken[o] = append(takers, o), after
		}
	}
	var clashes []Clash
	for _, taker := range takers {
		for _, c := range taken[taker] {
			for _, giver := range givers[c] {
				if (giver != taker || giver.Change != plan.Update) && w.sameScope(c.rule, giver, taker) {
					clashes = append(clashes, w.nameClash(c, giver, taker))
				}
			}
		}
	}
	return clashes
}

func (w *World) uniqueRule(typ string) (rule *rules.Unique, family string) {
	list := w.rules.Unique
	if at := slices.IndexFunc(list, func(u rules.Unique) bool { return slices.Contains(u.Types, typ) }); at >= 0 {
		return &list[at], ""
	}
	if at := slices.IndexFunc(list, func(u rules.Unique) bool { return u.Types.Match(typ) }); at >= 0 {
		return &list[at], typ
	}
	return nil, ""
}

// claims lists the names that one side of an object has. An unknown name never collides.
func claims(rule *rules.Unique, family string, s sideOf) []claim {
	keys := []string{""}
	for _, part := range rule.Key {
		var longer []string
		for _, path := range part.Alternatives() {
			for _, value := range valuesAt(s.value(), path) {
				for _, key := range keys {
					longer = append(longer, key+partSeparator+fold(rule, value))
				}
			}
		}
		keys = longer
	}
	found := make([]claim, len(keys))
	for i, key := range keys {
		found[i] = claim{rule, family, key}
	}
	return found
}

func fold(rule *rules.Unique, value string) string {
	if rule.Fold {
		return strings.ToLower(strings.TrimSuffix(value, "."))
	}
	return value
}

// sameScope reports whether the giver's old name and the taker's new one compete.
func (w *World) sameScope(rule *rules.Unique, giver, taker *plan.Object) bool {
	if !rule.Worldwide && !w.samePlace(old(giver), planned(taker)) {
		return false
	}
	if rule.Overlap != "" && !overlaps(valueAt(giver.Before, rule.Overlap), valueAt(taker.After, rule.Overlap)) {
		return false
	}
	provider := w.provider(giver.At.Type)
	agree := func(path rules.Path, orUnset bool) bool {
		var was, is string
		for _, alternative := range path.Alternatives() {
			if planned(taker).unknown(alternative) {
				return w.isDefault(taker, alternative)
			}
			was, is = was+valueAt(giver.Before, alternative), is+valueAt(taker.After, alternative)
		}
		return orUnset && is == "" || fold(rule, provider.Canonical(was)) == fold(rule, provider.Canonical(is))
	}
	return !slices.ContainsFunc(rule.Within, func(path rules.Path) bool { return !agree(path, false) }) &&
		(!rule.WithinID || !slices.ContainsFunc(partsOfID(giver), func(path rules.Path) bool { return !agree(path, true) }))
}

// isDefault reports whether an unknown attribute is left to the provider, which will
// choose as it did before, rather than set to the id of something new.
func (w *World) isDefault(o *plan.Object, path rules.Path) bool {
	block := w.block(o)
	if block == nil || block.Sets(path.Top()) || slices.Contains(valuesAt(o.ReplacedFor, ""), path.Top()) {
		return false
	}
	// An attribute such as vpc_id cannot keep its value if the object with that id goes.
	was := valueAt(o.Before, path)
	return !slices.ContainsFunc(w.named(rules.Globs{"*"}, rules.Paths{"id"}, old(o), was), func(other *plan.Object) bool {
		return other != o && doomed(other)
	})
}

// partsOfID lists the attributes that name the object's parents, as its id shows them.
func partsOfID(o *plan.Object) rules.Paths {
	id := strings.ToLower(o.ID())
	var paths rules.Paths
	for name, member := range o.Before.Members() {
		value := strings.ToLower(member.Text())
		if member.IsString() && value != "" && name != "name" && (strings.HasPrefix(id, value+"/") || strings.Contains(id, "/"+value+"/")) {
			paths = append(paths, rules.Path(name))
		}
	}
	return paths
}

func (w *World) nameClash(c claim, giver, taker *plan.Object) Clash {
	rule := c.rule
	clash := Clash{
		Giver: giver, Taker: taker, Prefix: string(rule.Prefix), Error: rule.Error, Note: rule.Note,
		Silent: rule.Effect == rules.Silent || valueAt(taker.After, rule.SilentIf) == "true",
		Same:   giver.At.Type == taker.At.Type,
		parts:  strings.Split(c.key, partSeparator)[1:],
	}
	shown := slices.Clone(rule.Key)
	values := slices.Clone(clash.parts)
	if rule.Overlap != "" {
		shown, values = rules.Paths{rule.Overlap}, []string{valueAt(giver.Before, rule.Overlap)}
	}
	described := make([]string, len(shown))
	for i, part := range shown {
		paths := part.Alternatives()
		path := paths[max(0, slices.IndexFunc(paths, func(p rules.Path) bool { return valueAt(giver.Before, p) != "" }))]
		// The folded value may differ from the sensitive one, so the stored one is checked too.
		described[i] = string(path) + " " + addr.Quote(values[i])
		if w.Show(giver, path.Top(), valueAt(giver.Before, path)) == plan.Hidden || w.Show(taker, path.Top(), values[i]) == plan.Hidden {
			described[i] = string(path) + " " + plan.Hidden
		}
		clash.Attribute = string(path)
	}
	clash.What = "the " + words.All(described)
	return clash
}
