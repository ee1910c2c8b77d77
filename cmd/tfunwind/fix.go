package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/mend"
	"github.com/tfunwind/tfunwind/internal/patch"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/scratch"
	"github.com/tfunwind/tfunwind/internal/words"
)

func (a *app) fixCommand() *cobra.Command {
	var write bool
	cmd := &cobra.Command{
		Use:   "fix [PLAN] [-- PLAN_FLAGS]",
		Short: "Edit the configuration so that a plain apply succeeds",
		Long: `Print a unified diff of the configuration that mends the findings. With no PLAN, plan first.

With --write, make the edits, plan again, and say what the verdict now is. It writes all or
nothing, never in a downloaded module, and never if the files differ from the plan's.

Exits 0 if no error is left, or 3 if one is that no edit mends.`,
		Example: `  tfunwind fix plan.tfplan
  tfunwind fix --write -- -var-file=prod.tfvars`,
	}
	cmd.Flags().BoolVar(&write, "write", false, "make the edits, and plan again")
	cmd.RunE = a.action(0, 1, func(cmd *cobra.Command, operands []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), engine.StopSignals...)
		defer stop()
		return a.fix(ctx, operands, write)
	})
	return cmd
}

func (a *app) fix(ctx context.Context, operands []string, write bool) error {
	a.dir = cmp.Or(a.dir, ".") // so that plan JSON finds its source
	if dir, _ := filepath.Abs(a.dir); write && strings.Contains(dir, ".terragrunt-cache") {
		return errors.New("this is Terragrunt's copy of a module, where edits would be lost; leave out --write, and apply the diff to the module's source")
	}
	private, err := scratch.New()
	if err != nil {
		return err
	}
	defer private.Remove()
	progress := "Planning."
	mender := mend.Mender{Dir: a.dir, Judge: a.findings, Plan: func() (*plan.Plan, error) {
		a.say(progress)
		progress = "Planning again."
		return a.engine.Plan(ctx, a.engine.Flags.ForPlan(), private.File("tfplan"), io.Discard, a.stderr)
	}}
	var p *plan.Plan
	if len(operands) == 0 {
		p, err = mender.Plan()
	} else if p, err = a.load(ctx, operands[0]); err == nil && write {
		if a.engine.Flags, err = mend.FlagsToRepeat(p, a.engine.Flags, private.File("plan.tfvars.json")); err == nil {
			p, err = withCheckedFiles(p, mender)
		}
	}
	if err != nil {
		return err
	}
	run := mender.Preview
	if write {
		run = mender.Write
	}
	result, err := run(p)
	if err != nil {
		return err
	}
	return a.showFix(p, result)
}

func (a *app) findings(p *plan.Plan) ([]diag.Finding, error) {
	report, err := a.planner.Order(graph.Build(p))
	if err != nil {
		return nil, err
	}
	return report.Details(), nil
}

// withCheckedFiles returns a plan whose files are known. Plan JSON has none to compare, so a fresh plan must match it.
func withCheckedFiles(p *plan.Plan, mender mend.Mender) (*plan.Plan, error) {
	if p.Config.HasSource {
		return p, nil
	}
	fresh, err := mender.Plan()
	if err != nil {
		return nil, fmt.Errorf("%w, so the files could not be held against the plan, and nothing was written", err)
	}
	if difference := p.Config.Differs(fresh.Config); difference != "" {
		return nil, fmt.Errorf("the configuration differs from the plan's %s, so nothing was written; plan again, or give no PLAN", difference)
	}
	return fresh, nil
}

// showFix prints the diff on standard output, and all else on standard error.
func (a *app) showFix(p *plan.Plan, result *mend.Result) error {
	folder := filepath.ToSlash(a.dir)
	if !filepath.IsLocal(a.dir) {
		folder = "" // no patch program takes such a path
	}
	diff, exact := patch.Diff(result.Changes, folder, p.Reveals)
	if isTerminal(a.stdout) {
		diff = printable.Lines(strings.ReplaceAll(diff, "\r\n", "\n"))
	}
	if _, err := io.WriteString(a.stdout, diff); err != nil {
		return err
	}
	if !exact {
		a.say("Lines with a sensitive value are hidden, so only --write can apply this diff.")
	}
	for _, m := range result.Mends {
		a.say(explain.Mended(m.Finding, m.Fix))
	}
	for _, reach := range result.Reaches {
		a.say(explain.Reaches(string(reach.Block), reach.Others))
	}
	for _, change := range result.Changes {
		if !filepath.IsLocal(change.Path) {
			a.say(change.Path + " lies outside this root module, so the edit reaches any other that uses it.")
		}
	}
	if len(result.AddedReplaces) > 0 {
		a.say(explain.AddedReplaces(result.AddedReplaces))
	}
	for _, left := range result.Left {
		a.say(explain.Unmended(left))
	}
	if err := a.sayOutcome(result); err != nil {
		return err
	}
	if len(result.Left) > 0 {
		return exitBlocked
	}
	return nil
}

func (a *app) sayOutcome(result *mend.Result) error {
	files := words.Count(len(result.Changes), "file")
	switch {
	case len(result.Changes) == 0 && len(result.Left) == 0:
		a.say("Nothing to mend.")
	case len(result.Changes) == 0:
		a.say("Nothing was changed.")
	case result.Final == nil:
		a.say("Nothing was changed. With --write, tfunwind edits " + files + " and plans again.")
	default:
		report, err := a.planner.Order(graph.Build(result.Final))
		if err != nil {
			return err
		}
		a.say(fmt.Sprintf("Edited %s. The verdict is now %s: %s", files, report.Verdict, report.Headline()))
		for _, caveat := range report.Caveats() {
			a.say(caveat)
		}
	}
	return nil
}
