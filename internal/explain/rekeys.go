package explain

import (
	"fmt"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Rekeyed follows the verdict's name where some objects are kept by re-keys, which leave a smaller plan.
func Rekeyed(whole Outcome, kept int, smaller Outcome) string {
	plain := "no known conflict in " + words.Count(whole.Operations, "operation") + ", but a plain apply makes objects anew that only change their address."
	switch {
	case whole.Blocked:
		plain = "no order makes this plan succeed as it stands."
	case whole.Staged:
		plain = harm(whole) + "."
	}
	left := "nothing to do"
	if smaller.Operations > 0 {
		left = words.Count(smaller.Operations, "operation")
	}
	if smaller.Stages > 1 || smaller.Marks > 0 {
		left += " " + stagesAndMarks(smaller)
	}
	if smaller.Warnings > 0 {
		left += ", and " + words.Count(smaller.Warnings, "warning")
	}
	return fmt.Sprintf("%s `tfunwind apply` re-keys %s in the state, which leaves %s.", plain, words.Count(kept, "object"), left)
}

// Rekey is a line for one re-key.
func Rekey(from, to string, deleted bool) string {
	if deleted {
		return from + " makes way, and is deleted as " + to
	}
	return from + " becomes " + to
}

func sameMessage(same diag.Same) string {
	return fmt.Sprintf("%s is deleted, and %s is created with the same values.", Label(same.Old), Label(same.New))
}
