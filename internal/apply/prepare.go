package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/scratch"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/order"
)

// Run is one state's job in progress.
type Run struct {
	Options
	Job *steps.Job
	// Steps are all of the job's, of which Prepare has taken the first.
	Steps []steps.Step
	// Edits are what the step Edit writes.
	Edits []marks.Change
	// Checker holds each stage to the fresh plan, and knows what has run.
	Checker *verify.Checker

	// dir is private, since plans hold secrets.
	dir *scratch.Dir
	// stored is the state that the edits are for.
	stored *marks.Stored
	// lineage and serial are those of the state as it was last seen.
	lineage string
	serial  uint64
	// begun says that the engine has applied something, or has tried to.
	begun bool
	// unsaved is the state that the engine could not store, and unread why the stored one could not be read.
	unsaved *engine.Unsaved
	unread  error
	// returned has the addresses whose update was left out, since it came back.
	returned []string
	// past has what was done before the job was planned anew, and retried counts the job's retries.
	past    []*verify.Operation
	retried int
	// learned has the links that refusals have shown to hold.
	learned []lesson
	// announced is the last resume command that was printed.
	announced string
}

// Prepare plans afresh, holds that plan to what was approved, and works out the job. It changes nothing.
// The caller must Close the run.
func Prepare(ctx context.Context, options Options) (*Run, error) {
	dir, err := scratch.New()
	if err != nil {
		return nil, err
	}
	planner := *options.Planner // what this run learns stays with it
	planner.Careful, options.Planner = true, &planner
	options.Stdout = &serialWriter{to: options.Stdout}
	r := &Run{Options: options, dir: dir}
	if err := r.prepare(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close removes the run's plan files.
func (r *Run) Close() { r.dir.Remove() }

func (r *Run) planFile() string { return r.dir.File("tfplan") }

func (r *Run) prepare(ctx context.Context) error {
	if err := r.checkUnsaved(ctx); err != nil {
		return err
	}
	h, err := r.hold(ctx)
	if err != nil {
		return err
	}
	fresh, err := r.Engine.Plan(ctx, steps.Fresh(h.flags).Flags, r.planFile(), r.Stdout, r.Stderr)
	if engine.Said(err, "Saving a generated plan is currently not supported", "Saved plans not allowed") {
		return fmt.Errorf("this backend cannot save plans, so no stage can be verified; nothing was changed. Use `tfunwind check` on the run's plan JSON, and its fix in configuration: %w", err)
	} else if err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	returned, err := r.compare(h, fresh)
	if err != nil {
		return err
	}
	planner := r.Planner
	if h.checker != nil && r.Approved.Plan == nil {
		planner = planner.OnlyRekeying(h.checker.Rekeys())
	}
	report, err := planner.Order(graph.Build(fresh))
	if err != nil {
		return err
	}
	if err := r.Adopt(ctx, fresh, report); err != nil {
		return err
	}
	r.Checker.Withdraw(returned)
	r.returned = returned
	return nil
}

// Adopt makes a job of the fresh plan, in the order of a report. Prepare has done so with the planner's own.
func (r *Run) Adopt(ctx context.Context, fresh *plan.Plan, report *order.Report) (err error) {
	r.Job = steps.NewJob(fresh, report, r.Flags, r.Engine.Encrypts())
	// After re-keys there is no shortcut, since only a plan that covers and refreshes an object clears its note.
	if r.Job.Pace = r.Pace; !r.Job.Rekeys() && (len(report.Stages) > 1 || len(report.Marks) > 0) {
		r.Job.Recent = new(steps.Recent)
		r.Job.Recent.Rewrites, r.Job.Recent.Complete = r.Engine.Rewrites(r.planFile())
	}
	r.lineage, r.serial, r.Steps, r.Edits = fresh.Lineage, fresh.Serial, r.Job.Steps(), nil
	r.Checker = verify.New(r.Job.Approve(approval.Origin{Lineage: fresh.Lineage, Serial: fresh.Serial, Workspace: r.Engine.Workspace()}), r.Job.Plan, r.Planner)
	isMoves := func(s steps.Step) bool { _, ok := s.(steps.RecordMoves); return ok }
	if r.Job.Report.Verdict == order.Blocked || !r.Job.EditsState() && !slices.ContainsFunc(r.Steps, isMoves) {
		return nil
	}
	if r.stored, err = marks.Read(ctx, r.Engine); err != nil {
		return err
	}
	if !fresh.Destroy() || !marks.HiddenMoves(fresh, r.stored.State) {
		r.Steps = slices.DeleteFunc(r.Steps, isMoves)
	}
	if r.Job.EditsState() {
		r.Edits, err = r.Job.Changes(r.stored.State)
	}
	return err
}

// checkUnsaved refuses to work from a state that lacks what an earlier run did.
func (r *Run) checkUnsaved(ctx context.Context) error {
	unsaved := r.Engine.Unsaved()
	if unsaved == nil {
		return nil
	}
	_, stored, err := r.Engine.Pull(ctx)
	if err != nil && !errors.Is(err, engine.ErrNoState) {
		return err
	}
	if unsaved.Ahead(stored) {
		return fmt.Errorf("%s has a state that an earlier run could not store, so nothing was changed. Without it, objects would be created twice.\n"+
			"Store it, or remove the file if that is done:\n  %s", unsaved.File, r.pushCommand())
	}
	return nil
}

// pushCommand stores the unsaved state.
func (r *Run) pushCommand() string {
	command := r.Commands.OfEngine("state push", nil, engine.UnsavedName)
	if workspace := r.Engine.Workspace(); workspace != "default" {
		command = slices.Insert(command, 0, "TF_WORKSPACE="+steps.Quoted(workspace)[0])
	}
	return strings.Join(command, " ")
}

// Unwanted reports whether the plan deletes an object that an earlier run parked, and that the configuration may want back.
func (r *Run) Unwanted() bool {
	return (r.Approved == nil || !r.Approved.Resumed) && marks.MayBeUnwanted(r.Job.Plan)
}

// Unpark shows, asks, puts the parked objects back, and prepares again. It reports whether the run is over.
func (r *Run) Unpark(ctx context.Context) (over bool, err error) {
	stored, err := marks.Read(ctx, r.Engine)
	if err != nil {
		return true, err
	}
	changes, replaced := marks.Unparking(stored.State)
	r.say("\nAn earlier run parked an object, and did not get to replace it. The configuration may have gone back since,\n" +
		"so the plan above is set aside. These edits put the state back, and a new plan then shows what is still wanted.\n" +
		strings.Join(marks.Describe(changes), "\n"))
	switch {
	case r.Planner.NoStateEdit:
		r.say("\n--no-state-edit rules that out, so nothing was changed. `tfunwind mark --undo` makes these edits.")
		return true, ErrBlocked
	case r.DryRun:
		r.say("\nThis was a dry run: nothing was changed.")
		return true, nil
	}
	if err := r.confirm(ctx); err != nil {
		return true, err
	}
	saved, err := stored.Backup()
	if err != nil {
		return true, err
	}
	r.say(saved)
	if err := stored.Restore(ctx, changes); err != nil {
		return true, fmt.Errorf("cannot put the parked objects back: %w", err)
	}
	if len(replaced) == 0 {
		if err := marks.Discard(stored.Lineage); err != nil {
			return true, err
		}
	}
	r.say("They are back. If their replace was asked for with -replace, ask again.\n")
	if err := r.prepare(ctx); errors.Is(err, errNothingPlanned) {
		r.say("\nNothing is left to apply.")
		return true, nil
	} else if err != nil {
		return true, fmt.Errorf("with the parked objects back: %w", err)
	}
	return false, nil
}
