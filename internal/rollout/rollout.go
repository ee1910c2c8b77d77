// Package rollout plans the stacks under a directory side by side, judges them together, and carries out their steps.
package rollout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/crash"
	"github.com/tfunwind/tfunwind/internal/discover"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// Options are all that a rollout is given.
type Options struct {
	Stacks []discover.Stack
	// Engine is the one that the user named, or "". Workspace is "" to keep each stack's own.
	Engine, Workspace string
	Flags             engine.Flags
	Planner           *order.Planner
	// Live asks the cloud, before the first change, who holds what each stack deletes.
	Live bool
	// Parallel is the most stacks that are planned at once.
	Parallel int

	// Approved is what was reviewed, or nil to approve the fresh plans. Resumed says that any part of it may have been tried.
	Approved *approval.Stacks
	Resumed  bool
	// Step is the number of the only one of the approval's steps to run, or 0.
	Step   int
	DryRun bool
	steps.Pace
	// Confirm returns an error unless the user agrees. If it is nil, nobody is asked.
	Confirm func(context.Context) error
	// Commands spells tfunwind's commands for these stacks.
	Commands       steps.Commands
	Stdout, Stderr io.Writer
	Terminal       render.Terminal
}

// Rollout is the stacks with their plans, and how far each has come.
type Rollout struct {
	Options
	// Report is the latest judgement of all.
	Report *order.Report

	stacks  []*stack
	byName  map[string]*stack
	secrets secrets
	// initialising is held during an init, since a shared plugin cache takes one at a time.
	initialising sync.Mutex
	// announced is the last resume command that was printed, or "" if the next must be.
	announced string
}

// Plan plans every stack, and judges them together. It changes no state. The caller must Close the rollout.
func Plan(ctx context.Context, options Options) (*Rollout, error) {
	r := &Rollout{Options: options, byName: map[string]*stack{}}
	if err := r.choose(); err != nil {
		return nil, err
	}
	err := r.planAll(ctx)
	if err == nil {
		err = r.judge()
	}
	if err == nil {
		err = circleError(r.Report.ToRun().Estate().Circle())
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close removes the plan files.
func (r *Rollout) Close() {
	for _, s := range r.stacks {
		s.close()
	}
}

func circleError(names []string) error {
	if names == nil {
		return nil
	}
	return fmt.Errorf("these stacks form a cycle, in which each reads the outputs of the one before it: %s. Nothing was changed. Take one of the references out", strings.Join(names, " → "))
}

// choose decides which stacks are applied, and which only hold.
func (r *Rollout) choose() error {
	if selecting := r.Flags.Only(slices.Concat(engine.Targets, engine.Excludes, engine.Replaces)...); len(selecting) > 0 {
		return fmt.Errorf("-%s names objects of one stack, so it cannot go with --stacks; narrow with --only, or run that stack alone", selecting[0].Name)
	}
	if err := circleError(discover.Circle(r.Stacks)); err != nil {
		return err
	}
	for _, found := range r.Stacks {
		s := &stack{Stack: found, rollout: r}
		if r.Approved != nil && slices.Contains(r.Approved.Destroyed, s.Name) {
			continue
		} else if r.Approved != nil {
			s.approval, s.resumed = r.Approved.Stacks[s.Name], r.Resumed || r.Step > 0
			s.Excluded = s.Excluded || s.approval == nil
		}
		r.stacks, r.byName[s.Name] = append(r.stacks, s), s
	}
	if r.Approved == nil {
		return nil
	}
	for name := range r.Approved.Stacks {
		if s := r.byName[name]; s == nil || s.Excluded {
			return fmt.Errorf("the approval covers the stack %s, which is not among these; check --stacks and --only", name)
		}
	}
	return r.narrowToStep()
}

// planAll names every stack that cannot be planned, and not just the first.
func (r *Rollout) planAll(ctx context.Context) error {
	var group errgroup.Group
	var progress sync.Mutex
	failures, done := make([]error, len(r.stacks)), 0
	group.SetLimit(r.Parallel)
	r.note(fmt.Sprintf("Planning %s, %d at a time.", words.Count(len(r.stacks), "stack"), min(r.Parallel, len(r.stacks))))
	over := map[string]chan struct{}{}
	for _, s := range r.stacks {
		over[s.Name] = make(chan struct{})
	}
	for _, s := range dependenciesFirst(r.stacks) {
		group.Go(func() error {
			defer close(over[s.Name])
			// Terragrunt reads a dependency's outputs in its cache folder, which that unit's own plan rewrites.
			for _, name := range s.Needs {
				if needed, planned := over[name]; planned {
					<-needed
				}
			}
			err := crash.AsError(func() error { return s.survey(ctx) })
			progress.Lock()
			defer progress.Unlock()
			failures[slices.Index(r.stacks, s)] = err
			done++
			r.note(fmt.Sprintf("  %d of %d: %s %s", done, len(r.stacks), s.Name, s.surveyed(err)))
			return nil
		})
	}
	_ = group.Wait() // the failures are kept by stack
	if err := ctx.Err(); err != nil {
		return err
	}
	var failed []string
	for i, s := range r.stacks {
		if failures[i] != nil {
			r.note("\n== " + s.Name)
			s.stderr.release(r.Stderr)
			failed, failures[i] = append(failed, s.Name), fmt.Errorf("%s: %w", s.Name, failures[i])
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("%s cannot be planned, so no stack was changed. If a stack reads outputs that do not exist yet, apply their stack first, with --only.\n%w",
			words.List(failed), errors.Join(failures...))
	}
	return nil
}

// dependenciesFirst puts each stack after those that it needs, so that none waits for one that has no turn yet.
func dependenciesFirst(stacks []*stack) []*stack {
	left := map[string]*stack{}
	for _, s := range stacks {
		left[s.Name] = s
	}
	var ordered []*stack
	var add func(name string)
	add = func(name string) {
		if s := left[name]; s != nil {
			delete(left, name)
			for _, needed := range s.Needs {
				add(needed)
			}
			ordered = append(ordered, s)
		}
	}
	for _, s := range stacks {
		add(s.Name)
	}
	return ordered
}

func (r *Rollout) judge() error {
	stacks := make([]estate.Stack, len(r.stacks))
	for i, s := range r.stacks {
		stacks[i] = s.judged
	}
	report, err := r.Planner.OrderStacks(stacks, estate.Fixed)
	if err != nil {
		return err
	}
	r.Report = report
	return nil
}

// say writes a line of the transcript, and note one of progress. A full disk under them is no reason to stop half way.
func (r *Rollout) say(text string)  { _, _ = fmt.Fprintln(r.Stdout, printable.Lines(text)) }
func (r *Rollout) note(text string) { _, _ = fmt.Fprintln(r.Stderr, printable.Lines(text)) }
