package infer

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Passage is traffic that passes from some firewall rules to others, and that stops unless the new ones are in force first.
type Passage struct {
	diag.Gap
	diag.Knowledge
	// Starting has the rules whose create or update starts to carry it, and Ending those whose delete or update ends that.
	Starting, Ending []*plan.Object
	// Leaves says that the holders' updates end it too, and Joins that they start it.
	Leaves, Joins bool
	// Groups has the groups that the holders leave or join.
	Groups []*plan.Object
}

// gapFinder compares what each surviving holder is allowed before and after a plan.
type gapFinder struct {
	*World
	before, after map[group][]carrier
	// unsteady has the groups in which an operation starts or ends some traffic.
	unsteady map[group]bool
	// names has each value by which a group with rules is known.
	names map[string]bool

	passages []*Passage
	byRoute  map[route]*Passage
}

// route is one way in which traffic passes: from rule to rule, or along with the holders of a class.
type route struct {
	old, fresh    *plan.Object
	class         *class
	leaves, joins bool
}

// class is the holders to which the same rules apply.
type class struct {
	membership
	targets []string
	holders []*plan.Object
}

// Passages finds all traffic that a surviving holder is allowed both before and after the plan, though by other rules.
func (w *World) Passages() []Passage {
	types := w.ruleTypes()
	if len(types) == 0 || !slices.ContainsFunc(w.objects, func(o *plan.Object) bool { return w.traffic(o) != nil && (changed(o) || doomed(o)) }) {
		return nil
	}
	f := &gapFinder{
		World: w, before: map[group][]carrier{}, after: map[group][]carrier{},
		unsteady: map[group]bool{}, names: map[string]bool{}, byRoute: map[route]*Passage{},
	}
	var kinds []groupKind
	for _, typ := range types {
		kind := w.kindOfGroup(typ)
		for _, o := range w.byType[typ] {
			f.addCarriers(kind, o)
		}
		if !slices.ContainsFunc(kinds, func(known groupKind) bool { return slices.Equal(distinct(known.types), distinct(kind.types)) }) {
			kinds = append(kinds, kind)
		}
	}
	// With inline rules alone, a holder's own update changes them all at once.
	if !slices.ContainsFunc(kinds, func(kind groupKind) bool { return len(kind.format.Blocks) == 0 }) {
		return nil
	}
	for _, c := range f.classes(kinds) {
		f.compare(c)
	}
	passages := make([]Passage, len(f.passages))
	for i, p := range f.passages {
		for _, list := range []*[]*plan.Object{&p.Old, &p.New, &p.Starting, &p.Ending, &p.Holders} {
			*list = distinct(*list)
		}
		p.Traffic = distinct(p.Traffic)
		passages[i] = *p
	}
	return passages
}

// classes groups the surviving holders whose rules may change.
func (f *gapFinder) classes(kinds []groupKind) []*class {
	var classes []*class
	var byKey memo[string, *class]
	for _, o := range f.objects {
		if o.Before == "" || o.Change.Deletes() || f.traffic(o) != nil {
			continue
		}
		var c class
		for _, kind := range kinds {
			if len(kind.format.Holders) == 0 || kind.format.Holders.Match(o.At.Type) {
				m := f.membershipOf(kind, o)
				c.stays, c.leaves, c.joins = append(c.stays, m.stays...), append(c.leaves, m.leaves...), append(c.joins, m.joins...)
				c.targets = append(c.targets, except(valuesAtAll(o.Before, kind.format.TargetIn), f.lostTargets(kind, o))...)
			}
		}
		if len(c.leaves) == 0 && !slices.ContainsFunc(c.stays, func(g group) bool { return f.unsteady[g] }) {
			continue
		}
		same := byKey.get(fmt.Sprint(c.membership, c.targets), func() *class {
			classes = append(classes, &c)
			return &c
		})
		same.holders = append(same.holders, o)
	}
	return classes
}

// lostTargets lists the tags and the like by which rules applied to a holder, and that its update takes away.
func (f *gapFinder) lostTargets(kind groupKind, o *plan.Object) []string {
	if o.Change != plan.Update {
		return nil
	}
	return except(valuesAtAll(o.Before, kind.format.TargetIn), valuesAtAll(o.After, kind.format.TargetIn))
}

// compare finds, for all that ends for a class, what takes over.
func (f *gapFinder) compare(c *class) {
	pick := func(from map[group][]carrier, groups []group, wanted func(carrier) bool) (found []carrier) {
		for _, g := range groups {
			for _, one := range from[g] {
				if wanted(one) && (one.target == "" || slices.Contains(c.targets, one.target)) {
					found = append(found, one)
				}
			}
		}
		return found
	}
	lasts, changes, either := func(c carrier) bool { return c.lasting }, func(c carrier) bool { return !c.lasting }, func(carrier) bool { return true }
	steady := indexCarriers(pick(f.before, c.stays, lasts))
	inPlace, joined := indexCarriers(pick(f.after, c.stays, changes)), indexCarriers(pick(f.after, c.joins, either))
	follow := func(ending []carrier, leaves bool) {
		for _, old := range ending {
			if _, whole := steady.carrying(old.flow); whole {
				continue
			}
			for i, starting := range []carrierIndex{joined, inPlace} {
				successors, whole := starting.carrying(old.flow)
				for _, fresh := range successors {
					both, _ := old.shared(fresh.flow)
					if _, covered := steady.carrying(both); !covered {
						f.note(c, old, fresh, both, leaves, i == 0)
					}
				}
				if whole {
					break
				}
			}
		}
	}
	follow(pick(f.before, c.stays, changes), false)
	follow(pick(f.before, c.leaves, either), true)
}

// note adds a flow to the passage of its route.
func (f *gapFinder) note(c *class, old, fresh carrier, both flow, leaves, joins bool) {
	key := route{class: c, leaves: leaves, joins: joins}
	if !leaves && !joins {
		if key = (route{old: old.rule, fresh: fresh.rule}); old.rule == fresh.rule && old.rule.Change == plan.Update {
			return // one call changes the rule
		}
	}
	p := f.byRoute[key]
	if p == nil {
		p = &Passage{Knowledge: diag.Knowledge{Basis: diag.ByRule, Rule: f.traffic(old.rule).ID}, Leaves: leaves, Joins: joins}
		p.Moving, f.byRoute[key], f.passages = leaves || joins, p, append(f.passages, p)
		for _, g := range slices.Concat(c.leaves, c.joins) {
			if p.Moving && g.object != nil {
				p.Groups = append(p.Groups, g.object)
			}
		}
	}
	// A group may have thousands of rules and of holders, so a passage between two rules names only some of those.
	if n := len(p.Holders); p.Moving && n == 0 {
		p.Holders = c.holders
	} else if !p.Moving && n < namedHolders {
		p.Holders = distinct(append(p.Holders, c.holders[:min(len(c.holders), namedHolders-n)]...))
	}
	p.Old, p.New = append(p.Old, old.rule), append(p.New, fresh.rule)
	p.Traffic = append(p.Traffic, f.reveal([]permission{both.permission}, old.rule, fresh.rule)...)
	if !old.lasting {
		p.Ending = append(p.Ending, old.rule)
	}
	if !fresh.lasting {
		p.Starting = append(p.Starting, fresh.rule)
	}
}

const namedHolders = 100
