package order

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// holdsOf relies on holds being sorted by their held object.
func (s *solver) holdsOf(held *plan.Object) []hold {
	start, _ := slices.BinarySearchFunc(s.holds, held, func(h hold, o *plan.Object) int { return plan.Compare(h.Held, o) })
	end := start
	for end < len(s.holds) && s.holds[end].Held == held {
		end++
	}
	return s.holds[start:end]
}

// parkBan reports whether parking an object would change what its delete or create does.
func (s *solver) parkBan(o *plan.Object) (obstacle, bool) {
	var cause, advice string
	switch config := s.plan.Config; {
	case o.Import != nil || o.Change.Replaces() && config.Imports(o.At):
		cause, advice = "would make its import block fire again", "Remove the import block once the import is applied. Or: "
	case config.ProvisionsDestroy(o.At) && config.HasSource:
		cause = "would skip its destroy provisioner"
	case config.ProvisionsDestroy(o.At):
		cause = "would skip a destroy provisioner, and plan JSON does not say when its provisioner runs"
		advice = "If it is no destroy provisioner, give tfunwind the saved plan, which shows that. Otherwise: "
	}
	if cause == "" || o.Import == nil && s.silenced(cannotStage, o) {
		return obstacle{}, false
	}
	return s.unmarkable(o, "needs parking in the state, which "+cause, advice), true
}

// forbiddenMarks explains each mark as an obstacle, for --no-state-edit.
func (s *solver) forbiddenMarks(found *arrangement) []obstacle {
	var direct, spread []obstacle
	for _, o := range s.plan.Objects {
		if !found.edits[o].CreateFirst {
			continue
		}
		forbidden := s.unmarkable(o, "needs a mark in the state, which --no-state-edit forbids", "")
		if slices.ContainsFunc(s.holdsOf(o), func(h hold) bool { return !h.ordered }) {
			direct = append(direct, forbidden)
		} else {
			spread = append(spread, forbidden)
		}
	}
	// A mark that only follows from another goes when that one does.
	if len(direct) > 0 {
		return direct
	}
	return spread
}

func (s *solver) unmarkable(o *plan.Object, cause, advice string) obstacle {
	var waiting holders
	for _, h := range s.holdsOf(o) {
		if !h.ordered {
			waiting = append(waiting, h.Link)
		}
	}
	finding := func() Finding {
		attributes := "what holds it"
		if len(waiting) > 0 {
			attributes = waiting.attributes()
		}
		fix := s.configFix(o, attributes)
		if advice != "" {
			fix = advice + strings.ToLower(fix[:1]) + fix[1:]
		}
		return Finding{
			Code: cannotStage, Severity: Error, Addresses: addresses(append([]*plan.Object{o}, waiting.objects()...)...), Fix: fix,
			Message: fmt.Sprintf("Targets alone cannot put the delete of %s in its place. It %s.", o.Name(), cause),
		}
	}
	deadlock := func() []graph.Edge {
		if len(waiting) == 0 {
			return nil
		}
		deleted, _ := s.own.Node(o, graph.Delete)
		release, _ := s.own.Node(waiting[0].Holder, graph.Update, graph.Delete)
		return append(s.own.Chain(deleted, release), s.edge(release, deleted, graph.Detach, waiting[0].Attribute))
	}
	return obstacle{[]*plan.Object{o}, finding, deadlock}
}

func (s *solver) edge(from, to dag.Node, kind graph.Kind, attribute string) graph.Edge {
	a, _ := s.own.At(from)
	b, _ := s.own.At(to)
	return graph.Edge{From: a.ID, To: b.ID, Kind: kind, Attribute: attribute}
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

func (s *solver) cycle(component []dag.Node, safe *graph.Graph) obstacle {
	objects := objectsAt(component, safe)
	loop := func() []graph.Edge { return safe.Loop(component[0]) }
	finding := func() Finding {
		f := Finding{Code: cycle, Severity: Error, Fix: "Break the cycle: remove one of these references in a change of its own, and apply that first."}
		var path []string
		for i, edge := range loop() {
			if i == 0 {
				path = append(path, edge.From)
			}
			if path = append(path, edge.To); edge.Kind == graph.Detach {
				path[i+1] += " (held through " + edge.Attribute + ")"
				_, holder, _ := strings.Cut(edge.From, " ")
				f.Fix = fmt.Sprintf("Break the cycle in a change of its own: take the reference out of %s in %s, and apply. Then plan this again.", edge.Attribute, holder)
			}
		}
		if at := slices.IndexFunc(objects, func(o *plan.Object) bool { return o.Change == plan.CreateDelete }); at >= 0 &&
			slices.ContainsFunc(objects, func(o *plan.Object) bool { return o.Change == plan.Delete && !o.CreateFirst }) {
			f.Fix = fmt.Sprintf("Apply the create_before_destroy of %s in a change of its own, so that the state passes it on to what it depends on. Then plan this again.", objects[at].Address)
		}
		f.Addresses = addresses(objects...)
		f.Message = "Each of these must come before the next, so none can start: " + strings.Join(path, " → ") + "."
		return f
	}
	if len(objects) == 0 {
		// Only an edited plan has a cycle among things that do not change.
		join, _ := safe.At(component[0])
		finding = func() Finding {
			return Finding{
				Code: cycle, Severity: Error, Addresses: []string{join.ID}, Fix: "Run `terraform validate`, and mend the cycle that it reports.",
				Message: "The configuration refers to itself, in the " + join.ID + ".",
			}
		}
	}
	return obstacle{objects, finding, loop}
}

// unstageable explains an order that no targets and no marks can enforce.
func (s *solver) unstageable(k knot, safe *graph.Graph) obstacle {
	d := k.demands[0]
	edge := s.edge(d.from[0], d.to[0], d.kind, d.attribute)
	finding := func() Finding {
		ends := objectsAt([]dag.Node{d.to[0], d.from[0]}, safe)
		f := Finding{
			Code: cannotStage, Severity: Error, Addresses: addresses(ends...),
			Message: fmt.Sprintf("%s must come before %s, but every target that runs the first brings in the second.", edge.From, edge.To),
			Fix:     fmt.Sprintf("Make two changes: apply the one to %s first.", ends[1].Name()),
		}
		if k.moves {
			moved := slices.DeleteFunc(slices.Clone(s.plan.Objects), func(o *plan.Object) bool { return o.Previous == "" })
			f.Message = fmt.Sprintf("%s must come before %s, but the first stage has to include the pending move of %s, which brings in both.",
				edge.From, edge.To, words.List(infer.Labels(moved)))
			f.Fix = "Record the moves first, which changes no object, then plan again.\n\nterraform apply -refresh-only"
		}
		return f
	}
	return obstacle{objectsAt(k.operations, safe), finding, func() []graph.Edge { return []graph.Edge{edge} }}
}
