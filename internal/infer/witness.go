package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// meant lists the doomed objects that a mention refers to. A name may fit several objects,
// doomed or not; then the holder's place and its recorded dependencies decide.
func (f *finder) meant(holder sideOf, m mention) []*plan.Object {
	if m.proof <= distinctive && f.isParentsID(m) {
		return nil
	}
	bare := m.role == short || f.isBare(m.objects[0], m.by, m.value)
	if !bare && len(m.objects) == 1 {
		return m.objects
	}
	namesakes := m.objects
	if m.role != short {
		namesakes = f.having(m.typ, m.by, m.value)
	}
	var fitting, recorded []*plan.Object
	for _, o := range f.candidates(namesakes, holder.Object) {
		if o == holder.Object || m.role != short && !slices.Contains(valuesAt(o.Before, m.by), m.value) || bare && !f.samePlace(holder, old(o)) {
			continue
		}
		fitting = append(fitting, o)
		if dependsOn(holder.Object, o) && related(holder.Object, o) {
			recorded = append(recorded, o)
		}
	}
	if len(recorded) > 0 {
		fitting = recorded
	}
	survives := func(o *plan.Object) bool { return !f.vanishes(o) }
	if bare && slices.ContainsFunc(fitting, survives) {
		return nil
	}
	return slices.DeleteFunc(fitting, survives)
}

// isParentsID reports whether another object has the mentioned value as its id, and so is the one that is meant.
// Some types take their parent's id for their own. A short id may also recur by chance.
func (f *finder) isParentsID(m mention) bool {
	if m.role != primary || m.owners < 2 {
		return m.role != primary && m.role != own && m.owners > 0
	}
	for attribute, member := range m.objects[0].Before.Members() {
		if member.Text() == m.value && f.isScope(f.about(m.typ), attribute) {
			return true
		}
	}
	return looksUnique(m.value)
}

// candidates narrows a crowd of namesakes to those that the holder depends on, or else is nearest to.
func (f *finder) candidates(namesakes []*plan.Object, holder *plan.Object) []*plan.Object {
	if len(namesakes) <= crowd {
		return namesakes
	}
	byScope := f.crowds.get(&namesakes[0], func() map[plan.Scope][]*plan.Object {
		return plan.ByScope(namesakes, func(o *plan.Object) bool { return o.Before != "" })
	})
	var recorded []*plan.Object
	for _, block := range holder.DependsOn {
		recorded = append(recorded, nearest(byScope[holder.ScopeOf(block)], holder)...)
	}
	if len(recorded) > 0 {
		return recorded
	}
	return nearest(namesakes, holder)
}

// witnessed reports whether the state or the configuration ties the holder to the held object.
func (f *finder) witnessed(holder, held *plan.Object, m mention) bool {
	if holder.Stack != "" {
		return slices.Contains(holder.Fed, m.top)
	}
	return related(holder, held) && (dependsOn(holder, held) || f.refersTo(holder, m.top, held))
}

// shortestTellingNumber is the length from which a number is seldom a count, a port or a size.
const shortestTellingNumber = 6

// believes decides on a witnessed value that could match by chance. A dependency covers a whole
// block and all that lies behind it, so something must tie this very attribute to the held object:
// the plan drops the value from it, the configuration refers through it, or its name says so.
func (f *finder) believes(holder, held *plan.Object, m mention, dropped bool) bool {
	attribute := f.tellingStep(m.path)
	named := strings.Contains(attribute, strings.TrimRight(f.about(m.typ).noun, "ys"))
	referred := f.refersTo(holder, m.top, held)
	// Siblings share their parent's id and their region, under one name.
	shared := held.Before.Get(m.top).Text() == m.value && (m.role != own || m.top != string(m.by) || !named)
	switch {
	case isNumber(m.value) && len(m.value) < shortestTellingNumber && (m.how != whole || !named && !namesAnID(m.path[strings.LastIndexByte(m.path, '.')+1:])):
		return false
	case shared:
		return false
	case m.role == renewed:
		return dropped && referred && m.how == whole
	case m.role == second:
		return dropped && looksUnique(m.value) || referred && named
	case m.how == segment && m.role != primary && hasLongID(held):
		return false // a link that ends in its name, but is not its own, is a namesake's
	case referred:
		return true
	case dropped:
		return named || looksUnique(m.value) || !f.dependsThroughAnother(holder, held)
	}
	// The configuration may show that the value comes from something else.
	return len(f.sourcesOf(holder, m.top)) == 0 && (looksUnique(m.value) || m.how == whole && (named || f.dependsForNoOtherReason(holder, held)))
}

// dependsForNoOtherReason reports whether only a hidden reference or a depends_on can explain the dependency.
func (f *finder) dependsForNoOtherReason(holder, held *plan.Object) bool {
	block := f.block(holder)
	if block == nil || f.dependsThroughAnother(holder, held) {
		return false
	}
	for attribute := range block.Expressions().Members() {
		if f.refersTo(holder, attribute, held) {
			return false
		}
	}
	return true
}

func hasLongID(o *plan.Object) bool { return strings.Count(o.ID(), "/") > 2 }

// dependsThroughAnother reports whether the holder's dependency on the held object may be only that of a third.
func (f *finder) dependsThroughAnother(holder, held *plan.Object) bool {
	if f.recorded == nil {
		f.recorded = map[addr.Block][]addr.Block{}
		for _, o := range f.plan.Objects {
			if len(o.DependsOn) > len(f.recorded[o.Block]) {
				f.recorded[o.Block] = o.DependsOn
			}
		}
	}
	return f.inherited.get(holder.Block, func() map[addr.Block]bool {
		inherited := map[addr.Block]bool{}
		for _, block := range f.recorded[holder.Block] {
			for _, behind := range f.recorded[block] {
				inherited[behind] = true
			}
		}
		return inherited
	})[held.Block]
}

// tellingStep is the last step of a path that says what its value is: member, in member.name.
func (f *finder) tellingStep(path string) string {
	steps := strings.Split(path, ".")
	if last := len(steps) - 1; last > 0 && f.rules.Identifiers.Match(steps[last]) {
		return steps[last-1]
	}
	return steps[len(steps)-1]
}
