package marks

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// A note is a dependency on a block that does not exist. The engine keeps it and ignores it,
// which makes it the one place in a state where an edit can say how to take it back.
const (
	notePrefix = "tfunwind_note."
	// originPrefix comes before the address that the object had, if its name does not tell.
	originPrefix = notePrefix + "from_"
	// inputsPrefix comes before a digest of the configuration and variables that replace the object.
	inputsPrefix = notePrefix + "for_"
	// forcedNote says that the replace is wanted though no value differs.
	forcedNote = notePrefix + "forced"
)

func originNote(address string) string { return originPrefix + hex.EncodeToString([]byte(address)) }

func inputsNote(p *plan.Plan, lineage string) string {
	return inputsPrefix + Fingerprint(string(approval.Inputs(p, lineage)))
}

// note returns an object's note that starts with the prefix, or "".
func note(o *plan.Object, prefix string) string {
	for _, block := range o.DependsOn {
		if strings.HasPrefix(string(block), prefix) {
			return string(block)
		}
	}
	return ""
}

// origin is the address that an object had before any edit.
func origin(o *plan.Object) string {
	if address, err := hex.DecodeString(strings.TrimPrefix(note(o, originPrefix), originPrefix)); err == nil && len(address) > 0 {
		return string(address)
	}
	return o.Unparked()
}

func withoutNotes(blocks []string) []string {
	return slices.DeleteFunc(slices.Clone(blocks), func(block string) bool { return strings.HasPrefix(block, notePrefix) })
}
