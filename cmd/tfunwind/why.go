package main

import (
	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/render"
)

func (a *app) whyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "why (PLAN | --stacks DIR) ADDR [ADDR]",
		Short: "Explain a resource's place in the order",
		Long: `With one address, print what its operations wait for and free. With two, print the
chain between them. Each step has its reason. An address may be an instance, a block or a module.`,
		Example: `  tfunwind why plan.json aws_security_group.web
  tfunwind why plan.json 'aws_instance.app["a"]' aws_subnet.old`,
		RunE: a.action(2, 3, func(cmd *cobra.Command, operands []string) error {
			if a.stacks.dir != "" {
				operands = append([]string{a.stacks.dir}, operands...)
			}
			report, err := a.judgeAll(cmd.Context(), operands[:1])
			if err != nil {
				return err
			}
			if len(operands) == 3 {
				return render.Between(a.stdout, report, operands[1], operands[2], terminal(a.stdout))
			}
			return render.Why(a.stdout, report, operands[1], terminal(a.stdout))
		}),
	}
}
