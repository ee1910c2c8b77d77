package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	var format, name string
	failOn := onStaged
	formats := []string{"text", "sarif", "github"}
	cmd := &cobra.Command{
		Use:   "check PLAN...",
		Short: "Gate a pipeline on the verdict",
		Long: `Print the verdict and the findings of each plan.

Exits with the worst verdict: 0 clear, 2 staged, 3 blocked. With --fail-on blocked, staged
exits 0; with --fail-on warning, a warning exits 2. If a plan cannot be read, the others
are still checked, and the exit code is 1.`,
		Example: `  tfunwind check plan.json
  tfunwind check --fail-on blocked --format github plan.tfplan
  tfunwind check --format sarif stacks/*/plan.json > findings.sarif`,
	}
	formatFlag(cmd, &format, "text", formats)
	nameFlag(cmd, &name)
	cmd.Flags().Var(&failOn, "fail-on", "fail from this `LEVEL` up: warning, staged or blocked")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(gates, cobra.ShellCompDirectiveNoFileComp)))
	cmd.Flags().BoolVar(&strict, "strict", false, "the same as --fail-on warning")
	cmd.MarkFlagsMutuallyExclusive("strict", "fail-on")
	cmd.RunE = a.action(1, anyNumber, func(cmd *cobra.Command, plans []string) error {
		if err := checkFormat(format, formats); err != nil {
			return err
		} else if name != "" && len(plans) > 1 {
			return errors.New("--name is for one plan; several are named after their directories")
		}
		if strict {
			failOn = onWarning
		}
		var worst exitCode
		all := analysis()
		for i, planFile := range plans {
			_, report, err := a.judge(cmd.Context(), planFile)
			if err != nil {
				a.say("tfunwind: " + err.Error())
				all.Failures = append(all.Failures, err)
				continue
			}
			worst = max(worst, failOn.exit(report))
			switch review := a.review(report, planFile, name); format {
			case "sarif":
				all.Reviews = append(all.Reviews, review)
			case "github":
				err = render.Annotations(a.stdout, review)
			default:
				if len(plans) > 1 {
					_, err = fmt.Fprintf(a.stdout, "%s== %s\n", "\n"[:min(i, 1)], printable.Line(planFile))
				}
				err = errors.Join(err, render.Findings(a.stdout, report, terminal(a.stdout)))
			}
			if err != nil {
				return err
			}
		}
		if format == "sarif" {
			if err := render.SARIF(a.stdout, all); err != nil {
				return err
			}
		}
		switch {
		case len(all.Failures) > 0:
			return exitError
		case worst != 0:
			return worst
		}
		return nil
	})
	return cmd
}
