package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// holderFacts remembers what was asked about one holder, which may have thousands of links.
type holderFacts struct {
	object    *plan.Object
	values    memo[rules.Path, map[string]bool]
	changed   memo[string, bool]
	rewritten memo[string, bool]
	// mirrored says, of each direction and peer of a group, whether standalone rules own all that it allows.
	mirrored map[[2]string]bool
}

func (h *holderFacts) turnTo(o *plan.Object) {
	if h.object != o {
		*h = holderFacts{object: o}
	}
}

// had is the set of old values at a path.
func (h *holderFacts) had(path rules.Path) map[string]bool {
	return h.values.get(path, func() map[string]bool { return setOf(valuesAt(h.object.Before, path)) })
}

func (h *holderFacts) hasID(identities rules.Paths, value string) bool {
	return slices.ContainsFunc(identities, func(path rules.Path) bool { return h.had(path)[value] })
}

// changes reports whether the values at a path differ after the plan.
func (h *holderFacts) changes(path string) bool {
	return h.changed.get(path, func() bool {
		return !slices.Equal(valuesAt(h.object.Before, rules.Path(path)), valuesAt(h.object.After, rules.Path(path)))
	})
}

func setOf[T comparable](members []T) map[T]bool {
	set := make(map[T]bool, len(members))
	for _, member := range members {
		set[member] = true
	}
	return set
}
