package advise

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rekey"
)

// AddRekeys says of each finding about an object which is kept by a re-key that `tfunwind apply` mends it in that way.
func AddRekeys(found *rekey.Result, findings []diag.Finding) {
	kept := map[diag.Ref]*plan.Object{}
	for _, move := range found.Moves {
		if move.Reason == rekey.Wanted {
			kept[diag.RefTo(move.Object)] = move.Object
		}
	}
	for i, f := range findings {
		o := kept[f.Subject]
		if o == nil || f.Severity != diag.Error && f.Code != diag.TrafficGap && f.Code != diag.SameObject {
			continue
		}
		// A moved block stays first, since it mends the configuration for every way to apply.
		fixes := slices.DeleteFunc(f.Fixes, func(fix diag.Fix) bool { return fix.Kind == diag.Apply || fix.Kind == diag.AcceptGap })
		at := slices.IndexFunc(fixes, func(fix diag.Fix) bool { return fix.Kind == diag.Move || fix.Kind == diag.MovedAlready })
		findings[i].Fixes = slices.Insert(fixes, at+1, only(diag.Rekey, o)...)
	}
}
