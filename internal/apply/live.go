package apply

import (
	"errors"
	"slices"

	"github.com/tfunwind/tfunwind/internal/explain"
)

// ErrLookupFailed stops an unattended run that was to look before it deletes.
var ErrLookupFailed = errors.New("a look-up failed and nobody is asked, so nothing was changed. Mend its cause, silence lookup-failed, or leave out --live")

// warnOfOutsiders names the doomed objects that are often held from outside, unless the cloud was asked.
func (r *Run) warnOfOutsiders() {
	var often []string
	for _, o := range r.Job.Plan.Objects {
		if o.Change.Deletes() && slices.Contains(r.Job.Report.Unchecked, o.At.Type) {
			often = append(often, o.Name())
		}
	}
	if len(often) > 0 && !r.Planner.Asks() {
		r.say("\n" + explain.OftenHeld() + "\n" + Listing(often))
	}
}
