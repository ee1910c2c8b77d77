package diag

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Ref names one object among all the stacks that were given.
type Ref struct {
	// Stack is "" for the plan that is being judged.
	Stack, Address, Deposed string
}

// RefTo names an object.
func RefTo(o *plan.Object) Ref { return Ref{o.Stack, o.Address, o.Deposed} }

// Finding is one problem with a plan.
type Finding struct {
	Code     Code
	Severity Severity
	// Subject is the held object, the one that gives up a name, or else the one at fault.
	Subject Ref
	Related []Ref
	// Attribute is where the link or the name stands.
	Attribute string
	// Knowledge is what makes this a problem, and how surely.
	Knowledge
	// Cause is the evidence, from which the fixes and the wording follow.
	Cause Cause
	// Fixes are chosen last, since a silence may cut the evidence down.
	Fixes []Fix
	// Silenced is the entry that hides the finding, or nil.
	Silenced *Silence
}

// New returns a finding of the code's usual severity. The first object is its subject.
func New(code Code, cause Cause, objects ...*plan.Object) Finding {
	f := Finding{Code: code, Severity: code.Entry().Severities[0], Cause: cause}
	seen := make(map[*plan.Object]bool, len(objects))
	for i, o := range objects {
		if i == 0 {
			f.Subject = RefTo(o)
		} else if !seen[o] {
			f.Related = append(f.Related, RefTo(o))
		}
		seen[o] = true
	}
	return f
}

// OfHolds returns the finding for some links to one held object.
func OfHolds(code Code, holds Holds) Finding {
	f := New(code, holds, append([]*plan.Object{holds.Held()}, holds.Holders()...)...)
	strongest := holds.Strongest()
	f.Attribute, f.Knowledge = strongest.Attribute, strongest.Knowledge
	// A pointer that the provider clears, or that is only presumed to dangle, needs no action.
	if code == DanglingReference && (strongest.Strength == Detached || strongest.Basis == ByKind) {
		f.Severity = Note
	}
	return f
}

// OfClash returns the finding for a name that one object has and another wants.
func OfClash(code Code, c Collision) Finding {
	f := New(code, c, slices.Concat(c.Givers, c.Takers, c.Waiting.Holders())...)
	f.Attribute, f.Knowledge = c.Attribute, c.Knowledge
	// Where holders make the collision, it is no surer than their hold.
	if len(c.Waiting) > 0 && c.Waiting.Strongest().Basis.Certainty() > f.Basis.Certainty() {
		f.Knowledge = c.Waiting.Strongest().Knowledge
	}
	return f
}

// Blocks reports whether the finding alone makes a plan blocked.
func (f Finding) Blocks() bool { return f.Code.Entry().Blocks }

// Gravity is least for the gravest finding.
func (f Finding) Gravity() int {
	if f.Blocks() {
		return 0
	}
	return 1 + slices.Index([]Severity{Error, Warning, Note}, f.Severity)
}

// Sort puts the gravest findings first, and like ones by address.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Gravity()-b.Gravity(), addr.Compare(a.Subject.Address, b.Subject.Address))
	})
}
