package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// problem is what an order must respect, and what no order changes.
type problem struct {
	// own is Terraform's order.
	own         *graph.Graph
	plan        *plan.Plan
	noStateEdit bool

	links []diag.Link
	// holds are sorted by the held object. doubtfulHolds only warn.
	holds, doubtfulHolds []hold
	// clashes are over names that the plan frees, and unfreed over those that it does not.
	clashes   []clash
	unfreed   []diag.Clash
	handovers []infer.Handover
	passages  []*passage
	// passagesOf has, for each old rule and group, the passages in which it has a part.
	passagesOf map[*plan.Object][]*passage
	// kept has the links whose holder never lets go.
	kept    []diag.Link
	remarks []diag.Finding

	across Across
	// awaited are the holds that other stacks let go of. They have no nodes.
	awaited   []hold
	crossings []infer.Crossing
	// late has the objects whose delete waits for the pause, sorted.
	late []*plan.Object
	// mayPark has the objects whose ban on parking the user has lifted.
	mayPark map[*plan.Object]bool
}

// hold is a link whose holder lets go.
type hold struct {
	diag.Link
	release, delete dag.Node
	// ordered says that Terraform has the release first already.
	ordered bool
	// firm says that the hold blocks the plan rather than give way.
	firm bool
}

// byUpdate reports whether the holder is still there once it has let go.
func (h hold) byUpdate() bool {
	return h.Holder.Change == plan.Update || h.Holder.Change == plan.CreateDelete
}

// clash is a name that some operations give up and others take.
type clash struct {
	diag.Clash
	give, take []dag.Node
	// ordered says that Terraform frees the name first, and reversed that it takes it first.
	ordered, reversed bool
}

func (c clash) demand() staging.Demand {
	return staging.Demand{From: c.give, To: c.take, Kind: graph.Identity, Attribute: c.Attribute}
}

// takenFirst reports whether an order takes the name before it is free. Of sets, it tries the first of each.
func (c clash) takenFirst(order *graph.Graph) bool { return order.Before(c.take[0], c.give[0]) }

func newProblem(own *graph.Graph, world *infer.World, options Options) *problem {
	p := &problem{own: own, plan: own.Plan(), noStateEdit: options.NoStateEdit, across: options.Across, mayPark: map[*plan.Object]bool{}}
	clashes := world.Clashes()
	for _, c := range clashes {
		p.addClash(c)
	}
	p.links = world.Links(clashes)
	firmFrom := p.firmness()
	released := make([]diag.Link, 0, len(p.links))
	p.holds = make([]hold, 0, len(p.links))
	for _, link := range p.links {
		if p.await(link) {
			continue
		}
		// Any other holder in another stack is out of this plan's reach, whatever its own plan does.
		if link.Kept || link.Holder.Stack != "" {
			p.kept = append(p.kept, link)
		} else if link.Strength > diag.Soft && p.addHold(link, firmFrom) {
			released = append(released, link)
		}
	}
	p.addPassages(world.Passages())
	p.handovers, p.remarks = world.Handovers(released), world.Remarks(p.links)
	if p.across.Release != nil {
		p.crossings = world.Crossings(slices.Concat(released, p.awaitedLinks(func(hold) bool { return true })))
	}
	return p
}

func (p *problem) nodes(objects []*plan.Object, actions ...graph.Action) []dag.Node {
	nodes := make([]dag.Node, len(objects))
	for i, o := range objects {
		nodes[i], _ = p.own.Node(o, actions...)
	}
	return nodes
}

func (p *problem) addClash(found diag.Clash) {
	if found.Release != diag.Freed {
		p.unfreed = append(p.unfreed, found)
		return
	}
	c := clash{Clash: found, give: p.nodes(found.Givers, graph.Delete, graph.Update), take: p.nodes(found.Takers, graph.Create, graph.Update)}
	c.ordered = staging.Keeps(p.own, c.demand())
	c.reversed = !c.ordered && c.takenFirst(p.own)
	p.clashes = append(p.clashes, c)
}

// firmness gives, for each object that frees a unique name, the strength from which a hold on it is firm.
// Giving such a hold up would call a plan safe that deletes the object while it may be held.
func (p *problem) firmness() map[*plan.Object]diag.Strength {
	firmFrom := map[*plan.Object]diag.Strength{}
	for _, c := range p.clashes {
		for _, giver := range c.Givers {
			switch {
			case c.Doubtful():
			case !c.ordered:
				// A plain apply is unsafe in any case, so even a guess raises no false alarm.
				firmFrom[giver] = diag.Guessed
			case firmFrom[giver] != diag.Guessed:
				firmFrom[giver] = diag.Likely
			}
		}
	}
	return firmFrom
}

// addHold files a link that is let go, and reports whether the order must respect it.
func (p *problem) addHold(link diag.Link, firmFrom map[*plan.Object]diag.Strength) bool {
	h := hold{Link: link}
	h.release, _ = p.own.Node(link.Holder, graph.Update, graph.Delete)
	h.delete, _ = p.own.Node(link.Held, graph.Delete)
	h.ordered = p.own.Before(h.release, h.delete)
	least, freesAName := firmFrom[link.Held]
	h.firm = link.Strength == diag.Hard || freesAName && link.Strength >= least
	// A guess is worth acting on only in the case that clouds refuse most: a detach and a delete in one change.
	doubtful := link.Strength == diag.Guessed && !h.firm && !h.ordered && (!h.byUpdate() || link.Held.Change.Replaces())
	if !doubtful && link.Strength > diag.Indirect {
		p.holds = append(p.holds, h)
		return true
	}
	if !h.ordered {
		p.doubtfulHolds = append(p.doubtfulHolds, h)
	}
	return false
}

func (p *problem) holdsOn(held *plan.Object) []hold {
	start, _ := slices.BinarySearchFunc(p.holds, held, func(h hold, o *plan.Object) int { return plan.Compare(h.Held, o) })
	end := start
	for end < len(p.holds) && p.holds[end].Held == held {
		end++
	}
	return p.holds[start:end]
}
