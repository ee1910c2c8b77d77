package estate

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// End is one operation of a stack.
type End struct {
	*Member
	Node dag.Node
}

// Edge says that an operation of one stack runs before one of another.
type Edge struct {
	From, To  End
	Kind      graph.Kind
	Attribute string
}

// Step is what one stack does in one phase.
type Step struct {
	*Member
	Backward bool
	// First and End bound its stages among the solution's.
	First, End int
	// Publishes says that the stack's outputs get their new values in it.
	Publishes bool
	// After are the steps that must have succeeded.
	After []*Step
}

func (m *Member) end(o *plan.Object, actions ...graph.Action) (End, bool) {
	if m.Solution == nil || o == nil {
		return End{}, false
	}
	n, ok := m.Graph.Node(o, actions...)
	return End{m, n}, ok
}

const fewEdges = 100

// connect lists the edges between stacks.
func (e *Estate) connect() {
	e.Edges, e.Deadlock = nil, nil
	for _, m := range e.taking() {
		end := func(o *plan.Object, actions ...graph.Action) End {
			home, own := e.home(m, o)
			if found, ok := home.end(own, actions...); ok {
				return found
			}
			return End{}
		}
		add := func(from, to End, kind graph.Kind, attribute string) {
			if from.Member != nil && to.Member != nil && (from.Member != to.Member || kind == graph.Traffic) {
				e.Edges = append(e.Edges, Edge{from, to, kind, attribute})
			}
		}
		for _, link := range m.Solution.Awaited {
			add(end(link.Holder, graph.Update, graph.Delete), end(link.Held, graph.Delete), graph.Detach, link.Attribute)
		}
		for _, c := range m.Solution.Crossings {
			movers := c.Movers
			// The first mover of each stack is enough to order the steps, where all would take too many edges.
			if len(movers)*len(c.Rules) > fewEdges {
				movers = slices.CompactFunc(slices.Clone(movers), func(a, b *plan.Object) bool { return a.Stack == b.Stack })
			}
			for _, mover := range movers {
				for _, rule := range slices.DeleteFunc(slices.Clone(c.Rules), func(rule *plan.Object) bool { return rule.Stack == "" && mover.Stack == "" }) {
					add(end(rule, graph.Create), end(mover, graph.Update, graph.Create), graph.Traffic, "rules")
					add(end(mover, graph.Update, graph.Delete), end(rule, graph.Delete), graph.Traffic, "rules")
				}
			}
		}
		for _, c := range m.Forecast.Changes {
			for _, shift := range c.Shifts {
				for _, maker := range shift.Makers {
					home := e.byName[maker.Stack]
					from, _ := home.end(home.Forecast.Plan.Find(maker.Address, ""), graph.Create)
					add(from, end(c.Object, graph.Update, graph.Create), graph.Output, shift.Output)
				}
			}
		}
	}
}

// scheduler orders steps. A label is the edge between operations that stands behind one between steps, if any.
type scheduler struct {
	*dag.Graph[*Edge]
	steps       []*Step
	first, last map[*Member]dag.Node
}

// schedule gives each stack its steps, and orders them: by what must be, and then by what is customary wherever that fits.
func (e *Estate) schedule() {
	s := &scheduler{Graph: dag.New[*Edge](0), first: map[*Member]dag.Node{}, last: map[*Member]dag.Node{}}
	members := e.taking()
	for _, m := range members {
		s.addSteps(m, e.isFollowed(m))
	}
	for _, m := range members {
		for _, name := range m.Forecast.Follows {
			s.Add(s.first[e.byName[name]], s.first[m], nil)
		}
	}
	for i, edge := range e.Edges {
		if edge.Kind == graph.Detach {
			s.Add(s.stepOf(edge.From), s.stepOf(edge.To), &e.Edges[i])
			if !slices.Contains(edge.From.Upstream, edge.To.Member) {
				edge.From.Upstream = append(edge.From.Upstream, edge.To.Member)
			}
		}
	}
	if e.Deadlock = s.deadlock(); e.Deadlock != nil {
		return
	}
	e.Edges = slices.DeleteFunc(slices.Clone(e.Edges), func(edge Edge) bool {
		if edge.Kind != graph.Traffic {
			return false
		}
		kept := edge.From.Member != edge.To.Member && s.prefer(s.stepOf(edge.From), s.stepOf(edge.To)) ||
			edge.From.Member == edge.To.Member && edge.From.Solution.Waves[edge.From.Node] < edge.From.Solution.Waves[edge.To.Node]
		if !kept {
			e.Gaps = append(e.Gaps, edge)
		}
		return !kept
	})
	s.preferCustomary(members)
	e.Steps = s.inOrder()
}

func (s *scheduler) addSteps(m *Member, followed bool) {
	add := func(step Step) dag.Node {
		step.Member, s.steps = m, append(s.steps, &step)
		return s.AddNode()
	}
	stages, publishes := len(m.Solution.Stages), m.Forecast.Plan.ChangesOutputs && !m.destroy
	if pause := m.Solution.BeforePause; pause >= 0 {
		s.first[m], s.last[m] = add(Step{End: pause, Publishes: publishes}), add(Step{Backward: true, First: pause, End: stages})
		s.Add(s.first[m], s.last[m], nil)
		return
	}
	backward := m.Solution.Waits || stages > 0 && m.OnlyDeletes() && !followed
	s.first[m] = add(Step{Backward: backward, End: stages, Publishes: publishes})
	s.last[m] = s.first[m]
}

func (s *scheduler) stepOf(end End) dag.Node {
	if end.Solution.StageOf[end.Node] < s.steps[s.first[end.Member]].End {
		return s.first[end.Member]
	}
	return s.last[end.Member]
}

// prefer adds an edge unless it would close a cycle, and reports whether it did.
func (s *scheduler) prefer(from, to dag.Node) bool {
	fits := !s.Reaches(to, from)
	if fits {
		s.Add(from, to, nil)
	}
	return fits
}

// preferCustomary has changes go upstream first, and deletes downstream first.
func (s *scheduler) preferCustomary(members []*Member) {
	for _, m := range members {
		for _, up := range m.Upstream {
			if up.Solution == nil {
				continue
			}
			if first := s.steps[s.first[up]]; !first.Backward || !up.OnlyDeletes() {
				s.prefer(s.first[up], s.first[m])
			}
			if s.steps[s.last[up]].Backward {
				s.prefer(s.last[m], s.last[up])
			}
		}
	}
}

// deadlock returns the holds on one cycle of steps.
func (s *scheduler) deadlock() []Edge {
	for _, edge := range s.Edges() {
		if edge.Label == nil {
			continue
		}
		if back := s.Path(edge.To, edge.From); back != nil {
			holds := []Edge{*edge.Label}
			for _, next := range back {
				if next.Label != nil {
					holds = append(holds, *next.Label)
				}
			}
			return holds
		}
	}
	return nil
}

// inOrder lists the steps so that each follows all that it waits for, and forward ones come as early as they can.
func (s *scheduler) inOrder() []*Step {
	var ordered []*Step
	placed := make([]bool, len(s.steps))
	var place func(n dag.Node)
	place = func(n dag.Node) {
		if placed[n] {
			return
		}
		placed[n] = true
		step := s.steps[n]
		for edge := range s.In(n) {
			if place(edge.From); !slices.Contains(step.After, s.steps[edge.From]) {
				step.After = append(step.After, s.steps[edge.From])
			}
		}
		ordered = append(ordered, step)
	}
	for _, backward := range []bool{false, true} {
		for n, step := range s.steps {
			if step.Backward == backward {
				place(dag.Node(n))
			}
		}
	}
	return ordered
}
