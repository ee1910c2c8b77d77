package explain

import (
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/words"
)

// Outcome is what a verdict's sentence is made from.
type Outcome struct {
	Blocked, Staged           bool
	Operations, Stages, Marks int
	// Imports, Moves and Invocations happen with no operation.
	Imports, Moves, Invocations int
	// Warnings counts those shown, Silenced the errors and warnings that are not, and Presumed
	// the links that only their kind says are harmless.
	Warnings, Silenced, Presumed int
	// StateEditForbidden says that only --no-state-edit, or a ban on a mark, stands in the way.
	StateEditForbidden bool
	// OnlyGaps says that every error is a gap in traffic.
	OnlyGaps bool
}

// Verdict follows the verdict's name. It promises success only where nothing is left in doubt.
func Verdict(o Outcome) string {
	doubts := counted(amount{o.Warnings, "warning"}, amount{o.Silenced, "silenced finding"})
	others := counted(amount{o.Imports, "import"}, amount{o.Moves, "move"}, amount{o.Invocations, "action"})
	switch {
	case o.Blocked && o.StateEditForbidden:
		return "a plain apply would hang, fail or race, and tfunwind cannot enforce the safe order here. Change the plan as shown below."
	case o.Blocked:
		return "no order makes this plan succeed. Change it as shown below."
	case o.Staged:
		if doubts != "" {
			return fmt.Sprintf("%s. `tfunwind apply` mends the errors %s, but that leaves %s.", harm(o), stagesAndMarks(o), doubts)
		}
		return harm(o) + ". `tfunwind apply` runs this plan safely " + stagesAndMarks(o) + "."
	case o.Operations == 0 && others == "" && doubts == "":
		return "the plan is empty: it creates, updates and deletes nothing."
	}
	sentence := "no known conflict in " + words.Count(o.Operations, "operation")
	if o.Operations == 0 && others != "" {
		sentence = "the plan creates, updates and deletes nothing, and has " + others
	} else if others != "" {
		sentence += ", beside " + others
	}
	switch {
	case doubts != "":
		return sentence + ", but the plan has " + doubts + "."
	case o.Presumed > 0:
		return sentence + "."
	}
	return sentence + ". A plain apply will do."
}

func harm(o Outcome) string {
	if o.OnlyGaps {
		return "a plain apply would stop traffic that stays allowed"
	}
	return "a plain apply would hang, fail or race"
}

func stagesAndMarks(o Outcome) string {
	if o.Marks > 0 {
		return "in " + words.Count(o.Stages, "stage") + ", with " + words.Count(o.Marks, "mark") + " in the state"
	}
	return "in " + words.Count(o.Stages, "stage")
}

type amount struct {
	n    int
	noun string
}

func counted(amounts ...amount) string {
	var parts []string
	for _, a := range amounts {
		if a.n > 0 {
			parts = append(parts, words.Count(a.n, a.noun))
		}
	}
	return words.All(parts)
}

// UnknownTypes names the deleted types of which no rule speaks.
func UnknownTypes(types []string) string {
	return "what may hold " + words.List(types) + ", beyond the links in the plan: no rule knows " + words.Pick(len(types), "that type", "those types")
}

// PresumedLinks names the objects whose links are taken to be harmless.
func PresumedLinks(held []string) string {
	return "whether " + words.List(held) + " can be deleted while in use: things of that kind mostly can"
}

// HiddenByJSON says what a saved plan would add.
func HiddenByJSON() string {
	return "locals, dynamic blocks and lifecycle settings, which plan JSON hides and a saved plan shows"
}

// LeftOut says that a plan does not cover its whole state.
func LeftOut() string { return "changes to the objects that this plan's targets leave out" }

// NotChecked makes one sentence of what was not checked.
func NotChecked(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "Not checked: " + strings.Join(parts, "; ") + "."
}

// Silenced counts the silenced findings, given the code of each.
func Silenced(codes []string) string {
	var distinct []string
	count := map[string]int{}
	for _, code := range codes {
		if count[code]++; count[code] == 1 {
			distinct = append(distinct, code)
		}
	}
	for i, code := range distinct {
		distinct[i] = fmt.Sprintf("%d %s", count[code], code)
	}
	if len(codes) == 0 {
		return ""
	}
	return "Silenced by rules: " + words.All(distinct) + "."
}

// Replacement says why an object is replaced, from the plan's action_reason and the attributes that force it.
func Replacement(reason string, attributes []string) string {
	switch tfjson.ActionReason(reason) {
	case tfjson.ActionReasonReplaceBecauseTainted:
		return "it is tainted"
	case tfjson.ActionReasonReplaceByRequest:
		return "-replace asks for it"
	case tfjson.ActionReasonReplaceByTriggers:
		return "its replace_triggered_by fires"
	}
	if len(attributes) == 0 {
		return "the provider cannot update it in place"
	}
	return words.List(attributes) + " cannot be changed in place"
}
