package solve

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// shownHolders bounds the holders in one deadlock.
const shownHolders = 3

// Deadlock traces the demands of a blocking finding that cannot all be met. An end
// is an operation's id, or the label of an object that does not change.
func (s *Solution) Deadlock(f diag.Finding, label func(*plan.Object) string) []graph.Edge {
	t := tracer{s, label}
	switch cause := f.Cause.(type) {
	case diag.Holds:
		return t.heldForGood(cause.Links, f.Code == diag.NameCollision)
	case diag.Collision:
		return t.collision(cause)
	case diag.Unmarkable:
		return t.wrongOrder(cause.Waiting)
	case diag.Loop:
		first, _ := s.failed.Node(s.failed.Plan().Find(f.Subject.Address, f.Subject.Deposed), graph.Create, graph.Update, graph.Delete, graph.Read, graph.Forget)
		if loop := s.failed.Loop(first); len(loop) > 0 {
			return loop
		}
		return s.failed.Loop(first + 1) // the other half of a replace
	case diag.Unstageable:
		kind := graph.Identity
		if cause.Step.Holder != nil {
			kind = graph.Detach
		}
		return []graph.Edge{{From: cause.Step.From, To: cause.Step.To, Kind: kind, Attribute: f.Attribute}}
	case diag.Duplicate:
		return t.sameRule(cause.Owner, cause.Taker, f.Attribute)
	case diag.MovedInline:
		return t.sameRule(cause.Group, cause.Standalone, f.Attribute)
	}
	return nil
}

type tracer struct {
	*Solution
	label func(*plan.Object) string
}

func (t tracer) end(o *plan.Object, actions ...graph.Action) string {
	if n, ok := t.Order.Node(o, actions...); ok {
		op, _ := t.Order.At(n)
		return op.ID
	}
	return t.label(o)
}

func (t tracer) heldForGood(links diag.Links, byName bool) []graph.Edge {
	held := links.Held()
	var edges []graph.Edge
	for _, link := range links[:min(len(links), shownHolders)] {
		edges = append(edges, graph.Edge{From: t.end(link.Holder, graph.Update, graph.Create), To: t.end(held, graph.Delete), Kind: graph.Detach, Attribute: link.Attribute})
	}
	if !byName || !held.Change.Replaces() {
		return edges
	}
	create := t.end(held, graph.Create)
	return append(edges,
		graph.Edge{From: t.end(held, graph.Delete), To: create, Kind: graph.Identity, Attribute: "name"},
		graph.Edge{From: create, To: edges[0].From, Kind: graph.Terraform})
}

func (t tracer) collision(c diag.Collision) []graph.Edge {
	edge := graph.Edge{
		From: t.end(c.Giver(), graph.Delete, graph.Update, graph.Forget), To: t.end(c.Taker(), graph.Create, graph.Update),
		Kind: graph.Identity, Attribute: "same " + c.Attribute,
	}
	if !c.Overlap {
		return []graph.Edge{edge}
	}
	give, _ := t.failed.Node(c.Giver(), graph.Delete, graph.Update)
	take, _ := t.failed.Node(c.Taker(), graph.Create, graph.Update)
	return append(t.failed.Chain(take, give), edge)
}

// wrongOrder sets the way in which Terraform deletes first against the first holder's need.
func (t tracer) wrongOrder(waiting diag.Links) []graph.Edge {
	if len(waiting) == 0 {
		return nil
	}
	link := waiting[0]
	deleted, _ := t.Order.Node(link.Held, graph.Delete)
	release, _ := t.Order.Node(link.Holder, graph.Update, graph.Delete)
	return append(t.Order.Chain(deleted, release),
		graph.Edge{From: t.end(link.Holder, graph.Update, graph.Delete), To: t.end(link.Held, graph.Delete), Kind: graph.Detach, Attribute: link.Attribute})
}

func (t tracer) sameRule(has, changes *plan.Object, direction string) []graph.Edge {
	return []graph.Edge{{
		From: t.end(has, graph.Create, graph.Update), To: t.end(changes, graph.Create, graph.Update, graph.Delete),
		Kind: graph.Identity, Attribute: "same " + direction + " rule",
	}}
}
