package graph

// reason says why Terraform has an edge. Where several edges merge into one, the greatest stays.
type reason uint8

const (
	joined reason = iota
	refers
	probablyRefers
	providerWaits
	dependentsGoFirst
	deleteBeforeDependents
	deleteBeforeDependencies
	createFirst
	flipped
	replaced
)

func (l label) explain() string {
	if l.inferred == nil {
		return reasons[l.reason]
	}
	switch l.kind {
	case Detach:
		return "the holder must let go first: it holds through " + l.attribute
	case Identity:
		return "one gives up the " + l.attribute + " that the other takes"
	case Traffic:
		return "a group's rules stay in force while its holders move"
	}
	return "one may hold the other, by way of " + l.attribute
}

var reasons = [...]string{
	joined:                   "",
	refers:                   "a reference in the configuration",
	probablyRefers:           "a dependency in the state",
	providerWaits:            "the provider is configured from it",
	dependentsGoFirst:        "Terraform deletes an object before what it depends on",
	deleteBeforeDependents:   "Terraform deletes an object before it changes what depends on it",
	deleteBeforeDependencies: "Terraform deletes an object before it changes what it depends on",
	createFirst:              "create_before_destroy puts the delete last",
	flipped:                  "the delete is moved last, as create_before_destroy would do",
	replaced:                 "they are the two halves of a replace",
}

// merge is the label of one edge that stands for two.
func (l label) merge(other label) label {
	switch {
	case l.inferred == nil && other.inferred == nil:
		l.reason = max(l.reason, other.reason)
	case l.inferred == nil || other.inferred != nil && other.kind < l.kind:
		return other
	}
	return l
}

func because(r reason) label { return label{reason: r} }
