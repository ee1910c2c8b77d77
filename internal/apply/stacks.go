package apply

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/order"
)

// This file has what a run needs when it is one of several stacks.

// Exceeds lists how a plan is not what is left of an opened approval. It is for a run whose Approved has Later set.
func (r *Run) Exceeds(a *approval.Approval, p *plan.Plan) []string {
	checker := verify.New(a, nil, r.Planner)
	if r.Approved.Resumed {
		checker.Resuming()
	}
	result := checker.Rest(p)
	if len(result.Problems) == 0 {
		r.returned = result.Returned
		r.Checker.Withdraw(r.returned)
	}
	return result.Problems
}

// Idle reports whether the plan shows nothing to approve.
func (r *Run) Idle() bool { return r.idle() }

// AdoptPausing is Adopt for a report whose last stages wait for other stacks.
func (r *Run) AdoptPausing(ctx context.Context, fresh *plan.Plan, report *order.Report) error {
	err := r.Adopt(ctx, fresh, report)
	r.Checker.Withdraw(r.returned)
	return err
}

// DoUntil takes the steps that come before the first of some operations, and then publishes the outputs. If it fails, Stop must follow.
func (r *Run) DoUntil(ctx context.Context, later []string) error {
	end := slices.IndexFunc(r.Steps, func(step steps.Step) bool {
		stage, ok := step.(steps.Stage)
		return ok && slices.ContainsFunc(stage.Operations, func(id string) bool { return slices.Contains(later, id) })
	})
	if err := r.Do(ctx, r.Steps[:end]...); err != nil || !r.Job.Plan.ChangesOutputs || r.Job.Plan.Destroy() {
		return err
	}
	return r.publish(ctx, r.Steps[end].(steps.Stage))
}

// publish writes the outputs. A targeted apply writes only those whose every resource it targets, and a plan that only refreshes writes all.
func (r *Run) publish(ctx context.Context, next steps.Stage) error {
	r.say("\n== publishing the outputs")
	p, err := r.Engine.Plan(ctx, next.Flags.Except("refresh").With("refresh-only", ""), r.planFile(), io.Discard, r.Stderr)
	if err != nil {
		return fmt.Errorf("publishing the outputs: %w", err)
	}
	result, err := r.Checker.Stage(p, false)
	switch {
	case err != nil:
		return err
	case len(result.Problems) > 0:
		return fmt.Errorf("the outputs were not published, since their plan does not pass verification:\n%s", Listing(result.Problems))
	case !p.ChangesOutputs:
		r.say("They have their new values.")
		return nil
	}
	return r.apply(ctx, next.ApplyFlags, result.Runs)
}

// Progress counts the approved operations that are done, and those that are left.
func (r *Run) Progress() (done, left int) {
	for _, op := range r.operations() {
		if op.Status == verify.Ran {
			done++
		} else if !op.Done() {
			left++
		}
	}
	return done, left
}

// FirstAid is what must be done before a stopped run can be resumed, or "".
func (r *Run) FirstAid() string {
	if r.unsaved == nil {
		return ""
	}
	return "First, once the backend takes writes again, store " + r.unsaved.File + ". Keep that file until then:\n  " + r.pushCommand()
}
