package apply

import (
	"context"
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// say writes a line of the run's transcript. A full disk under it is no reason to stop half way.
func (r *Run) say(text string) { _, _ = fmt.Fprintln(r.Stdout, printable.Lines(text)) }

const listed = 20

// Listing indents one item a line, and counts what is beyond a screenful.
func Listing(items []string) string {
	if len(items) > listed {
		items = append(items[:listed:listed], fmt.Sprintf("… and %d more", len(items)-listed))
	}
	return "  " + strings.Join(items, "\n  ")
}

// Show prints the report and the edits to the state. It returns ErrBlocked if the job cannot be done.
func (r *Run) Show() error {
	r.say("")
	if err := render.Text(r.Stdout, r.Job.Whole, r.Terminal); err != nil {
		return err
	}
	if r.Job.Report.Verdict == order.Blocked {
		return ErrBlocked
	}
	r.warnOfOutsiders()
	if len(r.Edits) > 0 {
		r.say("\nEdits to the state, made before the first stage\n" + strings.Join(marks.Describe(r.Edits), "\n"))
	}
	return nil
}

// Ask returns an error unless the user agrees to what Show printed. Like the engine, it does not ask about a plan with no changes.
func (r *Run) Ask(ctx context.Context) error {
	if r.Confirm == nil && r.Job.Report.LookupFailed() {
		return ErrLookupFailed
	}
	if r.idle() && len(r.Edits) == 0 {
		return nil
	}
	return r.confirm(ctx)
}

func (r *Run) confirm(ctx context.Context) error {
	if r.Confirm == nil {
		return nil
	}
	return r.Confirm(ctx)
}

// ShowCommands is the dry run.
func (r *Run) ShowCommands() {
	r.say("\nCommands, of which only the first was run")
	const file = "PLAN_FILE"
	show := func(command string, flags engine.Flags, tail ...string) {
		r.say("  " + strings.Join(r.Commands.OfEngine(command, flags, tail...), " "))
	}
	planned := func(flags engine.Flags) {
		show("plan", flags, "-out="+file)
		show("show -json", nil, file, "# verified against the approved plan")
	}
	for _, step := range r.Steps {
		switch step := step.(type) {
		case steps.Compare:
			show("plan", step.Flags, "-out="+file)
		case steps.Edit:
			show("state pull", nil)
			show("state push", nil, "-", "# with the edits above")
		case steps.Recheck:
			planned(step.Flags)
		case steps.RecordMoves:
			r.say("  # record the pending moves")
			planned(step.PlanFlags)
			show("apply", step.ApplyFlags, file)
		case steps.Wait:
			r.say("  # wait " + step.Duration.String())
		case steps.Stage:
			if !step.Planned {
				r.say(fmt.Sprintf("  # stage %d of %d", step.Number, step.Of))
				if step.Shortcut != nil {
					planned(step.Shortcut)
					r.say("  # only if that does not pass:")
				}
				planned(step.PlanFlags())
			}
			show("apply", step.ApplyFlags, file)
		}
	}
	r.say("\nThis was a dry run: nothing was changed.")
}
