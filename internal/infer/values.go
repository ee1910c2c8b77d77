package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// valuesAt lists the values at or beneath a path, as text, leaving out empty ones.
func valuesAt(v rawjson.Value, path rules.Path) []string {
	var values []string
	top, rest, _ := strings.Cut(string(path), ".")
	if top != "" && !strings.Contains(top, "*") && v.IsObject() {
		v, path = v.Get(top), rules.Path(rest)
	}
	if v.IsNull() {
		return nil
	}
	v.Walk(func(steps []string, leaf rawjson.Value) {
		if text := leaf.Text(); text != "" && path.Covers(steps) {
			values = append(values, text)
		}
	})
	return values
}

func valueAt(v rawjson.Value, path rules.Path) string {
	if path == "" {
		return ""
	}
	return strings.Join(valuesAt(v, path), ",")
}

// unknownAt reports whether a mask marks anything above, at or beneath a path.
func unknownAt(mask rawjson.Value, path rules.Path) bool {
	if mask.IsList() {
		return slices.ContainsFunc(mask.List(), func(inner rawjson.Value) bool { return unknownAt(inner, path) })
	}
	top, rest, _ := strings.Cut(string(path), ".")
	if top == "" || !mask.IsObject() {
		return mask.AnyTrue()
	}
	if strings.Contains(top, "*") {
		return slices.Contains(valuesAt(mask, path), "true")
	}
	return unknownAt(mask.Get(top), rules.Path(rest))
}

// fulfils reports whether a value has all that a rule's `when` asks for.
func fulfils(v rawjson.Value, when map[rules.Path]string) bool {
	for path, wanted := range when {
		values := valuesAt(v, path)
		// An unset flag is false.
		if !slices.ContainsFunc(values, rules.Globs{wanted}.Match) && (wanted != "false" || len(values) > 0) {
			return false
		}
	}
	return true
}

// sideOf is an object as it is before or after the plan.
type sideOf struct {
	*plan.Object
	after bool
}

func old(o *plan.Object) sideOf     { return sideOf{o, false} }
func planned(o *plan.Object) sideOf { return sideOf{o, true} }

// latest is the old side if there is one, since it has no unknown values.
func latest(o *plan.Object) sideOf { return sideOf{o, o.Before == ""} }

func (s sideOf) value() rawjson.Value {
	if s.after {
		return s.After
	}
	return s.Before
}

func (s sideOf) unknown(path rules.Path) bool { return s.after && unknownAt(s.Unknown, path) }

// isBare reports whether a value is a name that may recur in another region or account.
func isBare(o *plan.Object, path rules.Path, value string) bool {
	if !slices.Contains(rules.Identities, path) {
		return !strings.ContainsAny(value, ":/") || path == "name"
	}
	return !looksUnique(value) || path == "id" && (value == o.Before.Get("name").Text() || strings.HasSuffix(o.Before.Get("arn").Text(), ":"+value))
}

// place is where an object lives, as far as its values tell. An empty part is not known.
type place struct {
	scope           map[rules.Path]string
	region, account string
}

func (w *World) place(s sideOf) place {
	found, known := w.places[s]
	if !known {
		provider := w.provider(s.At.Type)
		found.scope = map[rules.Path]string{}
		for _, path := range provider.Scope {
			value := provider.Canonical(valueAt(s.value(), path))
			// A region or zone may be given as a link.
			found.scope[path] = value[strings.LastIndexByte(value, '/')+1:]
		}
		// arn:partition:service:region:account:resource
		if parts := strings.SplitN(s.value().Get("arn").Text(), ":", 6); len(parts) == 6 {
			found.region, found.account = parts[3], parts[4]
		}
		w.places[s] = found
	}
	return found
}

// samePlace reports whether nothing says that two objects are in different name spaces.
func (w *World) samePlace(a, b sideOf) bool {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	here, there := w.place(a), w.place(b)
	for path, value := range here.scope {
		if differ(value, there.scope[path]) {
			return false
		}
	}
	if here.account != "" && there.account != "" {
		return here.account == there.account && !differ(here.region, there.region)
	}
	return plan.CompareAccounts(a.Object, b.Object).MayBeSame()
}
