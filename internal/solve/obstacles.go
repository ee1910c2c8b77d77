package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// obstacle is why an attempt failed. Its finding is made on demand, since that costs
// a search, and most obstacles belong to attempts that are given up.
type obstacle struct {
	involved []*plan.Object
	finding  func() diag.Finding
}

// parkBan says why parking an object would change what its delete or create does.
func (p *problem) parkBan(o *plan.Object) (diag.Ban, bool) {
	previous, _ := addr.Parse(o.StateAddress()) // it was parsed when it was read
	switch config := p.plan.Config; {
	case o.Import != nil:
		return diag.ImportFiresAgain, true
	case previous.Type != o.At.Type:
		return diag.ChangesType, true
	case p.mayPark[o]:
	case o.Change.Replaces() && config.Imports(o.At):
		return diag.ImportFiresAgain, true
	case config.ProvisionsDestroy(o.At) && config.HasSource:
		return diag.DestroyProvisioner, true
	case config.ProvisionsDestroy(o.At):
		return diag.AnyProvisioner, true
	}
	return 0, false
}

// forbiddenMarks makes an obstacle of each mark, for --no-state-edit.
func (s *search) forbiddenMarks(edits plan.Edits) []obstacle {
	var direct, spread []obstacle
	for _, o := range s.plan.Objects {
		switch {
		case !edits[o].CreateFirst:
		case slices.ContainsFunc(s.holdsOn(o), func(h hold) bool { return !h.ordered }):
			direct = append(direct, s.unmarkable(o, diag.NoStateEdit))
		default:
			spread = append(spread, s.unmarkable(o, diag.NoStateEdit))
		}
	}
	// A mark that only follows from another goes when that one does.
	if len(direct) > 0 {
		return direct
	}
	return spread
}

func (s *search) holdersOf(held *plan.Object, test func(hold) bool) diag.Links {
	var links diag.Links
	for _, h := range s.holdsOn(held) {
		if s.enforces(h) && test(h) {
			links = append(links, h.Link)
		}
	}
	return links
}

func (s *search) unmarkable(o *plan.Object, ban diag.Ban) obstacle {
	return obstacle{[]*plan.Object{o}, func() diag.Finding {
		waiting := s.holdersOf(o, func(h hold) bool { return !h.ordered })
		f := diag.New(diag.CannotStage, diag.Unmarkable{Object: o, Ban: ban, Waiting: waiting}, append([]*plan.Object{o}, waiting.Holders()...)...)
		if len(waiting) > 0 {
			f.Attribute, f.Knowledge = waiting.Strongest().Attribute, waiting.Strongest().Knowledge
		}
		return f
	}}
}

// collision is a name that old and new would need at the same time.
func (s *search) collision(c clash, safe *graph.Graph) obstacle {
	return obstacle{slices.Concat(c.Givers, c.Takers), func() diag.Finding {
		waiting := s.holdersOf(c.Giver(), func(h hold) bool { return safe.Before(c.take[0], h.release) })
		waiting = append(waiting, s.awaitedLinks(func(h hold) bool { return h.Held == c.Giver() })...)
		code := diag.NameCollision
		if c.OneObject() && len(c.Permissions) > 0 {
			code = diag.DuplicateRule
		}
		return diag.OfClash(code, diag.Collision{Clash: c.Clash, Overlap: true, Waiting: waiting})
	}}
}

func objectsAt(nodes []dag.Node, g *graph.Graph) []*plan.Object {
	var objects []*plan.Object
	for _, n := range nodes {
		if _, o := g.At(n); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

func cycle(component []dag.Node, safe *graph.Graph) obstacle {
	objects := objectsAt(component, safe)
	return obstacle{objects, func() diag.Finding {
		if len(objects) == 0 {
			join, _ := safe.At(component[0])
			f := diag.New(diag.Cycle, diag.ConfigurationLoop{})
			f.Subject.Address = join.ID
			return f
		}
		objectOf := map[string]*plan.Object{}
		for _, n := range component {
			op, o := safe.At(n)
			objectOf[op.ID] = o
		}
		var loop diag.Loop
		for _, edge := range safe.Loop(component[0]) {
			step := diag.Step{From: edge.From, To: edge.To}
			if edge.Kind == graph.Detach {
				step.Holder, step.Attribute = objectOf[edge.From], edge.Attribute
			}
			loop.Steps = append(loop.Steps, step)
		}
		if at := slices.IndexFunc(objects, func(o *plan.Object) bool { return o.Change == plan.CreateDelete }); at >= 0 &&
			slices.ContainsFunc(objects, func(o *plan.Object) bool { return o.Change == plan.Delete && !o.CreateFirst }) {
			loop.CreateFirst = objects[at]
		}
		return diag.New(diag.Cycle, loop, objects...)
	}}
}

// unstageable is an order that no targets and no marks can keep.
func (s *search) unstageable(impasse staging.Impasse) obstacle {
	return obstacle{objectsAt(impasse.Operations, s.own), func() diag.Finding {
		d := impasse.Demands[0]
		from, first := s.own.At(d.From[0])
		to, then := s.own.At(d.To[0])
		cause := diag.Unstageable{Step: diag.Step{From: from.ID, To: to.ID}, First: first}
		if d.Kind == graph.Detach {
			cause.Step.Holder, cause.Step.Attribute = first, d.Attribute
		}
		if impasse.Moves {
			cause.Moves = slices.DeleteFunc(slices.Clone(s.plan.Objects), func(o *plan.Object) bool { return o.Previous == "" })
		}
		f := diag.New(diag.CannotStage, cause, then, first)
		f.Attribute = d.Attribute
		return f
	}}
}
