package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// unlinkedHolds finds the holds that have no linking attribute, for pairs with no direct hold.
func (w *World) unlinkedHolds(direct []diag.Link) []diag.Link {
	links := w.loginLinks()
	for i := range w.rules.Indirect {
		links = append(links, w.indirectLinks(&w.rules.Indirect[i])...)
	}
	if len(links) == 0 {
		return nil
	}
	linked := map[pair]bool{}
	for _, link := range direct {
		linked[pair{link.Holder, link.Held}] = link.Strength > diag.Indirect
	}
	return slices.DeleteFunc(links, func(link diag.Link) bool {
		p := pair{link.Holder, link.Held}
		repeated := linked[p]
		linked[p] = true
		return repeated
	})
}

func (w *World) indirectLinks(rule *rules.Indirect) []diag.Link {
	if len(w.typesLike(rule.Holders)) == 0 {
		return nil
	}
	byKey := map[string][]*plan.Object{}
	for _, held := range w.ofTypes(rule.Held) {
		if w.vanishes(held) && fulfils(held.Before, rule.HeldWhen) {
			for _, key := range w.follow(held, rule.Equal[0].Held) {
				byKey[key] = append(byKey[key], held)
			}
		}
	}
	if len(byKey) == 0 {
		return nil
	}
	attribute, _, _ := rule.Equal[0].Holder.Hops()
	link := diag.Link{
		Attribute: string(attribute), Strength: diag.Indirect,
		Knowledge: diag.Knowledge{Basis: diag.ByInferredRule, Rule: rule.ID, Error: rule.Error, Note: rule.Note},
	}
	if rule.Staged {
		link.Strength = diag.Likely
	}
	var links []diag.Link
	for _, holder := range w.ofTypes(rule.Holders) {
		if link.Kept = !doomed(holder); link.Kept && !rule.Survivors || !fulfils(holder.Before, rule.When) {
			continue
		}
		for _, key := range w.follow(holder, rule.Equal[0].Holder) {
			for _, held := range byKey[key] {
				if holder != held && w.joins(rule, holder, held) {
					link.Holder, link.Held = holder, held
					links = append(links, link)
				}
			}
		}
	}
	return links
}

// follow lists the values at the end of a chain, in the form in which they compare.
func (w *World) follow(o *plan.Object, chain rules.Chain) []string {
	path, hops, _ := chain.Hops()
	values := valuesAt(o.Before, path)
	for _, hop := range hops {
		var next []string
		for _, value := range values {
			for _, via := range w.named(rules.Globs{hop.Type}, rules.Paths{hop.By}, old(o), value) {
				next = append(next, valuesAt(via.Before, hop.Path)...)
			}
		}
		values = next
	}
	for i, value := range values {
		values[i] = w.about(o.At.Type).provider.Canonical(value)
	}
	return values
}

func (w *World) joins(rule *rules.Indirect, holder, held *plan.Object) bool {
	everyPair := func(pairs []rules.Pair, fit func(a, b string) bool) bool {
		return !slices.ContainsFunc(pairs, func(p rules.Pair) bool {
			outer := w.follow(held, p.Held)
			return !slices.ContainsFunc(w.follow(holder, p.Holder), func(inner string) bool {
				return slices.ContainsFunc(outer, func(value string) bool { return fit(inner, value) })
			})
		})
	}
	return w.samePlace(old(holder), old(held)) && everyPair(rule.Equal[1:], func(a, b string) bool { return a == b }) &&
		everyPair(rule.Inside, func(a, b string) bool { return rangeOf(a).Overlaps(rangeOf(b)) })
}
