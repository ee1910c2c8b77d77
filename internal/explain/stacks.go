package explain

import (
	"fmt"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

// InStack adds to a name the stack that it is in, if any.
func InStack(name, stack string) string {
	if stack == "" {
		return name
	}
	return name + " (in " + stack + ")"
}

// OutputEdge says why a change waits for one in another stack.
func OutputEdge(output string) string {
	if output == "" {
		return "other stacks take the new outputs and let go in between"
	}
	return "it takes its new value from the output " + output
}

// Step says what one stack does in one phase.
func Step(stack string, backward bool, operations int, publishes bool) string {
	var work []string
	if operations > 0 {
		work = append(work, "run "+words.Count(operations, "operation"))
	}
	if publishes {
		work = append(work, "publish the outputs")
	}
	switch {
	case len(work) == 0:
		return stack + ": no change"
	case backward:
		return stack + ", on the way back: " + words.All(work)
	}
	return stack + ": " + words.All(work)
}

// Announcement says what an object will do once other stacks have applied.
func Announcement(object string, attributes, stacks, outputs []string, mayReplace bool) string {
	sentence := fmt.Sprintf("Once %s %s applied, %s takes the new value in place of the old in %s (from the %s %s).",
		words.List(stacks), words.Pick(len(stacks), "has", "have"), object, words.List(attributes), words.Pick(len(outputs), "output", "outputs"), words.List(outputs))
	if mayReplace {
		sentence += " It is replaced for that, unless the provider can update it."
	}
	return sentence
}

// StacksVerdict is Verdict for several stacks or, with none counted, for one that waits for others.
func StacksVerdict(o Outcome, stacks, steps int) string {
	doubts := counted(amount{o.Warnings, "warning"}, amount{o.Silenced, "silenced finding"})
	if doubts != "" {
		doubts = " That leaves " + doubts + "."
	}
	switch {
	case stacks == 0:
		return "a plain apply would hang, fail or race, since another stack must let go first. `tfunwind apply --stacks` runs them together." + doubts
	case o.Blocked && !o.StateEditForbidden:
		return "no order makes the plans of " + words.Count(stacks, "stack") + " succeed. Change them as shown below."
	case o.Blocked:
		return Verdict(o)
	case o.Staged:
		extent := words.Count(stacks, "stack") + " safely in " + words.Count(steps, "step")
		if o.Marks > 0 {
			extent += ", with " + words.Count(o.Marks, "mark") + " in the state"
		}
		return "plain applies would hang, fail or race. `tfunwind apply --stacks` runs " + extent + "." + doubts
	}
	sentence := "no known conflict in " + words.Count(o.Operations, "operation") + " across " + words.Count(stacks, "stack") + "."
	if doubts == "" && o.Presumed == 0 && steps > 1 {
		return sentence + " Plain applies will do, in the order of the steps."
	}
	return sentence + doubts
}

// OutsideStacks is OutsideHolders for several stacks.
func OutsideStacks(oftenHeld []string) string {
	if len(oftenHeld) == 0 {
		return "holders in none of these states"
	}
	return "holders in none of these states, which are common for " + words.List(oftenHeld)
}

// StackLoop gives the message and the fix for stacks that wait for each other.
func StackLoop(loop diag.StackLoop) (message, fix string) {
	holds := make([]string, len(loop.Holds))
	for i, h := range loop.Holds {
		holds[i] = fmt.Sprintf("%s holds %s through %s", Ref(h.Holder), Ref(h.Held), h.Attribute)
	}
	first := loop.Holds[0]
	return "These stacks wait for each other, so none can finish: " + words.All(holds) + ".",
		fmt.Sprintf("Make two changes: first remove %s or take the reference out of its %s, and apply. Then plan this again.", Ref(first.Holder), first.Attribute)
}

// StackGap gives the message and the fix for a holder that moves to a new group before that has another stack's rules.
func StackGap(mover diag.Ref, rules []diag.Ref) (message, fix string) {
	names := words.Some(len(rules), func(i int) string { return Ref(rules[i]) })
	return fmt.Sprintf("%s moves to a new group before %s can follow, so that traffic stops until the later stack has applied.", Ref(mover), names),
		fmt.Sprintf("Make two changes: first add the new group, with its rules in every stack; then move %s, and remove the old group.", Ref(mover))
}
