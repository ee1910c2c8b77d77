package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Approve makes the approval of all stacks, as they were last judged. The report must not be blocked.
func (r *Rollout) Approve() *approval.Stacks {
	all := &approval.Stacks{Stacks: map[string]*approval.Approval{}}
	for _, s := range r.applied() {
		all.Stacks[s.Name] = s.approve()
	}
	groups := r.Report.ToRun().Estate().Groups()
	for _, step := range r.Report.ToRun().Estate().Steps {
		all.Steps = append(all.Steps, approval.Step{Stack: step.Name, Backward: step.Backward, Group: groups[step.Member]})
	}
	return all
}

func (r *Rollout) applied() []*stack {
	return slices.DeleteFunc(slices.Clone(r.stacks), func(s *stack) bool { return s.run == nil })
}

func (s *stack) approve() *approval.Approval {
	p, report := s.expected()
	job := steps.NewJob(p, report, s.rollout.Flags, s.run.Job.Encrypted)
	a := job.Approve(approval.Origin{Lineage: job.Plan.Lineage, Serial: job.Plan.Serial, Workspace: s.engine.Workspace()})
	a.Announce(s.member().Forecast)
	return a
}

// exceeds lists how the stack's plan, with what is still forecast for it, is more or less than its approval.
func (s *stack) exceeds() []string {
	expected, _ := s.expected()
	settled, problems := s.approval.Settle(expected, func(name string) []string {
		if other := s.rollout.byName[name]; other != nil {
			return other.outputs
		}
		return nil
	})
	return append(problems, s.run.Exceeds(settled, expected)...)
}

// holdToApproval compares every stack before any is changed.
func (r *Rollout) holdToApproval() error {
	var differences []string
	for _, s := range r.applied() {
		if r.Step > 0 && s.Name != r.Approved.Steps[r.Step-1].Stack {
			continue // another job may be at work there
		}
		if problems := s.exceeds(); len(problems) > 0 {
			differences = append(differences, "In "+s.Name+":\n"+apply.Listing(problems))
		}
	}
	if len(differences) > 0 {
		return fmt.Errorf("the fresh plans differ from the approved ones, so nothing was changed.\n%s\nGo back to what was approved, or approve what is left anew with:\n%s",
			strings.Join(differences, "\n"), r.freshCommand())
	}
	return nil
}

func (r *Rollout) freshCommand() string { return r.Commands.Apply(r.Flags, nil, r.options()...) }

// resumeCommand finishes all stacks under their approvals, with what is known to have run.
func (r *Rollout) resumeCommand() (string, error) {
	all := &approval.Stacks{Stacks: map[string]*approval.Approval{}}
	if r.Approved != nil {
		all.Destroyed = slices.Clone(r.Approved.Destroyed)
	}
	lineage := ""
	for _, s := range r.applied() {
		if s.status == finished && r.Flags.On("destroy") {
			all.Destroyed = append(all.Destroyed, s.Name)
		} else {
			all.Stacks[s.Name], lineage = s.approval, cmp.Or(lineage, s.judged.Plan.Lineage)
		}
	}
	return r.Commands.ResumeUnder(all, lineage, r.Flags, r.options()...)
}

// options are the flags of a printed command that are apply's alone.
func (r *Rollout) options() []string {
	options := r.Arguments()
	if r.Workspace != "" {
		options = append(options, "--workspace", words.Shell(r.Workspace))
	}
	if r.Confirm == nil {
		options = append(options, "--auto-approve")
	}
	return options
}

// announce prints the resume command before the first change, since after a kill that is all there is.
// It prints it again only where the states could not show how far the run has come.
func (r *Rollout) announce(s *stack) error {
	if r.Step > 0 || r.announced != "" && !s.run.Checker.HidesProgress() {
		return nil // a step is simply run again
	}
	if s.run.Checker.HidesProgress() {
		s.approval = s.run.Snapshot()
	}
	command, err := r.resumeCommand()
	if err == nil && command != r.announced {
		r.say("\nIf this run is cut short from here on, finish it with:\n" + command)
		r.announced = command
	}
	return err
}
