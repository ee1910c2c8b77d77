package main

import (
	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) orderCommand() *cobra.Command {
	var format string
	formats := []string{"text", "json", "markdown"}
	cmd := &cobra.Command{
		Use:   "order PLAN",
		Short: "Print the verdict, the findings and a safe order",
		Long: `Print the verdict, each conflict with its cause and fix, and the order that works.
The markdown format is a pull-request comment.

Exits 0, or 3 if the plan is blocked.`,
		Example: `  terraform show -json plan.tfplan | tfunwind order -
  tfunwind order plan.tfplan --format markdown > comment.md`,
	}
	formatFlag(cmd, &format, "text", formats)
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		if err := checkFormat(format, formats); err != nil {
			return err
		}
		_, report, err := a.judge(cmd.Context(), operands[0])
		if err != nil {
			return err
		}
		switch format {
		case "json":
			err = render.JSON(a.stdout, report)
		case "markdown":
			err = render.Markdown(a.stdout, report)
		default:
			err = render.Text(a.stdout, report, terminal(a.stdout))
		}
		if err == nil && report.Verdict == order.Blocked {
			return exitBlocked
		}
		return err
	})
	return cmd
}
