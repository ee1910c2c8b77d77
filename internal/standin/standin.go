// Package standin replaces objects under one unique name, by way of a temporary name.
//
// The route has two legs, and each is a rename that package apply carries out. The first plans with
// an override file that changes the names. The second plans the user's configuration as it is.
package standin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/verify"
)

// Apply is apply.Apply, but takes the stand-ins that a blocked plan's findings offer. The configuration lies in dir.
func Apply(ctx context.Context, options apply.Options, dir string) error {
	direct, err := apply.Prepare(ctx, options)
	if engine.Said(err, "Error: Cycle") {
		return takeUp(ctx, options, dir, err)
	} else if err != nil {
		return err
	}
	defer direct.Close()
	if direct.Unwanted() {
		if done, err := direct.Unpark(ctx); done || err != nil {
			return err
		}
	}
	if len(offered(direct.Job.Report, nil)) == 0 {
		if err = direct.Carry(ctx); errors.Is(err, apply.ErrBlocked) {
			direct.Say("\n" + explain.NoStandIn())
		}
		return err
	}
	first, err := prepareFirstLeg(ctx, direct, options, dir)
	if err != nil {
		return err
	}
	defer first.Close()
	return travel(ctx, first, options)
}

// prepareFirstLeg plans with stand-ins, and with more of them if that brings further collisions to light.
func prepareFirstLeg(ctx context.Context, direct *apply.Run, options apply.Options, dir string) (*apply.Run, error) {
	p, chosen := direct.Job.Plan, offered(direct.Job.Report, nil)
	source := source{dir, !p.ByTerraform}
	options.Approved, options.Flags = nil, direct.Job.Flags // the direct plan was held to what was approved
	for {
		standIns, err := source.single(p, chosen)
		if err != nil {
			return nil, err
		}
		direct.Say("\nThat plan is blocked by a name. Planning again, with a stand-in.\n")
		first, err := prepareWith(ctx, options, source, standIns)
		if err != nil {
			return nil, err
		}
		if more := offered(first.Job.Report, chosen); len(more) > len(chosen) {
			first.Close()
			chosen = more
			continue
		}
		reasons := obstacles(p, first.Job.Plan, standIns, options.Planner.NoStateEdit)
		for _, f := range first.Job.Report.Findings {
			if f.Blocks() {
				reasons = append(reasons, "With it, "+f.Code+" blocks the plan. "+f.Message)
			}
		}
		if len(reasons) > 0 {
			first.Close()
			err := direct.Show()
			direct.Say("\nA stand-in does not help here, so nothing was changed:\n" + apply.Listing(reasons))
			return nil, err
		}
		first.Route = approval.NewRoute(p, first.Job.Plan, standIns, followers(p, first.Job.Plan, standIns))
		return first, nil
	}
}

