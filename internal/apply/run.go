package apply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// Options are all that one run of `tfunwind apply` is given.
type Options struct {
	Engine  *engine.Engine
	Planner *order.Planner
	// Approved is the plan that was reviewed, or nil to approve the fresh one.
	Approved *plan.Plan
	// Owed, if set, has the fingerprints of the only objects that a -replace flag may still replace.
	Owed    []string
	DryRun  bool
	Settle  time.Duration
	Retries int
	// Confirm returns an error unless the user agrees.
	Confirm func(context.Context) error
	// Shared and Own are tfunwind's flags, as the command that resumes the run repeats them.
	Shared, Own    []string
	Stdout, Stderr io.Writer
	Terminal       render.Terminal
}

// ErrBlocked says that the plan is blocked. The report is shown, and nothing was changed.
var ErrBlocked = errors.New("the plan is blocked")

// run is one apply in progress.
type run struct {
	Options
	job      *Job
	approval *verify.Approval
	// planFile is in a private directory, since plans hold secrets.
	planFile string
	pending  *marks.Pending
	// marked and applied say how far the run has come, and current is the stage that was last verified.
	marked, applied bool
	current         verify.Result
	returned        []string
	unneeded        []string
	// announced is the last resume command that was printed.
	announced string
}

// Run plans, shows, asks, and then applies stage by stage.
func Run(ctx context.Context, options Options) error {
	dir, err := os.MkdirTemp("", "tfunwind-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r := &run{Options: options}
	if r.planFile, err = filepath.Abs(filepath.Join(dir, "tfplan")); err != nil {
		return err
	}
	if err := r.prepare(ctx); err != nil {
		return err
	}
	switch {
	case r.DryRun:
		r.showCommands()
		return nil
	case r.nothingToDo():
		r.say("\nNothing to apply.")
		return r.cleanUp()
	}
	if err := r.Confirm(ctx); err != nil {
		return err
	}
	for _, s := range r.job.steps() {
		if err := r.do(ctx, s); err != nil {
			return r.stopped(ctx, err)
		}
	}
	r.summarise()
	return r.cleanUp()
}

// cleanUp removes the backup and the record of marks, unless targets left an earlier run unfinished.
func (r *run) cleanUp() error {
	if slices.ContainsFunc(r.job.Plan.Objects, func(o *plan.Object) bool { return o.Parked() && !o.Planned }) {
		return nil
	}
	return marks.Discard(r.job.Plan.Lineage)
}

// say writes a line of the run's transcript. A full disk under it is no reason to stop half way.
func (r *run) say(text string) { _, _ = fmt.Fprintln(r.Stdout, printable.Lines(text)) }

// prepare takes the first two steps, from whose plan the rest follow, and shows what is to be done.
func (r *run) prepare(ctx context.Context) error {
	if err := r.dropDoneReplaces(ctx); err != nil {
		return err
	}
	fresh, err := r.makePlan(ctx, freshFlags(r.Engine), r.Stdout)
	var failure *engine.Failure
	if errors.As(err, &failure) && failure.Said("Saving a generated plan is currently not supported", "Saved plans not allowed") {
		return fmt.Errorf("this backend cannot save plans, so no stage can be verified; nothing was changed. Use `tfunwind check` on the run's plan JSON, and its fix in configuration: %w", err)
	} else if err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	report, err := r.Planner.Order(graph.Build(fresh))
	if err != nil {
		return err
	}
	if r.Approved != nil {
		if differences := verify.Differences(r.Approved, fresh); len(differences) > 0 {
			return fmt.Errorf("a fresh plan differs from the approved one, so nothing was changed:\n%s\nGive the flags that made the plan after --, or have a new plan approved", Listing(differences))
		}
	}
	r.job = &Job{Engine: r.Engine, Plan: fresh, Report: report, Shared: r.Shared}
	r.approval = verify.Approve(fresh, report, r.Planner)
	r.say("")
	if err := render.Text(r.Stdout, report, r.Terminal); err != nil {
		return err
	}
	if report.Verdict == order.Blocked {
		return ErrBlocked
	}
	// Only the state shows whether a destroy has pending moves, which its stages need recorded.
	if len(report.Marks) > 0 || len(report.Stages) > 1 && fresh.Destroy() && !r.Planner.NoStateEdit {
		if r.pending, err = marks.Prepare(ctx, r.Engine, fresh, report.Edits()); err != nil {
			return err
		}
		r.job.edits = len(r.pending.Changes) > 0
	}
	if r.job.edits {
		r.say("\nEdits to the state, made before the first stage\n" + strings.Join(marks.Describe(r.pending.Changes), "\n"))
	}
	return nil
}

func (r *run) dropDoneReplaces(ctx context.Context) error {
	if len(r.Owed) == 0 {
		return nil
	}
	_, state, err := r.Engine.Pull(ctx)
	if err != nil {
		return err
	}
	for _, o := range state.Objects {
		flag := engine.Flag{Name: "replace", Value: o.Address}
		if o.Deposed == "" && slices.Contains(r.Engine.Flags, flag) && !slices.Contains(r.Owed, marks.Fingerprint(o.ID())) {
			r.Engine.Flags = slices.DeleteFunc(r.Engine.Flags, func(f engine.Flag) bool { return f == flag })
			r.say(o.Address + " is replaced already, so its -replace is left out.")
		}
	}
	return nil
}

func (r *run) nothingToDo() bool {
	p := r.job.Plan
	return len(r.job.Report.Operations) == 0 && !p.ChangesOutputs && len(r.Engine.Flags.Only("refresh-only")) == 0 &&
		!slices.ContainsFunc(p.Objects, func(o *plan.Object) bool { return o.Previous != "" || o.Import != nil })
}

func (r *run) makePlan(ctx context.Context, flags engine.Flags, shown io.Writer) (*plan.Plan, error) {
	if err := r.Engine.Run(ctx, "plan", flags.With("out", r.planFile), "", shown, r.Stderr); err != nil {
		return nil, err
	}
	return r.Engine.Show(ctx, r.planFile, flags)
}

func (r *run) do(ctx context.Context, s step) error {
	switch s.verb {
	case mark:
		return r.mark(ctx)
	case settle:
		if r.Settle > 0 {
			r.say(fmt.Sprintf("\nWaiting %s for the cloud to settle.", r.Settle))
		}
		return wait(ctx, r.Settle)
	case planStage:
		// Planning and verifying go together, here and in each retry.
		r.announce()
		r.say(fmt.Sprintf("\n== stage %d of %d", s.number, len(r.job.Stages())))
		return r.planAndVerify(ctx, s)
	case applyStage:
		if r.job.Report.Verdict == order.Clear {
			r.current.Runs = s.stage.Operations
			r.say("\n== stage 1 of 1")
		}
		return r.applyWithRetries(ctx, s)
	}
	return nil
}

func (r *run) mark(ctx context.Context) error {
	backup, err := r.pending.Backup()
	if err != nil {
		return fmt.Errorf("cannot back up the state, so nothing was changed: %w", err)
	}
	r.say("\n" + BackupNote(backup))
	r.announce()
	if err := r.pending.Write(ctx); err != nil {
		return err
	}
	r.marked = r.job.edits
	return nil
}

// BackupNote says where the state was saved.
func BackupNote(backup string) string {
	if backup == "" {
		return "The state is encrypted, so no plaintext copy is kept. Rely on the backend's own versions."
	}
	return "The state is saved in " + backup + " until the run succeeds."
}

func (r *run) planAndVerify(ctx context.Context, s step) error {
	stage, last := r.owed(s.stage), s.number == len(r.job.Stages())
	for narrowed := false; ; narrowed = true {
		p, err := r.makePlan(ctx, r.job.planFlags(stage), io.Discard)
		if err != nil {
			return fmt.Errorf("stage %d: %w", s.number, err)
		}
		if r.current, err = r.approval.Stage(p, last); err != nil {
			return err
		}
		problems := r.current.Problems
		if len(problems) == 0 {
			r.say("Verified: " + words.Count(len(r.current.Runs), "approved operation") + ", in the safe order.")
			return nil
		}
		// A diff that comes back is not applied again. Targets may leave it out and still finish the rest.
		if narrowed || len(problems) > len(r.current.Returned) || !last {
			return fmt.Errorf("stage %d was not applied, since it does not pass verification:\n%s", s.number, Listing(problems))
		}
		r.returned, stage.Targets = r.current.Returned, nil
		for _, o := range p.Objects {
			if o.Change != plan.NoOp && !o.At.Data && !slices.Contains(r.returned, o.Address) {
				stage.Targets = append(stage.Targets, o.Address)
			}
		}
		if len(stage.Targets) == 0 {
			return fmt.Errorf("stage %d has nothing to run but a change that came back:\n%s", s.number, Listing(problems))
		}
	}
}

// owed is the stage without the -replace flags that have had their effect.
func (r *run) owed(stage order.Stage) order.Stage {
	done := map[string]bool{}
	ran, _ := r.approval.Progress()
	for _, s := range ran {
		done[s.Address] = done[s.Address] || s.Object.Change.Replaces() && s.Object.Deposed == ""
	}
	stage.Replace = slices.DeleteFunc(slices.Clone(stage.Replace), func(address string) bool { return done[address] })
	return stage
}

func wait(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
