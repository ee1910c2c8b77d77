package solve

import (
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/staging"
)

// shortenGaps keeps a gap that no order avoids within one apply, where a stage between the delete and the create would
// add a whole plan to it. Terraform deletes an object just before it changes what that depends on, so the old
// rule gains a dependency on the new one's block. The arrangement stays as it is if the engine could not keep that.
func (a *arrangement) shortenGaps() {
	s := a.search
	if s.noStateEdit || a.unmarked || len(a.pause.To) > 0 {
		return
	}
	edits, tied := plan.Edits{}, false
	maps.Copy(edits, a.edits)
	for _, t := range s.passages {
		old, fresh := t.Old[0], t.New[0]
		if edit := edits[old]; t.forbidden && old.Change.Deletes() && old.Block != fresh.Block && markable(old) && !old.CreateFirst && !edit.CreateFirst &&
			!slices.Contains(old.DependsOn, fresh.Block) && !slices.Contains(edit.AddsDependencies, fresh.Block) {
			edit.AddsDependencies = append(slices.Clone(edit.AddsDependencies), fresh.Block)
			edits[old], tied = edit, true
		}
	}
	if !tied {
		return
	}
	engine := s.own.Edited(edits)
	if slices.ContainsFunc(engine.Components(), func(component []dag.Node) bool { return len(component) > 1 }) {
		return
	}
	schedule, impasses := staging.Find(staging.Problem{Safe: a.safe, Engine: engine, Demands: a.demands, Edits: edits})
	if len(impasses) == 0 && !slices.Equal(schedule.StageOf, a.StageOf) {
		a.Schedule, a.edits = schedule, edits
	}
}
