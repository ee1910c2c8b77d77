package graph

import (
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
)

type reason = diag.EdgeReason

const (
	joined                   = diag.Joined
	refers                   = diag.Refers
	probablyRefers           = diag.ProbablyRefers
	providerWaits            = diag.ProviderWaits
	dependentsGoFirst        = diag.DependentsGoFirst
	deleteBeforeDependents   = diag.DeleteBeforeDependents
	deleteBeforeDependencies = diag.DeleteBeforeDependencies
	createFirst              = diag.CreatesFirst
	flipped                  = diag.Flipped
	replaced                 = diag.Replaced
)

func (l label) explain() string {
	if l.inferred == nil {
		return explain.EngineEdge(l.reason)
	}
	return l.kind.Reason(l.attribute)
}

// Reason says why there is an edge of this kind through an attribute.
func (k Kind) Reason(attribute string) string {
	switch k {
	case Terraform:
		return explain.EngineEdge(refers)
	case Detach:
		return explain.DetachEdge(attribute)
	case Identity:
		return explain.IdentityEdge(attribute)
	case Traffic:
		return explain.TrafficEdge()
	case Output:
		return explain.OutputEdge(attribute)
	}
	return explain.PossibleEdge(attribute)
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
