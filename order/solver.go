package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// solver has the facts about one plan, and the choices made so far in ordering it.
type solver struct {
	// own is Terraform's order.
	own   *graph.Graph
	plan  *plan.Plan
	world *infer.World
	rules *rules.File

	links    []infer.Link
	clashes  []clash
	journeys []infer.Journey
	// holds are the links that the order must respect, and advisory those that it should.
	holds, advisory []hold
	// unordered has the links that no order mends, under the code of their finding.
	unordered map[string][]infer.Link

	// doubted has the held objects whose unconfirmed holds were given up, and
	// untravelled the groups whose rules were, since they stood in the way.
	doubted, untravelled map[*plan.Object]bool
	// forced, parked and isolated are the heavier means that have proved necessary:
	// a flip, a park, and a stage in place of an added dependency.
	forced, parked, isolated map[*plan.Object]bool
}

// hold is a link whose holder lets go.
type hold struct {
	infer.Link
	release, delete dag.Node
	// ordered says that Terraform has the release first already.
	ordered bool
}

// byUpdate reports whether the holder is still there once it has let go.
func (h hold) byUpdate() bool {
	return h.Holder.Change == plan.Update || h.Holder.Change == plan.CreateDelete
}

// clash is a name that one operation gives up and another takes.
type clash struct {
	infer.Clash
	give, take dag.Node
	// neverGiven says that the giver is forgotten, and so keeps the name.
	neverGiven bool
	ordered    bool
}

func newSolver(own *graph.Graph, world *infer.World, known *rules.File) *solver {
	s := &solver{
		own: own, plan: own.Plan(), world: world, rules: known,
		unordered: map[string][]infer.Link{},
		doubted:   map[*plan.Object]bool{}, untravelled: map[*plan.Object]bool{},
	}
	s.forgetMeans()
	clashes := world.Clashes()
	s.links = world.Links(clashes)
	for _, link := range s.links {
		s.sortLink(link)
	}
	for _, c := range clashes {
		give, gives := own.Node(c.Giver, graph.Delete, graph.Update)
		take, _ := own.Node(c.Taker, graph.Create, graph.Update)
		found := clash{Clash: c, give: give, take: take, neverGiven: !gives, ordered: gives && own.Before(give, take)}
		if !s.silenced(nameCollision, c.Giver, c.Taker) && (found.ordered || !s.silenced(identityRace, c.Giver, c.Taker)) {
			s.clashes = append(s.clashes, found)
		}
	}
	var enforced []infer.Link
	for _, h := range s.holds {
		enforced = append(enforced, h.Link)
	}
	s.journeys = world.Journeys(enforced)
	return s
}

func (s *solver) forgetMeans() {
	s.forced, s.parked, s.isolated = map[*plan.Object]bool{}, map[*plan.Object]bool{}, map[*plan.Object]bool{}
}

// sortLink decides what a link comes to: an edge, a finding, both or nothing.
func (s *solver) sortLink(link infer.Link) {
	report := func(code string) bool {
		if s.silenced(code, link.Held, link.Holder) {
			return false
		}
		s.unordered[code] = append(s.unordered[code], link)
		return true
	}
	// A holder in another stack is out of this plan's reach, whatever its own plan does.
	stays := link.Kept || link.Holder.Stack != ""
	switch {
	case link.Strength <= infer.Soft:
		if link.Kept && (!link.Returns || link.Strength == infer.Detached) {
			report(danglingReference)
		}
		return
	case stays && link.Strength < infer.Hard:
		report(possibleHold)
		return
	case stays && link.Returns:
		report(nameCollision)
		return
	case stays:
		report(stillHeld)
		return
	}
	h := hold{Link: link}
	h.release, _ = s.own.Node(link.Holder, graph.Update, graph.Delete)
	h.delete, _ = s.own.Node(link.Held, graph.Delete)
	h.ordered = s.own.Before(h.release, h.delete)
	switch {
	case link.Strength == infer.Indirect:
		if !h.ordered && report(possibleHold) {
			s.advisory = append(s.advisory, h)
		}
	case !h.ordered && link.Strength == infer.Guessed && (!h.byUpdate() || link.Held.Change.Replaces()):
		report(possibleHold)
	case h.ordered || !s.silenced(h.code(), link.Held, link.Holder):
		s.holds = append(s.holds, h)
	}
}

func (h hold) code() string {
	if h.byUpdate() {
		return deleteBeforeDetach
	}
	return unorderedDelete
}

// enforces reports whether a hold still counts.
func (s *solver) enforces(h hold) bool { return h.Strength == infer.Hard || !s.doubted[h.Held] }

func (s *solver) silenced(code string, objects ...*plan.Object) bool {
	return slices.ContainsFunc(s.rules.Silence, func(rule rules.Silence) bool {
		return rule.Finding == code && slices.ContainsFunc(objects, func(o *plan.Object) bool { return addr.Covers(rule.Address, o.Address) })
	})
}

// arrange tries the lightest means first. An attempt that meets an obstacle either calls for heavier
// means, or gives up something optional. Each round uses up a choice, so the loop ends.
func (s *solver) arrange() *arrangement {
	for {
		found, escalated := s.attempt()
		if !escalated && (len(found.obstacles) == 0 || !s.retreat(found)) {
			return found
		}
	}
}

// retreat gives up what is optional: first near the obstacles, then anywhere. Travelling
// rules go before unconfirmed holds. It reports false if there was nothing left.
func (s *solver) retreat(found *arrangement) bool {
	involved := map[*plan.Object]bool{}
	for _, o := range found.obstacles {
		for _, object := range o.involved {
			involved[object] = true
		}
	}
	near := func(o *plan.Object) bool { return involved[o] }
	anywhere := func(*plan.Object) bool { return true }
	retreated := s.dropTravel(found, near) || s.doubt(near) || s.dropTravel(found, anywhere) || s.doubt(anywhere)
	if retreated {
		s.forgetMeans()
	}
	return retreated
}

func (s *solver) dropTravel(found *arrangement, where func(*plan.Object) bool) bool {
	dropped := false
	for _, j := range found.travelling {
		if where(j.Group) || slices.ContainsFunc(j.Old, where) || slices.ContainsFunc(j.Holders, func(t infer.Traveller) bool { return where(t.Object) }) {
			s.untravelled[j.Group], dropped = true, true
		}
	}
	return dropped
}

func (s *solver) doubt(where func(*plan.Object) bool) bool {
	doubted := false
	for _, h := range s.holds {
		if h.Strength < infer.Hard && !s.doubted[h.Held] && where(h.Held) {
			s.doubted[h.Held], doubted = true, true
		}
	}
	return doubted
}
