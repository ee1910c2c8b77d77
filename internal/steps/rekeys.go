package steps

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// NewJob makes the job of a plan and its report. If that has re-keys, it is the job of the smaller plan that they leave.
func NewJob(p *plan.Plan, report *order.Report, flags engine.Flags, encrypted bool) *Job {
	j := &Job{Plan: p, Report: report.ToRun(), Whole: report, Flags: flags, Encrypted: encrypted}
	if j.Rekeys() {
		j.Plan = report.Rekeying().Smaller
	}
	return j
}

// Rekeys reports whether the job starts by re-keying.
func (j *Job) Rekeys() bool { return j.Whole != nil && j.Whole.Rekeyed != nil }

// Given is the plan as the engine made it.
func (j *Job) Given() *plan.Plan {
	if j.Rekeys() {
		return j.Whole.Rekeying().Given
	}
	return j.Plan
}

// EditsState reports whether the job has re-keys, marks, or dependencies to add.
func (j *Job) EditsState() bool { return j.Rekeys() || len(j.Report.Edits()) > 0 }

// Changes works out what the job's re-keys and marks come to in the state that was planned.
func (j *Job) Changes(stored *plan.State) ([]marks.Change, error) {
	if j.Rekeys() {
		return marks.WithRekeys(j.Whole.Rekeying(), j.Report.Edits(), stored)
	}
	return marks.Changes(j.Plan, j.Report.Edits(), stored)
}

// recheck plans all that the stages will run.
func (j *Job) recheck(stages []Stage) Recheck {
	flags := slices.Concat(stages[0].Flags, j.bounds())
	for _, stage := range stages {
		flags = flags.With("replace", stage.Replace...)
	}
	return Recheck{flags}
}

func (j *Job) rekeys() []order.Rekey {
	if j.Rekeys() {
		return j.Whole.Rekeys
	}
	return nil
}
