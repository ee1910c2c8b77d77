// Package infer finds, in the values of a plan, what Terraform does not know: which object
// holds which, which names clash, and which changes never settle. It knows nothing of order.
package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// World is a plan, the other stacks that were given, and the rules.
type World struct {
	plan  *plan.Plan
	rules *rules.File
	// stacks has the plan of each Object.Stack, for what it marks sensitive.
	stacks []*plan.Plan
	// objects has every managed object that has a remote side: the plan's, then other stacks'.
	objects []*plan.Object
	byType  map[string][]*plan.Object
	types   []string

	typeFacts memo[string, *typeFacts]
	textNames memo[string, bool]
	indexes   memo[typePath, map[string][]*plan.Object]
	places    memo[sideOf, place]
	flags     memo[*plan.Object, *rules.DeleteFlag]
	narrowed  memo[*plan.Object, [2]rawjson.Value]
	sources   memo[blockAttribute, []config.Need]
	allowed   memo[sideOf, map[permission]bool]
	creates   map[string][]*plan.Object
	owned     map[permission][]*plan.Object
	overlaps  []overlap
	// lookups has what the cloud was asked, if anything.
	lookups []*lookup
}

// memo keeps the answers to a question that is costly, and is asked often.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, work func() V) V {
	value, known := (*m)[key]
	if !known {
		if value = work(); *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = value
	}
	return value
}

// New indexes a plan and the other stacks.
func New(p *plan.Plan, others []*plan.Plan, known *rules.File) *World {
	w := &World{plan: p, rules: known, stacks: append([]*plan.Plan{p}, others...), byType: map[string][]*plan.Object{}}
	for _, stack := range w.stacks {
		for _, o := range stack.Objects {
			if o.At.Data || !w.about(o.At.Type).remote || o.Stack != "" && w.isOurs(o) {
				continue
			}
			if w.byType[o.At.Type] == nil {
				w.types = append(w.types, o.At.Type)
			}
			w.objects, w.byType[o.At.Type] = append(w.objects, o), append(w.byType[o.At.Type], o)
		}
	}
	slices.Sort(w.types)
	w.overlaps = w.findOverlaps()
	return w
}

// isOurs spots this stack's own objects in a file given as another's, as a wildcard may do.
func (w *World) isOurs(other *plan.Object) bool {
	o := w.plan.Find(other.Address, other.Deposed)
	return o != nil && o.ID() == other.ID() && (other.ID() != "" || rawjson.Equal(o.After, other.After)) && w.samePlace(old(o), old(other))
}

// ofTypes lists the objects whose type fits.
func (w *World) ofTypes(types rules.Globs) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.typesLike(types) {
		found = append(found, w.byType[typ]...)
	}
	return found
}

func (w *World) typesLike(types rules.Globs) []string {
	var found []string
	for _, typ := range w.types {
		if types.Match(typ) {
			found = append(found, typ)
		}
	}
	return found
}

type typePath struct {
	typ  string
	path rules.Path
}

// having lists the objects of a type that have the value at the path, before or after.
func (w *World) having(typ string, path rules.Path, value string) []*plan.Object {
	provider := w.about(typ).provider
	return w.indexes.get(typePath{typ, path}, func() map[string][]*plan.Object {
		index := map[string][]*plan.Object{}
		for _, o := range w.byType[typ] {
			values := valuesAt(o.Before, path)
			if o.Change != plan.NoOp {
				values = append(values, valuesAt(o.After, path)...)
			}
			for _, value := range values {
				key := provider.Canonical(value)
				if list := index[key]; len(list) == 0 || list[len(list)-1] != o {
					index[key] = append(list, o)
				}
			}
		}
		return index
	})[provider.Canonical(value)]
}

// named lists the objects of the types that a value names, by any of the paths.
func (w *World) named(types rules.Globs, by rules.Paths, from sideOf, value string) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.typesLike(types) {
		for _, path := range w.rules.By(by) {
			for _, o := range nearest(w.having(typ, path, value), from.Object) {
				if !slices.Contains(found, o) && (!w.isBare(o, path, value) || w.samePlace(from, latest(o))) {
					found = append(found, o)
				}
			}
		}
	}
	return found
}

// text checks a value from an object's attribute against what every stack marks sensitive.
func (w *World) text(o *plan.Object, attribute, value string) diag.Text {
	if o.Sensitive(attribute) || slices.ContainsFunc(w.stacks, func(p *plan.Plan) bool { return p.Reveals(value) }) {
		return diag.Text{Secret: true}
	}
	return diag.Text{Plain: value}
}

// touched returns the attributes in which an update may differ, before and after. For any other change, that is all.
func (w *World) touched(o *plan.Object) (was, is rawjson.Value) {
	if o.Change != plan.Update {
		return o.Before, o.After
	}
	sides := w.narrowed.get(o, func() (sides [2]rawjson.Value) {
		sides[0], sides[1] = rawjson.Narrow(o.Before, o.After)
		return sides
	})
	return sides[0], sides[1]
}

// rewrites reports whether an update changes a top-level attribute.
func (w *World) rewrites(o *plan.Object, attribute string) bool {
	was, is := w.touched(o)
	return o.Change == plan.Update && !rawjson.Equal(was.Get(attribute), is.Get(attribute))
}

// doomed reports whether this plan has a delete for the object.
func doomed(o *plan.Object) bool { return o.Stack == "" && o.Change.Deletes() }

// changed reports whether this plan creates or updates the object.
func changed(o *plan.Object) bool {
	return o.Stack == "" && (o.Change.Creates() || o.Change == plan.Update)
}
