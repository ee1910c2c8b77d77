package diag

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
)

// Strength is how far a link stands in the way of a delete.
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
	// Likely links are staged where that is possible. They block only a replace under a unique name.
	Likely
	// Hard links are confirmed.
	Hard
)

// Link says that Holder refers to Held, which the plan deletes.
type Link struct {
	Holder, Held *plan.Object
	// Attribute is the holder's path, and By the attribute of the held object that it stores.
	// By is "" where there is no linking attribute.
	Attribute, By string
	Strength      Strength
	// Kept says that the holder still refers to the held object after the plan.
	Kept bool
	// Returns says that the kept value will name a new object, because it is built from a name.
	Returns bool
	// Login says that the holder's provider needs the held object to reach the holder.
	Login bool
	Knowledge
}

// Links are links to one held object.
type Links []Link

// ByHeld groups links by their held object, in the order of addresses.
func ByHeld(links []Link) []Links {
	if byHeld := func(a, b Link) int { return plan.Compare(a.Held, b.Held) }; !slices.IsSortedFunc(links, byHeld) {
		links = slices.SortedStableFunc(slices.Values(links), byHeld)
	}
	var groups []Links
	for start, end := 0, 1; start < len(links); end++ {
		if end == len(links) || links[end].Held != links[start].Held {
			groups, start = append(groups, links[start:end:end]), end
		}
	}
	return groups
}

// Held is the object that all the links lead to.
func (l Links) Held() *plan.Object { return l[0].Held }

// Holders lists the holder of each link.
func (l Links) Holders() []*plan.Object {
	holders := make([]*plan.Object, len(l))
	for i, link := range l {
		holders[i] = link.Holder
	}
	return holders
}

// Attributes lists the holders' paths, each once.
func (l Links) Attributes() []string {
	var attributes []string
	seen := map[string]bool{}
	for _, link := range l {
		if !seen[link.Attribute] {
			attributes, seen[link.Attribute] = append(attributes, link.Attribute), true
		}
	}
	return attributes
}

// Strongest is the first of the links that are surest to refuse the delete.
func (l Links) Strongest() Link {
	return slices.MaxFunc(l, func(a, b Link) int { return int(a.Strength - b.Strength) })
}

// Where keeps the links that pass a test.
func (l Links) Where(test func(Link) bool) Links {
	return slices.DeleteFunc(slices.Clone(l), func(link Link) bool { return !test(link) })
}
