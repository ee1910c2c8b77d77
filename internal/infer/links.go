package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Strength is how sure it is that a link makes the cloud refuse a delete.
type Strength int

// The strengths, weakest first.
const (
	// Detached links are undone by the provider.
	Detached Strength = iota
	// Soft links dangle.
	Soft
	// Indirect links have no linking attribute, and only warn.
	Indirect
	// Guessed links have no rule, or an unconfirmed one.
	Guessed
	// Likely links are staged where that is possible, and never block.
	Likely
	// Hard links are confirmed.
	Hard
)

// Link says that Holder refers to Held, which the plan deletes.
type Link struct {
	Holder, Held *plan.Object
	Attribute    string
	Strength     Strength
	// Kept says that the holder still refers to the held object after the plan.
	Kept bool
	// Returns says that the kept value will name a new object, because it is built from a name.
	Returns bool
	// Error and Note come from the rule, and Ruled says that there is one.
	Error, Note string
	Ruled       bool
}

// Links finds every reference to a doomed object, sorted by the held object, then the holder.
func (w *World) Links(clashes []Clash) []Link {
	f := w.newFinder()
	if len(f.indexes) == 0 {
		return nil
	}
	// All objects are walked first, since that counts who else owns an id.
	before, after := make([][]mention, len(w.objects)), make([][]mention, len(w.objects))
	for i, o := range w.objects {
		before[i] = f.mentions(old(o), o.Before)
		if after[i] = before[i]; o.Change != plan.NoOp {
			was, is := w.touched(o)
			untouched := slices.DeleteFunc(slices.Clone(before[i]), func(m mention) bool { return o.Change != plan.Update || was.Get(m.top) != "" })
			after[i] = append(untouched, f.mentions(planned(o), is)...)
		}
	}
	l := linker{finder: f, refers: map[pair][]mention{}, keeps: map[pair][]mention{}, successors: map[*plan.Object][]Clash{}}
	for _, clash := range clashes {
		l.successors[clash.Giver] = append(l.successors[clash.Giver], clash)
	}
	for i, o := range w.objects {
		l.collect(l.refers, old(o), before[i])
		l.collect(l.keeps, planned(o), after[i])
	}
	l.mirrors = l.findMirrors()
	var links []Link
	for _, p := range l.pairs {
		if link, ok := l.link(p); ok {
			links = append(links, link)
		}
	}
	links = append(links, w.indirectLinks(links)...)
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(plan.Compare(a.Held, b.Held), plan.Compare(a.Holder, b.Holder))
	})
	return links
}

type pair struct{ holder, held *plan.Object }

// linker turns mentions into one link for each pair of objects.
type linker struct {
	*finder
	pairs []pair
	// refers has the mentions before the plan, and keeps those after it.
	refers, keeps map[pair][]mention
	successors    map[*plan.Object][]Clash
	mirrors       map[mirror]bool
}

func (l *linker) collect(into map[pair][]mention, holder sideOf, mentions []mention) {
	for _, m := range mentions {
		for _, held := range l.meant(holder, m) {
			p := pair{holder.Object, held}
			if l.refers[p] == nil && l.keeps[p] == nil {
				l.pairs = append(l.pairs, p)
			}
			into[p] = append(into[p], m)
		}
	}
}

func (l *linker) link(p pair) (Link, bool) {
	before, after := l.strongest(p, l.refers[p]), l.strongest(p, l.keeps[p])
	if len(l.refers[p]) == 0 {
		// A new reference to a doomed object: an id written out, or read from stale data.
		if len(after) == 0 || strengthOf(after[0], p.held) != Hard || l.returns(p.held, after[0]) {
			return Link{}, false
		}
		link := l.describe(p, after[0])
		link.Kept = true
		return link, true
	}
	if len(before) == 0 || before[0].rule == nil && l.listsItsChild(p) {
		return Link{}, false
	}
	link := l.describe(p, before[0])
	if len(after) > 0 && strengthOf(after[0], p.held) < link.Strength {
		after = nil
	}
	shown, kept := stillRefers(p.holder, before, after)
	link.Attribute = attributeOf(p.holder, shown)
	link.Returns = kept && l.returns(p.held, shown)
	// A holder that is made anew takes the new object, unless it is given the old id itself.
	if p.holder.Change.Replaces() && (link.Returns || p.held.Change.Replaces() && madeFrom(shown.value, p.held.After)) {
		kept, link.Returns = false, false
	}
	link.Kept = kept
	return link, true
}

// strongest keeps the mentions that decide the link, in a fixed order. A rule outranks any guess.
func (l *linker) strongest(p pair, mentions []mention) []mention {
	ruled := slices.ContainsFunc(mentions, func(m mention) bool { return m.rule != nil })
	mentions = slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool {
		return ruled && m.rule == nil || l.isMirror(p, m) || l.contradicted(p, m)
	})
	best := Detached
	for _, m := range mentions {
		best = max(best, strengthOf(m, p.held))
	}
	mentions = slices.DeleteFunc(mentions, func(m mention) bool { return strengthOf(m, p.held) < best })
	slices.SortFunc(mentions, func(a, b mention) int {
		return cmp.Or(a.pathIndex-b.pathIndex, strings.Compare(a.path, b.path), cmp.Compare(a.by, b.by))
	})
	return mentions
}

