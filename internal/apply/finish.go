package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Snapshot is the approval under which the run can be finished, with what is known to have run.
func (r *Run) Snapshot() *approval.Approval {
	a := r.Checker.Snapshot()
	a.Bind(r.lineage, r.serial)
	a.Route = r.Route
	if r.unsaved != nil && r.unsaved.State != nil {
		a.State.Unsaved = r.unsaved.State.Serial
	}
	return a
}

func (r *Run) resume() (string, error) {
	var options []string
	// No state shows whether an action was invoked, so that is for the user to say.
	if r.Confirm == nil && len(r.Flags.Only("invoke")) == 0 {
		options = []string{"--auto-approve"}
	}
	return r.Commands.Resume(r.Job, r.Snapshot(), r.lineage, options...)
}

// announce prints the resume command before the first change, since after a kill that is all there is.
// It prints it again only where the state could not show how far the run has come.
func (r *Run) announce() error {
	if r.Announce != nil {
		return r.Announce()
	}
	if r.idle() || r.announced != "" && !r.Checker.HidesProgress() {
		return nil
	}
	command, err := r.resume()
	if err == nil && command != r.announced {
		r.say("\nIf this run is cut short from here on, finish it with:\n" + command)
		r.announced = command
	}
	return err
}

func idsWith(operations []*verify.Operation, statuses ...verify.Status) []string {
	var ids []string
	for _, op := range operations {
		if slices.Contains(statuses, op.Status) {
			ids = append(ids, op.ID)
		}
	}
	return ids
}

func (r *Run) summarise() {
	section := func(title string, items []string) {
		if len(items) > 0 {
			r.say(title + "\n" + Listing(items))
		}
	}
	var elsewhere, unknown, left []string
	unseen, total := r.Checker.Unseen(), 0
	for _, op := range r.operations() {
		switch {
		case op.Withdrawn():
			continue
		case op.Status == verify.Elsewhere:
			elsewhere = append(elsewhere, op.ID)
		case op.Status == verify.Tried && (r.unread != nil || slices.Contains(unseen, op.Address)):
			unknown = append(unknown, op.ID)
		case !op.Done():
			left = append(left, op.ID)
		}
		total++
	}
	ran := idsWith(r.operations(), verify.Ran)
	r.say(fmt.Sprintf("\n== ran %d of %s", len(ran), words.Count(total, "approved operation")))
	if r.unsaved != nil {
		r.say("The engine could not store the state. What ran is recorded only in " + r.unsaved.File + ".")
	}
	if r.unread != nil {
		r.say("The state cannot be read: " + r.unread.Error())
	}
	section("Ran:", ran)
	section("Done by someone else:", elsewhere)
	section("Turned out to change nothing:", idsWith(r.operations(), verify.Unneeded))
	section("May have run:", unknown)
	section("Not run:", left)
	section("Planned again after their change, which was not repeated:", r.returned)
}

// Finish says what ran, and removes the backup and the record of marks, unless targets left an earlier run unfinished.
func (r *Run) Finish() error {
	if !r.idle() || len(r.past) > 0 {
		r.summarise()
	}
	if len(r.learned) > 0 {
		r.say("\nThe refused delete went through once its holder had let go. Keep this in " + RulesFile + ", so that plans are ordered by it from the start:\n\n" + rulesOf(r.learned))
	}
	if slices.ContainsFunc(r.Job.Plan.Objects, func(o *plan.Object) bool { return o.Parked() && !o.Planned }) {
		return nil
	}
	return marks.Discard(r.lineage)
}

// Stop follows a failed step. It takes the marks back if nothing ran, says what did, and returns the cause with the way on.
func (r *Run) Stop(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		cause = errors.New("interrupted")
	} else if r.Job.Rekeys() && r.stored.Written() && !r.begun {
		cause = fmt.Errorf("%w\nIf the re-keys are the cause, say them in moved blocks, or start again with --no-rekey.", cause) //nolint:staticcheck,revive // a sentence of its own
	}
	if err := r.Abandon(ctx); err != nil {
		cause = fmt.Errorf("%w\n%w", cause, err)
	}
	if r.idle() {
		return cause
	}
	if len(r.learned) > 0 {
		r.say("\nThis run took a refused delete to mean this rule, which is not proven. If it is right, keep it in " + RulesFile + ":\n\n" + rulesOf(r.learned))
	}
	resume, err := r.resume()
	next := "To finish, once the cause is mended:"
	switch left := idsWith(r.operations(), verify.Waiting, verify.Tried); {
	case err != nil:
		return errors.Join(cause, err)
	case r.unsaved != nil:
		next = "First, once the backend takes writes again, store " + r.unsaved.File + ". Keep that file until then:\n  " + r.pushCommand() + "\nThen finish with:"
	case len(left) == 0 && len(r.Checker.Operations()) > 0:
		next = "No approved operation is left. To make sure, and to write the outputs:"
	case !r.begun:
		next = "Nothing was applied. To start again:"
	}
	return fmt.Errorf("%w\n%s\n%s", cause, next, resume)
}

// Abandon is the part of Stop that concerns this state alone: the undo, and the summary.
func (r *Run) Abandon(ctx context.Context) error {
	err := r.undoIfNothingRan(ctx)
	if !r.idle() || len(r.past) > 0 {
		r.summarise()
	}
	return err
}

func (r *Run) undoIfNothingRan(ctx context.Context) error {
	mayHaveRun := len(idsWith(r.operations(), verify.Ran)) > 0 || r.unsaved != nil || r.unread != nil
	if !r.stored.Written() || mayHaveRun {
		return nil
	}
	switch err := r.stored.TakeBack(context.WithoutCancel(ctx)); {
	case err == nil:
		r.say("The marks are undone.")
	// It is too late if a failed create has left a tainted object, or someone else has gone on.
	case !errors.Is(err, marks.ErrReplaced):
		return fmt.Errorf("the marks could not be undone, which `tfunwind mark --undo` tries again: %w", err)
	}
	return nil
}
