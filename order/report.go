package order

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/staging"
)

const formatVersion = "1.0"

// Report is all that is known about one plan, or about several stacks. The lists that every report has are never nil.
type Report struct {
	FormatVersion string  `json:"format_version"`
	Verdict       Verdict `json:"verdict"`
	// Summary is Headline, for readers of the JSON.
	Summary string `json:"summary"`
	// Operations are sorted by wave, then by address.
	Operations []Operation `json:"operations"`
	// Edges are the safe order, or Terraform's own order if the plan is blocked.
	Edges []graph.Edge `json:"edges"`
	// Findings are sorted by gravity, then by address.
	Findings []Finding `json:"findings"`
	// Silenced has the findings that a rule hides. They do not count towards the verdict.
	Silenced []Finding `json:"silenced"`
	Marks    []Mark    `json:"marks"`
	Stages   []Stage   `json:"stages"`
	// Rekeys keep objects that the plan would make anew at another address. Rekeyed is the report of the smaller
	// plan that they leave, which is never blocked, or nil if there are none. All else is about the plan as it is.
	Rekeys  []Rekey `json:"rekeys"`
	Rekeyed *Report `json:"rekeyed,omitempty"`
	// Replacements says why each replaced object is.
	Replacements []Replacement `json:"replacements"`
	// Imports, Moves and Invocations are what the plan does besides its operations.
	Imports     []Import     `json:"imports"`
	Moves       []Move       `json:"moves"`
	Invocations []Invocation `json:"invocations"`
	// Unchecked lists the deleted types that are often held from outside the state.
	Unchecked []string `json:"unchecked_types"`
	// NotChecked is all that the verdict does not cover.
	NotChecked []Limit `json:"not_checked"`

	// Stacks, Steps and Announced are only in a report of several stacks. A blocked one has no steps.
	Stacks    []Stack        `json:"stacks,omitempty"`
	Steps     []Step         `json:"steps,omitempty"`
	Announced []Announcement `json:"announced,omitempty"`

	own      *graph.Graph
	edits    plan.Edits
	details  []diag.Finding
	links    []diag.Link
	rekeying *rekey.Result
	// waits says that a delete waits for another stack. estate and parts are set in a report of several.
	waits  bool
	estate *estate.Estate
	parts  map[string]*Report
}

// Edits is the marks in full, for the command that writes them. It is no part of the API.
func (r *Report) Edits() plan.Edits { return r.edits }

// Details is Findings in full, for the command that mends them. It is no part of the API.
func (r *Report) Details() []diag.Finding { return r.details }

// TerraformOrder is the order that a plain apply follows, with several stacks upstream first.
// It is empty for a report that was read from JSON.
func (r *Report) TerraformOrder() ([]Operation, []graph.Edge) {
	if r.parts != nil {
		return r.upstreamFirst()
	} else if r.own == nil {
		return nil, nil
	}
	return operations(r.own, r.own.Waves(r.own.Components()), nil), r.own.Edges()
}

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
	// Wave counts from 1. The operations of one wave can run together, and are in one stage.
	Wave int `json:"wave"`
	// Stage counts from 1. It is 0 in a blocked plan.
	Stage int `json:"stage,omitzero"`
}

// Mark is an edit to the state that makes Terraform delete one object last.
type Mark struct {
	Address string `json:"address"`
	// ParkAs is where the old object moves to, or "" if it stays.
	ParkAs string `json:"park_as"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// Stage is one plan and apply. The last stage has no targets.
type Stage struct {
	Targets []string `json:"targets"`
	// Replace lists the addresses that need a -replace flag in this stage.
	Replace []string `json:"replace"`
	// Operations lists operation IDs.
	Operations []string `json:"operations"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`

	units []staging.Stage
}

func newStage(s staging.Stage) Stage {
	return Stage{Targets: orEmpty(s.Targets), Replace: orEmpty(s.Replace), Operations: orEmpty(s.Operations), units: s.Units}
}

// Split cuts a targeted stage into several, to be run in turn, whose flags each take about limit
// bytes at most. Operations that must run together stay together, whatever that takes.
func (s Stage) Split(limit int) []Stage {
	return lists.Map(staging.Stage{Targets: s.Targets, Replace: s.Replace, Operations: s.Operations, Units: s.units}.Split(limit), newStage)
}

// Replacement is an object that is deleted and created again.
type Replacement struct {
	Address string `json:"address"`
	// Reason is the plan's action_reason, and Attributes are the paths that force the replace.
	Reason     string   `json:"reason"`
	Attributes []string `json:"attributes"`
	// CreateFirst says that Terraform itself creates the new object first.
	CreateFirst bool `json:"create_first"`
	// Why is a phrase for people.
	Why string `json:"why"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// Import is an existing object that the plan takes into the state.
type Import struct {
	Address string `json:"address"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// Move is an object that the plan gives a new address.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// Invocation is a call of an action block.
type Invocation struct {
	Address string `json:"address"`
	// Trigger is the resource whose change calls it, or "" for -invoke.
	Trigger string `json:"trigger"`
	// Stack is set in a report of several stacks.
	Stack string `json:"stack,omitempty"`
}

// Limit is one thing that was not checked.
type Limit struct {
	Kind LimitKind `json:"kind"`
	// Items are the types or addresses concerned.
	Items []string `json:"items"`
	// Message completes "Not checked: ".
	Message string `json:"message"`
}

// LimitKind says what was not checked.
type LimitKind string

// The kinds of limit.
const (
	// OutsideHolders has the deleted types that are often held from outside the state.
	OutsideHolders LimitKind = "outside-holders"
	// UnknownTypes has the deleted types of which no rule speaks.
	UnknownTypes LimitKind = "unknown-types"
	// PresumedLinks has the objects deleted while in use, which only their kind says is harmless.
	PresumedLinks LimitKind = "presumed-links"
	// HiddenByJSON is what only a saved plan shows.
	HiddenByJSON LimitKind = "hidden-by-json"
	// PartialPlan is what the plan's targets leave out.
	PartialPlan LimitKind = "partial-plan"
)

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
