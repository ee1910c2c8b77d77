package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

const (
	// anyStage is a stage whose place is not given: what has run is judged from its plan alone.
	anyStage = -1
	// allStages is a plan of all that is left, which is not to be applied as one.
	allStages = -2
)

func (a *app) verifyCommand() *cobra.Command {
	var approved string
	var number int
	var retry, rest bool
	cmd := &cobra.Command{
		Use:   "verify STAGE_PLAN --approved PLAN|APPROVAL",
		Short: "Check that a stage does only what was approved, and safely",
		Long: `Check that each action of STAGE_PLAN was approved and has not run, that it sets only approved
values, that all which the safe order puts first has run or is ordered, that nothing still holds
what it deletes, and that the state and the configuration are the approved ones. Give the saved
plan: plan JSON does not show marks.

Exits 0, or 3 if the stage must not be applied.`,
		Example: `  tfunwind verify stage.tfplan --approved approval.json && terraform apply stage.tfplan`,
	}
	cmd.Flags().StringVar(&approved, "approved", "", "the approved `PLAN`, or its approval")
	cmd.Flags().IntVar(&number, "stage", 0, "which stage this is: earlier ones count as run, the last must do all the rest, and 0 must equal the whole plan")
	cmd.Flags().BoolVar(&retry, "retry", false, "the stage has failed before, so it may replace what its own creates left tainted")
	cmd.Flags().BoolVar(&rest, "rest", false, "check only that the plan is all that is left, in whatever order, as after re-keys")
	cmd.MarkFlagsMutuallyExclusive("rest", "stage")
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		if approved == "" {
			return errors.New("verify needs the approved plan, as in `--approved plan.json`")
		}
		if number < 0 {
			return errors.New("--stage cannot be negative")
		} else if rest {
			number = allStages
		} else if !cmd.Flags().Changed("stage") {
			number = anyStage
		}
		result, err := a.verify(cmd.Context(), operands[0], approved, number, retry)
		if err != nil {
			return err
		}
		verdict := "Verified: " + words.Count(len(result.Runs), "approved operation") + ", in the safe order."
		switch {
		case len(result.Problems) > 0:
			verdict, err = "Refused: do not apply this plan.\n"+apply.Listing(result.Problems), exitBlocked
			if stale := result.Unrefreshed; len(stale) > 0 {
				verdict += "\nThe targets leave out " + words.List(stale) + ". If the state is merely stale there, add a -target to refresh it."
			}
		case number == 0 || rest:
			verdict = "Verified: the plan is still the approved one."
		}
		_, writeErr := fmt.Fprintln(a.stdout, printable.Lines(verdict))
		return errors.Join(err, writeErr)
	})
	return cmd
}

func (a *app) verify(ctx context.Context, stageName, approvedName string, number int, retry bool) (verify.Result, error) {
	approved, err := a.loadApproved(ctx, approvedName)
	if err != nil {
		return verify.Result{}, err
	}
	stage, err := a.load(ctx, stageName)
	if err != nil {
		return verify.Result{}, err
	}
	origin, err := a.stageOrigin(ctx, stage, approved)
	if err != nil {
		return verify.Result{}, err
	}
	check := func(held *approval.Approval) (verify.Result, error) {
		if number > held.Stages {
			return verify.Result{}, fmt.Errorf("--stage is %d, but the approved plan has %s", number, words.Count(held.Stages, "stage"))
		}
		if mismatch := held.Open(origin.Lineage, origin.Workspace); mismatch != nil {
			return verify.Result{Problems: []string{mismatch.Error()}}, nil //nolint:nilerr // a refusal is a result
		}
		return checkStage(verify.New(held, approved.Plan, &a.planner), stage, number, number == held.Stages, retry)
	}
	p := approved.Plan
	if p == nil {
		return check(approved.Approval)
	}
	job, err := a.jobOf(p)
	if err != nil {
		return verify.Result{}, err
	}
	from := approval.Origin{Lineage: p.Lineage, Workspace: p.Workspace}
	result, err := check(job.Approve(from))
	if err == nil && len(result.Problems) == 0 {
		return result, nil
	}
	for _, other := range a.printedJobs(p) {
		if plain, err := check(other.Approve(from)); err == nil && len(plain.Problems) == 0 {
			return plain, nil
		}
	}
	return result, err
}

// printedJobs are those that a pipeline runs if it goes by the stages that `order` prints.
// They leave the doubtful links aside, and those of the plan as it is leave out the re-keys too.
func (a *app) printedJobs(p *plan.Plan) []*steps.Job {
	report, err := a.planner.Order(graph.Build(p))
	if err != nil {
		return nil // jobOf has reported it
	}
	jobs := []*steps.Job{steps.NewJob(p, report, a.engine.Flags, false)}
	if report.Rekeyed != nil && report.Verdict != order.Blocked {
		jobs = append(jobs, &steps.Job{Plan: p, Report: report})
	}
	return jobs
}

func checkStage(checker *verify.Checker, stage *plan.Plan, number int, last, retry bool) (verify.Result, error) {
	switch number {
	case 0:
		return checker.Same(stage), nil
	case allStages:
		return checker.Rest(stage), nil
	}
	for _, op := range checker.Operations() {
		if op.Stage < number {
			checker.Set(verify.Ran, op.ID)
		} else if retry && (op.Stage == number || number == anyStage) {
			checker.Set(verify.Tried, op.ID)
		}
	}
	return checker.Stage(stage, last)
}

// stageOrigin says which state a stage is for. Plan JSON does not, so it passes for the approved plan's
// own. An approval cannot be opened without the lineage, which then comes from the state at hand.
func (a *app) stageOrigin(ctx context.Context, stage *plan.Plan, approved *apply.Approved) (approval.Origin, error) {
	origin := approval.Origin{Lineage: stage.Lineage, Workspace: stage.Workspace}
	switch {
	case approved.Plan != nil:
		return approval.Origin{Lineage: cmp.Or(origin.Lineage, approved.Plan.Lineage), Workspace: cmp.Or(origin.Workspace, approved.Plan.Workspace)}, nil
	case !stage.KnowsLifecycle && approved.Approval.State.Lineage != "":
		_, state, err := a.engine.Pull(ctx)
		if err != nil && !errors.Is(err, engine.ErrNoState) {
			return origin, fmt.Errorf("plan JSON does not say which state it is for, and the one here cannot be read; give the saved plan: %w", err)
		} else if err == nil {
			origin.Lineage = state.Lineage
		}
	}
	origin.Workspace = cmp.Or(origin.Workspace, a.engine.Workspace())
	return origin, nil
}
