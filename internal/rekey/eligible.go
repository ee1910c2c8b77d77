package rekey

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/plan"
)

// entangled finds the addresses at which more happens than a create or a delete.
func entangled(p *plan.Plan) map[string]bool {
	addresses := map[string]bool{}
	for _, o := range p.Objects {
		if o.Deposed != "" {
			addresses[o.Address] = true
		}
	}
	for _, call := range p.Invocations {
		addresses[call.Trigger] = true
	}
	return addresses
}

// isTainted reports whether the old object must go, whatever its values. Another may still take its address.
func isTainted(o *plan.Object) bool {
	return o.Tainted || tfjson.ActionReason(o.Reason) == tfjson.ActionReasonReplaceBecauseTainted
}

// eligible reports whether a change may have any part in re-keys.
func (m *matcher) eligible(o *plan.Object) bool {
	switch tfjson.ActionReason(o.Reason) {
	case tfjson.ActionReasonReplaceByRequest, tfjson.ActionReasonReplaceByTriggers:
		return false
	}
	if o.At.Data || o.Import != nil || o.Change.Forgets() || o.Parked() || m.entangled[o.Address] {
		return false
	}
	// The state still has an object that is gone from the cloud, so its address is not free.
	if o.Before == "" && m.plan.Drifted[o.Address] {
		return false
	}
	// A provisioner would not run, and an import would run again.
	config := m.plan.Config
	block := config.Block(o.Block)
	return (block == nil || !block.Provisioned) && !config.ProvisionsDestroy(o.At) && (o.Change == plan.Delete || !config.Imports(o.At))
}

// sameProvider reports whether it is known that one provider configuration manages both objects.
func (m *matcher) sameProvider(a, b *plan.Object) bool {
	account := plan.CompareAccounts(a, b)
	if a.Provider.Source != b.Provider.Source || account != plan.AccountNotKnown {
		return a.Provider.Source == b.Provider.Source && account == plan.SameAccount
	}
	candidates := m.plan.ProvidersOf(a)
	return !a.Provider.Repeated && !b.Provider.Repeated && (len(candidates) == 0 || slices.Equal(candidates, m.plan.ProvidersOf(b)))
}
