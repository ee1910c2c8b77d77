package solve

import (
	"slices"
	"strconv"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// passage is traffic that must go on flowing while it passes from some firewall rules to others.
type passage struct {
	infer.Passage
	demands []staging.Demand
	// ordered says that Terraform keeps all the demands, and forbidden that the old rule must go first, as a duplicate.
	ordered, forbidden bool
	// early has the old rules that Terraform is sure to delete too soon.
	early []*plan.Object
}

func (p *problem) addPassages(found []infer.Passage) {
	p.passagesOf = map[*plan.Object][]*passage{}
	clashing := map[[2]*plan.Object]bool{}
	for _, c := range p.clashes {
		clashing[[2]*plan.Object{c.Giver(), c.Taker()}] = c.Pair() && !c.Doubtful()
	}
	for _, one := range found {
		// Another stack's objects have no operations here. What passes between stacks is a crossing.
		one.Starting, one.Ending = ownOf(one.Starting), ownOf(one.Ending)
		t := &passage{Passage: one, ordered: true, forbidden: !one.Moving && clashing[[2]*plan.Object{one.Old[0], one.New[0]}]}
		starts, moves, ends := p.nodes(one.Starting, graph.Create, graph.Update), p.nodes(ownOf(one.Holders), graph.Update), p.nodes(one.Ending, graph.Delete, graph.Update)
		demand := func(wanted bool, from, to []dag.Node) {
			if !wanted || len(from) == 0 || len(to) == 0 {
				return
			}
			d := staging.Demand{From: from, To: to, Kind: graph.Traffic, Attribute: trafficAttribute}
			t.demands, t.ordered = append(t.demands, d), t.ordered && staging.Keeps(p.own, d)
			for _, n := range to {
				if op, o := p.own.At(n); op.Action == graph.Delete && p.own.Before(n, from[0]) {
					t.early = append(t.early, o)
				}
			}
		}
		demand(one.Leaves, starts, moves)
		demand(one.Joins, moves, ends)
		demand(!one.Leaves || !one.Joins, starts, ends)
		p.passages = append(p.passages, t)
		for _, o := range slices.Concat(one.Ending, one.Groups) {
			p.passagesOf[o] = append(p.passagesOf[o], t)
		}
	}
}

// keeps reports whether the search still means to keep a passage's traffic flowing.
func (s *search) keeps(t *passage) bool { return !t.forbidden && !s.droppedPassages[t] }

// passageFlips returns the old rules to flip, and those that must wait for the holders of their group.
func (s *search) passageFlips() (flips []*plan.Object, waiting objectSet) {
	waiting = objectSet{}
	for _, t := range s.passages {
		if s.keeps(t) && !t.ordered {
			flips = append(flips, t.early...)
			for _, rule := range t.Ending {
				waiting[rule] = true
			}
		}
	}
	return flips, waiting
}

// demandPassages puts new rules in force before old ones go. What Terraform keeps by itself, only an edit could upset.
func (s *search) demandPassages(a *arrangement, edited bool) {
	for i, t := range s.passages {
		if s.keeps(t) && (edited || !t.ordered) {
			for j, d := range t.demands {
				a.demand(d, "traffic of "+t.Old[0].Name()+" "+strconv.Itoa(i+1)+"."+strconv.Itoa(j+1))
			}
		}
	}
}

// flipRulesInCycles flips the old rules whose delete comes both before and after what takes over from them.
func (s *search) flipRulesInCycles(cycleOf map[dag.Node]int, flipped objectSet) bool {
	escalated := false
	for _, t := range s.passages {
		for _, rule := range t.Ending {
			if n, deleted := s.own.Node(rule, graph.Delete); deleted && s.keeps(t) && cycleOf[n] != 0 && !flipped[rule] && !rule.CreateFirst && markable(rule) {
				s.mustFlip[rule], escalated = true, true
			}
		}
	}
	return escalated
}

// markRules answers an impasse in the traffic. It flips the old rules, and parks those that are replaced and their
// groups, since a target on the new object would bring in the delete of the old.
func (s *search) markRules(impasse staging.Impasse, flipped objectSet) bool {
	if !slices.ContainsFunc(impasse.Demands, func(d staging.Demand) bool { return d.Kind == graph.Traffic }) {
		return false
	}
	marked := false
	for _, n := range impasse.Operations {
		if op, o := s.own.At(n); op.Action == graph.Delete && slices.ContainsFunc(s.passagesOf[o], s.keeps) && !flipped[o] && markable(o) {
			s.mustFlip[o], marked = true, true
		}
	}
	return marked
}

func (s *search) dropPassages(where func(*plan.Object) bool) bool {
	dropped := false
	for _, t := range s.passages {
		if s.keeps(t) && slices.ContainsFunc(slices.Concat(t.Starting, t.Ending, t.Groups), where) {
			s.droppedPassages[t], dropped = true, true
		}
	}
	return dropped
}

// gaps has a finding for each passage in which Terraform would let traffic stop. It only warns where this order does too.
func (a *arrangement) gaps() []diag.Finding {
	var findings []diag.Finding
	for _, t := range a.search.passages {
		gap := t.Gap
		gap.Unavoidable = !a.search.keeps(t) && slices.ContainsFunc(t.demands, func(d staging.Demand) bool { return !a.runsInOrder(d) })
		if gap.Unavoidable || !t.ordered {
			f := diag.New(diag.TrafficGap, gap, slices.Concat(gap.Old, gap.New, gap.Holders)...)
			if f.Knowledge = t.Knowledge; gap.Unavoidable || !a.staged() {
				f.Severity = diag.Warning
			}
			findings = append(findings, f)
		}
	}
	return findings
}

// runsInOrder reports whether a demand that was not made is met all the same. With no order, Terraform's own counts.
func (a *arrangement) runsInOrder(d staging.Demand) bool {
	if len(a.obstacles) > 0 {
		return staging.Keeps(a.search.own, d)
	}
	return staging.Keeps(a.safe, d)
}
