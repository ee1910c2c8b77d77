package steps

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Fresh plans refresh a whole estate, which takes minutes on a real cloud. A shortcut spares what the
// job's own plan has just refreshed. Its plan is verified like any other, against the whole state.

// Recent is what is known of a plan that was made just now, and not from a file that may be old.
type Recent struct {
	// Rewrites lists the objects whose records an apply would write anew.
	Rewrites []string
	// Complete says that Rewrites and the operations are all that an apply would do.
	Complete bool
}

const (
	// Below smallestEstate objects a refresh is cheap, and above mostTargets the engine is slower with targets than without.
	smallestEstate, mostTargets = 100, 100
)

// shortcut gives cheaper flags for the first try of a stage, or nil.
func (j *Job) shortcut(s Stage) engine.Flags {
	if j.Recent == nil || s.Planned || len(j.Flags.Only("refresh")) > 0 || j.Plan.Destroy() {
		return nil
	}
	targets := j.involved()
	narrow := s.Last() && targets != nil
	// Nothing has run before the first stage, so it may go by the values that were shown, as a plain apply does.
	unrefreshed := s.Number == 1 && len(j.Plan.Drifted) == 0
	if narrow {
		s.Bounds = engine.Flags{}.With("target", targets...)
	}
	switch {
	case unrefreshed:
		return s.PlanFlags().With("refresh", "false")
	case narrow:
		return s.PlanFlags()
	}
	return nil
}

// involved lists all that the job changes, rewrites or has a finding on. It is nil where
// that is most of the estate, or where targets would leave out something that an apply does.
func (j *Job) involved() []string {
	p := j.Plan
	if !j.Recent.Complete || len(p.Objects) < smallestEstate || p.Partial || p.ChangesOutputs || len(p.Invocations) > 0 {
		return nil
	}
	targets := slices.Clone(j.Recent.Rewrites)
	for _, o := range p.Objects {
		if o.Change == plan.Read || o.Previous != "" || o.Import != nil {
			return nil
		} else if o.Change != plan.NoOp {
			targets = append(targets, o.Address)
		}
	}
	for _, mark := range j.Report.Marks {
		targets = append(targets, cmp.Or(mark.ParkAs, mark.Address))
	}
	for _, finding := range j.Report.Findings {
		targets = append(targets, slices.DeleteFunc(slices.Clone(finding.Addresses), func(address string) bool { return p.Find(address, "") == nil })...)
	}
	slices.SortFunc(targets, addr.Compare)
	if targets = slices.Compact(targets); len(targets) > min(mostTargets, len(p.Objects)/2) {
		return nil
	}
	return targets
}
