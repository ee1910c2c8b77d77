package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/signal"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/engine"
)

func (a *app) applyCommand() *cobra.Command {
	var options apply.Options
	var autoApprove bool
	cmd := &cobra.Command{
		Use:   "apply [PLAN] [-- PLAN_FLAGS]",
		Short: "Carry out the safe order",
		Long: `Plan, show the changes, the stages and any edits to the state, and ask. Then plan each
stage to a file, verify it, and apply it. Given an approved PLAN, stop first if a fresh plan differs.

It is safe to stop at any point: another "tfunwind apply" finishes the job.
Exits 0, or 3 if the plan is blocked, when nothing is changed.`,
		Example: `  tfunwind apply -- -var-file=prod.tfvars
  tfunwind apply plan.tfplan --auto-approve --settle 30s --retries 3`,
	}
	cmd.Flags().BoolVar(&autoApprove, "auto-approve", false, "do not ask; needed where there is no terminal")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "print each command and edit, and change nothing")
	cmd.Flags().DurationVar(&options.Settle, "settle", 0, "wait this long between stages, as in 30s")
	cmd.Flags().IntVar(&options.Retries, "retries", 0, "try a stage up to `N` more times after an error that may pass")
	cmd.Flags().StringSliceVar(&options.Owed, "owed", nil, "skip each -replace whose object is not among these `HASHES`; set in the printed resume command")
	cmd.RunE = a.action(0, 1, func(cmd *cobra.Command, operands []string) (err error) {
		if options.Retries < 0 || options.Settle < 0 {
			return errors.New("--retries and --settle cannot be negative")
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), engine.StopSignals...)
		defer stop()
		if len(operands) > 0 {
			if options.Approved, err = a.load(ctx, operands[0]); err != nil {
				return err
			}
		}
		options.Engine, options.Planner, options.Shared, options.Confirm = a.engine, &a.planner, a.sharedFlags(), a.confirm
		options.Stdout, options.Stderr, options.Terminal = a.stdout, a.stderr, terminal(a.stdout)
		if autoApprove {
			options.Own, options.Confirm = []string{"--auto-approve"}, func(context.Context) error { return nil }
		}
		if options.Settle > 0 {
			options.Own = append(options.Own, "--settle", options.Settle.String())
		}
		if options.Retries > 0 {
			options.Own = append(options.Own, "--retries", strconv.Itoa(options.Retries))
		}
		if err = apply.Run(ctx, options); errors.Is(err, apply.ErrBlocked) {
			return exitBlocked
		}
		return err
	})
	return cmd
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
