package solve

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// demand adds an order that Terraform lacks. Sets meet at a join, so that N before M costs N+M edges.
func (a *arrangement) demand(d staging.Demand, joinName string) {
	a.demands = append(a.demands, d)
	if len(d.From) == 1 && len(d.To) == 1 {
		a.safe.Infer(d.From[0], d.To[0], d.Kind, d.Attribute)
		return
	}
	join := a.safe.Join(joinName)
	for _, n := range d.From {
		a.safe.Infer(n, join, d.Kind, d.Attribute)
	}
	for _, n := range d.To {
		a.safe.Infer(join, n, d.Kind, d.Attribute)
	}
}

// demandHolds has each holder let go before the delete.
func (s *search) demandHolds(a *arrangement) {
	for _, h := range s.holds {
		if s.enforces(h) {
			a.demand(staging.Demand{From: []dag.Node{h.release}, To: []dag.Node{h.delete}, Kind: graph.Detach, Attribute: h.Attribute}, "")
		}
	}
}

// demandNames has each name freed before it is taken. Where the order has it taken first, that is an obstacle.
func (s *search) demandNames(a *arrangement) {
	for _, c := range s.clashes {
		switch {
		case c.Doubtful() && c.reversed:
			// The user chose this order, and nothing says that it fails. It is warned of.
		case c.takenFirst(a.safe):
			a.obstacles = append(a.obstacles, s.collision(c, a.safe))
		case c.OneObject() && a.safe.Before(c.give[0], c.take[0]), c.Doubtful() && !c.OneObject():
		default:
			a.demand(c.demand(), "name of "+c.Giver().Name()+" for "+c.Taker().Name())
		}
	}
}

const trafficAttribute = "rules"

// demandTraffic creates a new group's firewall rules before a holder moves to it, and deletes the old group's after.
func (s *search) demandTraffic(a *arrangement) {
	ready := map[*infer.NewRules]*openDemand{}
	for _, h := range a.handovers {
		holders := make([]*plan.Object, len(h.Holders))
		for i, holder := range h.Holders {
			holders[i] = holder.Object
			moves, _ := s.own.Node(holder.Object, graph.Update, graph.Create)
			for _, rules := range holder.NewRules {
				if ready[rules] == nil {
					ready[rules] = a.openTraffic("new rules of "+rules.Name, s.nodes(rules.Objects, graph.Create))
				}
				// A firewall rule that is made from the holder's own address cannot come first.
				if !a.safe.Before(moves, ready[rules].join) {
					ready[rules].precede(moves)
				}
			}
		}
		left := a.openTraffic("holders leave "+h.Group.Name(), s.nodes(holders, graph.Update, graph.Delete))
		for _, rule := range s.nodes(h.OldRules, graph.Delete) {
			left.precede(rule)
		}
	}
}

// openDemand is a demand whose later end is added to one operation at a time.
type openDemand struct {
	in    *arrangement
	index int
	join  dag.Node
}

func (a *arrangement) openTraffic(name string, from []dag.Node) *openDemand {
	d := &openDemand{a, len(a.demands), a.safe.Join(name)}
	a.demands = append(a.demands, staging.Demand{From: from, Kind: graph.Traffic, Attribute: trafficAttribute})
	for _, n := range from {
		a.safe.Infer(n, d.join, graph.Traffic, trafficAttribute)
	}
	return d
}

func (d *openDemand) precede(n dag.Node) {
	d.in.safe.Infer(d.join, n, graph.Traffic, trafficAttribute)
	d.in.demands[d.index].To = append(d.in.demands[d.index].To, n)
}
