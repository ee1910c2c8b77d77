package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// scope is the attributes that must agree for two equal names to compete: the parents, mostly.
type scope struct {
	*World
	naming
	// paths starts with the naming's Within. A new object may leave the others unset.
	paths rules.Paths
}

// anyValue stands for an attribute that the provider will fill in, and so may agree with any other.
const anyValue = "\x01"

func (w *World) scopeOf(n naming, owners []*plan.Object) scope {
	s := scope{w, n, slices.Clone(n.Within)}
	if w.about(owners[0].At.Type).provider.CompareFrom != "" {
		s.paths = append(s.paths, slices.DeleteFunc(slices.Clone(n.Key), func(path rules.Path) bool {
			return len(path.Alternatives()) > 1 || len(valuesAt(owners[0].Before, path)) > 1
		})...)
	}
	if !n.WithinID {
		return s
	}
	for _, o := range owners {
		facts := w.about(o.At.Type)
		id := "/" + strings.ToLower(facts.provider.Canonical(o.ID()))
		for attribute, member := range o.Before.Members() {
			path := rules.Path(attribute)
			if slices.Contains(s.paths, path) || slices.Contains(n.Key, path) || w.rules.Names.Match(attribute) {
				continue
			}
			if member.IsString() && isParentIn(id, facts.provider.Canonical(member.Text())) || n.inferred() && w.isScope(facts, attribute) {
				s.paths = append(s.paths, path)
			}
		}
	}
	return s
}

// isParentIn reports whether a value stands before the last piece of an id, as a parent's name or link does.
func isParentIn(id, value string) bool {
	value = strings.ToLower(strings.TrimPrefix(value, "/"))
	return value != "" && strings.Contains(id, "/"+value+"/")
}

// values lists one side's value at each path. It reports false if one is the id of something not yet made.
func (s scope) values(side sideOf) ([]string, bool) {
	values := make([]string, len(s.paths))
	provider := s.about(side.At.Type).provider
	for i, path := range s.paths {
		for _, alternative := range path.Alternatives() {
			value := valueAt(side.value(), alternative)
			unknown := side.unknown(alternative)
			if unknown && !s.isDefault(side.Object, alternative) {
				return nil, false
			}
			// The provider will choose as it did before. With no rule, an explicit null is a value too.
			if unknown || side.after && value == "" && i >= len(s.Within) && (!s.inferred() || side.After.Get(string(path)) == "") {
				if value = valueAt(side.Before, alternative); side.Before == "" {
					value = anyValue
				}
			}
			if values[i] += fold(s.Unique, provider.Canonical(value)); strings.Contains(values[i], anyValue) {
				values[i] = anyValue
			}
		}
	}
	return values, true
}

// agree compares an owner's values with a taker's. A parent may be given as a link or by its bare name.
func (s scope) agree(provider *rules.Provider, owner, taker []string) bool {
	for i, path := range s.paths {
		long, short := owner[i], taker[i]
		if len(long) < len(short) {
			long, short = short, long
		}
		// A name may have slashes of its own, as an object in a bucket does.
		isLink := !slices.Contains(s.Key, path) || strings.HasPrefix(long, provider.CompareFrom)
		if long != short && taker[i] != anyValue && (short == "" || !isLink || !strings.HasSuffix(long, "/"+short)) {
			return false
		}
	}
	return true
}

// isDefault reports whether an unknown attribute is left to the provider, rather than set to the id of something new.
func (w *World) isDefault(o *plan.Object, path rules.Path) bool {
	block := w.block(o)
	if block == nil || block.Sets(path.Top()) || slices.Contains(valuesAt(o.ReplacedFor, ""), path.Top()) {
		return false
	}
	return !w.parentGoes(o, path)
}

// parentGoes reports whether the plan deletes the object whose id an attribute had.
func (w *World) parentGoes(o *plan.Object, path rules.Path) bool {
	was := valueAt(o.Before, path)
	return was != "" && slices.ContainsFunc(w.named(rules.Globs{"*"}, w.rules.Identities[:1], old(o), was), func(other *plan.Object) bool {
		return other != o && doomed(other)
	})
}

func fold(rule *rules.Unique, value string) string {
	if rule.Fold {
		return strings.ToLower(strings.TrimSuffix(value, "."))
	}
	return value
}

// peers are objects that a scope and their places cannot tell apart.
type peers struct {
	objects []*plan.Object
	values  []string
}

func (s scope) groupPeers(objects []*plan.Object, side func(*plan.Object) sideOf) []*peers {
	var groups []*peers
	var byKey memo[string, *peers]
	for _, o := range objects {
		values, known := s.values(side(o))
		if !known {
			continue
		}
		group := byKey.get(strings.Join(values, keySeparator)+keySeparator+s.placeKey(side(o)), func() *peers {
			groups = append(groups, &peers{values: values})
			return groups[len(groups)-1]
		})
		group.objects = append(group.objects, o)
	}
	return groups
}

// rivals calls back with each group of takers, and the owners of the same name in the same scope.
// Owners are looked up by the values that the takers have, so that many scopes cost no more than one each.
func (s scope) rivals(owners, takers []*plan.Object, visit func(owners, takers []*plan.Object)) {
	ownerGroups := s.groupPeers(owners, old)
	provider := s.about(owners[0].At.Type).provider
	var indexes memo[string, map[string][]*peers]
	for _, group := range s.groupPeers(takers, planned) {
		key := func(values []string) string {
			var key strings.Builder
			for i, value := range values {
				if group.values[i] == anyValue {
					value = anyValue
				}
				key.WriteString(nameForm(provider, value) + keySeparator)
			}
			return key.String()
		}
		index := indexes.get(key(make([]string, len(s.paths))), func() map[string][]*peers {
			index := map[string][]*peers{}
			for _, owner := range ownerGroups {
				index[key(owner.values)] = append(index[key(owner.values)], owner)
			}
			return index
		})
		var found []*plan.Object
		for _, owner := range index[key(group.values)] {
			if s.agree(provider, owner.values, group.values) && (s.Worldwide || s.samePlace(old(owner.objects[0]), planned(group.objects[0]))) {
				found = append(found, owner.objects...)
			}
		}
		if len(found) > 0 {
			visit(found, group.objects)
		}
	}
}
