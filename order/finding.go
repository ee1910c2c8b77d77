package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
)

// Severity says how much a finding matters.
type Severity string

// The severities. Only an Error changes the verdict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Certainty says how sure a finding is.
type Certainty string

// The certainties.
const (
	// Confirmed findings follow from a rule with a source, or from the plan alone.
	Confirmed Certainty = "confirmed"
	// Inferred findings follow from what is known of like cases.
	Inferred Certainty = "inferred"
	// Unknown findings show in the plan, and nobody knows how the cloud answers.
	Unknown Certainty = "unknown"
)

// Ref names one object.
type Ref struct {
	// Stack is "" for the plan that was judged, and else the name that its stack was given.
	Stack   string `json:"stack,omitempty"`
	Address string `json:"address"`
	Deposed string `json:"deposed,omitempty"`
}

// Finding is one problem, with its cause and its fix.
type Finding struct {
	// Code is one of the Code constants.
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Addresses has the address of the Subject, then of each Related object.
	Addresses []string `json:"addresses"`
	// Subject is the held object, the one that gives up a name, or else the one at fault.
	Subject Ref   `json:"subject"`
	Related []Ref `json:"related"`
	// Stack is the Subject's.
	Stack string `json:"stack"`
	// Operation is the id of the operation at which a plain apply would go wrong, or "".
	Operation string `json:"operation,omitempty"`
	// Attribute is where the link or the name stands.
	Attribute string `json:"attribute,omitempty"`
	// Rule is the id of the rule behind the finding, or "" if there is none.
	Rule      string    `json:"rule"`
	Certainty Certainty `json:"certainty"`
	// Basis says why it is that sure.
	Basis string `json:"basis"`
	// Range is set where the source is at hand. File and Line repeat its start.
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitzero"`
	Range   *Range `json:"range,omitempty"`
	Message string `json:"message"`
	// Fix is Fixes as prose. Text to paste, if there is any, follows the first blank line.
	Fix string `json:"fix"`
	// ConfigFix, in the same form, mends a staged finding with no stages and no edit to the state.
	ConfigFix string `json:"config_fix,omitempty"`
	// Fixes has each way to mend the finding, the best first.
	Fixes []Fix `json:"fixes"`
	// SilenceReason is the reason that the silencing rule gives.
	SilenceReason string `json:"silence_reason,omitempty"`
	// Deadlock is set on the first blocking findings: the demands that cannot all be met, as a
	// path. An end is an operation's ID, or the bare address of an object that does not change.
	Deadlock []graph.Edge `json:"deadlock,omitempty"`
}

// Blocks reports whether the finding alone makes a plan Blocked.
func (f Finding) Blocks() bool { return diag.Code(f.Code).Entry().Blocks }

func count(findings []Finding, severities ...Severity) int {
	n := 0
	for _, f := range findings {
		if slices.Contains(severities, f.Severity) {
			n++
		}
	}
	return n
}

// Range is a stretch of a configuration file. Lines and columns count from 1, and the end is exclusive.
type Range struct {
	// File is relative to the root module, with slashes.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// Fix is one way to mend a finding.
type Fix struct {
	// Kind says what it does, as in "move" or "create-first".
	Kind        string `json:"kind"`
	Description string `json:"description"`
	// Snippet is text to paste: HCL, or a command.
	Snippet string `json:"snippet,omitempty"`
	// Edits carry it out in the configuration. A fix that needs a decision has none.
	Edits []Edit `json:"edits"`
	// Diff is the Edits as a unified diff, and Replacements is the same as ranges of text. They are set on the
	// first findings where the source is at hand and is the user's to edit. Paths are relative to the root module.
	Diff         string            `json:"diff,omitempty"`
	Replacements []TextReplacement `json:"replacements,omitempty"`
}

// TextReplacement puts Text in the place of a Range. An empty Range is an insertion.
type TextReplacement struct {
	Range
	Text string `json:"text"`
}

// Edit is one change to the configuration.
type Edit struct {
	// Kind is set-argument, add-to-list, add-moved, add-import or add-removed.
	Kind string `json:"kind"`
	// Address is the instance whose block is edited, or the `to` of a new block. From is its `from`.
	Address string `json:"address,omitempty"`
	From    string `json:"from,omitempty"`
	// Argument is a dotted path through nested blocks, and Replaces is one that goes.
	Argument string `json:"argument,omitempty"`
	Replaces string `json:"replaces,omitempty"`
	// Value is an HCL expression, with addresses in full.
	Value string `json:"value,omitempty"`
}
