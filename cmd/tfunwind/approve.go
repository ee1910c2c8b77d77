package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func (a *app) approveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approve (PLAN | --stacks DIR) [-- PLAN_FLAGS]",
		Short: "Print a plan's approval, which is safe to keep as an artifact",
		Long: `Print a small JSON file that says what PLAN may do: its operations, imports and moves, what each
may change, its configuration and variables, and which state it is for. It holds no value and
no secret. "apply" and "verify" take it in place of the approved plan.

Exits 0, or 3 if the plan is blocked.`,
		Example: `  tfunwind approve plan.tfplan > approval.json
  tfunwind apply approval.json --auto-approve`,
	}
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		if a.stacks.dir != "" {
			return a.approveStacks(cmd.Context())
		}
		job, err := a.job(cmd.Context(), operands[0])
		if err != nil {
			return err
		}
		origin := a.origin(cmd.Context(), job.Given())
		if origin.Workspace == "" {
			a.say("Plan JSON does not say which state it is for, and the state here is not that one. So this approval is tied to\n" +
				"no state, and holds only the variables that the plan shows. Give the saved plan, or run this where the plan was made.")
		}
		return job.Approve(origin).Write(a.stdout)
	})
	return cmd
}

// origin says which state a plan is for. Plan JSON leaves that out, so there it is the state at hand, if that fits.
func (a *app) origin(ctx context.Context, p *plan.Plan) approval.Origin {
	origin := approval.Origin{Lineage: p.Lineage, Serial: p.Serial, Workspace: cmp.Or(p.Workspace, a.engine.Workspace())}
	if p.KnowsLifecycle {
		return origin
	}
	_, state, err := a.engine.Pull(ctx)
	if errors.Is(err, engine.ErrNoState) {
		state, err = &plan.State{}, nil
	}
	if err != nil || !marks.Holds(state, p) {
		return approval.Origin{}
	}
	origin.Lineage, origin.Serial = state.Lineage, state.Serial
	return origin
}

// loadApproved reads an operand that is a plan or an approval.
func (a *app) loadApproved(ctx context.Context, name string) (*apply.Approved, error) {
	approved := new(apply.Approved)
	return approved, a.open(name, func(r io.Reader) (err error) {
		buffered := bufio.NewReaderSize(r, planread.SavedHead)
		// A short file is fine, and any other error comes again.
		if head, _ := buffered.Peek(planread.SavedHead); approval.Starts(head) {
			approved.Approval, err = approval.Read(buffered)
		} else {
			approved.Plan, err = a.read(ctx, buffered)
		}
		return err
	})
}

// job reads a plan that is to be carried out.
func (a *app) job(ctx context.Context, name string) (*steps.Job, error) {
	p, err := a.load(ctx, name)
	if err != nil {
		return nil, err
	}
	return a.jobOf(p)
}

// jobOf orders a plan as apply would. If it is blocked, the findings go to standard error.
func (a *app) jobOf(p *plan.Plan) (*steps.Job, error) {
	planner := a.planner
	planner.Careful = true
	report, err := planner.Order(graph.Build(p))
	if err != nil {
		return nil, err
	}
	if report.ToRun().Verdict == order.Blocked {
		return nil, errors.Join(exitBlocked, render.Findings(a.stderr, report, terminal(a.stderr)))
	}
	return steps.NewJob(p, report, a.engine.Flags, a.engine.Encrypts()), nil
}
