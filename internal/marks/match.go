package marks

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
)

// ErrMismatch says that the state is not the one that was planned.
var ErrMismatch = errors.New("the state does not match the plan")

func checkMatch(p *plan.Plan, stored *plan.State, current map[string]*plan.Object) error {
	var problems []string
	switch {
	case p.Lineage != "" && p.Lineage != stored.Lineage:
		problems = []string{"it is another state altogether"}
	case p.Serial != 0 && p.Serial != stored.Serial:
		problems = []string{fmt.Sprintf("it was written since (serial %d, then %d)", p.Serial, stored.Serial)}
	default:
		problems = differences(p, current)
	}
	if len(problems) > 0 {
		return fmt.Errorf("%w: %s; nothing was changed. Check the workspace, and plan again", ErrMismatch, words.List(problems))
	}
	return nil
}

// differences compares the objects, since plan JSON has no serial. A plan shows them refreshed,
// so those that it reports as drifted are expected to differ.
func differences(p *plan.Plan, current map[string]*plan.Object) []string {
	var problems []string
	planned := map[string]bool{}
	for _, o := range p.Objects {
		if o.At.Data || o.Deposed != "" || o.Before == "" || o.Import != nil {
			planned[o.Previous] = true
			continue
		}
		planned[o.StateAddress()] = true
		switch s := current[o.StateAddress()]; {
		case s == nil:
			problems = append(problems, o.StateAddress()+" is missing")
		case p.Drifted[o.Address]:
		case s.ID() != o.ID():
			problems = append(problems, o.StateAddress()+" is another object")
		case p.Serial == 0 && changedSince(o, s):
			problems = append(problems, o.StateAddress()+" has changed")
		}
	}
	for address, s := range current {
		if !planned[address] && !s.At.Data && !p.Drifted[address] {
			problems = append(problems, address+" is new")
		}
	}
	slices.Sort(problems)
	return problems
}

// changedSince compares what both sides have a value for, since a provider's upgrade adds and drops attributes.
func changedSince(o, stored *plan.Object) bool {
	return slices.ContainsFunc(rawjson.Differences(o.Before, stored.Before), func(name string) bool {
		planned, now := leaves(o.Before.Get(name)), leaves(stored.Stored(name))
		nested := slices.ContainsFunc(o.Before.Get(name).List(), rawjson.Value.IsObject)
		return len(planned) > 0 && len(now) > 0 && !nested && !slices.Equal(planned, now)
	})
}

func leaves(v rawjson.Value) []string {
	var texts []string
	v.Walk(func(_ []string, leaf rawjson.Value) {
		if text := leaf.Text(); text != "" {
			texts = append(texts, text)
		}
	})
	slices.Sort(texts)
	return texts
}
