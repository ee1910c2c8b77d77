package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// arrangement is a safe order with the means that enforce it, or the obstacles to one.
type arrangement struct {
	safe       *graph.Graph
	components [][]dag.Node
	demands    []demand
	travelling []infer.Journey
	// edits is empty where targets are enough.
	edits     plan.Edits
	stages    []Stage
	stageOf   []int
	obstacles []obstacle
}

// demand is an inferred order: all of from before all of to.
type demand struct {
	from, to  []dag.Node
	kind      graph.Kind
	attribute string
}

func (a *arrangement) staged() bool { return len(a.stages) > 1 || len(a.edits) > 0 }

func (a *arrangement) marks(p *plan.Plan) []Mark {
	marks := []Mark{}
	for _, o := range p.Objects {
		switch edit := a.edits[o]; {
		case edit.ParkAs != nil:
			marks = append(marks, Mark{o.Address, edit.ParkAs.String()})
		case edit.CreateFirst:
			marks = append(marks, Mark{Address: o.Address})
		}
	}
	return marks
}

// attempt orders the plan with the means chosen so far. It reports true if it chose heavier ones.
func (s *solver) attempt() (*arrangement, bool) {
	flipped, travelling := s.flips()
	edits, bans := s.flipEdits(flipped)
	a := &arrangement{safe: s.own.Edited(edits), travelling: travelling}
	s.addHolds(a)
	s.addTraffic(a)
	s.addClashes(a)
	a.components = a.safe.Components()
	if s.findCycles(a, flipped) {
		return nil, true
	}
	// A ban on a park is beside the point while the order itself is impossible.
	if len(a.obstacles) == 0 {
		a.obstacles = bans
	}
	if len(a.obstacles) > 0 {
		return a, false
	}
	if len(edits) == 0 {
		return a, s.untie(a, s.stage(a, s.own, true), flipped)
	}
	if s.stageByTargets(a, edits) {
		return a, false
	}
	a.edits = s.withGains(edits, a.demands)
	engine := s.own.Edited(a.edits)
	if s.avoidCycles(engine, a) {
		return nil, true
	}
	return a, s.untie(a, s.stage(a, engine, false), flipped)
}

func (a *arrangement) demand(from, to dag.Node, kind graph.Kind, attribute string) {
	a.safe.Infer(from, to, kind, attribute)
	a.demands = append(a.demands, demand{[]dag.Node{from}, []dag.Node{to}, kind, attribute})
}

func (s *solver) addHolds(a *arrangement) {
	for _, h := range s.holds {
		if s.enforces(h) {
			a.demand(h.release, h.delete, graph.Detach, h.Attribute)
		}
	}
}

// addTraffic creates a new group's rules before a holder moves to it, and deletes the old group's after.
func (s *solver) addTraffic(a *arrangement) {
	const attribute = "rules"
	nodes := func(objects []*plan.Object, actions ...graph.Action) []dag.Node {
		list := make([]dag.Node, len(objects))
		for i, o := range objects {
			list[i], _ = s.own.Node(o, actions...)
		}
		return list
	}
	gather := func(name string, from []dag.Node) dag.Node {
		join := a.safe.Join(name)
		for _, n := range from {
			a.safe.Infer(n, join, graph.Traffic, attribute)
		}
		a.demands = append(a.demands, demand{from: from, kind: graph.Traffic, attribute: attribute})
		return join
	}
	extend := func(at int, join, to dag.Node) {
		a.safe.Infer(join, to, graph.Traffic, attribute)
		a.demands[at].to = append(a.demands[at].to, to)
	}
	type gathered struct {
		join dag.Node
		at   int
	}
	ready := map[*infer.RuleSet]gathered{}
	for _, j := range a.travelling {
		var holders []*plan.Object
		for _, holder := range j.Holders {
			holders = append(holders, holder.Object)
			moves, _ := s.own.Node(holder.Object, graph.Update, graph.Create)
			for _, set := range holder.Arrives {
				if _, ok := ready[set]; !ok {
					ready[set] = gathered{gather("new rules of "+set.Name, nodes(set.Rules, graph.Create)), len(a.demands) - 1}
				}
				// A rule that is made from the holder's own address cannot come first.
				if !a.safe.Before(moves, ready[set].join) {
					extend(ready[set].at, ready[set].join, moves)
				}
			}
		}
		left := gather("holders leave "+j.Group.Name(), nodes(holders, graph.Update, graph.Delete))
		for _, rule := range nodes(j.Old, graph.Delete) {
			extend(len(a.demands)-1, left, rule)
		}
	}
}

func (s *solver) addClashes(a *arrangement) {
	for _, c := range s.clashes {
		switch {
		case c.neverGiven || a.safe.Before(c.take, c.give):
			a.obstacles = append(a.obstacles, s.collision(c, a.safe))
		case c.Giver != c.Taker || !a.safe.Before(c.give, c.take):
			a.demand(c.give, c.take, graph.Identity, c.Attribute)
		}
	}
}

