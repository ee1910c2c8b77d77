package main

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
)

func (a *app) markCommand() *cobra.Command {
	var undo, done, marksOnly, rekey bool
	cmd := &cobra.Command{
		Use:   "mark PLAN [-- PLAN_FLAGS]",
		Short: "Write the marks, for a pipeline that runs the applies itself",
		Long: `Write the plan's marks to the state, if it needs any, and print each stage's -target and
-replace flags, one stage a line. Saved plans are stale afterwards: plan each stage anew.

--undo and --done need no PLAN. Exits 0, or 3 if the plan is blocked.`,
		Example: `  tfunwind mark plan.tfplan
  tfunwind mark --undo`,
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "take the marks back, on any machine, which works until a replacement exists")
	cmd.Flags().BoolVar(&done, "done", false, "after the last stage, remove the backup of the state and the record of the marks")
	cmd.Flags().BoolVar(&marksOnly, "marks-only", false, "leave the resume command and any pending moves to the caller, as a written script does")
	cmd.Flags().BoolVar(&rekey, "rekey", false, "make the plan's re-keys too, and print the stages of the smaller plan")
	cmd.MarkFlagsMutuallyExclusive("undo", "done")
	cmd.RunE = a.action(0, 1, func(cmd *cobra.Command, operands []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), engine.StopSignals...)
		defer stop()
		a.lendTerminal()
		switch {
		case undo:
			return a.undoMarks(ctx)
		case done:
			return a.discardBackup(ctx)
		case len(operands) == 0:
			return errors.New("mark needs the PLAN to mark for, as in `tfunwind mark plan.tfplan`")
		}
		// A caller that does not know of re-keys goes on to run the stages of the plan as it is.
		a.planner.NoRekey = a.planner.NoRekey || !rekey
		job, err := a.job(ctx, operands[0])
		if err != nil {
			return err
		}
		if !marksOnly {
			if err := a.refusePendingMoves(ctx, job); err != nil {
				return err
			}
		}
		if err := a.writeMarks(ctx, job, !marksOnly); err != nil {
			return err
		}
		for _, stage := range job.Stages() {
			line := append([]string{fmt.Sprintf("stage %d of %d:", stage.Number, stage.Of)}, a.commands().Flags(stage.Selection())...)
			if _, err := fmt.Fprintln(a.stdout, printable.Line(strings.Join(line, " "))); err != nil {
				return err
			}
		}
		return nil
	})
	return cmd
}

// refusePendingMoves stops a pipeline whose first stage could not be planned.
func (a *app) refusePendingMoves(ctx context.Context, job *steps.Job) error {
	for _, step := range job.Steps() {
		if _, ok := step.(steps.RecordMoves); !ok {
			continue
		}
		// A plan with no marks needs no state at hand, so one that cannot be read is no error here.
		if pending, _ := a.pendingMoves(ctx, job, ""); pending != "" {
			return errors.New("the stages of this destroy cannot be planned while moves are pending; record them with `apply -refresh-only`, and plan again")
		}
	}
	return nil
}

func (a *app) writeMarks(ctx context.Context, job *steps.Job, announce bool) error {
	if !job.EditsState() {
		a.say("This plan needs no marks.")
		return nil
	}
	stored, err := marks.Read(ctx, a.engine)
	if err != nil {
		return err
	}
	changes, err := job.Changes(stored.State)
	if unparking, replaced := marks.Unparking(stored.State); errors.Is(err, marks.ErrMismatch) && len(unparking)+len(replaced) > 0 {
		return fmt.Errorf("%w. An earlier run left marks here: finish it, or take them back with `tfunwind mark --undo`", err)
	} else if err != nil {
		return err
	}
	saved, err := stored.Backup()
	if err != nil {
		return err
	}
	a.say(saved)
	if announce {
		resume, err := a.resumeCommand(ctx, job)
		if err != nil {
			return err
		}
		a.say("If the run is cut short from here on, finish it with:\n" + resume)
	}
	if err := stored.Write(ctx, changes); err != nil {
		return err
	}
	a.say("Marked the state. After the last stage, run `tfunwind mark --done`.\n" + strings.Join(marks.Describe(changes), "\n"))
	return nil
}

func (a *app) undoMarks(ctx context.Context) error {
	if unsaved := a.engine.Unsaved(); unsaved != nil {
		if _, state, _ := a.engine.Pull(ctx); unsaved.Ahead(state) { // no state, for any reason, is behind it
			return fmt.Errorf("%s has a state that a run could not store, in which replacements may exist; push or remove it first", unsaved.File)
		}
	}
	changed, err := marks.Undo(ctx, a.engine)
	switch {
	case err != nil:
	case changed == 0:
		a.say("Nothing is left of the marks.")
	default:
		a.say("Took back the edits to " + words.Count(changed, "object") + ". Plan again before applying.")
	}
	return err
}

func (a *app) discardBackup(ctx context.Context) error {
	_, state, err := a.engine.Pull(ctx)
	if err != nil {
		return err
	}
	return marks.Discard(state.Lineage)
}
