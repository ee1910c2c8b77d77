package diag

// EdgeReason says why Terraform has an edge. Where several edges merge into one, the greatest stays.
type EdgeReason uint8

// The reasons.
const (
	Joined EdgeReason = iota
	Refers
	ProbablyRefers
	ProviderWaits
	DependentsGoFirst
	DeleteBeforeDependents
	DeleteBeforeDependencies
	CreatesFirst
	Flipped
	Replaced
)
