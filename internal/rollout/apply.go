package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// Apply shows the plans and the report, asks once, and takes the steps. It returns apply.ErrBlocked if there is no order.
func (r *Rollout) Apply(ctx context.Context) error {
	if err := r.unpark(ctx); err != nil {
		return err
	}
	if r.Approved != nil {
		if err := r.holdToApproval(); err != nil {
			return err
		}
	}
	if err := r.show(ctx, r.applied()); err != nil {
		return err
	}
	if r.DryRun {
		r.say("\nThis was a dry run: nothing was changed.")
		return nil
	}
	if r.Confirm == nil && r.Report.LookupFailed() {
		return apply.ErrLookupFailed
	}
	for _, s := range r.stacks {
		s.judged.Cloud = nil // from here on, the run's own changes would be among the answers
	}
	if r.Confirm != nil && slices.ContainsFunc(r.applied(), func(s *stack) bool { return !s.run.Idle() }) {
		if err := r.Confirm(ctx); err != nil {
			return err
		}
	}
	if r.Step > 0 {
		return r.takeOneStep(ctx)
	}
	for _, s := range r.applied() {
		if s.approval == nil {
			s.approval = s.approve()
		}
	}
	for step := r.next(); step != nil && ctx.Err() == nil; step = r.next() {
		s := r.byName[step.Name]
		var err error
		if s.stale {
			err = r.planAgain(ctx, s) // which may change the steps
		} else {
			err = r.take(ctx, s)
		}
		if err != nil {
			s.status, s.cause = failed, err
		}
	}
	return r.conclude(ctx)
}

// unpark puts back what an earlier run parked for a change that may have been taken back since.
func (r *Rollout) unpark(ctx context.Context) error {
	for _, s := range r.applied() {
		if !s.run.Unwanted() || r.DryRun {
			continue
		}
		r.say("\n== " + s.Name)
		s.takeTurn()
		if _, err := s.run.Unpark(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		s.takePlan()
		if err := r.judge(); err != nil {
			return err
		}
	}
	return nil
}

// show prints some stacks' plans as the engine words them, the report of all, and the edits to those stacks' states.
func (r *Rollout) show(ctx context.Context, stacks []*stack) error {
	for _, s := range stacks {
		if s.run.Idle() {
			s.stdout.discard()
			continue
		}
		r.say("\n== the plan of " + s.Name)
		s.takeTurn()
	}
	r.say("")
	if err := render.Text(r.Stdout, r.Report, r.Terminal); err != nil {
		return err
	}
	if r.Report.ToRun().Verdict == order.Blocked {
		return apply.ErrBlocked
	}
	for _, s := range stacks {
		if err := s.adopt(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		if len(s.run.Edits) > 0 {
			r.say("\nEdits to the state of " + s.Name + ", made before its first stage\n" + strings.Join(marks.Describe(s.run.Edits), "\n"))
		}
	}
	return nil
}

// pauses reports whether the stack's next step ends before its last stage.
func (s *stack) pauses() bool { return !s.forwardDone && s.member().Solution.BeforePause >= 0 }

// adopt gives a stack that pauses the marks and stages for that. Any other runs as it would alone.
func (s *stack) adopt(ctx context.Context) error {
	if p, part := s.expected(); s.pauses() && s.run.Job.Whole != part {
		return s.run.AdoptPausing(ctx, p, part)
	}
	return nil
}

// next is the first step that is still to be taken. It stops each stack that waits for one which failed.
func (r *Rollout) next() *estate.Step {
	taken := func(step *estate.Step) bool {
		s := r.byName[step.Name]
		return s.status == finished || s.forwardDone && step.End < len(step.Solution.Stages)
	}
	for _, step := range r.Report.ToRun().Estate().Steps {
		s := r.byName[step.Name]
		if taken(step) || s.status >= failed {
			continue
		}
		at := slices.IndexFunc(step.After, func(earlier *estate.Step) bool { return !taken(earlier) })
		if at < 0 {
			return step
		}
		s.status, s.cause = stopped, errors.New("it waits for "+step.After[at].Name)
	}
	return nil
}

// take runs a stack's next step.
func (r *Rollout) take(ctx context.Context, s *stack) error {
	pauses := s.pauses()
	if s.run.Idle() {
		s.status = finished
		return s.run.Finish() // which clears away what an earlier run left
	}
	r.say("\n==== " + s.Name)
	s.takeTurn()
	err := s.adopt(ctx)
	if err != nil {
		return err
	}
	if pauses {
		err = s.run.DoUntil(ctx, s.run.Job.Report.Stages[s.member().Solution.BeforePause].Operations)
	} else if err = s.settle(ctx); err == nil {
		err = s.run.Complete(ctx)
	}
	if err != nil {
		err = errors.Join(err, s.run.Abandon(ctx))
	}
	done, _ := s.run.Progress()
	s.approval, s.resumed, s.ran = s.run.Snapshot(), true, s.ran+done
	if err != nil {
		return err
	}
	if pauses {
		s.forwardDone, s.stale = true, true
	} else {
		s.status, err = finished, s.run.Finish()
	}
	return errors.Join(err, r.passOn(ctx, s))
}

// settle gives holders in other stacks the same time to let go as stages have between them.
func (s *stack) settle(ctx context.Context) error {
	if s.rollout.Settle == 0 || len(s.member().Solution.Awaited) == 0 {
		return nil
	}
	return s.run.Do(ctx, steps.Wait{Duration: s.rollout.Settle})
}

// passOn has the stacks that read this one planned again.
func (r *Rollout) passOn(ctx context.Context, s *stack) error {
	changes := s.run.Job.Plan.ChangesOutputs && !r.Flags.On("destroy")
	for _, other := range r.applied() {
		if other.status == waiting && slices.Contains(other.member().Upstream, s.member()) {
			other.stale = true
		}
	}
	if !changes {
		return nil
	}
	_, err := s.pull(ctx)
	return err
}