// findCycles records each cycle as an obstacle, unless a further flip may open it. Then it reports true.
func (s *solver) findCycles(a *arrangement, flipped map[*plan.Object]bool) bool {
	cycles := slices.DeleteFunc(slices.Clone(a.components), func(c []dag.Node) bool { return len(c) < 2 })
	inCycle := map[dag.Node]int{}
	for i, cycle := range cycles {
		a.obstacles = append(a.obstacles, s.cycle(cycle, a.safe))
		// A flip moves a delete past creates and updates, so it cannot help a cycle of deletes alone.
		if slices.ContainsFunc(cycle, func(n dag.Node) bool { op, o := a.safe.At(n); return o != nil && op.Action != graph.Delete }) {
			for _, n := range cycle {
				inCycle[n] = i + 1
			}
		}
	}
	escalated := false
	for _, h := range s.holds {
		if in := inCycle[h.delete]; in == 0 || in != inCycle[h.release] || !s.enforces(h) || flipped[h.Held] || h.Held.CreateFirst {
			continue
		}
		// A cycle of Terraform's own fails every plan, so no run could get as far as a mark.
		if !h.ordered || !s.own.Before(h.delete, h.release) {
			s.forced[h.Held], escalated = true, true
		}
	}
	return escalated
}

// stageByTargets reports whether stages alone can enforce the flips, which leaves the state as it is.
func (s *solver) stageByTargets(a *arrangement, edits plan.Edits) bool {
	apart := plan.Edits{}
	for o, edit := range edits {
		if edit.ParkAs != nil || s.forced[o] {
			return false
		}
		apart[o] = plan.Edit{Apart: true, Loses: edit.Loses}
	}
	// The common failure needs no search: a holder's block refers to the block that shrinks.
	if slices.ContainsFunc(s.holds, func(h hold) bool {
		holder, held := s.plan.Config.Block(h.Holder.Block), s.plan.Config.Block(h.Held.Block)
		return apart[h.Held].Apart && h.Holder.Change == plan.Update && s.enforces(h) &&
			holder != nil && held != nil && slices.Contains(s.own.Brings(holder.Symbol), held.Symbol)
	}) {
		return false
	}
	return len(s.stage(a, s.own.Edited(apart), true)) == 0
}

// avoidCycles handles an added dependency that would make Terraform report a cycle, because
// it names a whole block. A park gives the object a block of its own; failing that, a stage does the work.
func (s *solver) avoidCycles(engine *graph.Graph, a *arrangement) bool {
	gained := false
	for _, edit := range a.edits {
		gained = gained || len(edit.Gains) > 0
	}
	if !gained {
		return false
	}
	inCycle := map[dag.Node]bool{}
	for _, component := range engine.Components() {
		for _, n := range component {
			inCycle[n] = len(component) > 1
		}
	}
	escalated := false
	handled := map[*plan.Object]bool{}
	for _, d := range a.demands {
		if !slices.ContainsFunc(d.from, func(n dag.Node) bool { _, o := engine.At(n); return inCycle[n] && len(a.edits[o].Gains) > 0 }) {
			continue
		}
		for _, to := range d.to {
			op, held := engine.At(to)
			if op.Action != graph.Delete || !a.edits[held].CreateFirst || s.isolated[held] || handled[held] {
				continue
			}
			if _, banned := s.parkBan(held); a.edits[held].ParkAs == nil && !banned {
				s.parked[held] = true
			} else {
				s.isolated[held] = true
			}
			handled[held], escalated = true, true
		}
	}
	return escalated
}

// untie chooses heavier means for demands that no stages can meet. With none left, it records the obstacles.
func (s *solver) untie(a *arrangement, knots []knot, flipped map[*plan.Object]bool) bool {
	escalated := false
	for _, k := range knots {
		// A destroy refreshes the state first, which may undo a mark.
		if !s.plan.Destroy() && (s.parkBrought(a, k) || s.markEnds(a, k, flipped)) {
			escalated = true
		} else {
			a.obstacles = append(a.obstacles, s.unstageable(k, a.safe))
		}
	}
	return escalated
}

// parkBrought parks the marked objects whose delete an earlier stage would bring in.
func (s *solver) parkBrought(a *arrangement, k knot) bool {
	parked := false
	for _, n := range k.operations {
		if op, o := s.own.At(n); op.Action == graph.Delete && a.edits[o].CreateFirst && a.edits[o].ParkAs == nil {
			s.parked[o], parked = true, true
		}
	}
	return parked
}

// markEnds marks what is held, so that a dependency can do the stage's work,
// and parks what gives up a name, so that a target can take it alone.
func (s *solver) markEnds(a *arrangement, k knot, flipped map[*plan.Object]bool) bool {
	marked := false
	for _, d := range k.demands {
		switch d.kind {
		case graph.Detach:
			if _, held := s.own.At(d.to[0]); !flipped[held] && s.markable(held) {
				s.forced[held], marked = true, true
			}
		case graph.Identity:
			if op, giver := s.own.At(d.from[0]); op.Action == graph.Delete && a.edits[giver].ParkAs == nil && s.markable(giver) {
				s.forced[giver], s.parked[giver], marked = true, true, true
			}
		}
	}
	return marked
}
