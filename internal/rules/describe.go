package rules

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// Describe writes what the rules say of one resource type, or a summary of all where it is "".
func (f *File) Describe(w io.Writer, resourceType string) error {
	text := f.summary
	if resourceType != "" {
		text = func() string { return f.about(resourceType) }
	}
	_, err := io.WriteString(w, printable.Lines(text()))
	return err
}

// page collects the sections about one type.
type page struct {
	strings.Builder
	typ     string
	heading string
}

// item writes one rule under a heading. Details that are empty, or end at their label, are left out.
func (p *page) item(heading, title string, details ...string) {
	if heading != p.heading {
		p.heading = heading
		p.WriteString("\n" + heading + "\n")
	}
	p.line("  - ", title)
	for _, detail := range details {
		if detail != "" && !strings.HasSuffix(detail, ": ") {
			p.line("    ", detail)
		}
	}
}

// rule is item, closed by the rule's source and id.
func (p *page) rule(id, source, heading, title string, details ...string) {
	p.item(heading, title, append(details, "source: "+source, "id: "+id)...)
}

func (p *page) line(lead, text string) {
	const width, indent = 94, "\n      "
	p.WriteString(lead + strings.ReplaceAll(wordwrap.WrapString(text, width), "\n", indent) + "\n")
}

func (f *File) about(typ string) string {
	if f.NeverHeld.Match(typ) {
		return typ + " has no remote object: it neither holds nor is held.\n"
	}
	p := &page{typ: typ}
	p.holds(f.Holds)
	p.indirect(f.Indirect)
	p.unique(f.Unique)
	p.slow(f.Slow)
	p.inline(f.Inline)
	p.firewalls(f.Permissions, f.Travel)
	p.wrongValues(f.WrongValues)
	p.outside(f.Outside)
	p.lookups(f.Lookups)
	p.standIn(f)
	p.logins(f.Logins)
	p.deleteFlags(f.DeleteFlags)
	p.kinds(f.Kinds)
	p.facts(f)
	known := f.namedTypes()
	if slices.Contains(known, typ) {
		return typ + "\n" + p.String()
	}
	text := "No rule names " + typ + ".\n" + withoutRule
	if near := similar(typ, known); len(near) > 0 {
		text += "\nSimilar types with rules:\n  " + strings.Join(near, "\n  ") + "\n"
	}
	if p.Len() > 0 {
		text += "\nWhat follows matches it by a wildcard, or comes from the built-in facts.\n" + p.String()
	}
	return text
}

const withoutRule = `
Without a rule, tfunwind still finds links in the plan, and judges them by the built-in facts
or by the kind of thing. Each finding says how sure it is. Add rules with --rules FILE.
`

func similar(typ string, known []string) []string {
	typ = strings.ToLower(typ)
	near := nearest(typ, known)
	for _, name := range known {
		related := strings.Contains(name, typ) || strings.HasPrefix(typ, name+"_") || strings.Contains(typ, name+".")
		if related && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	return near[:min(len(near), 8)]
}

func list[S ~[]E, E ~string](names S) string {
	parts := make([]string, len(names))
	for i, name := range names {
		switch parts[i] = string(name); name {
		case "*":
			parts[i] = "any type"
		case "**":
			parts[i] = "any attribute"
		}
	}
	return strings.Join(parts, ", ")
}

func conditions(when map[Path]string) string {
	var parts []string
	for _, path := range slices.Sorted(maps.Keys(when)) {
		value := cmp.Or(when[path], "empty")
		if value == "*" {
			value = "set"
		}
		parts = append(parts, string(path)+" is "+value)
	}
	if parts == nil {
		return ""
	}
	return " (if " + strings.Join(parts, " and ") + ")"
}
