package diag

// Knowledge is what is known of how a cloud answers, and where that comes from.
type Knowledge struct {
	Basis Basis
	// Rule is the id of the rule or kind behind it, or "".
	Rule string
	// Kind says what sort of thing the object is, where the Basis is ByKind.
	Kind string
	// Error is the code of the cloud's refusal, and Note the rule's remark.
	Error, Note string
}

// Basis is where knowledge comes from.
type Basis int

// The bases.
const (
	// ByPlan needs no knowledge of a cloud.
	ByPlan Basis = iota
	ByRule
	// ByCloud is the cloud's own answer to a look-up.
	ByCloud
	ByInferredRule
	// ByAPI is an in-use error in the description of the type's delete call.
	ByAPI
	// ByIdentity is the attributes that the provider says identify the type.
	ByIdentity
	// ByID is an id that is built from the name.
	ByID
	ByKind
	ByUnconfirmedRule
	// ByNothing is a link or a name that the plan shows, and of which nothing is known.
	ByNothing
)

// Certainty says how sure a finding is. A greater one is less sure.
type Certainty int

// The certainties.
const (
	Confirmed Certainty = iota
	Inferred
	Unknown
)

// Certainty is how sure the basis makes a finding.
func (b Basis) Certainty() Certainty {
	switch b {
	case ByPlan, ByRule, ByCloud:
		return Confirmed
	case ByUnconfirmedRule, ByNothing:
		return Unknown
	}
	return Inferred
}
