package infer

import (
	"net/netip"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// indirectLinks finds the holds that have no linking attribute, for pairs with no direct hold.
func (w *World) indirectLinks(direct []Link) []Link {
	linked := map[pair]bool{}
	for _, link := range direct {
		linked[pair{link.Holder, link.Held}] = link.Strength > Indirect
	}
	var links []Link
	for _, rule := range w.rules.Indirect {
		byKey := map[string][]*plan.Object{}
		if len(w.ofTypes(rule.Holders)) == 0 {
			continue
		}
		for _, held := range slices.DeleteFunc(w.ofTypes(rule.Held), func(o *plan.Object) bool { return !doomed(o) }) {
			for _, key := range w.follow(held, rule.Equal[0].Held) {
				byKey[key] = append(byKey[key], held)
			}
		}
		if len(byKey) == 0 {
			continue
		}
		attribute, _, _ := rule.Equal[0].Holder.Hops()
		for _, holder := range w.ofTypes(rule.Holders) {
			stays := !doomed(holder)
			if stays && !rule.Survivors || !fulfils(holder.Before, rule.When) {
				continue
			}
			for _, key := range w.follow(holder, rule.Equal[0].Holder) {
				for _, held := range byKey[key] {
					if holder == held || linked[pair{holder, held}] || !w.joins(rule, holder, held) {
						continue
					}
					linked[pair{holder, held}] = true
					link := Link{Holder: holder, Held: held, Attribute: string(attribute), Strength: Indirect, Kept: stays, Error: rule.Error, Note: rule.Note, Ruled: true}
					if rule.Staged {
						link.Strength = Likely
					}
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
		values[i] = w.provider(o.At.Type).Canonical(value)
	}
	return values
}

func (w *World) joins(rule rules.Indirect, holder, held *plan.Object) bool {
	all := func(pairs []rules.Pair, fit func(a, b string) bool) bool {
		return !slices.ContainsFunc(pairs, func(p rules.Pair) bool {
			outer := w.follow(held, p.Held)
			return !slices.ContainsFunc(w.follow(holder, p.Holder), func(inner string) bool {
				return slices.ContainsFunc(outer, func(value string) bool { return fit(inner, value) })
			})
		})
	}
	return w.samePlace(old(holder), old(held)) && all(rule.Equal[1:], func(a, b string) bool { return a == b }) && all(rule.Inside, overlaps)
}

// overlaps reports whether two addresses or ranges have an address in common.
func overlaps(a, b string) bool { return rangeOf(a).Overlaps(rangeOf(b)) }

// rangeOf is invalid, and overlaps nothing, if the text is no address or range.
func rangeOf(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix.Masked()
}
