// Package solve finds a safe order for a plan, and the marks and stages that keep it.
// It knows no resource type, and writes no English.
package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// Options are the user's choices.
type Options struct {
	// NoStateEdit makes an obstacle of each mark.
	NoStateEdit bool
	// Careful also keeps the order that doubtful links and names suggest, wherever targets alone give it.
	// And it shortens the gaps in traffic that no order avoids.
	Careful  bool
	Silences []diag.Silence
	Across   Across
	// Remarks are further findings that no order changes.
	Remarks []diag.Finding
}

// Solution is an order for a plan, with all that was found in it.
type Solution struct {
	// Findings and Silenced are sorted, the gravest first.
	Findings, Silenced []diag.Finding
	Links              []diag.Link
	// Order is the safe one or, if the plan is blocked, Terraform's own. Waves has each operation's wave in it.
	Order *graph.Graph
	Waves []int
	// Schedule and Edits are empty if the plan is blocked.
	staging.Schedule
	Edits plan.Edits
	// Awaited are the links whose holders let go in other stacks, and Crossings the moves between groups that involve those.
	Awaited   []diag.Link
	Crossings []infer.Crossing
	// Waits says that something must be made to wait for another stack. BeforePause counts the
	// stages that need not, or is -1 if the plan does not pause.
	Waits       bool
	BeforePause int

	// failed is the order that could not be kept, in which deadlocks are traced.
	failed *graph.Graph
}

// Blocked reports whether no order succeeds.
func (s *Solution) Blocked() bool { return slices.ContainsFunc(s.Findings, diag.Finding.Blocks) }

// Solve orders a plan, given Terraform's own order for it.
func Solve(own *graph.Graph, world *infer.World, options Options) *Solution {
	p := newProblem(own, world, options)
	p.remarks = append(p.remarks, options.Remarks...)
	s := &Solution{Links: p.links}
	found := p.solveSilenced(s, options.Silences)
	p.reportAcross(s)
	if s.Blocked() {
		s.Order, s.failed = p.ownWithHolds(), found.safe
		s.Waves = s.Order.Waves(s.Order.Components())
		return s
	}
	if options.Careful {
		found = p.carefully(found)
		found.shortenGaps()
	}
	p.addAdvice(found)
	s.Order, s.Schedule, s.Edits = found.safe, found.Schedule, found.edits
	s.Waves, s.BeforePause = waves(found), found.beforePause()
	return s
}

// ownWithHolds is Terraform's order, with the holds that it respects already.
func (p *problem) ownWithHolds() *graph.Graph {
	g := p.own.Edited(nil)
	for _, h := range p.holds {
		if h.ordered {
			g.Infer(h.release, h.delete, graph.Detach, h.Attribute)
		}
	}
	return g
}

// addAdvice adds the edges of indirect holds, where they contradict nothing.
func (p *problem) addAdvice(found *arrangement) {
	for _, h := range p.doubtfulHolds {
		if h.Strength == diag.Indirect && found.StageOf[h.release] <= found.StageOf[h.delete] && !found.safe.Before(h.delete, h.release) {
			found.safe.Infer(h.release, h.delete, graph.Possible, h.Attribute)
			found.components = nil
		}
	}
	if found.components == nil {
		found.components = found.safe.Components()
	}
}
