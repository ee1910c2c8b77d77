package standin

import (
	"context"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// unfinished finds the stand-ins that a state has beside their old objects, as when a first leg was cut short.
func unfinished(state *plan.State, known *rules.File) []approval.StandIn {
	var found []approval.StandIn
	for _, old := range state.Objects {
		rule := known.StandInFor(old.At.Type)
		if rule == nil || old.Deposed == "" && !old.Parked() || old.Sensitive(string(rule.Name)) {
			continue
		}
		attribute, home := string(rule.Name), old.Unparked()
		at := slices.IndexFunc(state.Objects, func(o *plan.Object) bool { return o.Address == home && o.Deposed == "" })
		if at < 0 {
			continue
		}
		name, temporary := old.Before.Get(attribute).Text(), state.Objects[at].Before.Get(attribute).Text()
		if rule.Temporary(name, func(candidate string) bool { return candidate != temporary }) != "" {
			found = append(found, approval.StandIn{Address: home, Attribute: attribute, Name: name, Temporary: temporary})
		}
	}
	return found
}

// takeUp goes on from a first leg that was cut short, where the engine finds a cycle in the user's own configuration.
// With no direct plan the second leg cannot be shown beforehand, so each leg is approved by itself.
// It returns the cause if the state has no such leg.
func takeUp(ctx context.Context, options apply.Options, dir string, cause error) error {
	_, state, err := options.Engine.Pull(ctx)
	if err != nil || options.Approved != nil {
		return cause
	}
	known, err := options.Planner.Rules(nil)
	if err != nil {
		return err
	}
	standIns := unfinished(state, known)
	if len(standIns) == 0 {
		return cause
	}
	options.Flags = slices.DeleteFunc(slices.Clone(options.Flags), func(f engine.Flag) bool {
		return f.Name == "replace" && slices.ContainsFunc(standIns, func(s approval.StandIn) bool { return s.Address == f.Value })
	})
	openTofu := strings.Contains(cause.Error(), "tofu plan") // with no plan, only the command tells
	first, err := prepareWith(ctx, options, source{dir, openTofu}, standIns)
	if err != nil {
		return err
	}
	defer first.Close()
	// The stand-ins exist, so any object that would now get such a name is a namesake that the override cannot spare.
	for _, s := range standIns {
		if slices.ContainsFunc(first.Job.Plan.Objects, func(o *plan.Object) bool {
			return o.Address != s.Address && o.Change != plan.NoOp && o.Before.Get(s.Attribute).Text() == s.Name && o.After.Get(s.Attribute).Text() == s.Temporary
		}) {
			return cause
		}
	}
	first.Route = &approval.Route{StandIns: standIns, OpenTofu: openTofu}
	first.Say("\nThe cycle comes from an earlier run, which has made a stand-in. This is the rest of its leg 1. Leg 2 is shown after it.")
	if err := first.Carry(ctx); err != nil || options.DryRun {
		return err
	}
	options.Flags = options.Flags.Except(engine.Replaces...)
	return apply.Apply(ctx, options)
}
