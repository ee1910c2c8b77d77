package steps

import (
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// Job is a plan that is not blocked, with all that its steps depend on.
type Job struct {
	// Plan and Report are what the stages run. Whole is the report to show, which differs where there are re-keys.
	Plan          *plan.Plan
	Report, Whole *order.Report
	// Flags are the user's, which made the plan.
	Flags engine.Flags
	// Encrypted says that the engine needs the variables to open a plan.
	Encrypted bool
	// Recent is nil unless the plan was made just now.
	Recent *Recent
	Pace
}

// Pace says how patient to be with a slow cloud.
type Pace struct {
	// Settle is the wait between stages.
	Settle  time.Duration
	Retries int
}

// CommandBytes is the room for arguments on a command line: well under the 32 KiB of
// Windows, and under the 256 KiB that any Unix gives to arguments and environment together.
func CommandBytes() int {
	if runtime.GOOS == "windows" {
		return 24 << 10
	}
	return 128 << 10
}

// split is the report's stages, cut to fit a command line.
func (j *Job) split() []order.Stage {
	var stages []order.Stage
	for _, stage := range j.Report.Stages {
		stages = append(stages, stage.Split(CommandBytes())...)
	}
	if len(stages) == 0 {
		return []order.Stage{{}} // outputs, moves, imports and actions still need an apply
	}
	return stages
}

// Approve makes the approval of the job.
func (j *Job) Approve(origin approval.Origin) *approval.Approval {
	a := approval.New(j.Plan, origin, j.split(), j.Report.Edges)
	a.Rekeys = j.rekeys()
	return a
}

// Steps lists all that is to be done.
func (j *Job) Steps() []Step {
	steps := []Step{Fresh(j.Flags)}
	if j.EditsState() {
		steps = append(steps, Edit{})
	}
	stages := j.Stages()
	if len(stages) > 1 && j.Rekeys() {
		steps = append(steps, j.recheck(stages))
	}
	if len(stages) > 1 && j.Plan.Destroy() {
		steps = append(steps, RecordMoves{stages[0].Flags.Except("destroy", "refresh").With("refresh-only", ""), j.applyFlags()})
	}
	for i, stage := range stages {
		if i > 0 && j.Settle > 0 {
			steps = append(steps, Wait{j.Settle})
		}
		steps = append(steps, stage)
	}
	return steps
}

var noInput = engine.Flags{{Name: "input", Value: "false"}}

// Fresh is the first step, from whose plan the rest follow.
func Fresh(flags engine.Flags) Compare { return Compare{slices.Concat(noInput, flags.ForPlan())} }

var selecting = slices.Concat(engine.Targets, engine.Excludes, engine.Replaces)

// Stages lists the steps that are stages.
func (j *Job) Stages() []Stage {
	split := j.split()
	stages := make([]Stage, len(split))
	for i, stage := range split {
		stages[i] = Stage{
			Number: i + 1, Of: len(split), Operations: stage.Operations, Replace: stage.Replace,
			Flags: Fresh(j.Flags).Flags.Except(selecting...), ApplyFlags: j.applyFlags(),
			// A targeted stage lies within the user's own targets.
			Bounds:  engine.Flags{}.With("target", stage.Targets...),
			Planned: j.Report.Verdict == order.Clear && len(split) == 1 && !j.EditsState(),
			Retries: j.Retries, Backoff: max(firstBackoff, j.Settle),
		}
		if len(stage.Targets) == 0 {
			stages[i].Bounds = j.bounds()
		}
		stages[i].Shortcut = j.shortcut(stages[i])
	}
	return stages
}

// bounds are the user's targets, with what was parked or set aside, which they would no longer cover.
func (j *Job) bounds() engine.Flags {
	flags := j.Flags.Only(slices.Concat(engine.Targets, engine.Excludes)...)
	if len(flags.Only(engine.Targets...)) > 0 {
		for _, mark := range j.Report.Marks {
			if mark.ParkAs != "" {
				flags = flags.With("target", mark.ParkAs)
			}
		}
		for _, k := range j.rekeys() {
			if k.Deleted {
				flags = flags.With("target", k.To)
			}
		}
	}
	return flags
}

// ResumeFlags plan what is left of the job. The approval knows which replaces are owed.
func (j *Job) ResumeFlags() engine.Flags {
	return slices.Concat(j.Flags.Except(selecting...), j.bounds())
}

// applyFlags go with a saved plan. Ephemeral variables and encryption keys are not in it, and
// engines before 1.10 refuse variables here, so they go along only where they may be needed.
func (j *Job) applyFlags() engine.Flags {
	flags := slices.Concat(noInput, j.Flags.ForApply())
	engineVersion, err := version.NewVersion(j.Plan.Version)
	mayNeed := !j.Plan.Config.HasSource && err == nil && engineVersion.Core().GreaterThanOrEqual(version.Must(version.NewVersion("1.10")))
	if j.Plan.Config.NeedsVariables || mayNeed || j.Encrypted {
		flags = append(flags, j.Flags.Only(engine.Variables...)...)
	}
	return flags
}

// CheckFlags catches the forgotten flag that plan JSON gives away.
func (j *Job) CheckFlags() error {
	if j.Plan.Destroy() && !j.Flags.On("destroy") {
		return errors.New("this plan was made with -destroy; give the flags that made it after --, as in `-- -destroy`")
	}
	return nil
}
