package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// DoubtfulLink is a link that no confirmed rule makes a hold.
type DoubtfulLink struct {
	Holder    Ref
	Attribute string
	// Rule is a rules file that confirms the hold, for AddRules.
	Rule string
}

// DoubtfulLinks lists the links that would explain a refused delete of the object at an address.
func (r *Report) DoubtfulLinks(address string) []DoubtfulLink {
	links := slices.DeleteFunc(slices.Clone(r.links), func(link diag.Link) bool {
		return link.Held.Address != address && link.Held.Unparked() != address || link.Strength == diag.Hard || link.By == ""
	})
	// Where a link that might hold explains the refusal, one that is known to dangle is no suspect.
	if mayHold := func(link diag.Link) bool { return link.Strength > diag.Soft }; slices.ContainsFunc(links, mayHold) {
		links = diag.Links(links).Where(mayHold)
	}
	return lists.Map(links, func(link diag.Link) DoubtfulLink {
		hold := rules.Hold{
			Held: rules.Globs{link.Held.At.Type}, By: rules.Paths{rules.Path(link.By)},
			Holders: rules.Globs{link.Holder.At.Type}, Paths: rules.Paths{rules.Path(link.Attribute)},
		}
		return DoubtfulLink{Ref(diag.RefTo(link.Holder)), link.Attribute, rules.WriteHold(hold)}
	})
}
