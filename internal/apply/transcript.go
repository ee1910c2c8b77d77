package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

const listed = 20

// Listing indents one item a line, and counts what is beyond a screenful.
func Listing(items []string) string {
	if len(items) > listed {
		items = append(items[:listed:listed], fmt.Sprintf("… and %d more", len(items)-listed))
	}
	return "  " + strings.Join(items, "\n  ")
}

// showCommands is the dry run.
func (r *run) showCommands() {
	r.say("\nCommands, of which only the first was run")
	show := func(parts ...string) { r.say("  " + strings.Join(parts, " ")) }
	const file = "PLAN_FILE"
	engine := strings.Join(quoted(r.Engine.Prefix()...), " ")
	for _, s := range r.job.steps() {
		switch s.verb {
		case planAfresh:
			show(r.job.engineCommand("plan", freshFlags(r.Engine), "-out="+file)...)
		case mark:
			show(engine, "state pull")
			show(engine, "state push -", "# with the edits above")
		case settle:
			if r.Settle > 0 {
				show("# wait", r.Settle.String())
			}
		case planStage:
			show(fmt.Sprintf("# stage %d of %d", s.number, len(r.job.Stages())))
			show(r.job.engineCommand("plan", r.job.planFlags(s.stage), "-out="+file)...)
		case verifyStage:
			show(engine, "show -json", file, "# verified against the approved plan")
		case applyStage:
			show(r.job.engineCommand("apply", r.job.applyFlags(), file)...)
		}
	}
	r.say("\nThis was a dry run: nothing was changed.")
}

func (r *run) resume() string {
	stages := r.job.Stages()
	for i := range stages {
		stages[i] = r.owed(stages[i])
	}
	note := ""
	if secrets := r.job.Secrets(); len(secrets) > 0 {
		note = "\nFirst set " + words.All(secrets) + ", since sensitive values are not printed."
	}
	return "  " + r.job.Resume(stages, r.Own...) + note
}

// announce prints the resume command whenever it changes, since after a kill the last one printed is all there is.
func (r *run) announce() {
	if command := r.resume(); command != r.announced {
		r.say("\nIf this run is cut short from here on, finish it with:\n" + command)
		r.announced = command
	}
}

func (r *run) summarise() {
	ran, left := r.approval.Progress()
	ran = slices.DeleteFunc(ran, func(s verify.Step) bool { return slices.Contains(r.unneeded, s.ID) })
	section := func(title string, items []string) {
		if len(items) > 0 {
			r.say(title + "\n" + Listing(items))
		}
	}
	ids := func(steps []verify.Step) []string {
		list := make([]string, len(steps))
		for i, s := range steps {
			list[i] = s.ID
		}
		return list
	}
	r.say(fmt.Sprintf("\n== ran %d of %s", len(ran), words.Count(len(ran)+len(r.unneeded)+len(left), "approved operation")))
	section("Ran:", ids(ran))
	section("Turned out to change nothing:", r.unneeded)
	section("Not run:", ids(left))
	section("Planned again after their change, which was not repeated:", r.returned)
}

// stopped cleans up after a failure, and says how to go on.
func (r *run) stopped(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		cause = errors.New("interrupted")
	}
	if r.marked && !r.applied {
		if _, err := marks.Undo(context.WithoutCancel(ctx), r.Engine); err != nil {
			cause = fmt.Errorf("%w\nThe marks could not be undone: %w", cause, err)
		} else {
			r.marked = false
			r.say("The marks are undone.")
		}
	}
	r.summarise()
	if !r.marked && !r.applied {
		return fmt.Errorf("%w\nNothing was applied. To start again:\n  %s", cause, r.job.applyCommand(r.Engine.Flags, r.Own))
	}
	return fmt.Errorf("%w\nTo finish, once the cause is mended:\n%s", cause, r.resume())
}
