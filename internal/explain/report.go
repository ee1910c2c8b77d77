package explain

import (
	"fmt"

	"github.com/tfunwind/tfunwind/internal/words"
)

// The headings of a report's parts.
const (
	StateEditsTitle   = "Edits to the state"
	ReplacementsTitle = "Why objects are replaced"
	AnnouncedTitle    = "Changes that follow from other stacks"
	StepsTitle        = "Steps across stacks"
	RekeysTitle       = "Re-keys in the state"
	OthersTitle       = "Also in this plan"
	SilencedTitle     = "Silenced by rules"
)

// StateEdits introduces the edits to the state.
const StateEdits = "`tfunwind apply` makes these, after a backup. They change no object, only what Terraform does with it."

// UpstreamEdge says why, under plain applies, one stack comes after another.
const UpstreamEdge = "plain applies finish a stack before those that depend on it"

// More counts what a list leaves out.
func More(n int, noun string) string { return "… and " + words.Count(n, "more "+noun) }

// MoreFindings names the subjects of the findings that are only counted.
func MoreFindings(subjects []string) string {
	return fmt.Sprintf("%s like this, for %s. `--format json` has them all.", More(len(subjects), "finding"), words.List(subjects))
}

// OrderTitle heads the order of a plan.
func OrderTitle(o Outcome, rekeyed bool, waves int) string {
	title := "Order"
	if rekeyed {
		title = "Order after the re-keys"
	} else if o.Blocked {
		title = "Terraform's own order, which fails"
	} else if o.Staged {
		title = "Safe order"
	}
	return fmt.Sprintf("%s: %s in %s", title, words.Count(o.Operations, "operation"), words.Count(waves, "wave"))
}

// Mark says what a mark does to the state. An object that stays in place has no parkAs.
func Mark(address, parkAs string) string {
	if parkAs == "" {
		return "set create_before_destroy on " + address
	}
	return "park the old " + address + " as " + parkAs
}

// MarkWithPurpose is Mark for a reader who has not met marks.
func MarkWithPurpose(address, parkAs, stack string) string {
	return InStack(Mark(address, parkAs), stack) + ", so that it is deleted last"
}

// StateEdit is a sentence from a Mark or a Rekey.
func StateEdit(edit string) string { return "The safe order edits the state: " + edit + "." }

// Replaced is a sentence from an address and its Replacement.
func Replaced(address, why string) string { return address + " is replaced because " + why + "." }

// Stage says what one of a plan's stages applies.
func Stage(targets, replace []string, operations, stages int) string {
	what := "target " + words.List(targets)
	switch {
	case stages == 1:
		what = "apply everything"
	case len(targets) == 0:
		what = "apply the rest"
	}
	if len(replace) > 0 {
		what += ", with -replace for " + words.List(replace)
	}
	return what + words.Aside(words.Count(operations, "operation"))
}
