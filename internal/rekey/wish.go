package rekey

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// wish is the values that a change asks for at its address.
type wish struct {
	object *plan.Object
	// values has the ids of the objects that stay filled in. unknown has the masks of what is left to the provider.
	values, unknown map[string]rawjson.Value
	// supplied has, for a list or a block that is not known yet, the values that its references will put in it.
	supplied map[string][]rawjson.Value
	// resolved says that some value is known only because another object stays.
	resolved bool
	// open says that a configured value is still not known. It may be once awaits has an old object.
	open   bool
	awaits *plan.Object
	// exposed says that such a value may turn out to be that of an object which stays.
	exposed bool
}

// planned is the change, with what is now known of its values.
func (w wish) planned() *plan.Object {
	o := *w.object
	unknown := o.Unknown.Map()
	for name, value := range w.values {
		if unknown[name].IsTrue() && !value.IsNull() {
			delete(unknown, name)
		}
	}
	o.After, o.Unknown = rawjson.Object(w.values), rawjson.Object(unknown)
	return &o
}

// saysAnything reports whether any value is set. Objects with none are alike, but nothing shows that they are one.
func (w wish) saysAnything() bool {
	for _, value := range w.values {
		if spell(value, "") != "" {
			return true
		}
	}
	return w.resolved
}

// shape is equal for the wishes that compare old objects in the same way.
func (w wish) shape() string {
	parts := []string{w.object.At.Type}
	for _, name := range slices.Sorted(maps.Keys(w.unknown)) {
		parts = append(parts, name, spell("", w.unknown[name]), strconv.FormatBool(w.supplied[name] != nil))
	}
	return strings.Join(parts, " ")
}

// key is equal to keyOf just for the old objects that meet the wish.
func (w wish) key() string {
	return w.spellAll(w.values, w.object.SecretAfter, func(name string) []rawjson.Value { return append(leaves(w.values[name]), w.supplied[name]...) })
}

func (w wish) keyOf(old *plan.Object) string {
	values := old.Before.Map()
	return w.spellAll(values, old.SecretBefore, func(name string) []rawjson.Value { return leaves(values[name]) })
}

func (w wish) spellAll(values map[string]rawjson.Value, secret rawjson.Value, contents func(attribute string) []rawjson.Value) string {
	var parts []string
	secrets := secret.Map()
	for name, value := range values {
		// The engine plans an update where only the marking of a value changes.
		if text := spell(value, ""); text != "" && w.unknown[name] == "" {
			parts = append(parts, name+"="+text+strconv.FormatBool(secrets[name].AnyTrue()))
		}
	}
	for name, mask := range w.unknown {
		parts = append(parts, name+"="+spell(values[name], mask))
		if w.supplied[name] != nil {
			for _, leaf := range contents(name) {
				parts = append(parts, name+" has "+spell(leaf, ""))
			}
		}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), "\n")
}

// spell writes a value in one form, with ? for each part that a mask marks.
// Providers store a zero for what is not set, so every zero is "".
func spell(value, mask rawjson.Value) string {
	var parts []string
	switch {
	case mask.IsTrue():
		return "?"
	case value.IsList() || mask.IsList():
		values, masks := value.List(), mask.List()
		for i := range max(len(values), len(masks)) {
			parts = append(parts, spell(element(values, i), element(masks, i))+",")
		}
	case value.IsObject() || mask.IsObject():
		members, masks := value.Map(), mask.Map()
		for name := range masks {
			members[name] += ""
		}
		for name, member := range members {
			if text := spell(member, masks[name]); text != "" {
				parts = append(parts, strconv.Quote(name)+":"+text+",")
			}
		}
		slices.Sort(parts)
	case value.Text() == "" || value == "0" || value == "false":
	case value.IsString():
		return strconv.Quote(value.Text())
	default:
		return string(value)
	}
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, "") + ")"
}

func element(list []rawjson.Value, i int) rawjson.Value {
	if i < len(list) {
		return list[i]
	}
	return ""
}

// leaves lists the strings, numbers and booleans in a value, without the zeros.
func leaves(v rawjson.Value) []rawjson.Value {
	var found []rawjson.Value
	v.Walk(func(_ []string, leaf rawjson.Value) {
		if spell(leaf, "") != "" {
			found = append(found, leaf)
		}
	})
	return found
}
