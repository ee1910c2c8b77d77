package infer

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// place is where an object lives, as far as its values tell. An empty part is not known.
type place struct {
	provider *rules.Provider
	// scope has a value for each of the provider's Scope paths.
	scope           []string
	region, account string
}

func (w *World) place(s sideOf) place {
	return w.places.get(s, func() place {
		facts := w.about(s.At.Type)
		found := place{provider: facts.provider}
		for _, path := range facts.provider.Scope {
			value := facts.provider.Canonical(valueAt(s.value(), path))
			// A region or zone may be given as a link.
			found.scope = append(found.scope, value[strings.LastIndexByte(value, '/')+1:])
		}
		if pattern := facts.placePattern; pattern != nil {
			for i, part := range pattern.FindStringSubmatch(valueAt(s.value(), facts.provider.PlaceFrom)) {
				switch pattern.SubexpNames()[i] {
				case "region":
					found.region = part
				case "account":
					found.account = part
				}
			}
		}
		return found
	})
}

// samePlace reports whether nothing says that two objects are in different name spaces.
func (w *World) samePlace(a, b sideOf) bool {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	here, there := w.place(a), w.place(b)
	for i, path := range here.provider.Scope {
		if at := slices.Index(there.provider.Scope, path); at >= 0 && differ(here.scope[i], there.scope[at]) {
			return false
		}
	}
	if here.account != "" && there.account != "" {
		return here.account == there.account && !differ(here.region, there.region)
	}
	return plan.CompareAccounts(a.Object, b.Object).MayBeSame()
}

// placeKey is equal for objects that samePlace cannot tell apart.
func (w *World) placeKey(s sideOf) string {
	p, instance := w.place(s), string(s.Provider.Instance)
	if s.Provider.Repeated {
		instance = cmp.Or(instance, s.Address)
	}
	return strings.Join(append([]string{s.Stack, s.Provider.Config, instance, p.region, p.account}, p.scope...), keySeparator)
}

const keySeparator = "\x00"

// isBare reports whether a value is a name that may recur in another region or account.
func (w *World) isBare(o *plan.Object, path rules.Path, value string) bool {
	if !slices.Contains(w.rules.Identities, path) {
		return !strings.ContainsAny(value, ":/") || w.rules.Names.Match(string(path))
	}
	if !looksUnique(value) || path != w.rules.Identities[0] {
		return !looksUnique(value)
	}
	// An id may be just the name, which a fuller identity then ends in.
	full := valueAt(o.Before, w.about(o.At.Type).provider.PlaceFrom)
	return value == w.ownName(old(o)).value || strings.HasSuffix(full, ":"+value)
}

// crowd is the most objects of one name among which a value is matched one by one.
const crowd = 16

// nearest narrows a crowd of like objects, sorted by address, to those in the given object's module
// instance, and then to its key. If that leaves a crowd, the value tells nothing, and none is returned.
func nearest(objects []*plan.Object, to *plan.Object) []*plan.Object {
	if len(objects) <= crowd {
		return objects
	}
	if to.At.Module != "" {
		prefix := to.At.Module + "."
		start := search(objects, to.Stack, prefix)
		end := start
		for end < len(objects) && end-start <= crowd && strings.HasPrefix(objects[end].Address, prefix) {
			end++
		}
		if end > start && end-start <= crowd {
			return objects[start:end]
		}
	}
	twin := objects[0].At
	twin.Key = to.At.Key
	if at := search(objects, to.Stack, twin.String()); at < len(objects) && objects[at].Address == twin.String() {
		return objects[at : at+1]
	}
	return nil
}

func search(objects []*plan.Object, stack, address string) int {
	return sort.Search(len(objects), func(i int) bool {
		return cmp.Or(strings.Compare(objects[i].Stack, stack), addr.Compare(objects[i].Address, address)) >= 0
	})
}

// related reports whether two objects are not in different instances of one module.
func related(a, b *plan.Object) bool {
	return a.At.Module == b.At.Module || addr.Static(a.At.Module) != addr.Static(b.At.Module)
}
