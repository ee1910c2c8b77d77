package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// held is what a fresh plan must be held to, and the flags with which to make it.
type held struct {
	// checker is nil if nothing was approved beforehand.
	checker  *verify.Checker
	flags    engine.Flags
	replaces verify.Replaces
}

// hold checks that this is the approved state, and sees from it which replaces are still owed.
func (r *Run) hold(ctx context.Context) (held, error) {
	h := held{flags: r.Flags}
	if r.Approved != nil && r.Approved.Plan != nil {
		p := r.Approved.Plan
		a := approval.New(p, approval.Origin{Lineage: p.Lineage, Workspace: p.Workspace}, nil, nil)
		if err := a.Open(p.Lineage, r.Engine.Workspace()); err != nil {
			return h, fmt.Errorf("%w; nothing was changed", err)
		}
		h.checker = verify.New(a, p, r.Planner)
	}
	if len(r.Owed) == 0 && (r.Approved == nil || r.Approved.Plan != nil) {
		return h, nil
	}
	_, state, err := r.Engine.Pull(ctx)
	if errors.Is(err, engine.ErrNoState) {
		state = &plan.State{}
	} else if err != nil {
		return h, err
	}
	if len(r.Owed) > 0 {
		for _, o := range state.Objects {
			if o.Deposed == "" && !slices.Contains(r.Owed, marks.Fingerprint(o.ID())) {
				h.replaces.Made = append(h.replaces.Made, o.Address)
			}
		}
	} else if h.checker, err = r.open(state); err != nil {
		return h, err
	} else {
		h.replaces = h.checker.Replaces(state)
	}
	h.flags = slices.DeleteFunc(slices.Clone(h.flags), func(f engine.Flag) bool {
		made := f.Name == "replace" && slices.Contains(h.replaces.Made, f.Value)
		if made {
			r.say(f.Value + " is replaced already, so its -replace is left out.")
		}
		return made
	}).With("replace", h.replaces.Owed...)
	return h, nil
}

func (r *Run) open(state *plan.State) (*verify.Checker, error) {
	if r.Approved.checker != nil {
		return r.Approved.checker, nil
	}
	if err := r.Approved.Approval.Open(state.Lineage, r.Engine.Workspace()); err != nil {
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	switch approved := r.Approved.Approval.State; {
	case state.Serial < approved.Unsaved:
		return nil, fmt.Errorf("the run that stopped left its state in %s, which is not stored yet; push it from that machine first. Nothing was changed", engine.UnsavedName)
	case state.Serial < approved.Serial:
		return nil, fmt.Errorf("the state is older than the approved one (serial %d, and then %d); nothing was changed", approved.Serial, state.Serial)
	}
	checker := verify.New(r.Approved.Approval, nil, r.Planner)
	if r.Approved.Resumed {
		checker.Resuming()
	}
	for _, address := range r.Replaced {
		if !checker.Replaced(address) {
			return nil, fmt.Errorf("--replaced: no replace of %s was approved", address)
		}
	}
	return checker, nil
}

// errNothingPlanned is among the causes of a refusal if the fresh plan has no operation at all.
var errNothingPlanned = errors.New("the fresh plan has no operations")

// compare refuses a fresh plan that the approval does not cover. It returns the addresses whose update came back.
func (r *Run) compare(h held, fresh *plan.Plan) ([]string, error) {
	if h.checker == nil || r.Approved.Later {
		return nil, nil
	}
	check, advice := h.checker.Rest, "Give the flags that made the plan after --, or have a new plan approved"
	if r.Approved.Plan != nil {
		check = h.checker.Same
	}
	result := check(fresh)
	if len(result.Problems) == 0 {
		if done := idsWith(h.checker.Operations(), verify.Elsewhere); len(done) > 0 && !r.begun {
			r.say("\nDone before this run:\n" + Listing(done))
		}
		return result.Returned, nil
	}
	lost := slices.DeleteFunc(h.replaces.Unsure, func(address string) bool { o := fresh.Find(address, ""); return o != nil && o.Change.Replaces() })
	switch {
	case len(lost) > 0:
		advice = fmt.Sprintf("The state cannot show whether %s %s replaced, since old and new look alike. Look in the log or the cloud, and add\n"+
			"--replaced %[3]s if it was, or -replace=%[3]s after -- if it was not", words.All(lost), words.Pick(len(lost), "was", "were"), words.Shell(lost[0]))
	case r.begun:
		return nil, fmt.Errorf("a plan of what is left is not the approved one:\n%s", Listing(result.Problems))
	case r.Approved.Resumed:
		advice = "If the run that stopped left errored.tfstate, push that first. Otherwise go back to what was approved, or leave out --resume to approve a new plan"
		if owed := h.replaces.Owed; len(owed) > 0 {
			advice += ", with " + strings.Join(r.Commands.Flags(engine.Flags{}.With("replace", owed...)), " ") + " for what is still owed"
		}
	}
	if slices.ContainsFunc(fresh.Objects, (*plan.Object).Parked) {
		advice += ".\nIf the change is no longer wanted, `tfunwind mark --undo` puts back what is parked"
	}
	err := fmt.Errorf("a fresh plan differs from the approved one, so nothing was changed:\n%s\n%s", Listing(result.Problems), advice)
	if !slices.ContainsFunc(fresh.Objects, func(o *plan.Object) bool { return o.Change != plan.NoOp }) {
		return nil, refusal{err}
	}
	return nil, err
}

// refusal is an error that also is errNothingPlanned.
type refusal struct{ error }

func (refusal) Is(target error) bool { return target == errNothingPlanned }
