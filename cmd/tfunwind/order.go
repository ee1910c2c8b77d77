package main

import (
	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) orderCommand() *cobra.Command {
	var format, name string
	formats := []string{"text", "json", "markdown", "html", "sarif", "github"}
	cmd := &cobra.Command{
		Use:   "order PLAN... | --stacks DIR",
		Short: "Print the verdict, the findings and a safe order",
		Long: `Print the verdict, each conflict with its cause and fix, and the order that works.
The html format is a page to explore, markdown a pull-request comment, sarif a log for
code scanning, and github annotations for GitHub Actions.

Exits 0, or 3 if the plan is blocked.`,
		Example: `  terraform show -json plan.tfplan | tfunwind order -
  tfunwind order plan.tfplan --format html > plan.html
  tfunwind order plan.tfplan --format markdown > comment.md`,
	}
	formatFlag(cmd, &format, "text", formats)
	nameFlag(cmd, &name)
	a.liveFlag(cmd)
	cmd.RunE = a.action(1, anyNumber, func(cmd *cobra.Command, operands []string) error {
		if err := checkFormat(format, formats); err != nil {
			return err
		}
		report, err := a.judgeAll(cmd.Context(), operands)
		if err != nil {
			return err
		}
		switch review := a.reviewAll(report, operands, name); format {
		case "json":
			err = render.JSON(a.stdout, report)
		case "markdown":
			err = render.Comment(a.stdout, review, "")
		case "html":
			err = render.HTML(a.stdout, review)
		case "sarif":
			err = render.SARIF(a.stdout, analysis(review))
		case "github":
			err = render.Annotations(a.stdout, review)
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
