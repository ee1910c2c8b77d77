package explain

import "github.com/tfunwind/tfunwind/internal/diag"

var edgeReasons = [...]string{
	diag.Joined:                   "",
	diag.Refers:                   "a reference in the configuration",
	diag.ProbablyRefers:           "a dependency in the state",
	diag.ProviderWaits:            "the provider is configured from it",
	diag.DependentsGoFirst:        "Terraform deletes an object before what it depends on",
	diag.DeleteBeforeDependents:   "Terraform deletes an object before it changes what depends on it",
	diag.DeleteBeforeDependencies: "Terraform deletes an object before it changes what it depends on",
	diag.CreatesFirst:             "create_before_destroy puts the delete last",
	diag.Flipped:                  "the delete is moved last, as create_before_destroy would do",
	diag.Replaced:                 "they are the two halves of a replace",
}

// EngineEdge says why Terraform has an edge.
func EngineEdge(reason diag.EdgeReason) string { return edgeReasons[reason] }

// DetachEdge says why a holder comes before a delete.
func DetachEdge(attribute string) string {
	return "the holder must let go first: it holds through " + attribute
}

// IdentityEdge says why one object gives a name up before another takes it.
func IdentityEdge(attribute string) string {
	return "one gives up the " + attribute + " that the other takes"
}

// TrafficEdge says why a firewall rule is ordered against a holder.
func TrafficEdge() string { return "a group's rules stay in force while its holders move" }

// PossibleEdge says why an order is advised.
func PossibleEdge(attribute string) string { return "one may hold the other, by way of " + attribute }
