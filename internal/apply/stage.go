package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// stage plans, verifies and applies, and does so again after an error that may pass.
func (r *Run) stage(ctx context.Context, s steps.Stage) error {
	if r.idle() && s.Planned {
		return r.applyIdle(ctx, s)
	}
	known, err := r.Planner.Rules(r.Job.Plan.Types())
	if err != nil {
		return err
	}
	inUse, passing := steps.PassingErrors(known)
	if err := r.announce(); err != nil {
		return err
	}
	progress := r.begin(s)
	defer progress.end()
	for try, backoff := 1, s.Backoff; ; try, backoff = try+1, max(backoff, min(2*backoff, steps.LongestBackoff)) {
		runs := s.Operations
		if try > 1 || !s.Planned || len(r.returned) > 0 {
			progress.doing("planning")
			if runs, err = r.planStage(ctx, s); errors.Is(err, errOnlyReturned) {
				return nil
			} else if err != nil {
				return err
			}
		}
		s.Shortcut = nil // a failure may have left what only a refresh shows
		progress.doing("applying")
		err := r.apply(ctx, s.ApplyFlags, runs)
		switch {
		case err == nil:
			progress.succeed()
			r.retried = 0
			return nil
		case ctx.Err() != nil:
			return err
		}
		err = fmt.Errorf("stage %d: %w", s.Number, err)
		// Where it is not known what has run, another try could do something twice.
		mayGoOn := r.unsaved == nil && r.unread == nil && len(r.Checker.Unseen()) == 0
		if explained := r.explained(err); mayGoOn && explained != nil {
			return explained
		}
		if !mayGoOn || try > s.Retries || !engine.Said(err, passing...) {
			return fmt.Errorf("%w%s", err, r.whoHolds(err, engine.Said(err, inUse...), known))
		}
		r.say(fmt.Sprintf("\nThat error may pass. Trying stage %d again in %s (retry %d of %d).", s.Number, backoff, try, s.Retries))
		progress.doing("waiting")
		r.retried = try
		if err := wait(ctx, backoff); err != nil {
			return err
		}
	}
}

// idle reports whether the plan shows nothing to approve.
func (r *Run) idle() bool {
	p := r.Job.Plan
	return len(r.Job.Report.Operations) == 0 && !r.Job.Rekeys() && !p.ChangesOutputs && len(p.Invocations) == 0 &&
		!r.Flags.On("refresh-only") && len(r.Flags.Only("invoke")) == 0 &&
		!slices.ContainsFunc(p.Objects, func(o *plan.Object) bool { return o.Previous != "" || o.Import != nil })
}

// applyIdle does as the engine would: such a plan still records drift, dependencies and lifecycle settings.
func (r *Run) applyIdle(ctx context.Context, s steps.Stage) error {
	if r.Engine.Remote() {
		r.say("\nNothing to apply.") // a server ends such a run at its plan
		return nil
	}
	r.say("\nNothing to apply but the state's own records.")
	return r.apply(ctx, s.ApplyFlags, nil)
}

