package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// identity is one value by which doomed objects of one type are known.
type identity struct {
	typ     string
	by      rules.Path
	value   string
	objects []*plan.Object
	// owners counts the managed objects that have this value as an id of their own.
	owners int
}

// mention is a place where one object's values name a doomed object.
type mention struct {
	*identity
	// path is the dotted path, and top its first step.
	path, top string
	// rule is nil for a link that no rule describes. pathIndex is the place in its Paths.
	rule      *rules.Hold
	pathIndex int
}

// finder indexes the doomed objects once, so that each other object is walked once.
type finder struct {
	*World
	indexes []identityIndex
	pairs   map[[2]string][]*rules.Hold
}

// identityIndex has the identities that compare in one provider's way.
type identityIndex struct {
	provider *rules.Provider
	byValue  map[string][]*identity
	// lengths has a bit for the length of each key, modulo 64. It spares most values a look-up.
	lengths uint64
}

func (index identityIndex) find(value string) []*identity {
	key := index.provider.Canonical(value)
	if index.lengths&(1<<(len(key)%64)) == 0 {
		return nil
	}
	return index.byValue[key]
}

func (w *World) newFinder() *finder {
	f := &finder{World: w, pairs: map[[2]string][]*rules.Hold{}}
	for _, typ := range w.types {
		if !slices.ContainsFunc(w.byType[typ], doomed) {
			continue
		}
		paths := slices.Clone(rules.Identities)
		for _, rule := range w.rules.Holds {
			if rule.Held.Match(typ) {
				paths = append(paths, rule.By...)
			}
		}
		slices.Sort(paths)
		for _, by := range slices.Compact(paths) {
			for _, o := range w.byType[typ] {
				if doomed(o) {
					f.index(o, by)
				}
			}
		}
	}
	return f
}

func (f *finder) index(o *plan.Object, by rules.Path) {
	provider := f.provider(o.At.Type)
	at := slices.IndexFunc(f.indexes, func(index identityIndex) bool { return index.provider == provider })
	if at < 0 {
		at, f.indexes = len(f.indexes), append(f.indexes, identityIndex{provider: provider, byValue: map[string][]*identity{}})
	}
	byValue := f.indexes[at].byValue
	for _, value := range valuesAt(o.Before, by) {
		key := provider.Canonical(value)
		f.indexes[at].lengths |= 1 << (len(key) % 64)
		list := byValue[key]
		if len(list) == 0 || list[len(list)-1].typ != o.At.Type || list[len(list)-1].by != by {
			list = append(list, &identity{typ: o.At.Type, by: by, value: value})
			byValue[key] = list
		}
		list[len(list)-1].objects = append(list[len(list)-1].objects, o)
	}
}

// extent is how much of a value matched.
type extent int

const (
	whole extent = iota
	// word is a part of a joined string or of embedded JSON.
	word
	// variable is $name in an expression.
	variable
	// segment is a word without its account/ or its :version. Only a rule vouches for it.
	segment
)

const (
	separators = ",; \t\r\n\"'\\[]{}()|="
	// compound has every character that may give a value parts.
	compound = separators + "/:$"
)

var isCompound = func() (table [256]bool) {
	for _, c := range []byte(compound) {
		table[c] = true
	}
	return table
}()

// mentions walks values from one side of an object.
func (f *finder) mentions(s sideOf, values rawjson.Value) []mention {
	var found []mention
	var owned []*identity
	values.Walk(func(steps []string, leaf rawjson.Value) {
		text := leaf.Text()
		if text == "" || len(steps) == 0 || leaf == "true" || leaf == "false" {
			return
		}
		own := len(steps) == 1 && slices.Contains(rules.Identities, rules.Path(steps[0]))
		eachPart(text, func(part string, how extent) {
			for _, index := range f.indexes {
				for _, id := range index.find(part) {
					if own && how == whole && !s.after && !slices.Contains(owned, id) {
						owned = append(owned, id)
						id.owners++
					}
					if len(id.objects) == 1 && id.objects[0] == s.Object {
						continue
					}
					if m, ok := f.judge(s.Object, id, steps, leaf, how); ok && !slices.Contains(found[max(0, len(found)-4):], m) {
						found = append(found, m)
					}
				}
			}
		})
	})
	return found
}

