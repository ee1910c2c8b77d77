// Package explain has every sentence of a report. It decides nothing.
package explain

import (
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Ref names an object, with its stack if that is another.
func Ref(r diag.Ref) string {
	name := (&plan.Object{Address: r.Address, Deposed: r.Deposed}).Name()
	if r.Stack != "" {
		return name + " (in " + r.Stack + ")"
	}
	return name
}

// Label is Ref for an object.
func Label(o *plan.Object) string { return Ref(diag.RefTo(o)) }

func list(objects []*plan.Object) string {
	return words.Some(len(objects), func(i int) string { return Label(objects[i]) })
}

func related(f diag.Finding) string {
	return words.Some(len(f.Related), func(i int) string { return Ref(f.Related[i]) })
}

// Message says what is wrong, and what would come of it.
func Message(f diag.Finding) string {
	subject := Ref(f.Subject)
	switch cause := f.Cause.(type) {
	case diag.Holds:
		return holdsMessage(f.Code, cause)
	case diag.Collision:
		return collisionMessage(cause)
	case diag.HeldOutside:
		return heldOutsideMessage(cause)
	case diag.Unanswered:
		return unansweredMessage(subject, cause)
	case diag.Loop:
		return loopMessage(cause)
	case diag.ConfigurationLoop:
		return "The configuration refers to itself, in the " + subject + "."
	case diag.Unmarkable:
		return unmarkableMessage(cause)
	case diag.Unstageable:
		if len(cause.Moves) > 0 {
			return fmt.Sprintf("%s must come before %s%s, but the first stage has to include the pending move of %s, which brings in both.",
				cause.Step.From, cause.Step.To, through(cause.Step), list(cause.Moves))
		}
		return fmt.Sprintf("%s must come before %s%s, but every target that runs the first brings in the second.", cause.Step.From, cause.Step.To, through(cause.Step))
	case diag.Parked:
		return parkedMessage(cause)
	case diag.Duplicate:
		return duplicateMessage(cause)
	case diag.MovedInline:
		return fmt.Sprintf("Deleting %s revokes %s, which %s now lists inline. The group has that rule today, so this plan does not add it back, and the traffic stops.",
			subject, words.List(Permissions(cause.Permissions)), Label(cause.Group))
	case diag.Churn:
		return churnMessage(subject, cause)
	case diag.Mixed:
		claim := "claims a whole list that"
		if f.Attribute != "" {
			claim = "sets " + f.Attribute + " inline, and that list"
		}
		return fmt.Sprintf("%s %s is also managed by %s. Each apply undoes the other's work, so the plan never settles.", subject, claim, related(f))
	case diag.WrongValue:
		effect := "Every plan will show the same update."
		if cause.Replaces {
			effect = "Every apply will destroy it and create it again."
		}
		return fmt.Sprintf("%s of %s takes %s, and is given %s, which the provider reads back in the other form. %s", f.Attribute, subject, cause.Wants, cause.Given, effect)
	case diag.Phantom:
		return fmt.Sprintf("The update of %s adds %s to %s, but %s shows that it is attached already. The provider reads it back under %s, so this update is likely to return on every plan.",
			subject, related(f), f.Attribute, cause.Twin, cause.Twin)
	case diag.Slow:
		return fmt.Sprintf("%s %s go of %s %s, so its delete may wait or time out.%s", related(f), words.Pick(len(f.Related), "lets", "let"), subject, cause.Delay, words.Sentence(f.Note))
	case diag.Gap:
		return gapMessage(cause)
	case diag.Same:
		return sameMessage(cause)
	case diag.Unused:
		return fmt.Sprintf("The entry%s that silences %s for %s matches nothing in this plan.", words.Aside(cause.Silence.Origin), cause.Silence.Code, subject)
	}
	return Title(f.Code)
}

func through(step diag.Step) string {
	if step.Holder == nil {
		return ""
	}
	return " (held through " + step.Attribute + ")"
}

func loopMessage(loop diag.Loop) string {
	var path []string
	for i, step := range loop.Steps {
		if i == 0 {
			path = append(path, step.From)
		}
		path = append(path, step.To+through(step))
	}
	return "Each of these must come before the next, so none can start: " + strings.Join(path, " → ") + "."
}

var bans = map[diag.Ban]string{
	diag.NoStateEdit:        "needs a mark in the state, which --no-state-edit forbids",
	diag.ImportFiresAgain:   "needs parking in the state, which would make its import block fire again",
	diag.DestroyProvisioner: "needs parking in the state, which would skip its destroy provisioner",
	diag.AnyProvisioner:     "needs parking in the state, which would skip a destroy provisioner, and plan JSON does not say when its provisioner runs",
	diag.ChangesType:        "needs parking in the state, but a moved block changes its type, and the state still has the old type's attributes",
}

func unmarkableMessage(cause diag.Unmarkable) string {
	place := "in its place"
	if len(cause.Waiting) > 0 {
		place = fmt.Sprintf("after %s %s go of it (%s)", list(cause.Waiting.Holders()), words.Pick(len(cause.Waiting), "lets", "let"), words.List(cause.Waiting.Attributes()))
	}
	return fmt.Sprintf("Targets alone cannot put the delete of %s %s. It %s.", Label(cause.Object), place, bans[cause.Ban])
}

func parkedMessage(cause diag.Parked) string {
	message := cause.Object.Address + " is an old object that an interrupted run parked."
	switch {
	case cause.StagesOwed:
		return message + " This plan deletes it. Stages are still owed: a plain apply may move its holders before the new rules exist."
	case !cause.Object.Planned:
		return message + " This plan's targets leave it out, so it stays."
	}
	return message + " This plan deletes it."
}
