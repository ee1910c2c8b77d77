package apply

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/plan"
)

func TestResumeIsHeldToItsStateAndApproval(t *testing.T) {
	for want, stray := range map[string]func(w *world){
		"for the workspace staging":                 func(w *world) { w.workspace = "default" },
		"its lineage differs":                       func(w *world) { w.state.lineage = "another" },
		"delete " + bystander + " was not approved": func(w *world) { delete(w.config, bystander) },
		"the configuration is not the approved one": func(w *world) { w.config[web] = block{name: "web", trigger: bystander} },
		"it is not the object that was, since its id d": func(w *world) {
			r := w.state.records[group]
			r.Attributes.ID = "toy-another"
			w.state.records[group] = r
		},
	} {
		w := start(t, removed, 0)
		w.config = maps.Clone(w.config)
		w.failAt("in delete", fail)
		resume := w.run(removed.options).want(t, false).resumes()
		stray(w)
		if w.run(resume).want(t, false, want); len(w.done) != 1 {
			t.Errorf("%s: done %q", want, w.done)
		}
	}
}

func (w *world) approvalFile(c change) func(*Options) {
	var file bytes.Buffer
	w.run(func(o *Options) {
		c.options(o)
		r := must(Prepare(w.t.Context(), *o))
		defer r.Close()
		origin := approval.Origin{Lineage: w.state.lineage, Serial: w.state.serial, Workspace: w.workspace}
		if err := r.Job.Approve(origin).Write(&file); err != nil {
			w.t.Fatal(err)
		}
		o.DryRun = true
	}).want(w.t, true)
	return func(o *Options) {
		c.options(o)
		o.Approved = &Approved{Approval: must(approval.Read(bytes.NewReader(file.Bytes())))}
	}
}

// A pipeline's job is simply run again, with its -replace flags.
func TestApprovalFileFinishesWhatIsLeft(t *testing.T) {
	for _, name := range []string{"park", "trigger", "replace flag", "requested park"} {
		for _, moment := range []string{"after push", "in update", "after apply"} {
			t.Run(name+"/"+moment, func(t *testing.T) {
				c := changes[name]
				w := start(t, c, 0)
				approved, job := effects(w.plan(c.after, c.flags)), w.approvalFile(c)
				w.failAt(moment, kill)
				w.run(job)
				w.newMachine()
				w.run(job).want(t, true)
				w.run(job).want(t, true, "Done before this run")
				w.wantDone(approved)
			})
		}
	}
}

func TestResumeAsksWhereTheStateCannotTell(t *testing.T) {
	w := start(t, lookalike, 0)
	w.moment = func(name string) error {
		if name == "after apply" && slices.Contains(w.done, "create "+follower) {
			return kill()
		}
		return nil
	}
	resume := w.run(lookalike.options).resumes()
	done := len(w.done)
	if w.run(resume).want(t, false, "--replaced "+follower, "-replace="+follower); len(w.done) != done {
		t.Errorf("done: %q", w.done)
	}
}

func TestRevertPutsAParkedObjectBack(t *testing.T) {
	ways := map[string]func(w *world) error{
		"apply": func(w *world) error { return w.run(func(*Options) {}).err },
		"apply a plan": func(w *world) error {
			return w.run(func(o *Options) { o.Approved = &Approved{Plan: w.plan(w.config, nil)} }).err
		},
		"undo": func(w *world) error { _, err := marks.Undo(w.t.Context(), w); return err },
	}
	for name, way := range ways {
		for _, firstForm := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", first form ", firstForm), func(t *testing.T) {
				w := start(t, renamed, 0)
				records := w.state.clone()
				w.failAt("after push", kill)
				w.run(renamed.options)
				if parked := w.state.records[group+plan.ParkSuffix]; firstForm {
					parked.Dependencies = nil
					w.state.records[group+plan.ParkSuffix] = parked
				}
				w.config = renamed.before
				w.newMachine()
				if err := way(w); err != nil || len(w.done) > 0 {
					t.Fatalf("done: %q (%v)", w.done, err)
				}
				if records.serial = w.state.serial; !bytes.Equal(w.state.encode(), records.encode()) {
					t.Errorf("the state is\n%s\nwant\n%s", w.state.encode(), records.encode())
				}
			})
		}
	}
}

