package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The columns of the summary that count rules.
const (
	holdsColumn = iota
	uniqueColumn
	otherColumn
	columns
)

// eachRule gives every rule's column and types, those that it is mainly about first.
func (f *File) eachRule(visit func(column int, types ...Globs)) {
	for _, r := range f.Holds {
		visit(holdsColumn, r.Held, r.Holders)
	}
	for _, r := range f.Indirect {
		visit(holdsColumn, r.Held, r.Holders)
	}
	for _, r := range f.Unique {
		visit(uniqueColumn, r.Types)
	}
	for _, r := range f.Slow {
		visit(otherColumn, r.Held, r.Holders)
	}
	for _, r := range f.Inline {
		visit(otherColumn, r.Parents, r.Children)
	}
	for _, r := range f.Permissions {
		visit(otherColumn, r.Types)
	}
	for _, r := range f.Travel {
		visit(otherColumn, r.Groups, r.Rules)
	}
	for _, r := range f.WrongValues {
		visit(otherColumn, r.Types)
	}
	for _, r := range f.Outside {
		visit(otherColumn, r.Types)
	}
}

// namedTypes lists, sorted, the types that a rule names with no wildcard.
func (f *File) namedTypes() []string {
	var names []string
	f.eachRule(func(_ int, types ...Globs) { names = append(names, slices.Concat(types...)...) })
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "*") })
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *File) summary() string {
	type row struct {
		types int
		rules [columns]int
	}
	rows := map[string]row{}
	f.eachRule(func(column int, types ...Globs) {
		prefix := Prefix(types[0][0])
		r := rows[prefix]
		r.rules[column]++
		rows[prefix] = r
	})
	for _, name := range f.namedTypes() {
		r := rows[Prefix(name)]
		r.types++
		rows[Prefix(name)] = r
	}
	const layout = "%-14s %6v %6v %13v %12v\n"
	text := fmt.Sprintf(layout, "Provider", "Types", "Holds", "Unique names", "Other rules")
	for _, prefix := range slices.Sorted(maps.Keys(rows)) {
		r := rows[prefix]
		text += fmt.Sprintf(layout, prefix, r.types, r.rules[holdsColumn], r.rules[uniqueColumn], r.rules[otherColumn])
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
