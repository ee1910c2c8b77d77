package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// anyStage is a stage whose place is not given: what has run is judged from its plan alone.
const anyStage = -1

func (a *app) verifyCommand() *cobra.Command {
	var approved string
	var number int
	cmd := &cobra.Command{
		Use:   "verify STAGE_PLAN --approved PLAN",
		Short: "Check that a stage does only what was approved, and safely",
		Long: `Check that each action of STAGE_PLAN was approved and has not run, that it sets only approved
values, that all which the safe order puts first has run or is ordered, and that the
configuration is the approved one. Give the saved plan: plan JSON does not show marks.

Exits 0, or 3 if the stage must not be applied.`,
		Example: `  tfunwind verify stage.tfplan --approved plan.json && terraform apply stage.tfplan`,
	}
	cmd.Flags().StringVar(&approved, "approved", "", "the approved `PLAN`")
	cmd.Flags().IntVar(&number, "stage", 0, "which stage this is: earlier ones count as run, the last must do all the rest, and 0 must equal the whole plan")
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		if approved == "" {
			return errors.New("verify needs the approved plan, as in `--approved plan.json`")
		}
		if number < 0 {
			return errors.New("--stage cannot be negative")
		} else if !cmd.Flags().Changed("stage") {
			number = anyStage
		}
		result, err := a.verify(cmd.Context(), operands[0], approved, number)
		if err != nil {
			return err
		}
		verdict := "Verified: " + words.Count(len(result.Runs), "approved operation") + ", in the safe order."
		switch {
		case len(result.Problems) > 0:
			verdict, err = "Refused: do not apply this plan.\n"+apply.Listing(result.Problems), exitBlocked
		case number == 0:
			verdict = "Verified: the plan is still the approved one."
		}
		_, writeErr := fmt.Fprintln(a.stdout, printable.Lines(verdict))
		return errors.Join(err, writeErr)
	})
	return cmd
}

func (a *app) verify(ctx context.Context, stageName, approvedName string, number int) (verify.Result, error) {
	job, err := a.job(ctx, approvedName)
	if err != nil {
		return verify.Result{}, err
	}
	stages := job.Stages()
	if number > len(stages) {
		return verify.Result{}, fmt.Errorf("--stage is %d, but the approved plan has %s", number, words.Count(len(stages), "stage"))
	}
	stage, err := a.load(ctx, stageName)
	if err != nil {
		return verify.Result{}, err
	}
	if number == 0 {
		return verify.Result{Problems: verify.Differences(job.Plan, stage)}, nil
	}
	approval := verify.Approve(job.Plan, job.Report, &a.planner)
	for _, earlier := range stages[:max(0, number-1)] {
		approval.Ran(earlier.Operations)
	}
	return approval.Stage(stage, number == len(stages))
}
