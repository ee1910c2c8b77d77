package infer

import (
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// refusal says whether the cloud refuses to delete an object while the mention stands, by the
// best knowledge that there is. The plan shows that there is a link, and never this.
func (f *finder) refusal(r *relation, m mention) (diag.Strength, diag.Knowledge) {
	strength, known := f.bestKnowledge(r, m)
	// The holder may only have copied such a value, as it would an address.
	if m.role == renewed && m.proof == needsWitness {
		strength = min(strength, diag.Guessed)
	}
	return strength, known
}

func (f *finder) bestKnowledge(r *relation, m mention) (diag.Strength, diag.Knowledge) {
	if m.rule != nil && !isDefaultFor(m.rule) {
		return byRule(m.rule, r.held)
	}
	if observer := f.about(r.holder.At.Type).kind(func(k *rules.Kind) bool { return k.Observer }); observer != nil {
		return diag.Soft, byKind(observer)
	}
	if flag := f.deleteFlag(r.held); flag != nil {
		return diag.Detached, diag.Knowledge{Basis: diag.ByInferredRule, Rule: flag.ID, Note: flag.Note}
	}
	if m.rule != nil {
		return byRule(m.rule, r.held)
	}
	// An id that nothing ties to the holder may be a mere copy, whatever its type.
	inferred := diag.Guessed
	if r.witnessed || m.proof == knownLink {
		inferred = diag.Likely
	}
	if code, refuses := f.rules.KnownRefusal(r.held.At.Type); refuses {
		return inferred, diag.Knowledge{Basis: diag.ByAPI, Error: code}
	}
	switch kind := f.about(r.held.At.Type).kind(func(k *rules.Kind) bool { return k.Effect != "" }); {
	case kind == nil && r.held.Change.Replaces() && f.ownName(old(r.held)) != f.ownName(planned(r.held)):
		// A rename is a create and a delete by another spelling, and is taken as seriously as those.
		return inferred, diag.Knowledge{Basis: diag.ByNothing}
	case kind == nil:
		return diag.Guessed, diag.Knowledge{Basis: diag.ByNothing}
	case kind.Effect == rules.Hard:
		return inferred, byKind(kind)
	default:
		return diag.Soft, byKind(kind)
	}
}

func byKind(kind *rules.Kind) diag.Knowledge {
	return diag.Knowledge{Basis: diag.ByKind, Rule: kind.ID, Kind: kind.What}
}

func byRule(rule *rules.Hold, held *plan.Object) (diag.Strength, diag.Knowledge) {
	strength, known := diag.Hard, diag.Knowledge{Basis: diag.ByRule, Rule: rule.ID, Error: rule.Error, Note: rule.Note}
	switch rule.Confidence {
	case rules.Inferred:
		strength, known.Basis = diag.Likely, diag.ByInferredRule
	case rules.Unconfirmed:
		strength, known.Basis = diag.Guessed, diag.ByUnconfirmedRule
	}
	switch {
	case rule.Effect == rules.Soft:
		strength = diag.Soft
	case rule.Effect == rules.Detached || anyTrue(held.Before, rule.Unless):
		strength = diag.Detached
	}
	return strength, known
}
