package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	var format, name string
	failOn := onStaged
	formats := []string{"text", "sarif", "github"}
	cmd := &cobra.Command{
		Use:   "check PLAN... | --stacks DIR",
		Short: "Gate a pipeline on the verdict",
		Long: `Print the verdict and the findings of each plan. Several plans, or a folder of them, are
judged together, so that one may hold what another deletes.

Exits with the worst verdict: 0 clear, 2 staged, 3 blocked. With --fail-on blocked, staged
exits 0; with --fail-on warning, a warning exits 2. If a plan cannot be read, the others
are still checked, and the exit code is 1. So it is if a look-up of --live fails.`,
		Example: `  tfunwind check plan.json
  tfunwind check --stacks live/prod
  tfunwind check --fail-on blocked --format github plan.tfplan
  tfunwind check --format sarif stacks/*/plan.json > findings.sarif`,
	}
	formatFlag(cmd, &format, "text", formats)
	nameFlag(cmd, &name)
	a.liveFlag(cmd)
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
		checked, err := a.checkAll(cmd.Context(), plans, name)
		if err != nil {
			return err
		}
		if checked.whole != nil && checked.whole.LookupFailed() && checked.whole.Verdict != order.Blocked {
			checked.failures = append(checked.failures, errors.New("a look-up failed, so the plan is not fully checked"))
		}
		all := analysis(checked.reviews...)
		all.Failures = checked.failures
		for _, failure := range checked.failures {
			a.say("tfunwind: " + failure.Error())
		}
		switch format {
		case "sarif":
			err = render.SARIF(a.stdout, all)
		case "github":
			for _, review := range checked.reviews {
				err = errors.Join(err, render.Annotations(a.stdout, review))
			}
		default:
			err = a.printChecked(checked)
		}
		switch {
		case err != nil:
			return err
		case len(checked.failures) > 0:
			return exitError
		}
		if code := failOn.exit(checked.whole); code != 0 {
			return code
		}
		return nil
	})
	return cmd
}

// checked is what check has to say. Of several plan files, each has a review and a heading of its own.
type checked struct {
	whole    *order.Report
	reviews  []render.Review
	headings []string
	failures []error
}

func (a *app) checkAll(ctx context.Context, operands []string, name string) (c checked, err error) {
	if a.stacks.dir != "" {
		if c.whole, err = a.judgeAll(ctx, nil); err == nil {
			c.reviews = []render.Review{a.reviewAll(c.whole, nil, name)}
		}
		return c, err
	}
	stacks, failures := a.loadAll(ctx, operands)
	if c.failures = failures; len(stacks) == 0 {
		return c, nil
	}
	if c.whole, err = a.judgeTogether(stacks); err != nil {
		return c, err
	}
	if len(stacks)+len(failures) == 1 && len(operands) == 1 {
		c.reviews = []render.Review{a.reviewAll(c.whole, []string{stacks[0].Name}, name)}
		return c, nil
	}
	for _, s := range stacks {
		c.reviews, c.headings = append(c.reviews, a.review(cmp.Or(c.whole.Part(s.Name), c.whole), s.Name, "")), append(c.headings, s.Name)
	}
	return c, nil
}

func (a *app) printChecked(c checked) error {
	var errs []error
	heading := func(i int, text string) {
		_, err := fmt.Fprintf(a.stdout, "%s== %s\n", "\n"[:min(i, 1)], printable.Line(text))
		errs = append(errs, err)
	}
	for i, review := range c.reviews {
		if c.headings != nil {
			heading(i, c.headings[i])
		}
		errs = append(errs, render.Findings(a.stdout, review.Report, terminal(a.stdout)))
	}
	if c.headings != nil && c.whole.Entangled() {
		heading(1, "all together")
		errs = append(errs, render.Together(a.stdout, c.whole, terminal(a.stdout)))
	}
	return errors.Join(errs...)
}
