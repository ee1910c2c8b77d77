package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/verify"
)

// errRetryRefused is among the causes where a retry's plan does not pass. A failed update makes
// the engine rewrite the holder's dependencies, which loses the order that a mark gave.
var errRetryRefused = errors.New("it does not pass verification")

// Complete takes all the steps. Where a failure can be mended by a new order, it goes on with one. If it fails, Stop must follow.
func (r *Run) Complete(ctx context.Context) error {
	for {
		err := r.Do(ctx, r.Steps...)
		var refusal explainedRefusal
		switch {
		case ctx.Err() != nil:
			return err
		case errors.As(err, &refusal):
			if learnErr := r.learn(refusal.lessons); learnErr != nil {
				return errors.Join(err, learnErr)
			}
		case errors.Is(err, errRetryRefused):
			r.say("\nThe failed try has changed what the stage would do. Planning all that is left, under the same approval.\n")
		default:
			return err
		}
		if againErr := r.again(ctx); againErr != nil {
			return fmt.Errorf("%w\nThen %w", err, againErr)
		}
	}
}

// again makes a new job of what is left. Only new edits to the state are asked about, since the rest is approved.
func (r *Run) again(ctx context.Context) error {
	if err := r.undoIfNothingRan(ctx); err != nil {
		return err
	}
	before := *r
	r.Approved, r.Owed, r.Replaced = &Approved{Resumed: true, checker: r.Checker}, nil, nil
	r.Flags, r.Retries = r.Job.ResumeFlags(), max(0, r.Retries-r.retried)
	err := r.prepare(ctx)
	if err == nil {
		err = r.Show()
	}
	if err == nil && len(r.Edits) > 0 {
		err = r.confirm(ctx)
	}
	if err != nil {
		if *r = before; errors.Is(err, ErrBlocked) {
			return errors.New("what is left turned out to be blocked, as the report above says")
		}
		return err
	}
	r.retried, r.announced = 0, ""
	for _, op := range before.Checker.Operations() {
		if op.Done() && !op.Withdrawn() && !r.Checker.Has(op.ID) {
			r.past = append(r.past, op)
		}
	}
	return nil
}

// operations lists those of this job, after those that the run's earlier jobs saw done.
func (r *Run) operations() []*verify.Operation { return slices.Concat(r.past, r.Checker.Operations()) }
