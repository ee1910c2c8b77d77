package solve

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// search is the choices made so far in ordering a problem. Each attempt ends in one of three ways:
//
//   - It succeeds.
//   - It escalates: it picks a heavier tool for some object, and the search tries again.
//     From lightest to heaviest, the tools are targets, a flip, a park, and a stage of its own.
//   - It meets obstacles. The search then gives up something optional and starts afresh, or fails.
//
// Each round uses up a choice, so the search ends.
type search struct {
	*problem
	escalations
	// droppedHolds has the held objects whose unconfirmed holds were given up, and
	// droppedHandovers the groups whose firewall rules no longer move with them.
	droppedHolds, droppedHandovers objectSet
	// droppedPassages has the traffic that no order was found to keep flowing.
	droppedPassages map[*passage]bool
}

type objectSet = map[*plan.Object]bool

// escalations are the heavier tools that have proved necessary.
type escalations struct {
	mustFlip, mustPark objectSet
	// ownStage has the objects that a stage keeps last, because an added dependency would close a cycle.
	ownStage objectSet
}

func noEscalations() escalations { return escalations{objectSet{}, objectSet{}, objectSet{}} }

// arrangement is the result of an attempt: an order with the edits and stages that keep it, or the obstacles to one.
type arrangement struct {
	search     *search
	safe       *graph.Graph
	components [][]dag.Node
	demands    []staging.Demand
	handovers  []infer.Handover
	// edits is empty where targets are enough.
	edits plan.Edits
	// unmarked says that stages alone keep some flips.
	unmarked bool
	// pause is the order that only a wait for other stacks keeps.
	pause staging.Demand
	staging.Schedule
	obstacles []obstacle
}

func (a *arrangement) staged() bool { return len(a.Stages) > 1 || len(a.edits) > 0 }

// arrange finds the lightest arrangement.
func (p *problem) arrange() *arrangement {
	p.late = p.lateObjects()
	s := &search{problem: p, escalations: p.startingEscalations(), droppedHolds: objectSet{}, droppedHandovers: objectSet{}, droppedPassages: map[*passage]bool{}}
	for {
		found, escalated := s.attempt()
		if escalated {
			continue
		}
		if len(found.obstacles) > 0 && s.giveUpSomething(found) {
			s.escalations = p.startingEscalations()
			continue
		}
		if p.noStateEdit && len(found.obstacles) == 0 {
			found.obstacles = s.forbiddenMarks(found.edits)
		}
		return found
	}
}

// attempt orders the plan with the tools chosen so far. It reports true if it chose heavier ones.
func (s *search) attempt() (*arrangement, bool) {
	flipped, handovers := s.flips()
	edits, bans := s.flipEdits(flipped)

	// The order comes first: Terraform's own with the flips, and all that was inferred.
	a := &arrangement{search: s, safe: s.own.Edited(edits), handovers: handovers}
	s.waitForSuccessors(a.safe)
	s.demandHolds(a)
	s.demandTraffic(a)
	s.demandPause(a)
	s.demandPassages(a, len(edits) > 0)
	s.demandNames(a)
	a.components = a.safe.Components()
	if s.flipToOpenCycles(a, flipped) {
		return nil, true
	}
	// A ban on a park is beside the point while the order itself is impossible.
	if len(a.obstacles) == 0 {
		a.obstacles = bans
	}
	if len(a.obstacles) > 0 {
		return a, false
	}

	// Then the way to keep it: by targets alone if that is possible, and else with the flips written to the state.
	if a.unmarked = len(edits) > 0 && s.stageWithoutMarks(a, edits); a.unmarked {
		return a, false
	}
	engine := s.own
	if len(edits) > 0 {
		a.edits = s.withDependencies(edits, a.demands)
		if engine = s.own.Edited(a.edits); s.avoidEngineCycles(engine, a) {
			return nil, true
		}
	}
	var impasses []staging.Impasse
	a.Schedule, impasses = staging.Find(staging.Problem{Safe: a.safe, Engine: engine, Demands: a.demands, Pause: a.pause, Edits: a.edits})
	return a, s.resolveImpasses(a, impasses, flipped)
}

// waitForSuccessors stands in for the references of a plan that has no configuration. A holder whose
// link turns unknown while the held object is replaced is waiting for the new object.
func (s *search) waitForSuccessors(safe *graph.Graph) {
	for _, h := range s.holds {
		top, _, _ := strings.Cut(h.Attribute, ".")
		if h.Holder.Change == plan.Update && h.Held.Change.Replaces() && s.plan.Config.Block(h.Holder.Block) == nil && h.Holder.Unknown.Get(top).AnyTrue() {
			successor, _ := s.own.Node(h.Held, graph.Create)
			safe.Infer(successor, h.release, graph.Terraform, "")
		}
	}
}

// stageWithoutMarks reports whether stages alone can keep the flips, which leaves the state as it is.
func (s *search) stageWithoutMarks(a *arrangement, edits plan.Edits) bool {
	apart := plan.Edits{}
	for o, edit := range edits {
		if edit.ParkAs != nil || s.mustFlip[o] {
			return false
		}
		apart[o] = plan.Edit{Apart: true, DropsDependencies: edit.DropsDependencies}
	}
	// The common failure needs no search: a holder's block refers to the block that shrinks.
	tried := map[[2]addr.Block]bool{}
	for _, h := range s.holds {
		if blocks := [2]addr.Block{h.Holder.Block, h.Held.Block}; apart[h.Held].Apart && h.Holder.Change == plan.Update && s.enforces(h) && !tried[blocks] {
			holder, held := s.plan.Config.Block(blocks[0]), s.plan.Config.Block(blocks[1])
			if tried[blocks] = true; holder != nil && held != nil && slices.Contains(s.own.Brings(holder.Symbol), held.Symbol) {
				return false
			}
		}
	}
	schedule, impasses := staging.Find(staging.Problem{Safe: a.safe, Engine: s.own.Edited(apart), Demands: a.demands, Pause: a.pause, UnmarkedFlips: true})
	a.Schedule = schedule
	return len(impasses) == 0
}

// enforces reports whether a hold still counts.
func (s *search) enforces(h hold) bool { return h.firm || !s.droppedHolds[h.Held] }

// giveUpSomething drops what is optional: first near the obstacles, then anywhere. Traffic
// goes before unconfirmed holds. It reports false if there was nothing left.
func (s *search) giveUpSomething(found *arrangement) bool {
	involved := objectSet{}
	for _, o := range found.obstacles {
		for _, object := range o.involved {
			involved[object] = true
		}
	}
	near := func(o *plan.Object) bool { return involved[o] }
	anywhere := func(*plan.Object) bool { return true }
	return s.dropHandovers(found, near) || s.dropPassages(near) || s.dropHolds(near) ||
		s.dropHandovers(found, anywhere) || s.dropPassages(anywhere) || s.dropHolds(anywhere)
}

func (s *search) dropHandovers(found *arrangement, where func(*plan.Object) bool) bool {
	dropped := false
	for _, h := range found.handovers {
		if where(h.Group) || slices.ContainsFunc(h.OldRules, where) || slices.ContainsFunc(h.Holders, func(m infer.MovingHolder) bool { return where(m.Object) }) {
			s.droppedHandovers[h.Group], dropped = true, true
		}
	}
	return dropped
}

func (s *search) dropHolds(where func(*plan.Object) bool) bool {
	dropped := false
	for _, h := range s.holds {
		if !h.firm && !s.droppedHolds[h.Held] && where(h.Held) {
			s.droppedHolds[h.Held], dropped = true, true
		}
	}
	return dropped
}