// planStage leaves a verified plan in the plan file, and returns the IDs of what it runs.
func (r *Run) planStage(ctx context.Context, s steps.Stage) ([]string, error) {
	if s.Shortcut != nil {
		// If it does not pass, the full plan decides, and names the cause.
		if _, result, err := r.planAndVerify(ctx, s.Shortcut, s.Last()); err != nil && s.Shortcut.Narrows() == s.Bounds.Narrows() {
			return nil, fmt.Errorf("stage %d: %w", s.Number, err)
		} else if err == nil && len(result.Problems) == 0 {
			if s.Last() && s.Shortcut.Narrows() && !s.Bounds.Narrows() {
				r.say("Nothing else had a change, so only what is involved was planned again. The engine's warning about targets does not apply.")
			}
			return r.verified(result), nil
		}
	}
	s.Replace = r.Checker.StillOwed(s.Replace)
	p, result, err := r.planAndVerify(ctx, s.PlanFlags(), s.Last())
	switch {
	case err != nil:
	// A holder that the targets left out may have let go in the cloud, which only a refresh shows.
	case len(result.Unrefreshed) > 0 && len(s.Bounds.Only(engine.Targets...)) > 0 && !s.Last():
		wider := s.PlanFlags().With("target", result.Unrefreshed...)
		if _, refreshed, err := r.planAndVerify(ctx, wider, false); err == nil && len(refreshed.Problems) == 0 {
			result = refreshed
		}
	// An update that comes back is not made again. Targets may leave it out and still finish the rest.
	case result.OnlyReturned() && s.Last():
		r.returned, s.Bounds = result.Returned, nil
		for _, o := range p.Objects {
			if o.Change != plan.NoOp && !o.At.Data && !slices.Contains(r.returned, o.Address) {
				s.Bounds = s.Bounds.With("target", o.Address)
			}
		}
		if len(s.Bounds) == 0 {
			return nil, errOnlyReturned
		}
		_, result, err = r.planAndVerify(ctx, s.PlanFlags(), true)
	}
	if err != nil {
		return nil, fmt.Errorf("stage %d: %w", s.Number, err)
	} else if len(result.Problems) > 0 && r.retried > 0 {
		return nil, fmt.Errorf("stage %d was not tried again, since %w:\n%s", s.Number, errRetryRefused, Listing(result.Problems))
	} else if len(result.Problems) > 0 {
		return nil, fmt.Errorf("stage %d was not applied, since it does not pass verification:\n%s", s.Number, Listing(result.Problems))
	}
	return r.verified(result), nil
}

func (r *Run) verified(result verify.Result) []string {
	r.say("Verified: " + words.Count(len(result.Runs), "approved operation") + ", in the safe order.")
	return result.Runs
}

var errOnlyReturned = errors.New("all that is planned is a change that came back")

func (r *Run) planAndVerify(ctx context.Context, flags engine.Flags, last bool) (*plan.Plan, verify.Result, error) {
	p, err := r.Engine.Plan(ctx, flags, r.planFile(), io.Discard, r.Stderr)
	if err != nil {
		return nil, verify.Result{}, err
	}
	if r.lineage == "" || r.lineage == p.Lineage {
		r.lineage, r.serial = p.Lineage, p.Serial
	}
	result, err := r.Checker.Stage(p, last)
	return p, result, err
}

// apply applies the plan file. If that fails, it finds out what ran.
func (r *Run) apply(ctx context.Context, flags engine.Flags, runs []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r.Checker.Set(verify.Tried, runs...)
	if err := r.announce(); err != nil {
		return err
	}
	r.begun = true
	err := r.Engine.Apply(ctx, flags, r.planFile(), r.Stdout, r.Stderr)
	if err == nil {
		r.Checker.Set(verify.Ran, runs...)
		return nil
	}
	if engine.Said(err, "Saved plan is stale", "Saved plan does not match", "Error acquiring the state lock") {
		r.Checker.Set(verify.Waiting, runs...)
	}
	r.observe(context.WithoutCancel(ctx), engine.Said(err, engine.UnsavedName))
	return err
}

// observe reads what has run from the state, or from the one that the engine could not store.
func (r *Run) observe(ctx context.Context, namesUnsaved bool) {
	_, state, err := r.Engine.Pull(ctx)
	if r.unread = err; errors.Is(err, engine.ErrNoState) {
		state, r.unread = &plan.State{}, nil
	}
	if unsaved := r.Engine.Unsaved(); unsaved != nil && (namesUnsaved || err != nil || unsaved.Ahead(state)) {
		r.unsaved, state = unsaved, unsaved.State
	} else if namesUnsaved {
		r.unsaved, state = &engine.Unsaved{File: engine.UnsavedName}, nil // a wrapper runs the engine elsewhere
	}
	if state == nil {
		r.unread = cmp.Or(r.unread, errors.New(engine.UnsavedName+" is encrypted, or not here"))
		return
	}
	r.Checker.Observe(state)
	if r.lineage == "" {
		r.lineage = state.Lineage
	}
}
