package advise

import (
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// avoidCycles names the deletes that cannot share a change with a new create_before_destroy. The old object
// would go after the create, and so would what it depends on, while the create still waits for that delete.
func (a *adviser) avoidCycles(findings []diag.Finding) {
	for _, f := range findings {
		for i, fix := range f.Fixes {
			switch fix.Kind {
			case diag.CreateFirst, diag.UsePrefix:
				f.Fixes[i].Postponed = a.inTheWay(fix.Objects[0])
			case diag.PassCreateFirst:
				f.Fixes[i].Postponed = a.inTheWay(holdsOf(f).Held())
			}
		}
	}
}

// inTheWay lists the old object's dependencies that would still be deleted early once it is created first.
func (a *adviser) inTheWay(o *plan.Object) []addr.Block {
	if o.Change != plan.DeleteCreate {
		return nil
	}
	var blocks []addr.Block
	for _, block := range o.DependsOn {
		scope := o.ScopeOf(block)
		if a.deletesEarly(scope, plan.Delete) || a.deletesEarly(scope, plan.DeleteCreate) && a.noLongerNeeds(o.Block, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// deletesEarly reports whether an object in the scope has that change, without create_before_destroy.
func (a *adviser) deletesEarly(scope plan.Scope, change plan.Change) bool {
	if a.earlyDeletes[change] == nil {
		a.earlyDeletes[change] = plan.ByScope(a.plan.Objects, func(o *plan.Object) bool { return o.Change == change && o.Deposed == "" && !o.CreateFirst })
	}
	return len(a.earlyDeletes[change][scope]) > 0
}

// noLongerNeeds reports that create_before_destroy would not spread to a block. Only the source shows that: plan JSON hides locals.
func (a *adviser) noLongerNeeds(later, earlier addr.Block) bool {
	from, to := a.plan.Config.Block(later), a.plan.Config.Block(earlier)
	return a.plan.Config.HasSource && from != nil && to != nil && !a.needs(from.Symbol, to.Symbol)
}
