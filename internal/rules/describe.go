package rules

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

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
	p.wrap("  - ", title)
	for _, detail := range details {
		if detail != "" && !strings.HasSuffix(detail, ": ") {
			p.wrap("    ", detail)
		}
	}
}

func (p *page) wrap(lead, text string) {
	const width = 100
	line := lead
	for i, word := range strings.Fields(text) {
		if i > 0 && len(line)+len(word) > width {
			p.WriteString(strings.TrimRight(line, " ") + "\n")
			line = "      "
		}
		line += word + " "
	}
	p.WriteString(strings.TrimRight(line, " ") + "\n")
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
	known := f.namedTypes()
	if slices.Contains(known, typ) {
		return typ + "\n" + p.String()
	}
	text := "No rule names " + typ + ".\n" + withoutRule
	if near := similar(typ, known); len(near) > 0 {
		text += "\nSimilar types with rules:\n  " + strings.Join(near, "\n  ") + "\n"
	}
	if p.Len() > 0 {
		text += "\nThese rules match it by a wildcard.\n" + p.String()
	}
	return text
}

const withoutRule = `
Without a rule, tfunwind still finds an id, arn or self_link in other objects' attributes.
It orders a holder's update before the delete, warns of any other such link as a
possible-hold, and never blocks for it. Add rules with --rules FILE.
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

var meanings = map[Effect]string{
	Hard:     "the delete is refused",
	Soft:     "the delete succeeds, and the reference dangles",
	Detached: "it is detached first",
	Refused:  "a second create is refused",
	Silent:   "a second create succeeds, and the old object's delete removes both",
	None:     "nothing is reported",
}

func (p *page) holds(holds []Hold) {
	item := func(heading, title string, h Hold) {
		effect := string(h.Effect)
		if h.Effect == Hard { // nothing else can block, so nothing else has a confidence
			effect += ", " + string(h.Confidence)
		}
		effect += ": " + meanings[h.Effect]
		if h.Unless != "" {
			effect += ", unless " + string(h.Unless) + " is true"
		}
		stored := "in " + list(h.Paths)
		if len(h.By) > 0 {
			stored += " (by " + list(h.By) + ")"
		}
		p.item(heading, title, stored, effect, "error: "+h.Error, h.Note, "source: "+h.Source)
	}
	for _, h := range holds {
		if h.Effect == Hard && h.Held.Match(p.typ) {
			item("Held by", list(h.Holders), h)
		}
	}
	for _, h := range holds {
		if h.Effect != Hard && h.Held.Match(p.typ) {
			item("Referred to, but not held, by", list(h.Holders), h)
		}
	}
	// A rule for every holder, or all of a provider's, says nothing about this one.
	broad := func(glob string) bool { return glob == "*" || glob == Prefix(glob)+"_*" }
	holder := func(h Hold) bool { return slices.DeleteFunc(slices.Clone(h.Holders), broad).Match(p.typ) }
	for _, h := range holds {
		if h.Effect == Hard && holder(h) {
			item("Holds", list(h.Held), h)
		}
	}
	for _, h := range holds {
		if h.Effect != Hard && holder(h) {
			item("Refers to, but does not hold", list(h.Held), h)
		}
	}
}

func (p *page) indirect(rules []Indirect) {
	for _, r := range rules {
		if !r.Held.Match(p.typ) && !r.Holders.Match(p.typ) {
			continue
		}
		var joins []string
		for _, pair := range r.Equal {
			joins = append(joins, fmt.Sprintf("the holder's %s is the held's %s", pair.Holder, pair.Held))
		}
		for _, pair := range r.Inside {
			joins = append(joins, fmt.Sprintf("the holder's %s lies in the held's %s", pair.Holder, pair.Held))
		}
		effect := "a warning"
		if r.Staged {
			effect = "staged"
		}
		if r.Survivors {
			effect += ", also for a holder that stays"
		}
		p.item("Holds with no linking attribute", list(r.Holders)+conditions(r.When)+" must go before "+list(r.Held),
			"where "+strings.Join(joins, ", and "), effect, "error: "+r.Error, r.Note, "source: "+r.Source)
	}
}

// unique shows only the rule that applies.
func (p *page) unique(rules []Unique) {
	i := slices.IndexFunc(rules, func(r Unique) bool { return slices.Contains(r.Types, p.typ) })
	if i < 0 {
		i = slices.IndexFunc(rules, func(r Unique) bool { return r.Types.Match(p.typ) })
	}
	if i < 0 {
		return
	}
	r := rules[i]
	title := cmp.Or(list(r.Key), "none")
	add := func(applies bool, text string) {
		if applies {
			title += text
		}
	}
	add(len(r.Within) > 0, ", within "+list(r.Within))
	add(r.WithinID, ", within what its id names")
	add(r.Overlap != "", ", with an overlapping "+string(r.Overlap))
	add(r.Fold, ", in any case")
	add(r.Worldwide, ", worldwide")
	p.item("Unique name", title, string(r.Effect)+": "+meanings[r.Effect], "silent if set: "+string(r.SilentIf),
		"for a fresh name: "+string(r.Prefix), "error: "+r.Error, r.Note, "source: "+r.Source)
}

func (p *page) slow(rules []Slow) {
	for _, r := range rules {
		if r.Held.Match(p.typ) || r.Holders.Match(p.typ) {
			p.item("Slow release", list(r.Holders)+conditions(r.When),
				"lets go of "+list(r.Held)+" "+r.Delay, r.Note, "source: "+r.Source)
		}
	}
}

func (p *page) inline(rules []Inline) {
	for _, r := range rules {
		if !r.Parents.Match(p.typ) && !r.Children.Match(p.typ) {
			continue
		}
		title := list(r.Parents)
		if r.Attribute != "" {
			title = string(r.Attribute) + " of " + title
		}
		p.item("Inline against standalone", title,
			"fights with "+list(r.Children)+conditions(r.When)+", linked by "+string(r.Link), "source: "+r.Source)
	}
}

func (p *page) firewalls(permissions []Permissions, travel []Travel) {
	for _, r := range permissions {
		if r.Types.Match(p.typ) {
			p.item("Firewall rules", "are compared by what they allow", "peers: "+list(r.Peers), "source: "+r.Source)
		}
	}
	for _, r := range travel {
		if r.Groups.Match(p.typ) || r.Rules.Match(p.typ) {
			p.item("Firewall rules", list(r.Rules), "move with the "+list(r.Groups)+" in "+list(r.Paths), "source: "+r.Source)
		}
	}
}

func (p *page) wrongValues(rules []WrongValue) {
	for _, r := range rules {
		if r.Types.Match(p.typ) {
			p.item("Values that never settle", fmt.Sprintf("%s takes %s, not %s", r.Path, r.Wants, r.Given),
				"use: "+r.Use, r.Fix, "source: "+r.Source)
		}
	}
}

func (p *page) outside(rules []Outside) {
	for _, r := range rules {
		if r.Types.Match(p.typ) {
			p.item("Holders in no state", "are common for this type", "source: "+r.Source)
			if r.Lookup != "" { // not wrapped, so that it can be pasted
				p.WriteString("    to list them: " + r.Lookup + "\n")
			}
		}
	}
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
