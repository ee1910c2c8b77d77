package order

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plan"
)

const formatVersion = "1.0"

// Report is all that is known about one plan. Its lists are never nil.
type Report struct {
	FormatVersion string  `json:"format_version"`
	Verdict       Verdict `json:"verdict"`
	// Operations are sorted by wave, then by address.
	Operations []Operation `json:"operations"`
	// Edges are the safe order, or Terraform's own order if the plan is blocked.
	Edges []graph.Edge `json:"edges"`
	// Findings are sorted by gravity, then by address.
	Findings []Finding `json:"findings"`
	Marks    []Mark    `json:"marks"`
	Stages   []Stage   `json:"stages"`
	// Unchecked lists the deleted types that are often held from outside the state.
	Unchecked []string `json:"unchecked_types"`

	edits plan.Edits
}

// Edits is the marks in full, for the command that writes them. It is no part of the API.
func (r *Report) Edits() plan.Edits { return r.edits }

// Verdict is the answer for a whole plan.
type Verdict string

// The verdicts, from best to worst.
const (
	// Clear means no known conflict. It is not a guarantee.
	Clear Verdict = "clear"
	// Staged means that a plain apply fails or races, and the marks and stages succeed.
	Staged Verdict = "staged"
	// Blocked means that no order succeeds.
	Blocked Verdict = "blocked"
)

// Operation is an operation with its place in the order.
type Operation struct {
	graph.Operation
	// Wave counts from 1. The operations of one wave can run together.
	Wave int `json:"wave"`
}

// Severity says how much a finding matters.
type Severity string

// The severities. Only an Error changes the verdict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one problem, with its cause and its fix.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Addresses has the subject first (for a hold, the held object), then the others involved.
	Addresses []string `json:"addresses"`
	Message   string   `json:"message"`
	// Fix is prose. Text to paste, if there is any, follows the first blank line.
	Fix string `json:"fix"`
	// ConfigFix, in the same form, mends a staged finding with no stages and no edit to the state.
	ConfigFix string `json:"config_fix,omitempty"`
	// Deadlock is set on the first blocking findings: the demands that cannot all be met, as a
	// path. An end is an operation's ID, or the bare address of an object that does not change.
	Deadlock []graph.Edge `json:"deadlock,omitempty"`
}

// Mark is an edit to the state that makes Terraform delete one object last.
type Mark struct {
	Address string `json:"address"`
	// ParkAs is where the old object moves to, or "" if it stays.
	ParkAs string `json:"park_as"`
}

// Stage is one plan and apply. The last stage has no targets.
type Stage struct {
	Targets []string `json:"targets"`
	// Replace lists the addresses that need a -replace flag in this stage.
	Replace []string `json:"replace"`
	// Operations lists operation IDs.
	Operations []string `json:"operations"`

	// units are the parts that a targeted stage can be cut into, in an order that is safe.
	units []Stage
}
