package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/discover"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/rollout"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// stackOptions are the flags of --stacks.
type stackOptions struct {
	dir      string
	only     []string
	parallel int
	step     int
}

const defaultParallel = 4

func (a *app) stacksFlags(cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.StringVar(&a.stacks.dir, "stacks", "", "plan every root module or Terragrunt unit under `DIR`, in place of a PLAN")
	flags.StringArrayVar(&a.stacks.only, "only", nil, "with --stacks, take only the stacks at or under `PATH`, a glob; the others still count as holders (repeatable)")
	flags.IntVar(&a.stacks.parallel, "parallel", defaultParallel, "with --stacks, plan up to `N` stacks at once")
	if cmd.Name() == "apply" {
		flags.IntVar(&a.stacks.step, "step", 0, "with --stacks and an APPROVAL, run only its step `N`")
	}
	cobra.CheckErr(cmd.MarkFlagDirname("stacks"))
	return cmd
}

// checkStacksFlags refuses the flags that do not go together.
func (a *app) checkStacksFlags(cmd *cobra.Command) error {
	if cmd.Flags().Lookup("stacks") == nil {
		return nil
	}
	for _, name := range []string{"only", "parallel", "step"} {
		if a.stacks.dir == "" && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --stacks DIR", name)
		}
	}
	for _, name := range []string{"chdir", "owed", "replaced", "stand-in"} {
		if a.stacks.dir != "" && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for one stack, so it cannot go with --stacks", name)
		}
	}
	if info, err := os.Stat(a.stacks.dir); cmd.Flags().Changed("stacks") && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--stacks: %s is not a directory", a.stacks.dir)
	}
	if a.stacks.parallel < 1 || a.stacks.step < 1 && cmd.Flags().Changed("step") {
		return errors.New("--parallel and --step count from 1")
	}
	return nil
}

// planStacks plans the stacks of --stacks. The caller must Close the rollout.
func (a *app) planStacks(ctx context.Context, options rollout.Options) (*rollout.Rollout, error) {
	ctx, stop := signal.NotifyContext(ctx, engine.StopSignals...)
	defer stop()
	found, err := discover.Find(ctx, a.stacks.dir)
	if err != nil {
		return nil, err
	}
	if err := discover.Select(found, a.stacks.only); err != nil {
		return nil, fmt.Errorf("--only: %w", err)
	}
	for _, s := range found {
		file := filepath.Join(s.Dir, apply.RulesFile)
		if _, err := os.Stat(file); err != nil || s.Name == "." {
			continue
		}
		if err := withFile(file, func(name string, r io.Reader) error { return a.planner.AddStackRules(s.Name, name, r) }); err != nil {
			return nil, err
		}
	}
	options.Live = a.live
	options.Stacks, options.Parallel, options.Step = found, a.stacks.parallel, a.stacks.step
	options.Engine, options.Flags, options.Planner = a.engineName, a.engine.Flags, &a.planner
	options.Commands = steps.Commands{Shared: a.sharedStacksFlags()}
	options.Stdout, options.Stderr, options.Terminal = a.stdout, a.stderr, terminal(a.stdout)
	return rollout.Plan(ctx, options)
}

func (a *app) sharedStacksFlags() []string {
	flags := a.sharedFlags()
	if a.engineName == "" {
		flags = flags[2:] // Terragrunt picks its own engine
	}
	flags = append(flags, "--stacks", a.stacks.dir)
	for _, pattern := range a.stacks.only {
		flags = append(flags, "--only", pattern)
	}
	if a.stacks.parallel != defaultParallel {
		flags = append(flags, "--parallel", strconv.Itoa(a.stacks.parallel))
	}
	return flags
}

// judgeStacks gives the report of --stacks and, unless that is blocked, its approval.
func (a *app) judgeStacks(ctx context.Context) (*order.Report, *approval.Stacks, error) {
	planned, err := a.planStacks(ctx, rollout.Options{})
	if err != nil {
		return nil, nil, err
	}
	defer planned.Close()
	if planned.Report.ToRun().Verdict == order.Blocked {
		return planned.Report, nil, nil
	}
	return planned.Report, planned.Approve(), nil
}

func (a *app) approveStacks(ctx context.Context) error {
	a.planner.Careful = true // as apply is
	report, approved, err := a.judgeStacks(ctx)
	if err != nil {
		return err
	}
	// These plans were made just now, so whoever approves them must be shown them.
	if err := render.Text(a.stderr, report, terminal(a.stderr)); err != nil {
		return err
	} else if approved == nil {
		return exitBlocked
	}
	return approved.Write(a.stdout)
}

// applyStacks takes an approval's file or a resume token, or neither.
func (a *app) applyStacks(ctx context.Context, options rollout.Options, operands []string, token string) (err error) {
	read := func(r io.Reader) (err error) {
		options.Approved, err = approval.ReadStacks(r)
		return err
	}
	switch file, inFile := strings.CutPrefix(token, steps.TokenFile); {
	case options.Resumed && len(operands) > 0:
		return errors.New("--resume brings its own approval; leave the file out")
	case inFile:
		err = a.open(file, read)
	case options.Resumed:
		options.Approved, err = approval.ReadStacksToken(token)
	case len(operands) > 0:
		err = a.open(operands[0], read)
	case a.stacks.step > 0:
		err = errors.New("--step needs the APPROVAL that `tfunwind approve --stacks` printed")
	}
	if err != nil {
		return err
	}
	a.planner.Careful = true
	planned, err := a.planStacks(ctx, options)
	if err != nil {
		return err
	}
	defer planned.Close()
	if err = planned.Apply(ctx); errors.Is(err, apply.ErrBlocked) {
		return exitBlocked
	}
	return err
}
