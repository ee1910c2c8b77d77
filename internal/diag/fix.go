package diag

import (
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Fix is one way to mend a finding. Its prose, its text to paste and its patch all follow from it.
type Fix struct {
	Kind FixKind
	// Objects and Attributes are what the user must act on.
	Objects    []*plan.Object
	Attributes []string
	// Edits carry the fix out in the configuration. Many fixes need a decision, and have none.
	Edits []Edit
	// Postponed has the blocks whose deletes must wait for a later change, since with the edits they would close a cycle.
	Postponed []addr.Block
	// InsteadOfApply marks a way to do without `tfunwind apply`.
	InsteadOfApply bool
	// StandIns carry out UseStandIn.
	StandIns []StandIn
	// Place says where to act, if that is not simply in the first object's own block.
	Place *Place
}

// Place is where the user can change an argument of a block.
type Place struct {
	Block     addr.Block
	Attribute string
	// Downloaded is the call of the downloaded module that the block lies in, or "".
	Downloaded string
	// Origins is empty if no input sets the argument, or if the source was not at hand to be Traced.
	Origins []config.Origin
	Traced  bool
}

// FixKind says what a fix does. Its values stand in the report.
type FixKind string

// The kinds of fix.
const (
	// Ordering.
	Apply              FixKind = "apply"
	CreateFirst        FixKind = "create-first"
	DeleteFirst        FixKind = "delete-first"
	DetachFirst        FixKind = "detach-first"
	RemoveHoldersFirst FixKind = "remove-holders-first"
	ChangeFirst        FixKind = "change-first"
	// DependOn mends the order in this change, and AddDependency in a later one.
	DependOn FixKind = "depend-on"
	// PassCreateFirst sets create_before_destroy on a holder, from which it spreads to a block that cannot be edited.
	PassCreateFirst FixKind = "pass-create-first"
	// ShortenListFirst is for instances of a count that take over from each other.
	ShortenListFirst FixKind = "shorten-list-first"
	AddDependency    FixKind = "add-dependency"

	// Holders that never let go.
	Detach             FixKind = "detach"
	TargetHolders      FixKind = "target-holders"
	DetachBeforeForget FixKind = "detach-before-forget"
	ApplyOtherStack    FixKind = "apply-other-stack"
	DetachInOtherStack FixKind = "detach-in-other-stack"
	Keep               FixKind = "keep"
	Repoint            FixKind = "repoint"
	ReplaceTogether    FixKind = "replace-together"
	ConfirmOrSilence   FixKind = "confirm-or-silence"
	DetachOutside      FixKind = "detach-outside"
	CheckByHand        FixKind = "check-by-hand"

	// Names.
	Move         FixKind = "move"
	Rekey        FixKind = "re-key"
	MovedAlready FixKind = "moved-already"
	Rename       FixKind = "rename"
	UsePrefix    FixKind = "use-prefix"
	UseStandIn   FixKind = "stand-in"
	FreeName     FixKind = "free-name"
	ImportObject FixKind = "import"
	AllowRepeats FixKind = "allow-repeats"

	// What stands in the way of stages.
	RemoveImport     FixKind = "remove-import"
	GiveSavedPlan    FixKind = "give-saved-plan"
	RecordMoves      FixKind = "record-moves"
	BreakCycle       FixKind = "break-cycle"
	ApplyCreateFirst FixKind = "apply-create-first"
	Validate         FixKind = "validate"

	// Firewall rules, and plans that never settle.
	RulesFirst     FixKind = "rules-first"
	AddRuleFirst   FixKind = "add-rule-first"
	AcceptGap      FixKind = "accept-gap"
	ImportRule     FixKind = "import-rule"
	SplitRule      FixKind = "split-rule"
	DropOverlap    FixKind = "drop-overlap"
	Forget         FixKind = "forget"
	ForgetInstance FixKind = "forget-instance"
	OneStyle       FixKind = "one-style"
	RenameArgument FixKind = "rename-argument"
	ChangeValue    FixKind = "change-value"
	UseTwin        FixKind = "use-twin"

	// ChangeModule stands in for an edit to a downloaded module.
	ChangeModule FixKind = "change-module"

	Wait          FixKind = "wait"
	FinishRun     FixKind = "finish-run"
	RemoveSilence FixKind = "remove-silence"
)

// Edit is one change to the configuration.
type Edit struct {
	Kind EditKind
	// Address is the instance whose block is edited, or the `to` of a new block.
	Address string
	// From is the `from` of a new block.
	From string
	// Argument is a dotted path through nested blocks, as in "lifecycle.create_before_destroy".
	Argument string
	// Replaces is an argument that goes, in the same form.
	Replaces string
	// Value is an HCL expression. If it is "", the replaced argument's expression stays.
	Value string
	// Shown is that expression as far as the plan shows it, for text to paste.
	Shown string
	// Prefix is set where Value is a prefix made from the replaced name. If the source computes that name, it computes the prefix too.
	Prefix *PrefixLimits
}

// CreateFirstArgument is the Argument of an edit to create_before_destroy.
const CreateFirstArgument = "lifecycle.create_before_destroy"

// EditKind says what an edit does. Its values stand in the report.
type EditKind string

// The kinds of edit.
const (
	SetArgument EditKind = "set-argument"
	AddToList   EditKind = "add-to-list"
	AddMoved    EditKind = "add-moved"
	// AddImport has the id as its Value.
	AddImport  EditKind = "add-import"
	AddRemoved EditKind = "add-removed"
)
