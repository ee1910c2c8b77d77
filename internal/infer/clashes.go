package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Clashes compares each name, range or permission that the plan takes with those that exist, at any address.
func (w *World) Clashes() []diag.Clash {
	clashes := slices.Concat(w.nameClashes(), w.permissionClashes())
	slices.SortStableFunc(clashes, func(a, b diag.Clash) int {
		return cmp.Or(plan.Compare(a.Giver(), b.Giver()), plan.Compare(a.Taker(), b.Taker()), int(a.Basis.Certainty()-b.Basis.Certainty()))
	})
	return slices.CompactFunc(clashes, func(a, b diag.Clash) bool {
		return slices.Equal(a.Givers, b.Givers) && slices.Equal(a.Takers, b.Takers)
	})
}

// claim is one name, without its scope.
type claim struct {
	naming
	key string
}

// contest is the objects that have a name, and those that will take it.
type contest struct {
	claim
	owners, takers []*plan.Object
}

func (w *World) nameClashes() []diag.Clash {
	var clashes []diag.Clash
	for _, c := range w.contests() {
		if len(c.owners) == 0 {
			continue
		}
		w.scopeOf(c.naming, c.owners).rivals(c.owners, c.takers, func(owners, takers []*plan.Object) {
			clashes = append(clashes, w.compete(c.naming, owners, takers)...)
		})
		clashes = append(clashes, w.unchangedNames(c)...)
	}
	return clashes
}

// compete pairs off the owners and takers of one name in one scope, as far as the naming has them compete.
func (w *World) compete(n naming, owners, takers []*plan.Object) []diag.Clash {
	var clashes []diag.Clash
	switch {
	case n.Overlap != "":
		index := indexRanges(owners, n.Overlap)
		for _, taker := range takers {
			clashes = append(clashes, w.settle(n, index.overlapping(rangesAt(planned(taker), n.Overlap)), []*plan.Object{taker})...)
		}
	case n.AloneIf != nil:
		only := func(objects []*plan.Object, side func(*plan.Object) sideOf, alone bool) []*plan.Object {
			return slices.DeleteFunc(slices.Clone(objects), func(o *plan.Object) bool { return fulfils(side(o).value(), n.AloneIf) != alone })
		}
		for _, alone := range []bool{true, false} {
			clashes = append(clashes, w.settle(n, only(owners, old, alone), only(takers, planned, !alone))...)
		}
	default:
		clashes = w.settle(n, owners, takers)
	}
	return clashes
}

// contests finds each name that is taken, and then who has it now.
func (w *World) contests() []*contest {
	var contests []*contest
	byClaim, contested := map[claim]*contest{}, map[naming]bool{}
	namings := make([][]naming, len(w.types))
	for i, typ := range w.types {
		namings[i] = w.namings(typ)
		for _, n := range namings[i] {
			for _, o := range w.byType[typ] {
				if !w.takesAName(n, o) {
					continue
				}
				for _, c := range w.claims(n, planned(o)) {
					if byClaim[c] == nil {
						byClaim[c], contested[n] = &contest{claim: c}, true
						contests = append(contests, byClaim[c])
					}
					byClaim[c].takers = append(byClaim[c].takers, o)
				}
			}
		}
	}
	for i, typ := range w.types {
		for _, n := range namings[i] {
			if !contested[n] {
				continue
			}
			for _, o := range w.byType[typ] {
				for _, c := range w.claims(n, old(o)) {
					// Nothing shows whether a new object will be in the same account as another stack's.
					if found := byClaim[c]; found != nil && o.Before != "" && o.Stack == "" {
						found.owners = append(found.owners, o)
					}
				}
			}
		}
	}
	return contests
}

// takesAName reports whether the plan creates the object, or updates what its name is made of.
func (w *World) takesAName(n naming, o *plan.Object) bool {
	if !changed(o) || o.Change != plan.Update {
		return changed(o)
	}
	for _, paths := range []rules.Paths{n.Key, n.Within, {n.Overlap}} {
		for _, path := range paths {
			if path != "" && slices.ContainsFunc(path.Alternatives(), func(p rules.Path) bool { return w.rewrites(o, p.Top()) }) {
				return true
			}
		}
	}
	return false
}

