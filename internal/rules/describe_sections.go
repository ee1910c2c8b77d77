package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var meanings = map[Effect]string{
	Hard:     "the delete is refused",
	Soft:     "the delete succeeds, and the reference dangles",
	Detached: "it is detached first",
	Kept:     "the object only leaves the state",
	Refused:  "a second create is refused",
	Silent:   "a second create succeeds, and the old object's delete removes both",
	None:     "nothing is reported",
}

func (p *page) holds(holds []Hold) {
	item := func(heading, title string, h Hold) {
		effect := string(h.Effect)
		if h.Effect == Hard { // nothing else can block
			effect += ", " + string(h.Confidence)
		}
		effect += ": " + meanings[h.Effect]
		if h.Unless != "" {
			effect += ", unless " + strings.ReplaceAll(string(h.Unless), "|", " or ") + " is true"
		}
		stored := "in " + list(h.Paths)
		if len(h.By) > 0 {
			stored += " (by " + list(h.By) + ")"
		}
		p.rule(h.ID, h.Source, heading, title, stored, effect, "error: "+h.Error, h.Note)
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
	broad := func(glob string) bool { return glob == anyType || glob == Prefix(glob)+"_*" }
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
		p.rule(r.ID, r.Source, "Holds with no linking attribute", list(r.Holders)+conditions(r.When)+" must go before "+list(r.Held)+conditions(r.HeldWhen),
			"where "+strings.Join(joins, ", and "), effect, "error: "+r.Error, r.Note)
	}
}

// aspect says what a unique rule is about. Of a type's rules, one applies for each aspect.
type aspect struct{ overlap, alone bool }

func (r Unique) aspect() aspect { return aspect{r.Overlap != "", r.AloneIf != nil} }

// unique shows only the rules that apply.
func (p *page) unique(rules []Unique) {
	for _, about := range []aspect{{}, {overlap: true}, {alone: true}} {
		fits := func(r Unique) bool { return r.aspect() == about && r.Types.Match(p.typ) }
		i := slices.IndexFunc(rules, func(r Unique) bool { return fits(r) && slices.Contains(r.Types, p.typ) })
		if i < 0 {
			i = slices.IndexFunc(rules, fits)
		}
		if i >= 0 {
			p.uniqueRule(rules[i])
		}
	}
}

func (p *page) uniqueRule(r Unique) {
	if r.Effect == None {
		p.rule(r.ID, r.Source, "Unique name", "none: old and new can exist together", r.Note)
		return
	}
	title := list(r.Key) + when(len(r.Within) > 0, ", within "+list(r.Within)) + when(r.WithinID, ", within what its id names") +
		when(r.Overlap != "", ", with an overlapping "+string(r.Overlap)) + when(r.Fold, ", in any case") + when(r.Worldwide, ", worldwide") +
		conditions(r.AloneIf)
	prefix := string(r.Prefix) + when(r.PrefixMax > 0, fmt.Sprintf(", of at most %d characters", r.PrefixMax))
	reserved := r.Reserved + when(len(r.ReservedUnless) > 0, ", or not at all"+conditions(r.ReservedUnless))
	p.rule(r.ID, r.Source, "Unique name", title, string(r.Effect)+": "+meanings[r.Effect], "silent if set: "+string(r.SilentIf),
		"for a fresh name: "+prefix, "stays taken: "+reserved, "error: "+r.Error, r.Note)
}

func (p *page) slow(rules []Slow) {
	for _, r := range rules {
		if r.Held.Match(p.typ) || r.Holders.Match(p.typ) {
			p.rule(r.ID, r.Source, "Slow release", list(r.Holders)+conditions(r.When),
				"lets go of "+list(r.Held)+" "+r.Delay, r.Note)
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
		p.rule(r.ID, r.Source, "Inline against standalone", title,
			"fights with "+list(r.Children)+conditions(r.When)+", linked by "+string(r.Link))
	}
}

func (p *page) firewalls(permissions []Permissions, travel []Travel) {
	for _, r := range permissions {
		if r.Types.Match(p.typ) {
			p.rule(r.ID, r.Source, "Firewall rules", "are compared by what they allow", "peers: "+list(r.Peers))
		}
	}
	for _, r := range travel {
		if r.Groups.Match(p.typ) || r.Rules.Match(p.typ) {
			p.rule(r.ID, r.Source, "Firewall rules", list(r.Rules), "move with the "+list(r.Groups)+" in "+list(r.Paths))
		}
	}
}

func (p *page) wrongValues(rules []WrongValue) {
	for _, r := range rules {
		if r.Types.Match(p.typ) {
			p.rule(r.ID, r.Source, "Values that never settle", fmt.Sprintf("%s takes %s, not %s", r.Path, r.Wants, r.Given),
				"use: "+r.Use, r.Fix)
		}
	}
}

func (p *page) outside(rules []Outside) {
	for _, r := range rules {
		if r.Types.Match(p.typ) {
			p.rule(r.ID, r.Source, "Holders in no state", "are common for this type")
			if r.Lookup != "" { // not wrapped, so that it can be pasted
				p.WriteString("    to list them: " + r.Lookup + "\n")
			}
		}
	}
}

func (p *page) logins(rules []Login) {
	for _, r := range rules {
		if r.Types.Match(p.typ) || r.Targets.Match(p.typ) {
			p.rule(r.ID, r.Source, "Logins", list(r.Types), "lets a provider log in to the "+list(r.Targets)+" in "+string(r.Link), r.Note)
		}
	}
}

// deleteFlags leaves out the flags for every type, which would stand on every page.
func (p *page) deleteFlags(flags []DeleteFlag) {
	for _, r := range flags {
		if r.Types.Match(p.typ) && !slices.Contains(r.Types, anyType) {
			p.rule(r.ID, r.Source, "Deletes", meanings[r.Effect]+conditions(r.When), r.Note)
		}
	}
}

func (p *page) kinds(kinds []Kind) {
	for _, r := range kinds {
		if r.Types.Match(p.typ) && !r.Except.Match(p.typ) {
			p.rule(r.ID, r.Source, "Kinds, for what no rule says (the first answer counts)", cmp.Or(r.What, list(r.Types)),
				"while it is held: "+meanings[r.Effect], when(r.Observer, "it only watches or points, and holds nothing"),
				"names: "+string(r.Names), when(r.ExclusiveRange, "address ranges cannot overlap"))
		}
	}
}

func (p *page) facts(f *File) {
	const heading = "Built-in facts"
	if key := f.KnownIdentity(p.typ); key != nil {
		p.item(heading, "identified by "+list(key))
	}
	if code, refuses := f.KnownRefusal(p.typ); refuses {
		p.item(heading, "its API documents a refusal to delete", "error: "+code)
	}
	for _, link := range f.KnownLinks(p.typ) {
		p.item(heading, fmt.Sprintf("%s refers to the %s of %s", link.Path, link.By, link.Held))
	}
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}
