package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// solveSilenced finds an arrangement, and sorts its findings into the solution. The search knows nothing
// of silences, so none can hide a finding of another code. But an order must not go on serving an error
// that the user has overruled, so that error's demand is then lifted, and the order is found again.
func (p *problem) solveSilenced(s *Solution, silences []diag.Silence) *arrangement {
	for {
		found := p.arrange()
		shown, silenced := diag.Sift(found.findings(), silences)
		lifted := p.lift(silenced, diag.Finding.Blocks)
		// While anything blocks the plan, lifting a lesser demand could make that vanish.
		if len(lifted) == 0 && !slices.ContainsFunc(shown, diag.Finding.Blocks) {
			lifted = p.lift(silenced, isError)
		}
		if s.Silenced = append(s.Silenced, lifted...); len(lifted) > 0 {
			continue
		}
		unused := diag.UnusedSilences(silences, slices.Concat(s.Silenced, silenced))
		unused, quiet := diag.Sift(unused, silences)
		for _, f := range slices.Concat(silenced, quiet) {
			if found.stillNeeds(f) {
				f.Silenced, shown = nil, append(shown, f)
			} else {
				s.Silenced = append(s.Silenced, f)
			}
		}
		s.Findings = withoutDistractions(append(shown, unused...))
		diag.Sort(s.Findings)
		diag.Sort(s.Silenced)
		return found
	}
}

// lift takes from the problem what the chosen findings demand, and returns those that demanded something.
func (p *problem) lift(findings []diag.Finding, chosen func(diag.Finding) bool) []diag.Finding {
	var lifted []diag.Finding
	pairs, clashes, gaps := map[[2]*plan.Object]bool{}, map[[2]*plan.Object]bool{}, map[[2]*plan.Object]bool{}
	for _, f := range findings {
		if !chosen(f) {
			continue
		}
		switch cause := f.Cause.(type) {
		case diag.Holds:
			if f.Blocks() {
				continue // its holders never let go, so it is no part of the order
			}
			for _, link := range cause.Links {
				pairs[[2]*plan.Object{link.Holder, link.Held}] = true
			}
		case diag.Collision:
			if cause.Release != diag.Freed {
				continue
			}
			clashes[[2]*plan.Object{cause.Giver(), cause.Taker()}] = true
		case diag.Gap:
			gaps[[2]*plan.Object{cause.Old[0], cause.New[0]}] = true
		case diag.Unmarkable:
			if p.mayPark[cause.Object] {
				continue
			}
			p.mayPark[cause.Object] = true
			if _, banned := p.parkBan(cause.Object); banned || cause.Ban == diag.NoStateEdit {
				continue
			}
		default:
			continue
		}
		lifted = append(lifted, f)
	}
	p.holds = slices.DeleteFunc(p.holds, func(h hold) bool { return pairs[[2]*plan.Object{h.Holder, h.Held}] })
	p.awaited = slices.DeleteFunc(p.awaited, func(h hold) bool { return pairs[[2]*plan.Object{h.Holder, h.Held}] })
	p.clashes = slices.DeleteFunc(p.clashes, func(c clash) bool { return clashes[[2]*plan.Object{c.Giver(), c.Taker()}] })
	p.passages = slices.DeleteFunc(p.passages, func(t *passage) bool { return gaps[[2]*plan.Object{t.Old[0], t.New[0]}] })
	return lifted
}

// stillNeeds reports whether a silenced finding is all that explains why there is no order, or why there are stages.
func (a *arrangement) stillNeeds(f diag.Finding) bool {
	return f.Code == diag.CannotStage && len(a.obstacles) > 0 || f.Code == diag.ParkedObject && isError(f)
}
