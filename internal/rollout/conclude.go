package rollout

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/words"
)

// conclude says what ran where. If anything is left, it returns the causes with the way on.
func (r *Rollout) conclude(ctx context.Context) error {
	var lines []string
	var causes []error
	unchanged, unapproved := 0, false
	for _, s := range r.applied() {
		ran := "ran " + words.Count(s.ran, "operation")
		switch s.status {
		case finished:
			if s.ran == 0 && s.run.Idle() {
				unchanged++
				continue
			}
			lines = append(lines, s.Name+": finished; "+ran)
		case failed:
			lines, causes = append(lines, s.Name+": failed; "+ran), append(causes, fmt.Errorf("%s: %w", s.Name, s.cause))
			if aid := s.run.FirstAid(); aid != "" {
				causes = append(causes, errors.New(aid))
			}
			unapproved = unapproved || errors.Is(s.cause, errUnapproved)
		default:
			line := s.Name + ": not begun"
			if s.forwardDone {
				line = s.Name + ": " + ran + ", and has its deletes left"
			}
			if s.cause != nil {
				line += ", since " + s.cause.Error()
			}
			lines = append(lines, line)
		}
	}
	if unchanged > 0 {
		lines = append(lines, words.Count(unchanged, "stack")+" had no change")
	}
	r.say("\n==== all stacks\n  " + strings.Join(lines, "\n  "))
	if ctx.Err() != nil {
		causes = append(causes, errors.New("interrupted"))
	}
	cause := errors.Join(causes...)
	if cause == nil {
		return nil
	}
	if unapproved {
		return fmt.Errorf("%w\nNothing that it holds was deleted. To review all that is left, and approve it anew:\n%s", cause, r.freshCommand())
	}
	resume, err := r.resumeCommand()
	if err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("%w\nTo finish, once the cause is mended:\n%s", cause, resume)
}
