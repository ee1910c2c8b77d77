package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/rollout"
	"github.com/tfunwind/tfunwind/internal/standin"
	"github.com/tfunwind/tfunwind/internal/steps"
)

func (a *app) applyCommand() *cobra.Command {
	var options apply.Options
	var autoApprove, standIn bool
	var resume, workspace string
	cmd := &cobra.Command{
		Use:   "apply [PLAN | APPROVAL] [-- PLAN_FLAGS]",
		Short: "Carry out the safe order",
		Long: `Plan, show the changes, the stages and any edits to the state, and ask. Then plan each
stage to a file, verify it, and apply it. Given an approved PLAN, stop first if a fresh plan differs.
Given an APPROVAL from "tfunwind approve", do what is left of it, and nothing else.

It is safe to stop at any point: the last command that was printed finishes the job, on any machine.
Exits 0, or 3 if the plan is blocked, when nothing is changed.`,
		Example: `  tfunwind apply -- -var-file=prod.tfvars
  tfunwind apply --stacks live/prod
  tfunwind apply approval.json --auto-approve --settle 30s --retries 3`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&autoApprove, "auto-approve", false, "do not ask; needed where there is no terminal")
	flags.BoolVar(&options.DryRun, "dry-run", false, "print each command and edit, and change nothing")
	paceFlags(cmd, &options.Pace)
	a.liveFlag(cmd)
	flags.BoolVar(&standIn, "stand-in", false, "replace an object under one unique name by way of a temporary one")
	flags.StringVar(&workspace, "workspace", "", "work in the workspace `NAME`, whichever is selected")
	flags.StringVar(&resume, "resume", "", "finish the run that printed this `TOKEN`, under its approval")
	flags.StringArrayVar(&options.Replaced, "replaced", nil, "tell a resume that the replace of `ADDRESS` was made, where the state cannot show it (repeatable)")
	flags.StringSliceVar(&options.Owed, "owed", nil, "skip each -replace whose object is not among these `HASHES`; set in the resume commands of older versions")
	cmd.MarkFlagsMutuallyExclusive("resume", "owed")
	cmd.RunE = a.action(0, 1, func(cmd *cobra.Command, operands []string) (err error) {
		if err := checkPace(options.Pace); err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), engine.StopSignals...)
		defer stop()
		if !autoApprove {
			options.Confirm = a.confirm
		}
		if a.stacks.dir != "" {
			all := rollout.Options{Workspace: workspace, Resumed: flags.Changed("resume"), DryRun: options.DryRun, Pace: options.Pace, Confirm: options.Confirm}
			return a.applyStacks(ctx, all, operands, resume)
		}
		a.engine.UseWorkspace(workspace)
		a.lendTerminal()
		switch resuming := flags.Changed("resume"); {
		case resuming && len(operands) > 0:
			return errors.New("--resume brings its own approval; leave the plan out")
		case resuming:
			options.Approved, err = resumed(resume)
		case len(operands) > 0:
			options.Approved, err = a.loadApproved(ctx, operands[0])
		}
		if err != nil {
			return err
		}
		options.Engine, options.Flags, options.Planner, options.Commands = a.engine, a.engine.Flags, &a.planner, a.commands()
		options.Stdout, options.Stderr, options.Terminal = a.stdout, a.stderr, terminal(a.stdout)
		switch approved := options.Approved; {
		case approved != nil && approved.Approval != nil && approved.Approval.Route != nil:
			err = standin.Resume(ctx, options, a.dir)
		case standIn:
			err = standin.Apply(ctx, options, a.dir)
		default:
			err = apply.Apply(ctx, options)
		}
		if errors.Is(err, apply.ErrBlocked) {
			return exitBlocked
		}
		return err
	})
	return cmd
}

func (a *app) lendTerminal() {
	if isTerminal(a.stdin) {
		a.engine.Terminal = &engine.Terminal{In: a.stdin, Err: a.stderr}
	}
}

func paceFlags(cmd *cobra.Command, pace *steps.Pace) {
	cmd.Flags().DurationVar(&pace.Settle, "settle", 0, "wait this long between stages, as in 30s")
	cmd.Flags().IntVar(&pace.Retries, "retries", 0, "try a stage up to `N` more times after an error that may pass")
}

func checkPace(pace steps.Pace) error {
	if pace.Retries < 0 || pace.Settle < 0 {
		return errors.New("--retries and --settle cannot be negative")
	}
	return nil
}

func (a *app) commands() steps.Commands {
	return steps.Commands{Engine: a.engine.Prefix(), Shared: a.sharedFlags()}
}

func resumed(token string) (*apply.Approved, error) {
	approved := &apply.Approved{Resumed: true}
	var err error
	if name, isFile := strings.CutPrefix(token, steps.TokenFile); isFile {
		err = withFile(name, func(_ string, r io.Reader) (err error) {
			approved.Approval, err = approval.Read(r)
			return err
		})
	} else {
		approved.Approval, err = approval.ReadToken(token)
	}
	if err != nil {
		return nil, fmt.Errorf("--resume: %w", err)
	}
	return approved, nil
}

func (a *app) confirm(ctx context.Context) error {
	if !isTerminal(a.stdin) {
		return errors.New("there is no terminal to ask on, so nothing was changed; add --auto-approve")
	}
	if _, err := fmt.Fprint(a.stderr, "\nCarry this out? Only 'yes' goes ahead: "); err != nil {
		return err
	}
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // an error is no yes
		answer <- strings.TrimSpace(line)
	}()
	select {
	case <-ctx.Done():
	case line := <-answer:
		if line == "yes" {
			return nil
		}
	}
	return errors.New("not approved, so nothing was changed")
}
