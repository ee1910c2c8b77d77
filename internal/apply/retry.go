package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

const (
	firstBackoff   = 2 * time.Second
	longestBackoff = 2 * time.Minute
)

func (r *run) applyWithRetries(ctx context.Context, s step) error {
	known, err := r.Planner.Rules(r.job.Plan.Types())
	if err != nil {
		return err
	}
	var inUse, notVisible []string
	for _, passing := range known.Passing {
		inUse, notVisible = append(inUse, passing.InUse...), append(notVisible, passing.NotVisible...)
	}
	backoff := max(firstBackoff, r.Settle)
	for try := 1; ; try++ {
		err := r.applyOnce(ctx)
		var failure *engine.Failure
		if !errors.As(err, &failure) || ctx.Err() != nil {
			return err
		}
		if try > r.Retries || !failure.Said(slices.Concat(inUse, notVisible)...) {
			if failure.Said(inUse...) {
				return fmt.Errorf("stage %d: %w%s", s.number, err, r.outsideHolders(failure, known))
			}
			return fmt.Errorf("stage %d: %w", s.number, err)
		}
		r.announce()
		r.say(fmt.Sprintf("\nThat error may pass. Trying stage %d again in %s (retry %d of %d).", s.number, backoff, try, r.Retries))
		if err := wait(ctx, backoff); err != nil {
			return err
		}
		backoff = max(backoff, min(2*backoff, longestBackoff))
		if err := r.planAndVerify(ctx, s); err != nil {
			return err
		}
	}
}

func (r *run) applyOnce(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r.applied = true
	err := r.Engine.Run(ctx, "apply", r.job.applyFlags(), r.planFile, r.Stdout, r.Stderr)
	if err == nil {
		r.approval.Ran(slices.Concat(r.current.Runs, r.current.Unneeded))
		r.unneeded = append(r.unneeded, r.current.Unneeded...)
		return nil
	}
	_, state, pullErr := r.Engine.Pull(context.WithoutCancel(ctx))
	if pullErr == nil {
		r.approval.Observe(state, r.current.Runs)
	} else if !errors.Is(pullErr, engine.ErrNoState) {
		r.say("The state cannot be read, so some of what is listed as not run may have run: " + pullErr.Error())
	}
	return err
}

// outsideHolders explains a delete that stays refused though every known holder has let go.
func (r *run) outsideHolders(failure *engine.Failure, known *rules.File) string {
	_, left := r.approval.Progress()
	refused := slices.DeleteFunc(left, func(s verify.Step) bool { return s.Action != graph.Delete || !slices.Contains(r.current.Runs, s.ID) })
	// The rest merely wait for those that the error names.
	if named := slices.DeleteFunc(slices.Clone(refused), func(s verify.Step) bool { return !failure.Said(s.Object.ID(), s.Address) }); len(named) > 0 {
		refused = named
	}
	if len(refused) == 0 {
		return ""
	}
	names := make([]string, len(refused))
	lookups := ""
	for i, s := range refused {
		names[i] = s.Address
		if command := r.lookup(s.Object, known); command != "" && i < words.Few {
			lookups += "\nTo see what holds " + s.Address + ":\n  " + command
		}
	}
	return fmt.Sprintf("\nThe cloud still refuses to delete %s. The holder may be outside the state, such as a leftover network "+
		"interface or another stack's resource. If it is only slow to let go, --settle and --retries wait for it.%s", words.List(names), lookups)
}

func (r *run) lookup(o *plan.Object, known *rules.File) string {
	at := slices.IndexFunc(known.Outside, func(rule rules.Outside) bool { return rule.Types.Match(o.At.Type) })
	if at < 0 {
		return ""
	}
	var pairs []string
	for _, attribute := range []string{"id", "arn", "name"} {
		value := r.job.Plan.Show(o, attribute, o.Before.Get(attribute).Text())
		// The rule decides the quoting around the value, so one that needs quotes is left to the user.
		if words.Shell(value) != value {
			value = strings.ToUpper("the_" + attribute)
		}
		pairs = append(pairs, "{"+attribute+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(strings.TrimSpace(known.Outside[at].Lookup))
}
