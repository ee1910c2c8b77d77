package apply

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// atEveryMoment runs each change once for each moment of an undisturbed run, with a fault at that moment.
// The seed, which orders the operations that Terraform leaves unordered, is the moment's number.
func atEveryMoment(t *testing.T, strikes func(moment string) bool, fault func(w *world, c change) error, then func(w *world, c change, approved []string, stopped outcome)) {
	for name, c := range changes {
		var moments []string
		whole := start(t, c, 0)
		approved := effects(whole.plan(c.after, c.flags))
		whole.moment = func(name string) error { moments = append(moments, name); return nil }
		whole.run(c.options).want(t, true)
		whole.wantDone(approved)

		for n, moment := range moments {
			if !strikes(moment) {
				continue
			}
			t.Run(fmt.Sprintf("%s/%d %s", name, n, moment), func(t *testing.T) {
				w, count := start(t, c, uint64(n)), 0
				approved := effects(w.plan(c.after, c.flags))
				w.moment = func(string) error {
					if count++; count <= n {
						return nil
					}
					w.moment = nil
					return fault(w, c)
				}
				stopped := w.run(c.options)
				w.newMachine()
				then(w, c, approved, stopped)
			})
		}
	}
}

func always(string) bool { return true }

func inAnApply(moment string) bool { return strings.HasPrefix(moment, "in ") }

// The state is locked during an apply.
func betweenCalls(moment string) bool { return !inAnApply(moment) }

// finish does as a user would: it runs the last command printed, or else the same again, and answers what a resume asks.
func (w *world) finish(c change, stopped outcome) outcome {
	resume := stopped.resumes()
	switch {
	case stopped.err == nil:
		return stopped
	case resume == nil:
		return w.run(c.options)
	}
	resumed := w.run(resume)
	if resumed.err == nil || !strings.Contains(resumed.text, "--replaced "+follower) {
		return resumed
	}
	return w.run(func(o *Options) {
		if resume(o); slices.Contains(w.done, "create "+follower) {
			o.Replaced = []string{follower}
		} else {
			o.Flags = o.Flags.With("replace", follower)
		}
	})
}

func finishes(w *world, c change, approved []string, stopped outcome) {
	w.finish(c, stopped).want(w.t, true)
	w.wantDone(approved)
}

func TestKillAtEveryMoment(t *testing.T) {
	atEveryMoment(t, always, func(*world, change) error { return kill() }, finishes)
}

func TestFailureAtEveryMoment(t *testing.T) {
	atEveryMoment(t, always, func(*world, change) error { return fail() }, func(w *world, c change, approved []string, stopped outcome) {
		if len(w.done) == 0 && w.marked() {
			w.t.Error("nothing ran, and marks are left")
		}
		if _, summary, ok := strings.Cut(stopped.text, "== ran "); ok && !strings.HasPrefix(summary, fmt.Sprint(len(w.done), " of")) && !strings.Contains(summary, "May have run") {
			w.t.Errorf("%d operations ran, and the summary says otherwise", len(w.done))
		}
		finishes(w, c, approved, stopped)
	})
}

func TestTaintedCreateAtEveryMoment(t *testing.T) {
	atEveryMoment(t, inAnApply, func(*world, change) error { return errTaints }, finishes)
}

func TestUnsavedStateAtEveryMoment(t *testing.T) {
	atEveryMoment(t, inAnApply, func(*world, change) error { return errUnsaved }, func(w *world, c change, approved []string, stopped outcome) {
		if push, resume := strings.LastIndex(stopped.text, "fake state push errored.tfstate"), strings.LastIndex(stopped.text, "tfunwind apply"); push < 0 || push > resume {
			w.t.Error("the advice does not start with errored.tfstate")
		}
		unsaved := *w.unsaved
		w.run(c.options).want(w.t, false, "errored.tfstate")
		w.unsaved = nil // another machine has no such file
		w.run(stopped.resumes()).want(w.t, false, "errored.tfstate")
		w.state = unsaved
		finishes(w, c, approved, stopped)
	})
}

func TestTeammateWritesAtEveryMoment(t *testing.T) {
	atEveryMoment(t, betweenCalls, func(w *world, _ change) error { w.state.serial++; return nil }, finishes)
}

// A teammate adds a holder that this configuration does not have. It must survive, and so must what it holds.
func TestTeammateAddsAHolderAtEveryMoment(t *testing.T) {
	const theirs = "toy_server.theirs"
	atEveryMoment(t, betweenCalls, func(w *world, _ change) error {
		r := record{Attributes: values{ID: "toy-0000theirs", Name: "theirs"}}
		for id, o := range w.cloud {
			if o.Name == "old" || o.Name == "one" {
				r.Attributes.Groups = append(r.Attributes.Groups, id)
			}
		}
		if len(w.plans) > 0 { // before that, its delete would be part of the plan that is approved
			w.state.records[theirs], w.cloud[r.Attributes.ID] = r, r.Attributes
			w.state.serial++
		}
		return nil
	}, func(w *world, c change, _ []string, stopped outcome) {
		if resume := stopped.resumes(); resume != nil && stopped.err != nil {
			w.run(resume).want(w.t, false, theirs)
		}
		if slices.Contains(w.done, "delete toy-0000theirs") || len(w.refused) > 0 {
			w.t.Errorf("done: %q, refused: %q", w.done, w.refused)
		}
	})
}

// A teammate applies the old configuration, so that the holder holds again.
func TestTeammateRevertsAtEveryMoment(t *testing.T) {
	atEveryMoment(t, betweenCalls, func(w *world, c change) error {
		if !w.marked() && len(w.done) == 1 {
			_ = w.plainApply(c.before) // the cloud may refuse them, too
			w.refused = nil
		}
		return nil
	}, func(w *world, c change, _ []string, stopped outcome) {
		w.finish(c, stopped)
		if len(w.refused) > 0 {
			w.t.Errorf("refused: %q", w.refused)
		}
	})
}

func TestTeammateFinishesAtEveryMoment(t *testing.T) {
	theirs := 0
	atEveryMoment(t, betweenCalls, func(w *world, c change) error {
		before, saved := len(w.done), w.saved
		w.run(func(*Options) {})
		theirs, w.saved = len(w.done)-before, saved
		return nil
	}, func(w *world, c change, _ []string, stopped outcome) {
		_, summary, summarised := strings.Cut(stopped.text, "== ran ")
		if summarised && !strings.HasPrefix(summary, fmt.Sprint(len(w.done)-theirs, " of")) {
			w.t.Errorf("this run did %d operations, and its summary says otherwise", len(w.done)-theirs)
		}
		if w.finish(c, stopped); len(w.refused) > 0 || errors.Is(stopped.err, ErrBlocked) || len(effects(w.plan(c.after, nil))) > 0 {
			w.t.Errorf("the work is not finished; refused: %q", w.refused)
		}
	})
}
