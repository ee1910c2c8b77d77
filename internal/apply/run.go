package apply

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tfunwind/tfunwind/internal/steps"
)

// Do takes steps in turn, and stops at the first that fails. Stop must then follow.
func (r *Run) Do(ctx context.Context, list ...steps.Step) error {
	for _, step := range list {
		err := ctx.Err()
		if err == nil {
			err = r.do(ctx, step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) do(ctx context.Context, step steps.Step) error {
	switch step := step.(type) {
	case steps.Edit:
		return r.edit(ctx)
	case steps.Recheck:
		return r.recheck(ctx, step)
	case steps.RecordMoves:
		return r.recordMoves(ctx, step)
	case steps.Wait:
		r.say(fmt.Sprintf("\nWaiting %s for the cloud to settle.", step.Duration))
		return wait(ctx, step.Duration)
	case steps.Stage:
		return r.stage(ctx, step)
	}
	return nil // Prepare has compared
}

func (r *Run) edit(ctx context.Context) error {
	if len(r.Edits) == 0 {
		return nil // an earlier run made them
	}
	saved, err := r.stored.Backup()
	if err != nil {
		return err
	}
	r.say("\n" + saved)
	if err := r.announce(); err != nil {
		return err
	}
	return r.stored.Write(ctx, r.Edits)
}

func (r *Run) recordMoves(ctx context.Context, step steps.RecordMoves) error {
	if err := r.announce(); err != nil {
		return err
	}
	r.say("\n== recording the pending moves")
	p, err := r.Engine.Plan(ctx, step.PlanFlags, r.planFile(), io.Discard, r.Stderr)
	if err != nil {
		return err
	}
	result, err := r.Checker.Stage(p, false)
	if err != nil {
		return err
	} else if len(result.Problems) > 0 {
		return fmt.Errorf("the moves were not recorded, since their plan does not pass verification:\n%s", Listing(result.Problems))
	}
	return r.apply(ctx, step.ApplyFlags, result.Runs)
}

// wait is a variable so that tests need not.
var wait = func(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
