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
		// A search for the name is many times faster than stepping through the members.
		if !strings.Contains(string(v), top) {
			return nil
		}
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

// anyTrue reports whether one of the flags in "a|b" is set.
func anyTrue(v rawjson.Value, flags rules.Path) bool {
	return flags != "" && slices.ContainsFunc(flags.Alternatives(), func(flag rules.Path) bool { return valueAt(v, flag) == "true" })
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

// looksUnique reports whether a value is unlikely to equal another by chance.
func looksUnique(value string) bool {
	return len(value) >= 8 && strings.ContainsAny(value, "0123456789:/")
}

func isNumber(value string) bool { return strings.Trim(value, "0123456789") == "" }

// idSeparators part the pieces of an id that is built from several values.
const idSeparators = "/:|,"

// lastPiece is what follows the last separator of an id, a path or a link.
func lastPiece(id string) string { return id[strings.LastIndexAny(id, idSeparators)+1:] }

// endsInPiece reports whether an id is the name, or ends in it after a separator, in any case.
func endsInPiece(id, name string) bool {
	rest, ok := strings.CutSuffix(strings.ToLower(id), strings.ToLower(name))
	return ok && name != "" && (rest == "" || strings.ContainsAny(rest[len(rest)-1:], idSeparators))
}
