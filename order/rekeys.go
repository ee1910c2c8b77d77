package order

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Rekey is an edit to the state that gives an object the address at which the plan would create its like.
type Rekey struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Deleted says that the object only makes way for another, and is then deleted at To.
	Deleted bool `json:"deleted"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// ToRun is the report whose marks and stages `tfunwind apply` runs: Rekeyed if there is one, and else this one.
func (r *Report) ToRun() *Report {
	if r.Rekeyed != nil {
		return r.Rekeyed
	}
	return r
}

// Rekeying is Rekeys in full, or nil, for the command that writes them. It is no part of the API.
func (r *Report) Rekeying() *rekey.Result { return r.rekeying }

// OnlyRekeying returns a planner that makes no re-keys but these.
func (p *Planner) OnlyRekeying(rekeys []Rekey) *Planner {
	allowed := map[[2]string]bool{}
	for _, k := range rekeys {
		allowed[[2]string{k.From, k.To}] = true
	}
	limited := *p
	limited.NoRekey, limited.rekeyFilter = p.NoRekey || len(rekeys) == 0, func(from, to string) bool { return allowed[[2]string{from, to}] }
	return &limited
}

// judgeRekeyed returns the report of the smaller plan, or nil if the re-keys are ruled out or that plan cannot be run.
func (p *Planner) judgeRekeyed(found *rekey.Result, known *rules.File) *Report {
	if found == nil || p.NoRekey || p.NoStateEdit {
		return nil
	}
	smaller := p.judge(graph.Build(found.Smaller), infer.New(found.Smaller, p.stacks, known), known, nil, nil)
	if smaller.Verdict == Blocked || smaller.parksTentative() {
		return nil
	}
	return smaller
}

// parksTentative reports whether a park would force a replace that may be needless.
func (r *Report) parksTentative() bool {
	for o, edit := range r.edits {
		if o.Tentative && edit.CreateFirst {
			return true
		}
	}
	return false
}

func (r *Report) addRekeys(found *rekey.Result, smaller *Report) {
	r.Rekeyed, r.rekeying = smaller, found
	for _, move := range found.Moves {
		if move.Reason != rekey.Pending {
			r.Rekeys = append(r.Rekeys, Rekey{From: move.Object.StateAddress(), To: move.To.String(), Deleted: move.Reason == rekey.InTheWay})
		}
	}
	r.Summary = r.Headline()
}

func (r *Report) rekeyedHeadline(whole explain.Outcome) string {
	kept := 0
	for _, k := range r.Rekeys {
		if !k.Deleted {
			kept++
		}
	}
	return explain.Rekeyed(whole, kept, r.Rekeyed.outcome())
}
