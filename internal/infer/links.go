package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Links finds every link to a doomed object, sorted by the held object, then the holder. It goes in three steps:
//
//  1. Mentions: where do the identifiers of doomed objects stand in other objects' values?
//  2. Relations: which object does each mention mean, and is it more than chance?
//  3. Links: does the cloud refuse the delete, and does the holder let go?
func (w *World) Links(clashes []diag.Clash) []diag.Link {
	f := &finder{World: w, index: w.indexIdentifiers()}
	if len(f.index.tables) == 0 && !slices.ContainsFunc(w.objects, doomed) {
		return nil
	}
	relations := f.relations()
	l := &linker{finder: f, mirrors: f.findMirrors(relations), successors: map[*plan.Object]diag.Clash{}}
	for _, clash := range slices.Backward(clashes) {
		for _, giver := range clash.Givers {
			l.successors[giver] = clash
		}
	}
	links := make([]diag.Link, 0, len(relations))
	for _, r := range relations {
		l.holder.turnTo(r.holder)
		if link, ok := l.link(r); ok {
			links = append(links, link)
		}
	}
	links = append(links, w.unlinkedHolds(links)...)
	slices.SortStableFunc(links, func(a, b diag.Link) int {
		return cmp.Or(plan.Compare(a.Held, b.Held), plan.Compare(a.Holder, b.Holder))
	})
	return links
}

// linker makes one link of each relation.
type linker struct {
	*finder
	mirrors map[mirror]bool
	// successors has, for each object, the clash in which another takes its name.
	successors map[*plan.Object]diag.Clash
	holder     holderFacts
}

// judged is a mention, with what it does to a delete.
type judged struct {
	mention
	strength diag.Strength
	known    diag.Knowledge
}

func (l *linker) link(r *relation) (diag.Link, bool) {
	before, after := l.deciding(r, r.before), l.deciding(r, r.after)
	if len(r.before) == 0 {
		// A new reference to a doomed object: an id written out, or read from stale data.
		if len(after) == 0 || after[0].strength != diag.Hard || !after[0].hasOwnRule() || l.returns(r.held, after[0].mention) {
			return diag.Link{}, false
		}
		return r.link(after[0], true), true
	}
	if len(before) == 0 || !before[0].hasOwnRule() && l.listsItsChild(r) {
		return diag.Link{}, false
	}
	// What is left of the link counts only if it holds as firmly, and is as sure.
	if len(after) > 0 && (after[0].strength < before[0].strength || after[0].proof == needsWitness && before[0].proof > needsWitness) {
		after = nil
	}
	shown, kept := l.stillRefers(r.holder, before, after)
	returns := kept && l.returns(r.held, shown.mention)
	// A holder that is made anew takes the new object, unless it is given the old id itself.
	if r.holder.Change.Replaces() && (returns || r.held.Change.Replaces() && madeFrom(shown.value, r.held.After)) {
		kept, returns = false, false
	}
	decisive := before[0]
	decisive.mention = shown.mention
	link := r.link(decisive, kept)
	link.Returns = returns
	// That a type refuses does not prove that this holder counts, and only proof may block for good.
	if kept && link.Strength == diag.Hard && !before[0].hasOwnRule() {
		link.Strength, link.Basis = diag.Likely, diag.ByInferredRule
	}
	return link, true
}

// hasOwnRule reports whether a rule speaks of this holder or this path, and the mention is sure.
func (m mention) hasOwnRule() bool {
	return m.rule != nil && !isDefaultFor(m.rule) && (m.proof > needsWitness || !m.rule.Builtin)
}

func (r *relation) link(j judged, kept bool) diag.Link {
	link := diag.Link{Holder: r.holder, Held: r.held, Attribute: j.path, By: string(j.by), Strength: j.strength, Kept: kept, Knowledge: j.known}
	// The map keys of a sensitive attribute are secret too.
	if r.holder.Sensitive(j.top) {
		link.Attribute = j.top
	}
	return link
}

