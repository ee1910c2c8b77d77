// Package infer finds, in the values of a plan, what Terraform does not know: which object
// holds which, which names clash, and which changes never settle. It knows nothing of order.
package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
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

	providers map[string]*rules.Provider
	indexes   map[indexKey]map[string][]*plan.Object
	places    map[sideOf]place
	firewalls map[string]*rules.Permissions
	creates   map[string][]*plan.Object
	owned     map[permission][]*plan.Object
	overlaps  []overlap
	narrowed  map[*plan.Object][2]rawjson.Value
}

// New indexes a plan and the other stacks.
func New(p *plan.Plan, others []*plan.Plan, known *rules.File) *World {
	w := &World{
		plan: p, rules: known, stacks: append([]*plan.Plan{p}, others...),
		byType:    map[string][]*plan.Object{},
		providers: map[string]*rules.Provider{},
		indexes:   map[indexKey]map[string][]*plan.Object{},
		places:    map[sideOf]place{},
		narrowed:  map[*plan.Object][2]rawjson.Value{},
		firewalls: map[string]*rules.Permissions{},
	}
	remote := map[string]bool{}
	for _, stack := range w.stacks {
		for _, typ := range stack.Types() {
			remote[typ] = !known.NeverHeld.Match(typ) || namedByRule(known, typ)
		}
		for _, o := range stack.Objects {
			if o.At.Data || !remote[o.At.Type] || o.Stack != "" && w.isOurs(o) {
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

// namedByRule reports whether a rule spells a type out, which outranks never_held.
func namedByRule(known *rules.File, typ string) bool {
	return slices.ContainsFunc(known.Holds, func(r rules.Hold) bool { return slices.Contains(r.Held, typ) || slices.Contains(r.Holders, typ) }) ||
		slices.ContainsFunc(known.Indirect, func(r rules.Indirect) bool { return slices.Contains(r.Held, typ) || slices.Contains(r.Holders, typ) }) ||
		slices.ContainsFunc(known.Unique, func(r rules.Unique) bool { return slices.Contains(r.Types, typ) })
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

type indexKey struct {
	typ  string
	path rules.Path
}

// having lists the objects of a type that have the value at the path, before or after.
func (w *World) having(typ string, path rules.Path, value string) []*plan.Object {
	provider := w.provider(typ)
	index, built := w.indexes[indexKey{typ, path}]
	if !built {
		index = map[string][]*plan.Object{}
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
		w.indexes[indexKey{typ, path}] = index
	}
	return index[provider.Canonical(value)]
}

// named lists the objects of the types that a value names, by any of the paths.
func (w *World) named(types rules.Globs, by rules.Paths, from sideOf, value string) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.typesLike(types) {
		for _, path := range by.OrIdentities() {
			for _, o := range w.having(typ, path, value) {
				if !slices.Contains(found, o) && (!isBare(o, path, value) || w.samePlace(from, latest(o))) {
					found = append(found, o)
				}
			}
		}
	}
	return found
}

var plainProvider = &rules.Provider{}

func (w *World) provider(typ string) *rules.Provider {
	provider, known := w.providers[typ]
	if !known {
		provider = plainProvider
		if at := slices.IndexFunc(w.rules.Providers, func(p rules.Provider) bool { return p.Types.Match(typ) }); at >= 0 {
			provider = &w.rules.Providers[at]
		}
		w.providers[typ] = provider
	}
	return provider
}

// Show returns text that came from an attribute, unless it is sensitive in any stack.
func (w *World) Show(o *plan.Object, attribute, text string) string {
	if o.Sensitive(attribute) || slices.ContainsFunc(w.stacks, func(p *plan.Plan) bool { return p.Reveals(text) }) {
		return plan.Hidden
	}
	return text
}

// touched returns the attributes in which an update may differ, before and after. For any other change, that is all.
func (w *World) touched(o *plan.Object) (was, is rawjson.Value) {
	if o.Change != plan.Update {
		return o.Before, o.After
	}
	sides, known := w.narrowed[o]
	if !known {
		sides[0], sides[1] = rawjson.Narrow(o.Before, o.After)
		w.narrowed[o] = sides
	}
	return sides[0], sides[1]
}

// block is the object's configuration, or nil.
func (w *World) block(o *plan.Object) *config.Block {
	if o.Stack != "" {
		return nil
	}
	return w.plan.Config.Block(o.Block)
}

// Label names an object in a message, with its file if it is in another stack.
func Label(o *plan.Object) string {
	if o.Stack != "" {
		return o.Name() + " (in " + o.Stack + ")"
	}
	return o.Name()
}

// Labels is Label for each object.
func Labels(objects []*plan.Object) []string {
	labels := make([]string, len(objects))
	for i, o := range objects {
		labels[i] = Label(o)
	}
	return labels
}

func doomed(o *plan.Object) bool { return o.Stack == "" && o.Change.Deletes() }

// changed reports whether this plan creates or updates the object.
func changed(o *plan.Object) bool {
	return o.Stack == "" && (o.Change.Creates() || o.Change == plan.Update)
}

func dependsOn(o, other *plan.Object) bool {
	_, found := slices.BinarySearch(o.DependsOn, other.Block)
	return found && o.Stack == other.Stack
}

// looksUnique reports whether a value is unlikely to equal another by chance.
func looksUnique(value string) bool {
	return len(value) >= 8 && strings.ContainsAny(value, "0123456789:/")
}