// claims lists the names that one side of an object has. An unknown name never collides.
func (w *World) claims(n naming, s sideOf) []claim {
	provider := w.about(s.At.Type).provider
	claims := []claim{{naming: n}}
	for _, part := range n.Key {
		var longer []claim
		for _, path := range part.Alternatives() {
			for _, value := range valuesAt(s.value(), path) {
				for _, c := range claims {
					longer = append(longer, claim{n, c.key + keySeparator + fold(n.Unique, nameForm(provider, value))})
				}
			}
		}
		claims = longer
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(a.key, b.key) })
	return slices.Compact(claims)
}

// nameForm spells a part of a name alike however it is given. Where a provider takes links, that is
// its last piece, and the scope then compares the rest.
func nameForm(provider *rules.Provider, value string) string {
	if value = provider.Canonical(value); provider.CompareFrom != "" {
		return value[strings.LastIndexByte(value, '/')+1:]
	}
	return value
}

// settle makes the clashes among the owners and the takers of one name in one scope.
func (w *World) settle(n naming, owners, takers []*plan.Object) []diag.Clash {
	var clashes []diag.Clash
	var givers, unfreed, newcomers []*plan.Object
	isOwner, isTaker := setOf(owners), setOf(takers)
	for _, taker := range takers {
		// An object that has the name already lives beside any other owner, so only its own replace counts.
		if !isOwner[taker] {
			newcomers = append(newcomers, taker)
		} else if taker.Change != plan.Update {
			clashes = append(clashes, w.nameClash(n, []*plan.Object{taker}, []*plan.Object{taker}))
		}
	}
	for _, owner := range owners {
		if isTaker[owner] || w.release(n, owner) != diag.Freed {
			unfreed = append(unfreed, owner)
		} else {
			givers = append(givers, owner)
		}
	}
	switch {
	case len(newcomers) == 0:
	case len(unfreed) > 0 && (len(givers) == 0 || w.release(n, unfreed[0]) != diag.Stays):
		for _, taker := range newcomers {
			clash := w.nameClash(n, unfreed[:1], []*plan.Object{taker})
			if isTaker[unfreed[0]] {
				clash.Release = diag.Stays
			}
			// An equal name alone is no reason to warn of an object that stays.
			if !clash.Doubtful() || clash.Release != diag.Stays {
				clashes = append(clashes, clash)
			}
		}
	case len(givers) > 0:
		clashes = append(clashes, w.nameClash(n, givers, newcomers))
	}
	return clashes
}

// release says whether the plan frees an owner's name.
func (w *World) release(n naming, owner *plan.Object) diag.Release {
	switch {
	case owner.Change == plan.Update && w.takesAName(n, owner):
		return diag.Freed
	case owner.Change.Forgets():
		return diag.Forgotten
	case !doomed(owner):
		return diag.Stays
	case !w.vanishes(owner):
		return diag.Skipped
	case n.Reserved != "" && (len(n.ReservedUnless) == 0 || !fulfils(owner.Before, n.ReservedUnless)):
		return diag.Delayed
	}
	return diag.Freed
}

// unchangedNames doubts each replace that keeps its name, where no rule says which attributes are its scope.
// One that looks like a parent may be a mere setting, so only a parent that goes, or a new place, settles it.
func (w *World) unchangedNames(c *contest) []diag.Clash {
	if !c.inferred() || c.Overlap != "" {
		return nil
	}
	var clashes []diag.Clash
	isOwner := setOf(c.owners)
	for _, o := range c.takers {
		if !o.Change.Replaces() || !isOwner[o] || !w.samePlace(old(o), planned(o)) {
			continue
		}
		self, id := []*plan.Object{o}, "/"+fold(&rules.Unique{Fold: true}, o.ID())
		if !slices.ContainsFunc(w.scopeOf(c.naming, self).paths, func(path rules.Path) bool {
			was := valueAt(o.Before, path)
			return was != valueAt(o.After, path) && (isParentIn(id, was) && !planned(o).unknown(path) || w.parentGoes(o, path))
		}) {
			doubted := c.naming
			doubted.basis = diag.ByNothing
			clashes = append(clashes, w.nameClash(doubted, self, self))
		}
	}
	return clashes
}
