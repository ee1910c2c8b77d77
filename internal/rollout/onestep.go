package rollout

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/words"
)

// narrowToStep leaves only the stacks that bear on the one step which is to run.
func (r *Rollout) narrowToStep() error {
	steps := r.Approved.Steps
	if r.Step == 0 {
		return nil
	} else if r.Step > len(steps) {
		return fmt.Errorf("--step is %d, but the approval has %s", r.Step, words.Count(len(steps), "step"))
	}
	r.stacks = slices.DeleteFunc(r.stacks, func(s *stack) bool {
		return !slices.ContainsFunc(steps, func(step approval.Step) bool { return step.Stack == s.Name && step.Group == steps[r.Step-1].Group })
	})
	return nil
}

// takeOneStep goes by the fresh plans, which show whether the steps before it have run.
func (r *Rollout) takeOneStep(ctx context.Context) error {
	step := r.Approved.Steps[r.Step-1]
	s := r.byName[step.Stack]
	if s.run == nil {
		r.say("\nNothing is left of this step.")
		return nil
	}
	m := s.member()
	early := func(name string) error {
		return fmt.Errorf("step %d must wait: %s has not run its earlier step. Nothing was changed", r.Step, name)
	}
	switch splits := s.pauses(); {
	case len(m.Forecast.Follows) > 0:
		return early(m.Forecast.Follows[0])
	case !step.Backward && !splits && r.hasBackwardStep(s) && (m.Solution.Waits || m.OnlyDeletes() && !m.Plan.ChangesOutputs):
		r.say("\nNothing is left of this step.")
		return nil
	case (step.Backward || !splits) && len(m.Solution.Awaited) > 0:
		return early(m.Solution.Awaited[0].Holder.Stack)
	case step.Backward && splits:
		return early(s.Name)
	}
	if err := r.take(ctx, s); err != nil {
		return fmt.Errorf("%s: %w\nOnce the cause is mended, run this step again", s.Name, err)
	}
	return nil
}

func (r *Rollout) hasBackwardStep(s *stack) bool {
	return slices.ContainsFunc(r.Approved.Steps, func(step approval.Step) bool { return step.Stack == s.Name && step.Backward })
}
