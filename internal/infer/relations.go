package infer

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
)

type pair struct{ holder, held *plan.Object }

// relation is all that one holder's values say of one doomed object, before and after the plan.
type relation struct {
	pair
	before, after []mention
	// witnessed says that a recorded dependency or a reference ties the two together.
	witnessed bool
}

// relations walks every object, and returns its relations to doomed objects, holder by holder.
func (f *finder) relations() []*relation {
	// All objects are walked first, since that counts who else owns an id.
	before, after := make([][]mention, len(f.objects)), make([][]mention, len(f.objects))
	for i, o := range f.objects {
		before[i] = f.mentions(old(o), o.Before)
		after[i] = f.mentionsAfter(o, before[i])
	}
	var found []*relation
	for i, o := range f.objects {
		if len(before[i])+len(after[i]) > 0 {
			found = append(found, f.relationsOf(o, before[i], after[i])...)
		}
	}
	return found
}

// mentionsAfter walks only what the plan changes.
func (f *finder) mentionsAfter(o *plan.Object, before []mention) []mention {
	if o.Change == plan.NoOp {
		return before
	}
	was, is := f.touched(o)
	var untouched []mention
	if o.Change == plan.Update && len(before) > 0 {
		rewritten := was.Map()
		untouched = slices.DeleteFunc(slices.Clone(before), func(m mention) bool { return rewritten[m.top] != "" })
	}
	return append(untouched, f.mentions(planned(o), is)...)
}

func (f *finder) relationsOf(holder *plan.Object, before, after []mention) []*relation {
	var found []*relation
	var byHeld memo[*plan.Object, *relation]
	var remaining map[mention]bool
	dropped := func(m mention) bool {
		if remaining == nil {
			remaining = make(map[mention]bool, len(after))
			for _, m := range after {
				remaining[m] = true
			}
		}
		return (holder.Change == plan.Update || holder.Change == plan.CreateDelete) && !remaining[m]
	}
	for side, mentions := range [][]mention{before, after} {
		for _, m := range mentions {
			for _, held := range f.meant(sideOf{holder, side == 1}, m) {
				witnessed := f.witnessed(holder, held, m)
				if m.proof == needsWitness && (!witnessed || !f.believes(holder, held, m, dropped(m))) {
					continue
				}
				r := byHeld.get(held, func() *relation {
					found = append(found, &relation{pair: pair{holder, held}})
					return found[len(found)-1]
				})
				if r.witnessed = r.witnessed || witnessed; side == 0 {
					r.before = append(r.before, m)
				} else {
					r.after = append(r.after, m)
				}
			}
		}
	}
	return found
}
