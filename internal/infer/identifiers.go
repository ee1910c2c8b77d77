package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// identifier is one value by which doomed objects of one type are known.
type identifier struct {
	identifierKey
	objects []*plan.Object
	// owners counts the managed objects that have this value as an id of their own.
	owners int
}

type identifierKey struct {
	typ   string
	by    rules.Path
	role  role
	value string
	// stored says that a rule or a known link names the attribute.
	stored bool
}

// role is what an attribute is to its object.
type role int

const (
	// primary is one of the rules' identities, such as id.
	primary role = iota
	// own is a name, path, address or number of the object itself.
	own
	// short is the last piece of its id.
	short
	// second looks like an id, but may be a parent's as well as the object's own.
	second
	// renewed is any other value that a replace changes. It counts only where a holder refers to it and follows it.
	renewed
	// other identifies the object only where a rule or a known link says so.
	other
)

// identifierIndex has the identifiers of all doomed objects, so that each other object is walked once.
type identifierIndex struct {
	// tables has one for each way in which a provider compares values.
	tables []*identifierTable
}

type identifierTable struct {
	provider *rules.Provider
	byValue  map[string][]*identifier
	// lengths has a bit for the length of each key, modulo 64. It spares most values a look-up.
	lengths uint64
}

func (t *identifierTable) find(value string) []*identifier {
	key := t.provider.Canonical(value)
	if t.lengths&(1<<(len(key)%64)) == 0 {
		return nil
	}
	return t.byValue[key]
}

func (w *World) indexIdentifiers() *identifierIndex {
	index, stored := &identifierIndex{}, w.storedPaths()
	var seen []string
	for _, typ := range w.types {
		facts := w.about(typ)
		var roles memo[string, role]
		roleOf := func(attribute string) role {
			return roles.get(attribute, func() role { return w.roleOf(facts, attribute) })
		}
		for _, o := range w.byType[typ] {
			if !w.vanishes(o) {
				continue
			}
			seen = seen[:0]
			add := func(by rules.Path, r role, value string) {
				index.add(facts.provider, identifierKey{typ, by, r, value, r != short && slices.Contains(stored[typ], by)}, o)
				seen = append(seen, value)
			}
			for _, by := range stored[typ] {
				for _, value := range valuesAt(o.Before, by) {
					add(by, roleOf(string(by)), value)
				}
			}
			for attribute, member := range o.Before.Members() {
				r := roleOf(attribute)
				if r == second && o.Identity.Get(attribute) == member && !w.rules.Scopes.Match(attribute) {
					r = own
				} else if r == other && w.isRenewed(o, attribute, member) {
					r = renewed
				}
				if value := member.Text(); r != primary && r != other && value != "" && !slices.Contains(seen, value) {
					add(rules.Path(attribute), r, value)
				}
			}
			if piece := lastPiece(o.ID()); piece != "" && !slices.Contains(seen, piece) {
				add(w.rules.Identities[0], short, piece)
			}
		}
	}
	return index
}

// storedPaths lists, for each type, the attributes that a rule or a known link says a holder stores.
func (w *World) storedPaths() map[string]rules.Paths {
	stored := map[string]rules.Paths{}
	add := func(typ string, paths ...rules.Path) {
		for _, path := range paths {
			if !slices.Contains(stored[typ], path) {
				stored[typ] = append(stored[typ], path)
			}
		}
	}
	for _, typ := range w.types {
		add(typ, w.rules.Identities...)
		for _, rule := range w.about(typ).holds {
			add(typ, rule.By...)
		}
		for _, link := range w.about(typ).links {
			add(link.Held, link.By)
		}
	}
	return stored
}

func (w *World) roleOf(facts *typeFacts, attribute string) role {
	suffix := attribute[strings.LastIndexByte(attribute, '_')+1:]
	switch {
	case slices.Contains(w.rules.Identities, rules.Path(attribute)):
		return primary
	case w.rules.NotIdentifiers.Match(attribute):
		return other
	case facts.isOwn(attribute, w.rules.Identifiers):
		return own
	case w.rules.Identifiers.Match(suffix):
		return second
	}
	return other
}

// isRenewed reports whether a replace gives an object another value for an attribute that no rule excludes.
func (w *World) isRenewed(o *plan.Object, attribute string, was rawjson.Value) bool {
	return o.Change.Replaces() && was.IsString() && len(was) < longestHandle && !strings.Contains(string(o.After), string(was)) &&
		!w.rules.NotIdentifiers.Match(attribute) && !w.rules.Ranges.Match(attribute) && !w.rules.Text.Match(attribute)
}

// longestHandle is more than any name by which one object would refer to another.
const longestHandle = 256

func (index *identifierIndex) add(provider *rules.Provider, key identifierKey, o *plan.Object) {
	at := slices.IndexFunc(index.tables, func(t *identifierTable) bool { return comparesAlike(t.provider, provider) })
	if at < 0 {
		at, index.tables = len(index.tables), append(index.tables, &identifierTable{provider: provider, byValue: map[string][]*identifier{}})
	}
	table, canonical := index.tables[at], provider.Canonical(key.value)
	alike := table.byValue[canonical]
	at = slices.IndexFunc(alike, func(id *identifier) bool { return id.identifierKey == key })
	if at < 0 {
		at, alike = len(alike), append(alike, &identifier{identifierKey: key})
		table.byValue[canonical] = alike
		table.lengths |= 1 << (len(canonical) % 64)
	}
	id := alike[at]
	if len(id.objects) == 0 || id.objects[len(id.objects)-1] != o {
		id.objects = append(id.objects, o)
	}
}

func comparesAlike(a, b *rules.Provider) bool {
	return a.IgnoreCase == b.IgnoreCase && a.Ignore == b.Ignore && a.CompareFrom == b.CompareFrom
}
