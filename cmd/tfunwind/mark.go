package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/words"
)

func (a *app) markCommand() *cobra.Command {
	var undo, done bool
	cmd := &cobra.Command{
		Use:   "mark PLAN [-- PLAN_FLAGS]",
		Short: "Write the marks, for a pipeline that runs the applies itself",
		Long: `Write the plan's marks to the state, if it needs any, and print each stage's -target and
-replace flags, one stage a line. Saved plans are stale afterwards: plan each stage anew.

--undo and --done need no PLAN. Exits 0, or 3 if the plan is blocked.`,
		Example: `  tfunwind mark plan.tfplan
  tfunwind mark --undo`,
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "take the marks back, which works until a replacement exists")
	cmd.Flags().BoolVar(&done, "done", false, "after the last stage, remove the backup of the state and the record of the marks")
	cmd.MarkFlagsMutuallyExclusive("undo", "done")
	cmd.RunE = a.action(0, 1, func(cmd *cobra.Command, operands []string) error {
		switch ctx := cmd.Context(); {
		case undo:
			return a.undoMarks(ctx)
		case done:
			_, state, err := a.engine.Pull(ctx)
			if err != nil {
				return err
			}
			return marks.Discard(state.Lineage)
		case len(operands) == 0:
			return errors.New("mark needs the PLAN to mark for, as in `tfunwind mark plan.tfplan`")
		default:
			return a.mark(ctx, operands[0])
		}
	})
	return cmd
}

func (a *app) mark(ctx context.Context, name string) error {
	job, err := a.job(ctx, name)
	if err != nil {
		return err
	}
	stages := job.Stages()
	if len(job.Report.Marks) == 0 {
		a.say("This plan needs no marks.")
	} else {
		pending, err := marks.Prepare(ctx, a.engine, job.Plan, job.Report.Edits())
		if err != nil {
			return err
		}
		backup, err := pending.Backup()
		if err != nil {
			return err
		}
		a.say(apply.BackupNote(backup) + "\nIf the run is cut short from here on, finish it with:\n  " + job.Resume(stages))
		if err := pending.Write(ctx); err != nil {
			return err
		}
		a.say("Marked the state. After the last stage, run `tfunwind mark --done`.\n" + strings.Join(marks.Describe(pending.Changes), "\n"))
	}
	for i, stage := range stages {
		line := append([]string{fmt.Sprintf("stage %d of %d:", i+1, len(stages))}, job.Shell(job.StageFlags(stage))...)
		if _, err := fmt.Fprintln(a.stdout, printable.Line(strings.Join(line, " "))); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) undoMarks(ctx context.Context) error {
	changes, err := marks.Undo(ctx, a.engine)
	switch {
	case err != nil:
	case len(changes) == 0:
		a.say("Nothing is left of the marks.")
	default:
		a.say("Took back the edits to " + words.Count(len(changes), "object") + ". Plan again before applying.")
	}
	return err
}
