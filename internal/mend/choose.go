// Package mend edits a configuration until a plain apply succeeds.
package mend

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/patch"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Judge returns the findings of a plan.
type Judge func(*plan.Plan) ([]diag.Finding, error)

// Mend is a finding, and the fix that is chosen for it.
type Mend struct {
	Finding diag.Finding
	Fix     diag.Fix
}

// Choice is what to do about one plan's findings.
type Choice struct {
	Mends []Mend
	// Left has the errors that stay.
	Left []diag.Unmended
}

// automatic lists the fixes that need no decision: they keep the objects that the user asked for, and lose none.
var automatic = []diag.FixKind{
	diag.Move, diag.CreateFirst, diag.PassCreateFirst, diag.DeleteFirst, diag.DependOn, diag.RulesFirst,
	diag.UsePrefix, diag.ImportRule, diag.Forget, diag.RenameArgument,
}

// Choose picks a fix for each error, and for each argument that never settles. It adds
// the fixes that those call for in turn, and leaves out any that would do harm.
func Choose(p *plan.Plan, judge Judge) (Choice, error) {
	findings, err := judge(p)
	if err != nil {
		return Choice{}, err
	}
	c := &chooser{plan: p, judge: judge, known: map[findingKey]bool{}, moved: map[*plan.Object]bool{}}
	var candidates []Mend
	for _, f := range findings {
		c.known[keyOf(f)] = true
		if f.Severity != diag.Error && f.Code != diag.IDForName {
			continue
		}
		if fix, obstacle, ok := c.pick(f); ok {
			candidates = append(candidates, Mend{f, fix})
		} else if f.Severity == diag.Error {
			c.Left = append(c.Left, diag.Unmended{Finding: f, Obstacle: obstacle})
		}
	}
	err = c.acceptHarmless(candidates)
	return c.Choice, err
}

type chooser struct {
	Choice
	plan  *plan.Plan
	judge Judge
	// known has the findings of the plan as it is.
	known map[findingKey]bool
	// moved has the objects for which a moved block is picked.
	moved map[*plan.Object]bool
}

type findingKey struct {
	code    diag.Code
	subject diag.Ref
}

func keyOf(f diag.Finding) findingKey { return findingKey{f.Code, f.Subject} }

// pick returns the finding's best fix that can be written, or else what stood in the way.
func (c *chooser) pick(f diag.Finding) (fix diag.Fix, obstacle *diag.Obstacle, ok bool) {
	for _, fix := range f.Fixes {
		if fix.Kind == diag.MovedAlready && c.moved[fix.Objects[0]] {
			return fix, nil, true
		}
		if !slices.Contains(automatic, fix.Kind) {
			continue
		}
		// An edit that is in place already has not helped.
		var changes bool
		if changes, obstacle = patch.Check(c.plan.Config, fix.Edits); changes {
			c.moved[fix.Objects[0]] = c.moved[fix.Objects[0]] || fix.Kind == diag.Move
			return fix, nil, true
		}
	}
	return diag.Fix{}, obstacle, false
}

// acceptHarmless accepts the candidates together if it can. Otherwise it halves them, until it finds those that do harm.
func (c *chooser) acceptHarmless(candidates []Mend) error {
	if len(candidates) == 0 {
		return nil
	}
	mends, harm, err := c.withConsequences(slices.Concat(c.Mends, candidates))
	switch half := len(candidates) / 2; {
	case err != nil:
		return err
	case harm == nil:
		c.Mends = mends
	case half == 0:
		c.Left = append(c.Left, diag.Unmended{Finding: candidates[0].Finding, Harm: harm})
	default:
		if err := c.acceptHarmless(candidates[:half]); err != nil {
			return err
		}
		return c.acceptHarmless(candidates[half:])
	}
	return nil
}

// withConsequences adds the mends for the errors that appear as create_before_destroy spreads. If one has none, it is the harm.
func (c *chooser) withConsequences(mends []Mend) (all []Mend, harm *diag.Finding, err error) {
	for grown := true; grown; {
		foreseen, differs := withCreateFirst(c.plan, editsOf(mends))
		if !differs {
			break
		}
		// The judge would open such a cycle with a mark, but the engine gives no plan to mark.
		if stuck := inCycle(foreseen); stuck != nil && inCycle(c.plan) == nil {
			cycle := diag.New(diag.Cycle, nil, stuck)
			return nil, &cycle, nil
		}
		findings, err := c.judge(foreseen)
		if err != nil {
			return nil, nil, err
		}
		mended := map[findingKey]bool{}
		for _, m := range mends {
			mended[keyOf(m.Finding)] = true
		}
		grown = false
		for _, f := range findings {
			if f.Severity != diag.Error || c.known[keyOf(f)] || mended[keyOf(f)] {
				continue
			}
			// The engine overrules create_before_destroy = false on a block that it spreads to.
			fix, _, ok := c.pick(f)
			if ok && fix.Kind != diag.DeleteFirst {
				mends, grown = append(mends, Mend{f, fix}), true
			} else if f.Blocks() {
				return nil, &f, nil
			}
		}
	}
	return mends, nil, nil
}

func editsOf(mends []Mend) []diag.Edit {
	var edits []diag.Edit
	for _, m := range mends {
		edits = append(edits, m.Fix.Edits...)
	}
	return edits
}
