package main

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) scriptCommand() *cobra.Command {
	var settle time.Duration
	cmd := &cobra.Command{
		Use:   "script PLAN [-- PLAN_FLAGS]",
		Short: "Write the staged apply as a shell script",
		Long: `Write the steps of "tfunwind apply" as POSIX sh, to read and then run from this directory.
The script verifies each stage against PLAN, so keep that file. Give the flags that made the plan after --.

Exits 0, or 3 if the plan is blocked.`,
		Example: `  tfunwind script plan.json -- -var-file=prod.tfvars > steps.sh && sh steps.sh`,
	}
	cmd.Flags().DurationVar(&settle, "settle", 0, "wait this long between stages, as in 30s")
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		approved, err := a.locate(operands[0])
		if err != nil {
			return err
		}
		if info, err := os.Stat(approved); operands[0] == standardInput || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return errors.New("the script reads the plan again to verify each stage; save the plan to a file, and name that")
		}
		job, err := a.job(cmd.Context(), operands[0])
		if err != nil {
			return err
		}
		if err := job.CheckFlags(); err != nil {
			return err
		}
		if secrets := job.Secrets(); len(secrets) > 0 {
			a.say("Sensitive values are not written into the script. Set " + words.All(secrets) + " before running it.")
		}
		_, err = io.WriteString(a.stdout, job.Script(operands[0], settle))
		return err
	})
	return cmd
}

// job reads a plan that is to be carried out. If it is blocked, the findings go to standard error.
func (a *app) job(ctx context.Context, name string) (*apply.Job, error) {
	p, report, err := a.judge(ctx, name)
	if err != nil {
		return nil, err
	}
	if report.Verdict == order.Blocked {
		return nil, errors.Join(exitBlocked, render.Findings(a.stderr, report, terminal(a.stderr)))
	}
	return &apply.Job{Engine: a.engine, Plan: p, Report: report, Shared: a.sharedFlags()}, nil
}
