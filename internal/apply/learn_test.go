package apply

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func unknowing(t *testing.T, c change) (w *world, approved []string) {
	w = start(t, c, 0)
	w.rules = toyNames + "holds: [{held: toy_group, holders: toy_server, paths: group_ids, confidence: unconfirmed}]"
	return w, effects(w.plan(c.after, c.flags))
}

func TestCarefulOrderMeetsNoRefusal(t *testing.T) {
	w, approved := unknowing(t, removed)
	w.run(removed.options).want(t, true, "== stage 2 of 2")
	w.wantDone(approved)
}

func TestRefusalTeaches(t *testing.T) {
	w, approved := unknowing(t, renamed)
	asked := 0
	o := w.run(func(o *Options) { o.Confirm = func(context.Context) error { asked++; return nil } })
	if o.want(t, true, "Edits to the state", "== ran 3 of 3"); len(w.refused) != 1 || asked != 2 {
		t.Fatalf("refused: %q, with %d questions", w.refused, asked)
	}
	w.refused = nil
	w.wantDone(approved)

	// With the rule that it printed, nothing is refused.
	w, _ = unknowing(t, renamed)
	w.rules = toyNames + o.text[strings.LastIndex(o.text, "holds:"):]
	w.run(renamed.options).want(t, true)
	w.wantDone(approved)
}

func TestLessonEditsNoStateWithoutConsent(t *testing.T) {
	for name, adjust := range map[string]func(*Options){
		"no state edit": func(o *Options) { o.Planner.NoStateEdit = true },
		"declined": func(o *Options) {
			answers := []error{nil, errors.New("no")}
			o.Confirm = func(context.Context) (err error) { err, answers = answers[0], answers[1:]; return err }
		},
	} {
		w, _ := unknowing(t, renamed)
		if o := w.run(adjust).want(t, false, "not proven"); w.marked() || errors.Is(o.err, ErrBlocked) || o.resumes() == nil {
			t.Errorf("%s: ended with %v", name, o.err)
		}
	}
}

func TestOtherFailuresTeachNothing(t *testing.T) {
	// The holder has let go by the time of the delete, so its link explains nothing.
	w, _ := unknowing(t, removed)
	w.failAt("in delete", func() error { return failure("Error: it is still in use") })
	if o := w.run(removed.options).want(t, false, "outside the state"); strings.Contains(o.text, "holds:") {
		t.Error("a rule was printed")
	}
}

func TestHolderThatStaysIsNamed(t *testing.T) {
	w, _ := unknowing(t, removed)
	r := record{Attributes: values{ID: "toy-000pinned", Name: "pinned", Groups: slices.Clone(w.state.records[web].Attributes.Groups)}, Dependencies: []string{group}}
	w.state.records["toy_server.pinned"], w.cloud[r.Attributes.ID] = r, r.Attributes
	w.config = removed.with("toy_server.pinned", block{name: "pinned", pinned: r.Attributes.Groups}).after
	w.run(removed.options).want(t, false, "toy_server.pinned refers to toy_group.app through group_ids", "holds:")
}
