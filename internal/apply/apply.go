// Package apply carries out a safe order.
package apply

import (
	"context"
	"errors"
	"io"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// Engine is all that a run needs of Terraform. The methods are those of engine.Engine.
type Engine interface {
	marks.Backend
	Plan(ctx context.Context, flags engine.Flags, file string, stdout, stderr io.Writer) (*plan.Plan, error)
	Apply(ctx context.Context, flags engine.Flags, file string, stdout, stderr io.Writer) error
	Rewrites(file string) (addresses []string, complete bool)
	Workspace() string
	Unsaved() *engine.Unsaved
	Encrypts() bool
	Remote() bool
}

// Options are all that a run is given.
type Options struct {
	Engine Engine
	// Flags are the user's flags for the engine.
	Flags   engine.Flags
	Planner *order.Planner
	// Approved is what was reviewed, or nil to approve the fresh plan.
	Approved *Approved
	// Route, if set, makes the run the first leg of a way through stand-ins. Its resume command carries it.
	Route *approval.Route
	// Owed, if set, has the fingerprints of the only objects that a -replace flag may still replace.
	Owed []string
	// Replaced has the addresses that the user knows to have their new object.
	Replaced []string
	DryRun   bool
	steps.Pace
	// Confirm returns an error unless the user agrees. If it is nil, nobody is asked.
	Confirm func(context.Context) error
	// Announce, if set, is called before each change, in place of printing the resume command.
	Announce       func() error
	Commands       steps.Commands
	Stdout, Stderr io.Writer
	Terminal       render.Terminal
}

// Approved is what a fresh plan is held to: a plan, which it must equal, or an approval, of which it must be all that is left.
type Approved struct {
	Plan     *plan.Plan
	Approval *approval.Approval
	// Resumed says that the approval is from a resume command, so that any part of it may have been tried.
	Resumed bool
	// Later leaves the comparison to the caller, who must see what the plan will come to first.
	Later bool

	// checker is set where a run goes on with what is left of its own job.
	checker *verify.Checker
}

// ErrBlocked says that the plan is blocked. The report is shown, and nothing was changed.
var ErrBlocked = errors.New("the plan is blocked")

// Apply plans, shows, asks, and then applies stage by stage.
func Apply(ctx context.Context, options Options) error {
	r, err := Prepare(ctx, options)
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Unwanted() {
		if done, err := r.Unpark(ctx); done || err != nil {
			return err
		}
	}
	return r.Carry(ctx)
}

// Carry shows a prepared run, asks, and applies it.
func (r *Run) Carry(ctx context.Context) error {
	if err := r.Show(); err != nil {
		return err
	}
	if r.DryRun {
		r.ShowCommands()
		return nil
	}
	if err := r.Ask(ctx); err != nil {
		return err
	}
	if err := r.Complete(ctx); err != nil {
		return r.Stop(ctx, err)
	}
	return r.Finish()
}
