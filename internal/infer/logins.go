package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// loginLinks ties each deleted object to the doomed objects that its provider logs in with:
// a Helm release cannot be deleted once its cluster, or the caller's access to that, is gone.
func (w *World) loginLinks() []diag.Link {
	var links []diag.Link
	var needed memo[*config.Provider, []diag.Link]
	for _, o := range w.objects {
		if o.Stack != "" || o.Change != plan.Delete {
			continue
		}
		providers := w.plan.ProvidersOf(o)
		for _, provider := range providers {
			for _, link := range needed.get(provider, func() []diag.Link { return w.logins(provider) }) {
				// Plan JSON does not say which configuration managed an object whose block is gone.
				if link.Holder = o; len(providers) > 1 {
					link.Strength = diag.Indirect
				}
				if link.Held.Provider != o.Provider || len(providers) == 1 && link.Held.Block != o.Block {
					links = append(links, link)
				}
			}
		}
	}
	return links
}

// logins lists, as links with no holder yet, the doomed objects that a provider needs.
func (w *World) logins(provider *config.Provider) []diag.Link {
	blocks := w.providerSources(provider)
	if len(blocks) == 0 {
		return nil
	}
	var links []diag.Link
	add := func(held *plan.Object, known diag.Knowledge) {
		if w.vanishes(held) {
			links = append(links, diag.Link{Held: held, Attribute: "provider " + provider.Key, Strength: diag.Likely, Login: true, Knowledge: known})
		}
	}
	for _, target := range w.plan.Objects {
		if !blocks[target.Block] || target.Before == "" {
			continue
		}
		if !target.At.Data && w.about(target.At.Type).remote {
			add(target, diag.Knowledge{Basis: diag.ByPlan})
		}
		for _, rule := range w.rules.Logins {
			if !rule.Targets.Match(target.At.Type) {
				continue
			}
			for _, by := range w.rules.By(rule.By) {
				for _, typ := range w.typesLike(rule.Types) {
					for _, login := range w.having(typ, rule.Link, valueAt(target.Before, by)) {
						add(login, diag.Knowledge{Basis: diag.ByInferredRule, Rule: rule.ID, Note: rule.Note})
					}
				}
			}
		}
	}
	return links
}

// providerSources finds the blocks that a provider is configured from, directly or through data sources.
func (w *World) providerSources(provider *config.Provider) map[addr.Block]bool {
	blocks := map[addr.Block]bool{}
	for todo := []*config.Symbol{provider.Symbol}; len(todo) > 0; todo = todo[1:] {
		for _, use := range w.plan.Config.Uses(todo[0]) {
			block := addr.Block(use.Symbol.Name)
			if at, err := addr.Parse(use.Symbol.Name); err == nil && at.Data && !blocks[block] && !slices.Contains(todo, use.Symbol) {
				todo = append(todo, use.Symbol)
			}
			blocks[block] = true
		}
	}
	return blocks
}