func prepareWith(ctx context.Context, options apply.Options, s source, standIns []approval.StandIn) (*apply.Run, error) {
	files, err := s.override(standIns)
	if err != nil {
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	options.Engine = overridden{options.Engine, s.dir, files}
	return apply.Prepare(ctx, options)
}

// travel shows the whole route, asks once, and takes both legs.
func travel(ctx context.Context, first *apply.Run, options apply.Options) error {
	if err := first.Show(); err != nil {
		return err
	}
	first.Say("\n" + describe(first.Route))
	if first.DryRun {
		first.Say("\nThe commands below are those of leg 1. Each of its plans is made with a temporary override file.")
		first.ShowCommands()
		return nil
	}
	if err := first.Ask(ctx); err != nil {
		return err
	}
	first.Say("\n== leg 1 of 2: to the temporary name")
	if err := first.Complete(ctx); err != nil {
		return first.Stop(ctx, err)
	}
	if err := first.Finish(); err != nil {
		return err
	}
	first.Say("\n== leg 2 of 2: back to the configured name\n")
	second, err := afterFirstLeg(ctx, first, options)
	if err != nil {
		resume, resumeErr := first.ResumeCommand()
		return errors.Join(fmt.Errorf("leg 2 was not begun: %w\nThe stand-in is in service under its temporary name. "+
			"`tfunwind apply` shows what is left, and asks. Or, once the cause is mended, finish under this approval:\n%s", err, resume), resumeErr)
	}
	defer second.Close()
	return takeSecondLeg(ctx, second)
}

func afterFirstLeg(ctx context.Context, first *apply.Run, options apply.Options) (*apply.Run, error) {
	if first.Settle > 0 {
		if err := first.Do(ctx, steps.Wait{Duration: first.Settle}); err != nil {
			return nil, err
		}
	}
	return prepareSecondLeg(ctx, options, first.Snapshot())
}

// prepareSecondLeg plans the user's own configuration, and holds that plan to the route.
func prepareSecondLeg(ctx context.Context, options apply.Options, approved *approval.Approval) (*apply.Run, error) {
	options.Approved, options.Owed, options.Replaced = nil, nil, nil
	options.Planner = options.Planner.Asking(nil) // only the route has ever used a stand-in
	options.Flags = options.Flags.Except(engine.Replaces...)
	second, err := apply.Prepare(ctx, options)
	if err != nil {
		return nil, err
	}
	problems := approved.SecondLegDiffers(second.Job.Plan)
	for _, f := range second.Job.Report.Findings {
		if f.Blocks() {
			problems = append(problems, f.Message)
		}
	}
	if len(problems) > 0 {
		second.Close()
		return nil, fmt.Errorf("its plan is not the approved one:\n%s", apply.Listing(problems))
	}
	return second, nil
}

// takeSecondLeg does not ask. From here on a resume command is that of any rename.
func takeSecondLeg(ctx context.Context, second *apply.Run) error {
	if err := second.Show(); err != nil {
		return err
	}
	second.Say("\nVerified: this is the way back that was approved.")
	if err := second.Complete(ctx); err != nil {
		return second.Stop(ctx, err)
	}
	return second.Finish()
}

// Resume finishes a route under the approval of its first leg, whichever leg was cut short.
func Resume(ctx context.Context, options apply.Options, dir string) error {
	approved := options.Approved.Approval
	second, err := secondLegIfDue(ctx, options, approved)
	if err != nil {
		return err
	} else if second != nil {
		defer second.Close()
		return second.Carry(ctx)
	}
	first, err := prepareWith(ctx, options, source{dir, approved.Route.OpenTofu}, approved.Route.StandIns)
	if err != nil {
		return err
	}
	defer first.Close()
	first.Route = approved.Route
	return travel(ctx, first, options)
}

// secondLegIfDue returns nil unless all that is left is the second leg, or a part of it.
func secondLegIfDue(ctx context.Context, options apply.Options, approved *approval.Approval) (*apply.Run, error) {
	_, state, err := options.Engine.Pull(ctx)
	if err == nil {
		err = approved.Open(state.Lineage, options.Engine.Workspace())
	}
	if err != nil {
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	// No plan shows a -replace that is still owed, or work that the state has not been told of.
	if len(verify.New(approved, nil, options.Planner).Replaces(state).Owed) > 0 || state.Serial < approved.State.Unsaved {
		return nil, nil
	}
	// This plan is shown only if it is the one to run.
	var planned, warned bytes.Buffer
	quiet := options
	quiet.Stdout, quiet.Stderr = &planned, &warned
	second, err := prepareSecondLeg(ctx, quiet, approved)
	if err != nil {
		return nil, ctx.Err() // the first leg's own plan reports any other cause
	}
	second.Redirect(options.Stdout, options.Stderr)
	second.Say("Leg 1 is over, so this is the way back to the configured name.\n")
	_, _ = planned.WriteTo(options.Stdout) // as with the engine's other output, a broken stream is no reason to stop
	_, _ = warned.WriteTo(options.Stderr)
	return second, nil
}

func describe(route *approval.Route) string {
	var renames, returns []string
	for _, s := range route.StandIns {
		renames = append(renames, fmt.Sprintf("%s: %s %q → %q → %q", s.Address, s.Attribute, s.Name, s.Temporary, s.Name))
	}
	for _, back := range route.Returns {
		isStandIn := slices.ContainsFunc(route.StandIns, func(s approval.StandIn) bool { return s.Address == back.Address })
		returns = append(returns, explain.SecondLeg(back.Address, isStandIn, back.Replace))
	}
	return explain.Route(renames, returns)
}