func TestUnparkingNeedsConsent(t *testing.T) {
	for name, adjust := range map[string]func(*Options){
		"dry run":       func(o *Options) { o.DryRun = true },
		"no state edit": func(o *Options) { o.Planner.NoStateEdit = true },
		"declined":      func(o *Options) { o.Confirm = func(context.Context) error { return errors.New("no") } },
	} {
		w := start(t, renamed, 0)
		w.failAt("after push", kill)
		w.run(renamed.options)
		w.config = renamed.before
		serial := w.state.serial
		if o := w.run(adjust); w.state.serial != serial || !strings.Contains(o.text, "move to "+group) {
			t.Errorf("%s: the edit was made, or not shown", name)
		}
	}
}

// lossyBackend reports success for a push that it drops.
type lossyBackend struct{ *world }

func (lossyBackend) Push(context.Context, []byte, *plan.State) error { return nil }

func TestUndoChecksItsResult(t *testing.T) {
	w := start(t, renamed, 0)
	w.failAt("after push", kill)
	w.run(renamed.options)
	_, err := marks.Undo(t.Context(), lossyBackend{w})
	if kept := must(os.ReadDir(os.Getenv("TFUNWIND_STATE_DIR"))); err == nil || len(kept) != 2 {
		t.Errorf("got %v, and %d private files; want an error, the backup and the record", err, len(kept))
	}
}

func TestRetries(t *testing.T) {
	busy := func() error { return failure("Error: it is still in use") }
	for name, c := range changes {
		for _, moment := range []string{"in create", "in update", "in delete"} {
			t.Run(name+"/"+moment, func(t *testing.T) {
				w := start(t, c, 0)
				approved := effects(w.plan(c.after, c.flags))
				if w.failAt(moment, busy); moment == "in create" {
					w.failAt(moment, func() error { return errTaints })
				}
				stopped := w.run(func(o *Options) { o.Flags, o.Retries = c.flags, 1 })
				// Only a replace that cannot be seen may stop a retry.
				if name == "same id" {
					stopped = w.finish(c, stopped)
				}
				stopped.want(t, true)
				w.wantDone(approved)
			})
		}
	}
}

func TestSomeoneElsesTaintedObjectIsNotReplaced(t *testing.T) {
	w := start(t, renamed, 0)
	w.failAt("after push", func() error {
		w.state.records[group] = record{Status: "tainted", Attributes: values{ID: "toy-0000theirs", Name: "new"}}
		w.state.serial++
		return nil
	})
	w.run(renamed.options).want(t, false, "delete "+group+" was not approved")
}

func TestLargeEstateIsRefreshedOnce(t *testing.T) {
	for name, c := range map[string]change{"stages": removed, "park": renamed} {
		for i := range 100 {
			c = c.with(fmt.Sprintf("toy_server.other[%d]", i), block{name: "other"})
		}
		for _, want := range []int{1, 2} {
			w := start(t, c, 0)
			approved := effects(w.plan(c.after, nil))
			w.run(c.options).want(t, true)
			w.wantDone(approved)
			if full := slices.DeleteFunc(w.plans, engine.Flags.Narrows); len(full) != want {
				t.Errorf("%s with %v: %d whole plans, want %d", name, c.flags, len(full), want)
			}
			c = c.given("refresh", "true")
		}
	}
}

// watcher closes seen when a text is written.
type watcher struct {
	text string
	seen func()
}

func (w watcher) Write(data []byte) (int, error) {
	if strings.Contains(string(data), w.text) {
		w.seen()
	}
	return len(data), nil
}

func TestASlowStageSaysThatItIsRunning(t *testing.T) {
	defer func(usual time.Duration) { heartbeat = usual }(heartbeat)
	heartbeat = time.Millisecond
	shown, seen := context.WithTimeout(t.Context(), time.Minute)
	defer seen()
	w := start(t, removed, 0)
	w.failAt("in delete", func() error { <-shown.Done(); return nil })
	w.run(func(o *Options) { o.Stdout = watcher{"Stage 2 of 2: still applying", seen} }).want(t, true)
	if !errors.Is(shown.Err(), context.Canceled) {
		t.Error("the stage never said so")
	}
}
