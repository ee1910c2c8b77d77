package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use:   "check PLAN...",
		Short: "Gate a pipeline on the verdict",
		Long: `Print the verdict and the findings of each plan.

Exits with the worst verdict: 0 clear, 2 staged, 3 blocked. If a plan cannot be read,
the others are still checked, and the exit code is 1.`,
		Example: `  tfunwind check plan.json
  tfunwind check --strict stacks/*/plan.json`,
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 2 on a warning too")
	cmd.RunE = a.action(1, anyNumber, func(cmd *cobra.Command, plans []string) error {
		var worst exitCode
		unreadable := false
		for i, name := range plans {
			_, report, err := a.judge(cmd.Context(), name)
			if err != nil {
				a.say("tfunwind: " + err.Error())
				unreadable = true
				continue
			}
			if len(plans) > 1 {
				if _, err := fmt.Fprintf(a.stdout, "%s== %s\n", "\n"[:min(i, 1)], printable.Line(name)); err != nil {
					return err
				}
			}
			if err := render.Findings(a.stdout, report, terminal(a.stdout)); err != nil {
				return err
			}
			worst = max(worst, gate(report, strict))
		}
		switch {
		case unreadable:
			return exitError
		case worst != 0:
			return worst
		}
		return nil
	})
	return cmd
}

func gate(report *order.Report, strict bool) exitCode {
	warns := slices.ContainsFunc(report.Findings, func(f order.Finding) bool { return f.Severity == order.Warning })
	switch {
	case report.Verdict == order.Blocked:
		return exitBlocked
	case report.Verdict == order.Staged || strict && warns:
		return exitStaged
	}
	return 0
}