func eachPart(text string, visit func(part string, how extent)) {
	segments := func(part string) {
		if at := strings.LastIndexByte(part, '/'); at >= 0 {
			visit(part[at+1:], segment)
		}
		if at := strings.LastIndexByte(part, ':'); at >= 0 {
			visit(part[:at], segment)
		}
		if name, ok := strings.CutPrefix(part, "$"); ok {
			visit(name, variable)
		}
	}
	visit(text, whole)
	if !slices.ContainsFunc([]byte(text), func(c byte) bool { return isCompound[c] }) {
		return
	}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 128 && isCompound[r] && strings.ContainsRune(separators, r) }) {
		if len(part) < len(text) {
			visit(part, word)
		}
		segments(part)
	}
}

// judge decides whether a match is a mention, and under which rule.
func (f *finder) judge(holder *plan.Object, id *identity, steps []string, leaf rawjson.Value, how extent) (mention, bool) {
	isID := slices.Contains(rules.Identities, id.by)
	if !isID && how != whole && how != variable {
		return mention{}, false // "web" is no part of "web servers"
	}
	// An object's own name or id, or its prose, refers to nothing unless a rule gives that very path.
	incidental := func() bool {
		return f.isText(steps, leaf) || len(steps) == 1 && (steps[0] == "name" || slices.Contains(rules.Identities, rules.Path(steps[0])))
	}
	for _, rule := range f.rulesFor(id.typ, holder.At.Type) {
		at := slices.IndexFunc(rule.Paths, func(path rules.Path) bool {
			return path.Covers(steps) && (path != rules.Anywhere || rule.Effect == rules.None || looksUnique(id.value) && how != segment && !incidental())
		})
		if at >= 0 && (rule.Effect == rules.None || slices.Contains(rule.By.OrIdentities(), id.by)) {
			return mention{id, strings.Join(steps, "."), steps[0], rule, at}, rule.Effect != rules.None
		}
	}
	if isID && how <= word && leaf.IsString() && looksUnique(id.value) && !incidental() {
		return mention{identity: id, path: strings.Join(steps, "."), top: steps[0]}, true
	}
	return mention{}, false
}

func (f *finder) isText(steps []string, leaf rawjson.Value) bool {
	return slices.ContainsFunc(steps, f.rules.Text.Match) || slices.ContainsFunc(steps, f.rules.Documents.Match) &&
		strings.IndexAny(strings.TrimSpace(leaf.Text()), "{[") == 0
}

func (f *finder) rulesFor(held, holder string) []*rules.Hold {
	list, known := f.pairs[[2]string{held, holder}]
	if !known {
		for i := range f.rules.Holds {
			if rule := &f.rules.Holds[i]; rule.Held.Match(held) && rule.Holders.Match(holder) {
				list = append(list, rule)
			}
		}
		f.pairs[[2]string{held, holder}] = list
	}
	return list
}

// meant lists the doomed objects that a mention refers to. A name may fit several objects,
// doomed or not; then the holder's recorded dependencies decide.
func (f *finder) meant(holder sideOf, m mention) []*plan.Object {
	if m.rule == nil && m.owners > 1 {
		return nil
	}
	bare := isBare(m.objects[0], m.by, m.value)
	if !bare && len(m.objects) == 1 {
		return m.objects
	}
	var fitting, recorded []*plan.Object
	for _, o := range f.having(m.typ, m.by, m.value) {
		if o == holder.Object || !slices.Contains(valuesAt(o.Before, m.by), m.value) || bare && !f.samePlace(holder, old(o)) {
			continue
		}
		fitting = append(fitting, o)
		if dependsOn(holder.Object, o) && related(holder.Object, o) {
			recorded = append(recorded, o)
		}
	}
	if len(recorded) > 0 {
		fitting = recorded
	}
	if bare && slices.ContainsFunc(fitting, func(o *plan.Object) bool { return !doomed(o) }) {
		return nil
	}
	return slices.DeleteFunc(fitting, func(o *plan.Object) bool { return !doomed(o) })
}
