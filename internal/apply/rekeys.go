package apply

import (
	"context"
	"fmt"
	"io"

	"github.com/tfunwind/tfunwind/internal/steps"
)

// recheck holds the engine's plan for the re-keyed state to the one that was foreseen, while all can still be undone.
func (r *Run) recheck(ctx context.Context, step steps.Recheck) error {
	r.say("\n== planning what the re-keys leave")
	p, err := r.Engine.Plan(ctx, step.Flags, r.planFile(), io.Discard, r.Stderr)
	if err != nil {
		return err
	}
	if problems := r.Checker.Rest(p).Problems; len(problems) > 0 {
		return fmt.Errorf("the plan that the re-keys leave is not the approved one:\n%s", Listing(problems))
	}
	return nil
}
