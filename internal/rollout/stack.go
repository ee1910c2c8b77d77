package rollout

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/discover"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/live"
	"github.com/tfunwind/tfunwind/internal/overlay"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// stack is one stack's part in a rollout.
type stack struct {
	discover.Stack
	rollout *Rollout
	engine  *engine.Engine
	// run has its latest plan, and is nil for a stack that only holds. judged is what the judgement of all is given.
	run    *apply.Run
	judged estate.Stack
	// stdout and stderr keep the engine's words until it is this stack's turn.
	stdout, stderr *transcript

	// approval is what its plans are held to. resumed says that any part of that may have been tried.
	approval *approval.Approval
	resumed  bool
	// outputs has the texts in the outputs of its state.
	outputs []string

	status status
	// forwardDone says that it has run its forward step, and owes its backward one.
	forwardDone bool
	// stale says that it must be planned again, since something that it reads has changed.
	stale bool
	// ran counts the operations that its earlier runs did, and cause is why it failed or was stopped.
	ran   int
	cause error
}

type status int

const (
	waiting status = iota
	finished
	failed
	// stopped stacks depend on one that failed.
	stopped
)

func (s *stack) close() {
	if s.run != nil {
		s.run.Close()
	}
}

// survey plans the stack or, if it only holds, reads its state.
func (s *stack) survey(ctx context.Context) error {
	s.stdout, s.stderr = &transcript{secrets: &s.rollout.secrets}, &transcript{secrets: &s.rollout.secrets}
	if err := s.open(ctx); err != nil {
		return err
	}
	s.judged = estate.Stack{Name: s.Name, Role: estate.Fixed}
	// A stack that is destroyed already may not be plannable, since the outputs that it read are gone.
	if s.Excluded || s.rollout.Flags.On("destroy") {
		stored, err := s.pull(ctx)
		if err != nil {
			return err
		}
		s.judged.Plan = stored.Excerpt("", stored.Objects)
		s.Excluded = s.Excluded || !slices.ContainsFunc(stored.Objects, func(o *plan.Object) bool { return !o.At.Data })
	}
	if !s.Excluded {
		if err := s.plan(ctx); err != nil {
			return err
		}
	}
	kind, settings := s.engine.Backend()
	backend := estate.Backend{Type: kind, Workspace: s.engine.Workspace(), File: s.engine.LocalState(), Settings: settings}
	s.judged.Found = &estate.Found{Needs: s.Needs, Backend: backend, Dir: s.engine.Dir}
	if s.rollout.Live {
		s.judged.Cloud = live.Cloud(context.WithoutCancel(ctx), s.engine) // it outlives the survey, and hears signals itself
	}
	return nil
}

func (s *stack) surveyed(err error) string {
	switch {
	case err != nil:
		return "cannot be planned"
	case s.run == nil:
		return "is not applied, and counts as a holder"
	}
	return "has " + words.Count(len(s.run.Job.Report.Operations), "operation")
}

// open makes the stack's engine, and initialises a root module that never was. Terragrunt does that itself.
func (s *stack) open(ctx context.Context) error {
	dir, err := s.WorkingDir(ctx)
	if err != nil {
		return err
	}
	if err := overlay.Sweep(dir); err != nil {
		return err
	}
	r := s.rollout
	if s.Terragrunt {
		s.engine = engine.OfUnit(s.Dir, dir, r.Engine, r.Flags)
	} else {
		s.engine = &engine.Engine{Name: engine.Choose(r.Engine), Dir: dir, Flags: r.Flags}
	}
	if _, err := os.Stat(filepath.Join(dir, ".terraform")); err != nil && !s.Terragrunt && os.Getenv("TF_DATA_DIR") == "" {
		r.initialising.Lock()
		defer r.initialising.Unlock()
		if err := s.engine.Run(ctx, "init", engine.Flags{}.With("input", "false"), "", io.Discard, s.stderr); err != nil {
			return err
		}
	}
	if s.engine.UseWorkspace(r.Workspace); s.resumed && s.approval != nil {
		s.engine.UseWorkspace(s.approval.State.Workspace)
	}
	return nil
}

// pull reads the stored state, and notes its outputs.
func (s *stack) pull(ctx context.Context) (*plan.Plan, error) {
	raw, _, err := s.engine.Pull(ctx)
	if errors.Is(err, engine.ErrNoState) {
		return plan.New(), nil
	} else if err != nil {
		return nil, err
	}
	s.outputs = nil
	for _, output := range rawjson.Of(raw).Get("outputs").Members() {
		s.noteOutput(output.Get("value"), output.Get("sensitive").IsTrue())
	}
	return planread.ReadStack(s.Name, bytes.NewReader(raw))
}

func (s *stack) noteOutput(value rawjson.Value, sensitive bool) {
	if s.outputs = append(s.outputs, value.Leaves()...); sensitive {
		s.rollout.secrets.add(value)
	}
}

// plan makes a fresh plan. The approval, if there is one, is opened for this state, and compared later.
func (s *stack) plan(ctx context.Context) error {
	r := s.rollout
	options := apply.Options{
		Engine: s.engine, Flags: r.Flags, Planner: r.Planner.In(s.Name), DryRun: r.DryRun, Pace: r.Pace, Confirm: r.Confirm,
		Commands: steps.Commands{Engine: s.engine.Prefix()}, Stdout: s.stdout, Stderr: s.stderr, Terminal: r.Terminal,
		Announce: func() error { return r.announce(s) },
	}
	if s.approval != nil {
		options.Approved = &apply.Approved{Approval: s.approval, Resumed: s.resumed, Later: true}
	}
	run, err := apply.Prepare(ctx, options)
	if err != nil {
		return err
	}
	s.close()
	s.run, s.stale = run, false
	s.takePlan()
	return nil
}

func (s *stack) takePlan() {
	s.judged.Role, s.judged.Plan, s.outputs = estate.Applied, s.run.Job.Given(), nil
	s.judged.NoRekey = s.approval != nil && len(s.approval.Rekeys) == 0
	for _, output := range s.judged.Plan.Outputs {
		if s.noteOutput(output.Before, output.Sensitive()); output.Sensitive() {
			s.rollout.secrets.add(output.After)
		}
	}
}

func (s *stack) member() *estate.Member { return s.rollout.Report.ToRun().Estate().Member(s.Name) }

// expected is the stack's plan with what is forecast for it, and its report among the others. That has the re-keys, if there are any.
func (s *stack) expected() (*plan.Plan, *order.Report) {
	all := s.rollout.Report
	if part := all.Part(s.Name); part.Rekeyed != nil {
		return part.Rekeying().Given, part
	}
	return s.member().Forecast.Plan, all.ToRun().Part(s.Name)
}

// takeTurn shows what the engine has said of this stack, and all that it goes on to say.
func (s *stack) takeTurn() {
	s.stdout.release(s.rollout.Stdout)
	s.stderr.release(s.rollout.Stderr)
}
