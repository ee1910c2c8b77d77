package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// ruleChurn finds plans that show firewall rules going and coming, though some or all of what they allow stays.
func (w *World) ruleChurn() []diag.Finding {
	var findings []diag.Finding
	for _, o := range slices.Concat(w.firewallObjects(true), w.firewallObjects(false)) {
		if !changed(o) || o.Before == "" || !w.showsOtherRules(o) {
			continue
		}
		before, after := w.permissions(old(o)), w.permissions(planned(o))
		added, removed := lists.Without(after, before), lists.Without(before, after)
		onlyRegrouped := len(added)+len(removed) == 0 && len(before) > 0
		swapped := len(added) > 0 && len(removed) > 0 && len(w.firewall(o).Blocks) > 0
		if onlyRegrouped || swapped || w.rewritesAKeptEntry(o) {
			f := diag.New(diag.RuleChurn, diag.Churn{Added: w.reveal(added, o), Removed: w.reveal(removed, o)}, o)
			f.Knowledge = w.byFirewallRule(o)
			findings = append(findings, f)
		}
	}
	return findings
}

// showsOtherRules reports whether the plan shows a change in an object's firewall rules, all of which are known.
func (w *World) showsOtherRules(o *plan.Object) bool {
	format := w.firewall(o)
	paths := format.Blocks
	if len(paths) == 0 {
		paths = format.Peers
	}
	differs := func(path rules.Path) bool {
		return !slices.Equal(settings(o.Before.Get(path.Top())), settings(o.After.Get(path.Top())))
	}
	unknown := func(path rules.Path) bool {
		return planned(o).unknown(path) && (len(format.Blocks) > 0 || valueAt(o.Before, path) != "")
	}
	return slices.ContainsFunc(paths, differs) && !slices.ContainsFunc(paths, unknown)
}

// settings spells each entry of a list, or a single value. Providers swap null, false and empty freely, so those are left out.
func settings(v rawjson.Value) []string {
	entries := v.List()
	if !v.IsList() && v.Text() != "" {
		entries = []rawjson.Value{v}
	}
	spelled := make([]string, len(entries))
	for i, entry := range entries {
		var leaves []string
		entry.Walk(func(steps []string, leaf rawjson.Value) {
			if text := leaf.Text(); text != "" && leaf != "false" {
				leaves = append(leaves, strings.Join(steps, ".")+"="+text)
			}
		})
		spelled[i] = strings.Join(leaves, keySeparator)
	}
	return spelled
}

// rewritesAKeptEntry reports whether an entry goes, though some of what it allows stays.
func (w *World) rewritesAKeptEntry(o *plan.Object) bool {
	remaining := map[string]bool{}
	for _, entry := range w.entries(planned(o)) {
		remaining[fmt.Sprint(entry)] = true
	}
	return slices.ContainsFunc(w.entries(old(o)), func(entry []permission) bool {
		return !remaining[fmt.Sprint(entry)] && slices.ContainsFunc(entry, func(p permission) bool { return w.allows(planned(o), p) })
	})
}
