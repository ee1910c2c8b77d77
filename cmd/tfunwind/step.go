package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/script"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// stepCommand answers what a written script can only know when it runs.
func (a *app) stepCommand() *cobra.Command {
	parent := &cobra.Command{Use: "step", Short: "Answer a question of a written script", Hidden: true}
	var pace steps.Pace
	add := func(use, short string, answer func(ctx context.Context, job *steps.Job, operand string) (string, error)) {
		cmd := &cobra.Command{Use: use, Short: short, Example: "  tfunwind step " + use}
		operands := strings.Count(use, " ")
		cmd.RunE = a.action(operands, operands, func(cmd *cobra.Command, given []string) error {
			job, err := a.job(cmd.Context(), given[0])
			if err != nil {
				return err
			}
			job.Pace = pace
			text, err := answer(cmd.Context(), job, given[len(given)-1])
			if err == nil {
				_, err = io.WriteString(a.stdout, text)
			}
			return err
		})
		paceFlags(cmd, &pace)
		parent.AddCommand(cmd)
	}
	add("variable PLAN NAME", "Print the plan's value of a variable that is no secret", func(_ context.Context, job *steps.Job, name string) (string, error) {
		return script.Variable(job.Plan, name)
	})
	add("resume PLAN", "Print the command that finishes the plan", func(ctx context.Context, job *steps.Job, _ string) (string, error) {
		command, err := a.resumeCommand(ctx, job)
		return command + "\n", err
	})
	add("moves PLAN", "Print \"pending\" if a destroy has moves to record", a.pendingMoves)
	add("passing PLAN", "Fail unless the log on standard input has an error that may pass", a.mayPass)
	add("replaces PLAN STAGE", "Print the -replace flags that a stage still owes", a.owedFlags)
	return parent
}

func (a *app) resumeCommand(ctx context.Context, job *steps.Job) (string, error) {
	origin := a.origin(ctx, job.Given())
	origin.Workspace = a.engine.Workspace()
	return a.commands().Resume(job, job.Approve(origin), origin.Lineage)
}

func (a *app) pendingMoves(ctx context.Context, job *steps.Job, _ string) (string, error) {
	_, state, err := a.engine.Pull(ctx)
	if err != nil || !marks.HiddenMoves(job.Plan, state) {
		return "", err
	}
	return "pending\n", nil
}

func (a *app) mayPass(_ context.Context, job *steps.Job, _ string) (string, error) {
	known, err := a.planner.Rules(job.Plan.Types())
	if err != nil {
		return "", err
	}
	log, err := io.ReadAll(a.stdin)
	if err != nil {
		return "", err
	}
	if _, passing := steps.PassingErrors(known); !engine.FailureIn(string(log)).Said(passing...) {
		return "", exitError
	}
	return "", nil
}

func (a *app) owedFlags(ctx context.Context, job *steps.Job, stage string) (string, error) {
	stages := job.Stages()
	number, err := strconv.Atoi(stage)
	if err != nil || number < 1 || number > len(stages) {
		return "", errors.New("the plan has " + words.Count(len(stages), "stage"))
	}
	_, state, err := a.engine.Pull(ctx)
	if err != nil {
		return "", err
	}
	checker := verify.New(job.Approve(approval.Origin{}), job.Plan, &a.planner)
	checker.Set(verify.Tried, stages[number-1].Operations...)
	checker.Observe(state)
	if unseen := checker.Unseen(); len(unseen) > 0 {
		return "", fmt.Errorf("the state cannot show whether %s was replaced, so the stage is not tried again", words.List(unseen))
	}
	return strings.Join(a.commands().Flags(engine.Flags{}.With("replace", checker.StillOwed(stages[number-1].Replace)...)), " ") + "\n", nil
}
