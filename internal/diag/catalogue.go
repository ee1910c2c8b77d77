// Package diag has findings, their evidence and their fixes as values. It has no wording.
package diag

import "slices"

// Code names a kind of finding.
type Code string

// The codes. Catalogue says what each does to a verdict.
const (
	StillHeld     Code = "still-held"
	NameCollision Code = "name-collision"
	DuplicateRule Code = "duplicate-rule"
	CannotStage   Code = "cannot-stage"
	Cycle         Code = "cycle"

	DeleteBeforeDetach Code = "delete-before-detach"
	UnorderedDelete    Code = "unordered-delete"
	IdentityRace       Code = "identity-race"
	TrafficGap         Code = "traffic-gap"

	PossibleHold      Code = "possible-hold"
	PossibleCollision Code = "possible-collision"
	DanglingReference Code = "dangling-reference"
	LostAttachment    Code = "lost-attachment"
	MixedRules        Code = "mixed-rules"
	IDForName         Code = "id-for-name"
	PhantomUpdate     Code = "phantom-update"
	ParkedObject      Code = "parked-object"
	UnusedSilence     Code = "unused-silence"
	LookupFailed      Code = "lookup-failed"

	RuleChurn   Code = "rule-churn"
	SlowRelease Code = "slow-release"
	SameObject  Code = "same-object"
)

// Severity says how much a finding matters. Only an Error changes the verdict.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Entry is what holds for every finding of one code.
type Entry struct {
	Code Code
	// Severities has the usual one first, then any that the code has in special cases.
	Severities []Severity
	// Blocks says that no order mends the finding. Any other Error makes a plan staged.
	Blocks bool
	// AlwaysShown says that no rule can silence it.
	AlwaysShown bool
}

// Catalogue lists every code. The report's schema, the manual's table and the check of
// `silence` entries all follow from it.
var Catalogue = []Entry{
	{Code: StillHeld, Severities: []Severity{Error}, Blocks: true},
	{Code: NameCollision, Severities: []Severity{Error}, Blocks: true},
	{Code: DuplicateRule, Severities: []Severity{Error}, Blocks: true},
	{Code: CannotStage, Severities: []Severity{Error}, Blocks: true},
	{Code: Cycle, Severities: []Severity{Error}, Blocks: true, AlwaysShown: true},
	{Code: DeleteBeforeDetach, Severities: []Severity{Error}},
	{Code: UnorderedDelete, Severities: []Severity{Error}},
	{Code: IdentityRace, Severities: []Severity{Error}},
	{Code: TrafficGap, Severities: []Severity{Error, Warning}},
	{Code: PossibleHold, Severities: []Severity{Warning}},
	{Code: PossibleCollision, Severities: []Severity{Warning}},
	{Code: DanglingReference, Severities: []Severity{Warning, Note}},
	{Code: LostAttachment, Severities: []Severity{Warning}},
	{Code: MixedRules, Severities: []Severity{Warning}},
	{Code: IDForName, Severities: []Severity{Warning}},
	{Code: PhantomUpdate, Severities: []Severity{Warning}},
	{Code: ParkedObject, Severities: []Severity{Warning, Error}},
	{Code: UnusedSilence, Severities: []Severity{Warning}},
	{Code: LookupFailed, Severities: []Severity{Warning}},
	{Code: RuleChurn, Severities: []Severity{Note}},
	{Code: SlowRelease, Severities: []Severity{Note}},
	{Code: SameObject, Severities: []Severity{Note}},
}

// Entry looks the code up. It is the zero Entry for a code that does not exist.
func (c Code) Entry() Entry {
	if at := slices.IndexFunc(Catalogue, func(e Entry) bool { return e.Code == c }); at >= 0 {
		return Catalogue[at]
	}
	return Entry{}
}