// contradicted spots a name on a twin path whose list of ids shows that another object is meant.
func (l *linker) contradicted(p pair, m mention) bool {
	if m.rule == nil || !m.rule.Twins || m.pathIndex == 0 || slices.Contains(rules.Identities, m.by) {
		return false
	}
	ids := valuesAt(p.holder.Before, m.rule.Paths[0])
	return len(ids) > 0 && !slices.Contains(ids, p.held.ID())
}

func strengthOf(m mention, held *plan.Object) Strength {
	switch {
	case m.rule == nil:
		return Guessed
	case m.rule.Effect == rules.Soft:
		return Soft
	case m.rule.Effect == rules.Detached || valueAt(held.Before, m.rule.Unless) == "true":
		return Detached
	case m.rule.Confidence == rules.Unconfirmed:
		return Guessed
	case m.rule.Confidence == rules.Inferred:
		return Likely
	}
	return Hard
}

func (l *linker) describe(p pair, m mention) Link {
	link := Link{Holder: p.holder, Held: p.held, Attribute: attributeOf(p.holder, m), Strength: strengthOf(m, p.held)}
	if m.rule != nil {
		link.Error, link.Note, link.Ruled = m.rule.Error, m.rule.Note, true
	}
	return link
}

// attributeOf stops at the top of a sensitive attribute, whose map keys are secret too.
func attributeOf(holder *plan.Object, m mention) string {
	if holder.Sensitive(m.top) {
		return m.top
	}
	return m.path
}

// stillRefers reports whether the holder keeps the reference, and the mention that shows it either way.
func stillRefers(holder *plan.Object, before, after []mention) (mention, bool) {
	switch {
	case holder.Change.Forgets():
		return before[0], true
	case len(after) == 0:
		return before[0], false
	}
	for _, m := range before {
		twin := m.rule != nil && m.rule.Twins
		if !twin && m.rule != nil {
			continue
		}
		gone := !slices.ContainsFunc(after, func(a mention) bool {
			return a.path == m.path || twin && a.rule == m.rule && a.pathIndex == m.pathIndex
		})
		// The twin that is not configured says nothing: in a replace it is unknown or
		// empty, and in an update it is stale or unknown. The one that changes is configured.
		configuredKeeps := twin && slices.ContainsFunc(after, func(a mention) bool {
			return !slices.Equal(valuesAt(holder.Before, rules.Path(a.path)), valuesAt(holder.After, rules.Path(a.path)))
		})
		if gone && holder.Change == plan.Update && !configuredKeeps {
			return m, false
		}
	}
	return after[0], true
}

// listsItsChild spots a parent that merely lists an object which depends on it.
func (l *linker) listsItsChild(p pair) bool {
	if dependsOn(p.held, p.holder) {
		return true
	}
	var ids []string
	for _, path := range rules.Identities {
		ids = append(ids, valuesAt(p.holder.Before, path)...)
	}
	holdsItsID := false
	p.held.Before.Walk(func(steps []string, leaf rawjson.Value) {
		holdsItsID = holdsItsID || slices.Contains(ids, leaf.Text()) && looksUnique(leaf.Text()) && !l.isText(steps, leaf)
	})
	// Where both have the other's id, the recorded dependency tells the holder from the held.
	return holdsItsID && !dependsOn(p.holder, p.held)
}

// returns reports whether the mentioned value will name a new object once the old one is gone.
func (l *linker) returns(held *plan.Object, m mention) bool {
	value := strings.ToLower(m.value)
	builtFrom := func(name string) bool {
		rest, ok := strings.CutSuffix(value, strings.ToLower(name))
		return ok && name != "" && (rest == "" || strings.HasSuffix(rest, "/") || strings.HasSuffix(rest, ":"))
	}
	for _, clash := range l.successors[held] {
		if slices.ContainsFunc(clash.parts, builtFrom) {
			return true
		}
	}
	for _, o := range l.having(m.typ, m.by, m.value) {
		if o.Change.Creates() && slices.Contains(valuesAt(o.After, m.by), m.value) && l.samePlace(old(held), planned(o)) {
			return true
		}
	}
	name := held.Before.Get("name").Text()
	return held.Change.Replaces() && name == held.After.Get("name").Text() && builtFrom(name)
}

// madeFrom reports whether an id may be built from an object's arguments, and not chosen by the cloud.
func madeFrom(id string, arguments rawjson.Value) bool {
	last := strings.ToLower(id[strings.LastIndexAny(id, "/:")+1:])
	made := false
	arguments.Walk(func(_ []string, leaf rawjson.Value) {
		text := strings.ToLower(leaf.Text())
		made = made || text == last || strings.HasSuffix(text, "/"+last)
	})
	return made
}

// related reports whether two objects are not in different instances of one module.
func related(a, b *plan.Object) bool {
	return a.At.Module == b.At.Module || addr.Static(a.At.Module) != addr.Static(b.At.Module)
}