// deciding keeps the mentions that decide a link, in a fixed order: those with a rule of their
// own if there are any, then the strongest.
func (l *linker) deciding(r *relation, mentions []mention) []judged {
	ruled := slices.ContainsFunc(mentions, mention.hasOwnRule)
	var best []judged
	for _, m := range mentions {
		if ruled && !m.hasOwnRule() || l.isMirror(r, m) || l.contradicted(r, m) {
			continue
		}
		strength, known := l.refusal(r, m)
		if len(best) > 0 && strength > best[0].strength {
			best = best[:0]
		}
		if len(best) == 0 || strength == best[0].strength {
			best = append(best, judged{m, strength, known})
		}
	}
	slices.SortFunc(best, func(a, b judged) int {
		return cmp.Or(int(b.proof-a.proof), a.pathIndex-b.pathIndex, strings.Compare(a.path, b.path), int(a.role-b.role), cmp.Compare(a.by, b.by))
	})
	return best
}

// contradicted spots a name on a twin path whose list of ids shows that another object is meant.
func (l *linker) contradicted(r *relation, m mention) bool {
	if m.rule == nil || !m.rule.Twins || m.pathIndex == 0 || m.role == primary {
		return false
	}
	ids := l.holder.had(m.rule.Paths[0])
	return len(ids) > 0 && !ids[r.held.ID()]
}

// stillRefers reports whether the holder keeps the reference, and the mention that shows it either way.
func (l *linker) stillRefers(holder *plan.Object, before, after []judged) (judged, bool) {
	switch {
	case holder.Change.Forgets():
		return before[0], true
	case len(after) == 0:
		return before[0], false
	case holder.Change != plan.Update:
		return after[0], true
	}
	// The id stands in several attributes, and the update takes it out of only some. Under a rule each of
	// them holds, unless they are twins. With no rule, the rest are taken for copies that the provider keeps.
	for _, m := range before {
		twin := m.rule != nil && m.rule.Twins
		if m.hasOwnRule() && !twin || m.proof < before[0].proof && m.proof == needsWitness {
			continue
		}
		gone := !slices.ContainsFunc(after, func(a judged) bool {
			return a.path == m.path || twin && a.rule == m.rule && a.pathIndex == m.pathIndex
		})
		// The twin that is not configured is stale or unknown. The one that changes is configured.
		configuredKeeps := twin && slices.ContainsFunc(after, func(a judged) bool { return l.holder.changes(a.path) })
		if gone && !configuredKeeps {
			return m, false
		}
	}
	return after[0], true
}

// listsItsChild spots a parent that merely lists an object which depends on it.
func (l *linker) listsItsChild(r *relation) bool {
	if dependsOn(r.held, r.holder) {
		return true
	}
	// Where both have the other's id, the recorded dependency tells the holder from the held.
	if dependsOn(r.holder, r.held) {
		return false
	}
	hasHoldersID := false
	r.held.Before.Walk(func(steps []string, leaf rawjson.Value) {
		if text := leaf.Text(); !hasHoldersID && looksUnique(text) {
			hasHoldersID = l.holder.hasID(l.rules.Identities, text) && !l.isText(position{r.held, steps, text})
		}
	})
	return hasHoldersID
}

// returns reports whether the mentioned value will name a new object once the old one is gone.
func (l *linker) returns(held *plan.Object, m mention) bool {
	if name := l.ownName(old(held)); held.Change.Replaces() && name == l.ownName(planned(held)) && endsInPiece(m.value, name.value) {
		return true
	}
	if clash, ok := l.successors[held]; ok && !clash.Doubtful() && slices.ContainsFunc(clash.Name, func(part diag.NamePart) bool {
		return slices.ContainsFunc(valuesAt(held.Before, rules.Path(part.Attribute)), func(name string) bool { return endsInPiece(m.value, name) })
	}) {
		return true
	}
	return slices.ContainsFunc(nearest(l.having(m.typ, m.by, m.value), held), func(o *plan.Object) bool {
		return o.Change.Creates() && slices.Contains(valuesAt(o.After, m.by), m.value) && l.samePlace(old(held), planned(o))
	})
}

// madeFrom reports whether an id may be built from an object's arguments, and not chosen by the cloud.
func madeFrom(id string, arguments rawjson.Value) bool {
	last, made := lastPiece(id), false
	arguments.Walk(func(_ []string, leaf rawjson.Value) { made = made || endsInPiece(leaf.Text(), last) })
	return made
}
