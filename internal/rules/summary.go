package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// namedTypes lists, sorted, the types that a rule names with no wildcard.
func (f *File) namedTypes() []string {
	var names []string
	for _, r := range f.rules() {
		names = append(names, slices.Concat(r.types...)...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "*") })
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *File) summary() string {
	type row struct{ types, holds, unique, others int }
	rows := map[string]row{}
	for _, entry := range f.rules() {
		prefix := Prefix(entry.types[0][0])
		if strings.Contains(prefix, "*") {
			prefix = "(any)"
		}
		r := rows[prefix]
		switch entry.section {
		case "holds", "indirect":
			r.holds++
		case "unique":
			r.unique++
		default:
			r.others++
		}
		rows[prefix] = r
	}
	for _, name := range f.namedTypes() {
		r := rows[Prefix(name)]
		r.types++
		rows[Prefix(name)] = r
	}
	const layout = "%-14s %6v %6v %13v %12v\n"
	text := fmt.Sprintf(layout, "Provider", "Types", "Holds", "Unique names", "Other rules")
	for _, prefix := range slices.Sorted(maps.Keys(rows)) {
		r := rows[prefix]
		text += fmt.Sprintf(layout, prefix, r.types, r.holds, r.unique, r.others)
	}
	if len(f.Silence) > 0 {
		text += "\nSilenced\n"
	}
	for _, s := range f.Silence {
		text += strings.TrimSuffix(fmt.Sprintf("  - %s for %s: %s", s.Finding, s.Address, s.Reason), ": ") + "\n"
	}
	return text + "\nFor one type: tfunwind rules TYPE, as in tfunwind rules aws_security_group\n" +
		"To add, override or silence rules: --rules FILE\n"
}
