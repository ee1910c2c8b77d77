package rollout

import (
	"context"
	"errors"
	"fmt"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/order"
)

// planAgain plans a stack now that its turn has come, judges all with that plan, and holds it to what was announced.
func (r *Rollout) planAgain(ctx context.Context, s *stack) (err error) {
	r.say("\nPlanning " + s.Name + " again.")
	s.stdout.discard()
	judged, report := s.judged, r.Report
	defer func() {
		if err != nil {
			s.judged, r.Report = judged, report
		}
	}()
	if err := s.plan(ctx); err != nil {
		s.takeTurn()
		return err
	}
	s.judged.Current = true
	for _, up := range report.Estate().Member(s.Name).Upstream {
		s.judged.Reads = append(s.judged.Reads, up.Name)
	}
	if s.run.Idle() && report.Part(s.Name).Verdict == order.Clear && len(report.Part(s.Name).Operations) == 0 {
		return nil // nothing was expected, and nothing came
	}
	if err := r.judge(); err != nil {
		return err
	}
	problems := s.exceeds()
	if len(problems) == 0 && r.Report.ToRun().Verdict != order.Blocked {
		return nil
	}
	return r.askAgain(ctx, s, problems)
}

// errUnapproved is among the causes where a stack's plan has turned out to be more than was announced.
var errUnapproved = errors.New("its plan is not what was announced")

// askAgain shows a plan that is more than was announced. Only a person can approve it: --auto-approve answered the first question alone.
func (r *Rollout) askAgain(ctx context.Context, s *stack, problems []string) error {
	if err := r.show(ctx, []*stack{s}); errors.Is(err, apply.ErrBlocked) {
		return fmt.Errorf("%w, and blocks the rest, as the report above says", errUnapproved)
	} else if err != nil {
		return err
	}
	refusal := fmt.Errorf("%w:\n%s", errUnapproved, apply.Listing(problems))
	if r.Confirm == nil {
		return refusal
	}
	r.say("\n" + s.Name + ": " + refusal.Error() + "\nThe report above has all that follows from it, along with what has run.")
	if err := r.Confirm(ctx); err != nil {
		return refusal
	}
	for _, other := range r.applied() {
		if other == s || other.status == waiting && !other.forwardDone {
			other.approval = other.approve()
		}
	}
	r.announced = ""
	return nil
}
