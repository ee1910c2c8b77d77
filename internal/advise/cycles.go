package advise

import (
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// blockChange is a change to some object of a block: in one module instance, or in any if that is "".
type blockChange struct {
	block  addr.Block
	module string
	change plan.Change
}

// avoidCycles names the deletes that cannot share a change with a new create_before_destroy. The old object
// would go after the create, and so would what it depends on, while the create still waits for that delete.
func (a *adviser) avoidCycles(findings []diag.Finding) {
	early := map[blockChange]bool{}
	for _, o := range a.plan.Objects {
		if o.Deposed == "" && !o.CreateFirst && (o.Change == plan.Delete || o.Change == plan.DeleteCreate) {
			early[blockChange{o.Block, "", o.Change}], early[blockChange{o.Block, o.At.Module, o.Change}] = true, true
		}
	}
	for _, f := range findings {
		for i, fix := range f.Fixes {
			switch fix.Kind {
			case diag.CreateFirst, diag.UsePrefix:
				f.Fixes[i].Postponed = a.inTheWay(fix.Objects[0], early)
			case diag.PassCreateFirst:
				f.Fixes[i].Postponed = a.inTheWay(holdsOf(f).Held(), early)
			}
		}
	}
}

// inTheWay lists the old object's dependencies that would still be deleted early once it is created first.
func (a *adviser) inTheWay(o *plan.Object, early map[blockChange]bool) []addr.Block {
	if o.Change != plan.DeleteCreate {
		return nil
	}
	var blocks []addr.Block
	for _, block := range o.DependsOn {
		// The engine does not order two instances of one module.
		module := ""
		if at, _ := addr.Parse(string(block)); at.Module == addr.Static(o.At.Module) {
			module = o.At.Module
		}
		if early[blockChange{block, module, plan.Delete}] || early[blockChange{block, module, plan.DeleteCreate}] && a.noLongerNeeds(o.Block, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// noLongerNeeds reports that create_before_destroy would not spread to a block. Only the source shows that: plan JSON hides locals.
func (a *adviser) noLongerNeeds(later, earlier addr.Block) bool {
	from, to := a.plan.Config.Block(later), a.plan.Config.Block(earlier)
	return a.plan.Config.HasSource && from != nil && to != nil && !a.needs(from.Symbol, to.Symbol)
}
