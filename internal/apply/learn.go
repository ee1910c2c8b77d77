package apply

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/order"
)

// RulesFile is where rules are read from without being named.
const RulesFile = ".tfunwind.yaml"

// A lesson is a link that was not known to hold, and that explains a refused delete.
type lesson struct {
	order.DoubtfulLink
	held string
	// letsGo says that the plan frees the held object, only too late.
	letsGo bool
}

func (l lesson) String() string {
	return fmt.Sprintf("%s refers to %s through %s", l.Holder.Address, l.held, l.Attribute)
}

// explainedRefusal is a failed apply that another order may mend.
type explainedRefusal struct {
	error
	lessons []lesson
}

func (e explainedRefusal) Unwrap() error { return e.error }

// refused lists the objects whose delete is what an apply failed on. Many providers name neither the address
// nor the id there. Then it is each delete that waited for nothing, unless the errors name another operation.
func (r *Run) refused(failure error) []*plan.Object {
	var ready, named []*plan.Object
	otherNamed := false
	for _, op := range r.Checker.Operations() {
		if op.Status != verify.Tried {
			continue
		}
		o := r.Job.Plan.Find(op.Address, op.Deposed)
		switch {
		case op.Action != graph.Delete:
			otherNamed = otherNamed || engine.Said(failure, "with "+op.Address+",")
		case r.Checker.Waits(op):
		case engine.Said(failure, o.ID(), o.Address):
			named = append(named, o)
		default:
			ready = append(ready, o)
		}
	}
	if otherNamed || len(named) > 0 {
		return named
	}
	return ready
}

// lessons lists the doubtful links to refused objects from holders that have not let go yet.
func (r *Run) lessons(refused []*plan.Object) []lesson {
	var lessons []lesson
	for _, o := range refused {
		for _, link := range r.Job.Report.DoubtfulLinks(o.Address) {
			at := slices.IndexFunc(r.Checker.Operations(), func(op *verify.Operation) bool {
				return op.Address == link.Holder.Address && op.Deposed == link.Holder.Deposed && (op.Action == graph.Update || op.Action == graph.Delete)
			})
			isLearned := func(l lesson) bool { return l.Rule == link.Rule }
			if (at < 0 || !r.Checker.Operations()[at].Done()) && !slices.ContainsFunc(r.learned, isLearned) {
				lessons = append(lessons, lesson{link, o.Address, at >= 0})
			}
		}
	}
	return lessons
}

// explained returns the failure as an explainedRefusal if a new order may mend it, and otherwise nil.
func (r *Run) explained(failure error) error {
	lessons := slices.DeleteFunc(r.lessons(r.refused(failure)), func(l lesson) bool { return !l.letsGo })
	if len(lessons) == 0 || !errors.As(failure, new(*engine.Failure)) {
		return nil
	}
	return explainedRefusal{failure, lessons}
}

// learn takes the links as holds for the rest of the run.
func (r *Run) learn(lessons []lesson) error {
	var reasons []string
	for _, l := range lessons {
		reasons = append(reasons, l.String())
	}
	r.say("\nA delete was refused, and the plan has a link that would explain it:\n" + Listing(reasons) +
		"\nTaking that as a hold, and planning what is left under the same approval.\n")
	r.learned = append(r.learned, lessons...)
	return r.Planner.AddRules("the refused delete", strings.NewReader(rulesOf(lessons)))
}

// rulesOf joins the lessons' rules into one file.
func rulesOf(lessons []lesson) string {
	var head string
	var entries []string
	for _, l := range lessons {
		var entry string
		if head, entry, _ = strings.Cut(l.Rule, "\n"); !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return head + "\n" + strings.TrimSuffix(strings.Join(entries, ""), "\n")
}
