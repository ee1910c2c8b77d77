package solve

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// findings lists all that there is to say of an arrangement, before any is silenced.
func (a *arrangement) findings() []diag.Finding {
	s := a.search
	names := s.successorNames()
	findings := slices.Concat(s.keptLinks(names), s.unfreedNames())
	for _, o := range a.obstacles {
		findings = append(findings, o.finding())
	}
	findings = slices.Concat(findings, s.wrongOrders(), s.awaitedHolds(), s.races(), a.gaps(), s.possibleHolds(names), s.remarks)
	// Stages with no other cause are what an interrupted run still owes.
	owed := a.staged() && !slices.ContainsFunc(findings, isError)
	for _, o := range s.plan.Objects {
		if o.Parked() {
			f := diag.New(diag.ParkedObject, diag.Parked{Object: o, StagesOwed: owed}, o)
			if owed {
				f.Severity = diag.Error
			}
			findings = append(findings, f)
		}
	}
	return findings
}

func isError(f diag.Finding) bool { return f.Severity == diag.Error }

// successorNames has, for each object, the first clash in which its name is taken again.
func (p *problem) successorNames() map[*plan.Object]*diag.Clash {
	names := map[*plan.Object]*diag.Clash{}
	for i := range slices.Backward(p.clashes) {
		for _, giver := range p.clashes[i].Givers {
			names[giver] = &p.clashes[i].Clash
		}
	}
	return names
}

// codeOfKept says what comes of a link that stays, or returns "" if nothing does.
func codeOfKept(link diag.Link) diag.Code {
	switch {
	case link.Strength == diag.Hard && !link.Returns:
		return diag.StillHeld
	case link.Strength >= diag.Likely && link.Returns:
		return diag.NameCollision
	case link.Strength > diag.Soft:
		return diag.PossibleHold
	case link.Kept && !link.Returns:
		return diag.DanglingReference
	case link.Kept && link.Strength == diag.Detached:
		return diag.LostAttachment
	}
	return ""
}

// keptLinks are the findings about holders that never let go, apart from the possible holds.
func (p *problem) keptLinks(names map[*plan.Object]*diag.Clash) []diag.Finding {
	var findings []diag.Finding
	for _, code := range []diag.Code{diag.StillHeld, diag.NameCollision, diag.DanglingReference, diag.LostAttachment} {
		for _, links := range diag.ByHeld(p.keptAs(code)) {
			findings = append(findings, diag.OfHolds(code, diag.Holds{Links: links, Name: names[links.Held()]}))
		}
	}
	return findings
}

func (p *problem) keptAs(code diag.Code) diag.Links {
	return diag.Links(p.kept).Where(func(link diag.Link) bool { return codeOfKept(link) == code })
}

// unfreedNames are the findings about names that are taken, and never given up.
func (p *problem) unfreedNames() []diag.Finding {
	var findings []diag.Finding
	for _, c := range p.unfreed {
		code := diag.NameCollision
		switch {
		case c.Silent && c.Release != diag.Stays:
			continue // the create takes over what was left behind
		case c.Silent || c.Doubtful() || c.Release == diag.Stays && !surelyTaken(c):
			code = diag.PossibleCollision
		}
		findings = append(findings, diag.OfClash(code, diag.Collision{Clash: c}))
	}
	return findings
}

// surelyTaken reports whether the name of an object that stays is known to be in the way. Another
// module may act in another account, which old plans do not show.
func surelyTaken(c diag.Clash) bool {
	oneAccount := c.Giver().At.Module == c.Taker().At.Module || plan.CompareAccounts(c.Giver(), c.Taker()) == plan.SameAccount
	return oneAccount && (c.Basis == diag.ByRule || c.Basis == diag.ByIdentity || c.Basis == diag.ByID)
}

// wrongOrders has a finding for each held object that Terraform would not delete last.
func (s *search) wrongOrders() []diag.Finding {
	links := make([]diag.Link, 0, len(s.holds))
	updated, reversed := objectSet{}, objectSet{}
	for _, h := range s.holds {
		if !h.ordered && s.enforces(h) {
			links = append(links, h.Link)
			updated[h.Held] = updated[h.Held] || h.byUpdate()
			reversed[h.Held] = reversed[h.Held] || s.own.Before(h.delete, h.release)
		}
	}
	findings := make([]diag.Finding, 0, len(updated))
	for _, links := range diag.ByHeld(links) {
		held, code := links.Held(), diag.UnorderedDelete
		if updated[held] {
			code = diag.DeleteBeforeDetach
		}
		findings = append(findings, diag.OfHolds(code, diag.Holds{Links: links, Reversed: reversed[held], TrafficStops: s.droppedHandovers[held]}))
	}
	return findings
}

// races has a finding for each name that Terraform may take before it is free.
func (p *problem) races() []diag.Finding {
	var findings []diag.Finding
	for _, c := range p.clashes {
		switch {
		case c.ordered:
		case c.Doubtful():
			findings = append(findings, diag.OfClash(diag.PossibleCollision, diag.Collision{Clash: c.Clash, Overlap: c.reversed}))
		case !c.OneObject():
			findings = append(findings, diag.OfClash(diag.IdentityRace, diag.Collision{Clash: c.Clash}))
		}
	}
	return findings
}

func (s *search) possibleHolds(names map[*plan.Object]*diag.Clash) []diag.Finding {
	links := s.keptAs(diag.PossibleHold)
	for _, h := range s.doubtfulHolds {
		links = append(links, h.Link)
	}
	for _, h := range s.holds {
		if !h.ordered && !s.enforces(h) {
			links = append(links, h.Link)
		}
	}
	var findings []diag.Finding
	for _, links := range diag.ByHeld(links) {
		findings = append(findings, diag.OfHolds(diag.PossibleHold, diag.Holds{Links: links, Name: names[links.Held()]}))
	}
	return findings
}

// withoutDistractions drops what only repeats a graver finding. That the order of an object is wrong
// matters little while no order frees it, and one collision for each object is enough.
func withoutDistractions(findings []diag.Finding) []diag.Finding {
	stuck, collides, advisesMove := map[diag.Ref]bool{}, map[diag.Ref]bool{}, map[diag.Ref]bool{}
	for _, f := range findings {
		if c, ok := f.Cause.(diag.Collision); ok && c.Pair() {
			advisesMove[f.Subject] = true
		}
		stuck[f.Subject] = stuck[f.Subject] || f.Code == diag.StillHeld || f.Code == diag.NameCollision
	}
	hopeless := slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Blocks() && f.Code != diag.CannotStage })
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		if f.Code == diag.TrafficGap {
			return hopeless
		}
		if f.Code == diag.NameCollision {
			repeated := collides[f.Subject]
			collides[f.Subject] = true
			return repeated
		}
		return f.Code == diag.SameObject && advisesMove[f.Subject] || stuck[f.Subject] && (isError(f) && !f.Blocks() || f.Code == diag.PossibleCollision)
	})
}
