// Package apply carries out a safe order, or writes it down as a script.
package apply

import (
	"errors"
	"runtime"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// Job is an approved plan, with all that is needed to carry it out.
type Job struct {
	Engine *engine.Engine
	Plan   *plan.Plan
	Report *order.Report
	// Shared is tfunwind's own shared flags, for the commands that are printed.
	Shared []string

	// edits is set where the state proves to need an edit, whatever the report says.
	edits bool
}

type verb int

const (
	// planAfresh and compare make sure that the approved plan is still what would happen.
	planAfresh verb = iota
	compare
	mark
	planStage
	verifyStage
	applyStage
	settle
)

// step is one thing to do. Running, the dry run and the script all follow one list of them.
type step struct {
	verb
	// number counts the stages from 1, and is 0 before the first.
	number int
	stage  order.Stage
}

// commandBytes is the room for targets on a command line: well under the 32 KiB of
// Windows, and under the 256 KiB that any Unix gives to arguments and environment together.
func commandBytes() int {
	if runtime.GOOS == "windows" {
		return 24 << 10
	}
	return 128 << 10
}

// Stages are the report's stages, cut to fit a command line.
func (j *Job) Stages() []order.Stage {
	var stages []order.Stage
	for _, stage := range j.Report.Stages {
		stages = append(stages, stage.Split(commandBytes())...)
	}
	if len(stages) == 0 {
		return []order.Stage{{}} // outputs, moves and imports still need an apply
	}
	return stages
}

func (j *Job) steps() []step {
	steps := []step{{verb: planAfresh}, {verb: compare}}
	stages := j.Stages()
	if j.Report.Verdict == order.Clear {
		return append(steps, step{applyStage, 1, stages[0]})
	}
	if len(j.Report.Marks) > 0 || j.edits {
		steps = append(steps, step{verb: mark})
	}
	for i, stage := range stages {
		if i > 0 {
			steps = append(steps, step{settle, i + 1, stage})
		}
		steps = append(steps, step{planStage, i + 1, stage}, step{verifyStage, i + 1, stage}, step{applyStage, i + 1, stage})
	}
	return steps
}

var noInput = engine.Flags{{Name: "input", Value: "false"}}

// freshFlags are those of the plan as the user asked for it.
func freshFlags(e *engine.Engine) engine.Flags { return slices.Concat(noInput, e.Flags) }

// planFlags are those of one stage's plan.
func (j *Job) planFlags(stage order.Stage) engine.Flags {
	return slices.Concat(noInput, j.Engine.Flags.Except(selecting...), j.StageFlags(stage))
}

var selecting = slices.Concat(engine.Targets, engine.Excludes, engine.Replaces)

// StageFlags choose what a stage runs. A targeted stage lies within the user's own targets, and
// the last stage has those, with what was parked, which they would no longer cover.
func (j *Job) StageFlags(stage order.Stage) engine.Flags {
	flags := engine.Flags{}.With("target", stage.Targets...)
	if len(stage.Targets) == 0 {
		flags = j.bounds()
	}
	return flags.With("replace", stage.Replace...)
}

func (j *Job) bounds() engine.Flags {
	flags := j.Engine.Flags.Only(slices.Concat(engine.Targets, engine.Excludes)...)
	if len(flags.Only(engine.Targets...)) > 0 {
		for _, mark := range j.Report.Marks {
			if mark.ParkAs != "" {
				flags = flags.With("target", mark.ParkAs)
			}
		}
	}
	return flags
}

// applyFlags go with a saved plan. Ephemeral variables and encryption keys are not in it, and
// engines before 1.10 refuse variables here, so they go along only where they may be needed.
func (j *Job) applyFlags() engine.Flags {
	flags := slices.Concat(noInput, j.Engine.Flags.Only(engine.Running...))
	engineVersion, err := version.NewVersion(j.Plan.Version)
	mayNeed := !j.Plan.Config.HasSource && err == nil && engineVersion.Core().GreaterThanOrEqual(version.Must(version.NewVersion("1.10")))
	if j.Plan.Config.NeedsVariables || mayNeed || j.Engine.Encrypts(j.Plan) {
		flags = append(flags, j.Engine.Flags.Only(engine.Variables...)...)
	}
	return flags
}

// CheckFlags catches the forgotten flag that plan JSON gives away.
func (j *Job) CheckFlags() error {
	if j.Plan.Destroy() && len(j.Engine.Flags.Only("destroy")) == 0 {
		return errors.New("this plan was made with -destroy; give the flags that made it after --, as in `-- -destroy`")
	}
	return nil
}
