package advise

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

func (a *adviser) forGap(g diag.Gap) []diag.Fix {
	if g.Unavoidable {
		return only(diag.AcceptGap)
	}
	fix, ok := a.rulesFirst(g)
	if !ok {
		fix = diag.Fix{Kind: diag.AddRuleFirst, Objects: g.New}
	}
	fix.InsteadOfApply = true
	return append(only(diag.Apply), fix)
}

// rulesFirst mends a gap in rules that are replaced: they are created first, and holders that move wait for them.
func (a *adviser) rulesFirst(g diag.Gap) (diag.Fix, bool) {
	if !slices.Equal(g.Old, g.New) || slices.ContainsFunc(g.Old, func(o *plan.Object) bool { return !o.Change.Replaces() || a.downloaded(o.Block) != "" }) {
		return diag.Fix{}, false
	}
	fix := diag.Fix{Kind: diag.RulesFirst, Objects: g.Old}
	for _, rule := range oneOfEachBlock(g.Old) {
		if !rule.CreateFirst {
			fix.Edits = append(fix.Edits, setCreateFirst(rule, "true"))
		}
		if g.Moving {
			waits, ok := a.dependAll(g.Holders, rule)
			if fix.Edits = append(fix.Edits, waits.Edits...); !ok {
				return diag.Fix{}, false
			}
		}
	}
	return fix, len(fix.Edits) > 0
}
