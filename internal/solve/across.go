package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// Across says how a plan runs among other stacks. With the zero value, their holders never let go.
type Across struct {
	// Release says when a holder in another stack lets go, given that its own plan does.
	Release func(diag.Link) Release
	// Pauses says that the plan runs in two parts: its creates and updates, and then, once the other
	// stacks have let go, the deletes that wait for them. Otherwise all of it waits.
	Pauses bool
	// LateRules are the plan's firewall rules on other stacks' doomed groups, and Movers its objects that leave those groups.
	LateRules, Movers []*plan.Object
	// Early are holders whose delete must come before the pause too.
	Early []*plan.Object
}

// Release is when a holder in another stack lets go.
type Release int

// The kinds of release.
const (
	// Never is for a stack that is not applied.
	Never Release = iota
	// InTime is for a stack that plain applies run first anyway.
	InTime
	// IfAwaited is for a stack that the delete must be made to wait for.
	IfAwaited
)

// await files a link whose holder is in another stack, and reports whether that holder lets go.
func (p *problem) await(link diag.Link) bool {
	if link.Kept || link.Holder.Stack == "" || p.across.Release == nil {
		return false
	}
	release := p.across.Release(link)
	// As within a plan, a guess is acted on only for a detach and a delete in one change.
	doubtful := link.Strength == diag.Indirect || link.Strength == diag.Guessed && (link.Holder.Change != plan.Update || link.Held.Change.Replaces())
	if release == Never || release == IfAwaited && doubtful {
		return false
	}
	if link.Strength > diag.Soft {
		p.awaited = append(p.awaited, hold{Link: link, ordered: release == InTime})
	}
	return true
}

func (p *problem) awaitedLinks(test func(hold) bool) diag.Links {
	var links diag.Links
	for _, h := range p.awaited {
		if test(h) {
			links = append(links, h.Link)
		}
	}
	return links
}

// lateObjects lists the objects whose delete must come after the pause.
func (p *problem) lateObjects() []*plan.Object {
	if !p.across.Pauses {
		return nil
	}
	late, waits := slices.Clone(p.across.LateRules), objectSet{}
	for _, h := range p.awaited {
		if !h.ordered {
			late, waits[h.Held] = append(late, h.Held), true
		}
	}
	for _, c := range p.crossings {
		if waits[c.Group] {
			late = append(late, ownOf(c.Rules)...)
		}
	}
	slices.SortFunc(late, plan.Compare)
	return slices.Compact(late)
}

// startingEscalations sets aside in the state what the pause cannot otherwise keep: an old object that shares its
// address with a new one, and an instance that the outputs would still list when they are published.
func (p *problem) startingEscalations() escalations {
	e := noEscalations()
	if len(p.late) == 0 {
		return e
	}
	for n, follows := range p.own.Shape().Downstream(p.nodes(p.late, graph.Delete)) {
		op, o := p.own.At(dag.Node(n))
		if !follows || op.Action != graph.Delete || !markable(o) || o.Parked() {
			continue
		}
		_, late := slices.BinarySearchFunc(p.late, o, plan.Compare)
		listed := o.Change == plan.Delete && p.plan.ChangesOutputs && p.plan.Config.Block(o.Block) != nil
		if listed || o.Change == plan.CreateDelete || late && o.Change.Replaces() {
			e.mustFlip[o], e.mustPark[o] = true, true
		}
	}
	return e
}

// demandPause puts every create and update before the late deletes, and new firewall rules before their movers.
func (s *search) demandPause(a *arrangement) {
	if len(s.late) == 0 {
		return
	}
	a.pause = staging.Demand{From: append(s.changes(), s.nodes(s.across.Early, graph.Delete)...), To: s.nodes(s.late, graph.Delete), Kind: graph.Output}
	join := a.safe.Join("other stacks let go")
	for _, n := range a.pause.From {
		a.safe.Infer(n, join, graph.Output, "")
	}
	for _, n := range a.pause.To {
		a.safe.Infer(join, n, graph.Output, "")
	}
	replaced := slices.DeleteFunc(slices.Clone(s.across.LateRules), func(o *plan.Object) bool { return !o.Change.Replaces() })
	if len(replaced) == 0 || len(s.across.Movers) == 0 {
		return
	}
	ready := a.openTraffic("new rules in other stacks' groups", s.nodes(replaced, graph.Create))
	for _, moves := range s.nodes(s.across.Movers, graph.Update, graph.Create) {
		if !a.safe.Before(moves, ready.join) {
			ready.precede(moves)
		}
	}
}

// changes lists the plan's creates and updates.
func (p *problem) changes() []dag.Node {
	var nodes []dag.Node
	for n, op := range p.own.Operations() {
		if op.Action == graph.Create || op.Action == graph.Update {
			nodes = append(nodes, dag.Node(n))
		}
	}
	return nodes
}

// awaitedHolds has a finding for each held object that plain applies would delete before another stack lets go.
func (p *problem) awaitedHolds() []diag.Finding {
	var findings []diag.Finding
	for _, links := range diag.ByHeld(p.awaitedLinks(func(h hold) bool { return !h.ordered })) {
		code := diag.UnorderedDelete
		if slices.ContainsFunc(links, func(link diag.Link) bool { return hold{Link: link}.byUpdate() }) {
			code = diag.DeleteBeforeDetach
		}
		findings = append(findings, diag.OfHolds(code, diag.Holds{Links: links, Reversed: true}))
	}
	return findings
}

// beforePause counts the stages that run before the pause. It is -1 if there is none.
func (a *arrangement) beforePause() int {
	stages := -1
	for _, n := range a.pause.To {
		if stages < 0 || a.StageOf[n] < stages {
			stages = a.StageOf[n]
		}
	}
	return stages
}

func (p *problem) reportAcross(s *Solution) {
	s.Awaited, s.Crossings, s.BeforePause = p.awaitedLinks(func(hold) bool { return true }), p.crossings, -1
	s.Waits = len(p.across.LateRules) > 0 || slices.ContainsFunc(p.awaited, func(h hold) bool { return !h.ordered })
}

func ownOf(objects []*plan.Object) []*plan.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *plan.Object) bool { return o.Stack != "" })
}
