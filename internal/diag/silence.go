package diag

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Silence hides one code's findings for the objects that Address covers, as a -target would.
type Silence struct {
	Code            Code
	Address, Reason string
	// Origin is the entry's file and line.
	Origin string
}

func (s *Silence) covers(r Ref) bool { return addr.Covers(s.Address, r.Address) }

// Sift parts findings into those to show and those that an entry silences. Where an entry
// covers only some of a held object's holders, the finding stays for the others.
func Sift(findings []Finding, silences []Silence) (shown, silenced []Finding) {
	if len(silences) == 0 {
		return findings, nil
	}
	for _, f := range findings {
		left := true
		for i := 0; i < len(silences) && left; i++ {
			if s := &silences[i]; s.Code == f.Code && !f.Code.Entry().AlwaysShown && (s.covers(f.Subject) || slices.ContainsFunc(f.Related, s.covers)) {
				var hidden Finding
				hidden, f, left = split(f, s)
				hidden.Silenced = s
				silenced = append(silenced, hidden)
			}
		}
		if left {
			shown = append(shown, f)
		}
	}
	return shown, silenced
}

// split takes from a finding the part that a silence covers, and reports whether anything is left.
func split(f Finding, s *Silence) (hidden, rest Finding, left bool) {
	holds, isHolds := f.Cause.(Holds)
	if !isHolds || s.covers(f.Subject) {
		return f, Finding{}, false
	}
	covered, others := holds, holds
	covered.Links = holds.Where(func(l Link) bool { return s.covers(RefTo(l.Holder)) })
	if others.Links = holds.Where(func(l Link) bool { return !s.covers(RefTo(l.Holder)) }); len(others.Links) == 0 {
		return f, Finding{}, false
	}
	return OfHolds(f.Code, covered), OfHolds(f.Code, others), true
}

// UnusedSilences warns of each entry that covers none of the silenced findings.
func UnusedSilences(silences []Silence, silenced []Finding) []Finding {
	var findings []Finding
	for _, s := range silences {
		used := slices.ContainsFunc(silenced, func(f Finding) bool {
			return f.Code == s.Code && (s.covers(f.Subject) || slices.ContainsFunc(f.Related, s.covers))
		})
		if !used && s.Code != UnusedSilence {
			f := New(UnusedSilence, Unused{Silence: s})
			f.Subject.Address = s.Address
			findings = append(findings, f)
		}
	}
	return findings
}
