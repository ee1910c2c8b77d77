package estate

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/solve"
)

// solveAll solves the applied stacks, and then each that they turn out to wait for.
func (e *Estate) solveAll() {
	todo := slices.DeleteFunc(slices.Clone(e.Members), func(m *Member) bool { return m.Role != Applied })
	for ; len(todo) > 0; todo = todo[1:] {
		m := todo[0]
		if m.Solution != nil {
			continue
		}
		m.Graph, m.World = graph.Build(m.Forecast.Plan), infer.New(m.Forecast.Plan, m.Guests, e.known)
		m.World.Ask(m.Cloud)
		e.solve(m)
		for _, link := range m.Solution.Awaited {
			todo = append(todo, e.byName[link.Holder.Stack])
		}
		for _, name := range m.Forecast.Follows {
			todo = append(todo, e.byName[name])
		}
	}
	e.shareCrossings()
	for _, m := range e.Members {
		if len(m.across.LateRules) > 0 {
			e.solve(m)
		}
	}
}

// shareCrossings tells each stack which of its firewall rules must outlast the move from another stack's group.
func (e *Estate) shareCrossings() {
	for _, host := range e.taking() {
		for _, crossing := range host.Solution.Crossings {
			for _, guest := range crossing.Rules {
				if m, rule := e.home(host, guest); m != host && m.Solution != nil {
					m.across.LateRules = append(m.across.LateRules, rule)
				}
			}
			for _, guest := range crossing.Movers {
				if m, mover := e.home(host, guest); m != host {
					m.across.Movers = append(m.across.Movers, mover)
				}
			}
		}
	}
}

// home finds an object of a host's world in its own stack.
func (e *Estate) home(host *Member, o *plan.Object) (*Member, *plan.Object) {
	if o.Stack == "" {
		return host, o
	}
	m := e.byName[o.Stack]
	return m, m.Forecast.Plan.Find(o.Address, o.Deposed)
}

// taking lists the stacks that take part.
func (e *Estate) taking() []*Member {
	return slices.DeleteFunc(slices.Clone(e.Members), func(m *Member) bool { return m.Solution == nil })
}

// solve finds the lightest way for one stack to wait. Deletes go last where that can be done. Where it cannot, as
// under one unique name, the holders' stacks go first if they need nothing from this one. Last, guesses are given up.
func (e *Estate) solve(m *Member) {
	try := func(pauses bool, least diag.Strength) *solve.Solution {
		options := e.options
		options.Across, options.Silences = m.across, slices.Concat(options.Silences, m.Silences)
		options.Across.Pauses = pauses
		options.Across.Release = func(link diag.Link) solve.Release { return e.release(m, link, least) }
		return solve.Solve(m.Graph, m.World, options)
	}
	m.Solution = try(!m.OnlyDeletes() || e.isFollowed(m) || len(m.across.Early) > 0, diag.Detached)
	if !m.Solution.Blocked() || len(m.Solution.Awaited) == 0 && len(m.across.LateRules) == 0 {
		return
	}
	followed := slices.ContainsFunc(m.Solution.Awaited, func(link diag.Link) bool { return e.follows.Reaches(m.node, e.byName[link.Holder.Stack].node) })
	collides := slices.ContainsFunc(m.Solution.Findings, func(f diag.Finding) bool { return f.Code == diag.NameCollision })
	var other *solve.Solution
	switch {
	case !followed:
		other = try(false, diag.Detached)
	case !collides:
		other = try(true, diag.Hard)
	}
	if other != nil && !other.Blocked() {
		m.Solution = other
	}
}

// release says when the holder of a link lets go, as seen by the held object's stack. Weaker links than the least do not count.
func (e *Estate) release(held *Member, link diag.Link, least diag.Strength) solve.Release {
	holder := e.byName[link.Holder.Stack]
	switch {
	case holder.Role == Fixed || link.Strength < least:
		return solve.Never
	// A destroy runs downstream first, and anything else upstream first.
	case len(held.across.Early) > 0:
		// It is tied in a cycle, which no plain order undoes.
	case held.destroy && holder.destroy && (holder.Found == nil || e.reads.Reaches(held.node, holder.node)):
		return solve.InTime
	case !held.destroy && e.reads.Reaches(holder.node, held.node) && !e.reads.Reaches(held.node, holder.node):
		return solve.InTime
	}
	return solve.IfAwaited
}

// OnlyDeletes reports whether the stack creates and updates nothing.
func (m *Member) OnlyDeletes() bool {
	return !slices.ContainsFunc(m.Forecast.Plan.Objects, func(o *plan.Object) bool { return o.Change.Creates() || o.Change == plan.Update })
}

func (e *Estate) isFollowed(m *Member) bool {
	for range e.follows.Out(m.node) {
		return true
	}
	return false
}

// untie answers a deadlock of steps by having the holders in it deleted before their stacks pause. It reports whether any can be.
func (e *Estate) untie() bool {
	untied := false
	for _, edge := range e.Deadlock {
		m := edge.From.Member
		op, holder := m.Graph.At(edge.From.Node)
		if op.Action != graph.Delete || slices.Contains(m.across.Early, holder) {
			continue
		}
		before := m.Solution
		m.across.Early = append(m.across.Early, holder)
		if e.solve(m); m.Solution.BeforePause < 0 {
			m.Solution = before
		} else {
			untied = true
		}
	}
	return untied
}
