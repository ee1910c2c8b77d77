package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// StandIn says how a new object could go by another name for a while, if a rule allows that.
func (w *World) StandIn(o *plan.Object) (diag.StandIn, bool) {
	rule, block := w.rules.StandInFor(o.At.Type), w.block(o)
	if rule == nil || !o.Change.Creates() {
		return diag.StandIn{}, false
	}
	attribute := string(rule.Name)
	name := w.text(o, attribute, valueAt(o.After, rule.Name)).Plain
	// Under ignore_changes the temporary name would stay for good.
	if name == "" || block != nil && block.Ignores(attribute) {
		return diag.StandIn{}, false
	}
	temporary := rule.Temporary(name, func(candidate string) bool {
		// One that an earlier run has made for this name is as good as free.
		return slices.ContainsFunc(w.having(o.At.Type, rule.Name, candidate), func(other *plan.Object) bool {
			return !strings.EqualFold(valueAt(other.After, rule.Name), name)
		})
	})
	return diag.StandIn{Object: o, Attribute: attribute, Name: name, Temporary: temporary}, temporary != ""
}
