package marks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
)

// ErrMismatch says that the state is not the one that was planned.
var ErrMismatch = errors.New("the state does not match the plan")

// locate finds the current objects of a plan in the stored state. A destroy plan leaves out
// previous addresses, so there an object with a pending move is found by its id.
func locate(p *plan.Plan, stored *plan.State) map[*plan.Object]*plan.Object {
	type identity struct{ kind, id string }
	current, strays := map[string]*plan.Object{}, map[identity]*plan.Object{}
	destroy := p.Destroy()
	for _, s := range stored.Objects {
		if s.Deposed != "" || s.At.Data {
			continue
		}
		current[s.Address] = s
		if o := p.Find(s.Address, ""); destroy && s.ID() != "" && (o == nil || o.ID() != s.ID()) {
			strays[identity{s.At.Type, s.ID()}] = s
		}
	}
	storedAs := map[*plan.Object]*plan.Object{}
	for _, o := range p.Objects {
		if isStored(o) {
			storedAs[o] = cmp.Or(strays[identity{o.At.Type, o.ID()}], current[o.StateAddress()])
		}
	}
	return storedAs
}

func isStored(o *plan.Object) bool {
	return !o.At.Data && o.Deposed == "" && o.Before != "" && o.Import == nil
}

// HiddenMoves reports whether a destroy plan has pending moves, which only the state shows.
func HiddenMoves(p *plan.Plan, stored *plan.State) bool {
	for o, s := range locate(p, stored) {
		if s == nil || s.Address != o.StateAddress() {
			return true
		}
	}
	return false
}

// Holds reports whether a state is the one that a plan was made from, as far as its objects show.
func Holds(stored *plan.State, p *plan.Plan) bool {
	return len(differences(p, stored, locate(p, stored))) == 0
}

func checkMatch(p *plan.Plan, stored *plan.State, storedAs map[*plan.Object]*plan.Object) error {
	var problems []string
	switch {
	case p.Lineage != "" && p.Lineage != stored.Lineage:
		problems = []string{"it is another state altogether"}
	case p.Serial != 0 && p.Serial != stored.Serial:
		problems = []string{fmt.Sprintf("it was written since (serial %d, then %d)", p.Serial, stored.Serial)}
	default:
		problems = differences(p, stored, storedAs)
	}
	if len(problems) > 0 {
		return fmt.Errorf("%w: %s; nothing was changed. Check the workspace, and plan again", ErrMismatch, words.List(problems))
	}
	return nil
}

// differences compares the objects, since plan JSON has no serial. A plan shows them refreshed,
// so those that it reports as drifted are expected to differ.
func differences(p *plan.Plan, stored *plan.State, storedAs map[*plan.Object]*plan.Object) []string {
	var problems []string
	planned := map[string]bool{}
	for _, o := range p.Objects {
		s := storedAs[o]
		if planned[o.Previous] = true; s != nil {
			planned[s.Address] = true
		}
		switch {
		case !isStored(o):
		case s == nil:
			problems = append(problems, o.StateAddress()+" is missing")
		case p.Drifted[o.Address]:
		case s.ID() != o.ID():
			problems = append(problems, s.Address+" is another object")
		case p.Serial == 0 && changedSince(o, s):
			problems = append(problems, s.Address+" has changed")
		}
	}
	for _, s := range stored.Objects {
		if !planned[s.Address] && s.Deposed == "" && !s.At.Data && !p.Drifted[s.Address] {
			problems = append(problems, s.Address+" is new")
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
