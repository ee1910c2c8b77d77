package order

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// The codes of the findings that depend on order. Package infer has the rest.
const (
	deleteBeforeDetach = "delete-before-detach"
	unorderedDelete    = "unordered-delete"
	identityRace       = "identity-race"
	stillHeld          = "still-held"
	nameCollision      = "name-collision"
	cannotStage        = "cannot-stage"
	cycle              = "cycle"
	possibleHold       = "possible-hold"
	danglingReference  = "dangling-reference"
	parkedObject       = "parked-object"
)

// Blocks reports whether the finding alone makes a plan Blocked.
func (f Finding) Blocks() bool {
	return slices.Contains([]string{stillHeld, nameCollision, infer.DuplicateRule, cannotStage, cycle}, f.Code)
}

func (f Finding) gravity() int {
	if f.Blocks() {
		return 0
	}
	return 1 + slices.Index([]Severity{Error, Warning, Note}, f.Severity)
}

// obstacle is a blocking finding that is not written out yet. Most belong to attempts
// that are given up, and a deadlock's path costs a search.
type obstacle struct {
	involved []*plan.Object
	finding  func() Finding
	deadlock func() []graph.Edge
}

// drawnDeadlocks is more than any picture shows.
const drawnDeadlocks = 100

// findings writes out all that was found, and reports whether any of it blocks the plan.
func (s *solver) findings(found *arrangement) ([]Finding, bool) {
	remarks, duplicates := s.remarks()
	findings := []Finding{}
	// stuck has the objects that no order frees. That their order is wrong too would only distract.
	stuck := map[string]bool{}
	seen := map[[2]string]bool{}
	obstacles := slices.Concat(s.heldForGood(), found.obstacles, duplicates)
	for _, o := range obstacles {
		f := o.finding()
		if seen[[2]string{f.Code, f.Addresses[0]}] && f.Code == nameCollision {
			continue
		}
		if len(findings) < drawnDeadlocks {
			f.Deadlock = o.deadlock()
		}
		seen[[2]string{f.Code, f.Addresses[0]}] = true
		stuck[f.Addresses[0]] = stuck[f.Addresses[0]] || f.Code == stillHeld || f.Code == nameCollision
		findings = append(findings, f)
	}
	staged := slices.Concat(s.wrongOrders(), s.races())
	findings = slices.Concat(findings, slices.DeleteFunc(staged, func(f Finding) bool { return stuck[f.Addresses[0]] }))
	// Stages with no other cause are what an interrupted run still owes.
	owed := len(findings) == 0 && found.staged()
	findings = slices.Concat(findings, s.parkedObjects(owed), s.possibleHolds(), s.danglingReferences(), remarks)
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.gravity()-b.gravity(), addr.Compare(a.Addresses[0], b.Addresses[0]))
	})
	return append([]Finding{}, findings...), len(obstacles) > 0
}

func (s *solver) remarks() (findings []Finding, duplicates []obstacle) {
	for _, remark := range s.world.Remarks(s.links) {
		if s.silenced(remark.Code, remark.Objects...) {
			continue
		}
		f := Finding{Code: remark.Code, Severity: Warning, Addresses: addresses(remark.Objects...), Message: remark.Message, Fix: remark.Fix}
		switch remark.Code {
		case infer.DuplicateRule:
			f.Severity = Error
			duplicates = append(duplicates, obstacle{finding: func() Finding { return f }, deadlock: func() []graph.Edge {
				return []graph.Edge{{
					From: s.box(remark.Objects[1], graph.Create, graph.Update), To: s.box(remark.Objects[0], graph.Create, graph.Update, graph.Delete),
					Kind: graph.Identity, Attribute: "same " + remark.Attribute + " rule",
				}}
			}})
			continue
		case infer.RuleChurn, infer.SlowRelease:
			f.Severity = Note
		}
		findings = append(findings, f)
	}
	return findings, duplicates
}

func (s *solver) parkedObjects(stagesOwed bool) []Finding {
	var findings []Finding
	for _, o := range s.plan.Objects {
		if !o.Parked() || !stagesOwed && s.silenced(parkedObject, o) {
			continue
		}
		f := Finding{
			Code: parkedObject, Severity: Warning, Addresses: addresses(o),
			Message: fmt.Sprintf("%s is an old object that an interrupted run parked. This plan deletes it.", o.Address),
			Fix:     "Finish that run with `tfunwind apply`, on the new configuration. `tfunwind mark --undo` puts the object back, until its replacement exists.",
		}
		switch {
		case stagesOwed:
			f.Severity = Error
			f.Message += " Stages are still owed: a plain apply may move its holders before the new rules exist."
		case !o.Planned:
			f.Message = fmt.Sprintf("%s is an old object that an interrupted run parked. This plan's targets leave it out, so it stays.", o.Address)
		}
		findings = append(findings, f)
	}
	return findings
}

// box names the end of a deadlock's edge: the object's operation, or its bare address if it has none.
func (s *solver) box(o *plan.Object, actions ...graph.Action) string {
	if n, ok := s.own.Node(o, actions...); ok {
		op, _ := s.own.At(n)
		return op.ID
	}
	return infer.Label(o)
}

func addresses(objects ...*plan.Object) []string {
	var list []string
	seen := map[string]bool{}
	for _, o := range objects {
		if !seen[o.Address] {
			list, seen[o.Address] = append(list, o.Address), true
		}
	}
	return list
}
