package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Remarks are the findings that no order changes: duplicate firewall rules, and plans that never settle or that mislead.
func (w *World) Remarks(links []diag.Link) []diag.Finding {
	return slices.Concat(w.outsideHolds(), w.duplicateRules(), w.rulesMovedInline(), w.mixedRules(), w.wrongValues(), w.phantomUpdates(), w.ruleChurn(), w.slowReleases(links))
}

func (w *World) wrongValues() []diag.Finding {
	var findings []diag.Finding
	for _, rule := range w.rules.WrongValues {
		objects := slices.DeleteFunc(w.ofTypes(rule.Types), func(o *plan.Object) bool { return !changed(o) })
		if len(objects) == 0 {
			continue
		}
		// The loader has checked both expressions.
		matches, unless := regexp.MustCompile(rule.Matches), regexp.MustCompile(rule.Unless)
		for _, o := range objects {
			// A value that is read back as it was given is right, whatever it looks like.
			wrong := func(value string) bool {
				return (rule.Matches != "" && matches.MatchString(value) || !unless.MatchString(value)) &&
					!slices.Contains(valuesAt(o.Before, rule.Path), value)
			}
			if _, is := w.touched(o); slices.ContainsFunc(valuesAt(is, rule.Path), wrong) || w.refersWrongly(o, rule) {
				cause := diag.WrongValue{Object: o, Wants: rule.Wants, Given: rule.Given, Advice: rule.Fix, Use: rule.Use, Replaces: rule.Replaces}
				f := diag.New(diag.IDForName, cause, o)
				f.Attribute, f.Knowledge = string(rule.Path), diag.Knowledge{Basis: diag.ByRule, Rule: rule.ID}
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func (w *World) refersWrongly(o *plan.Object, rule rules.WrongValue) bool {
	block := w.block(o)
	return block != nil && strings.Count(string(rule.Path), ".") == 0 && planned(o).unknown(rule.Path) &&
		slices.ContainsFunc(block.References(string(rule.Path)), func(reference string) bool {
			steps, _ := addr.Split(reference)
			return len(steps) == 3 && rule.Refers.Match(steps[0].Name+"."+steps[2].Name)
		})
}

// phantomUpdates finds updates that attach, on one twin path, what the other shows as attached.
func (w *World) phantomUpdates() []diag.Finding {
	var findings []diag.Finding
	for _, rule := range all(w.rules.Holds, func(rule *rules.Hold) bool { return rule.Twins && len(rule.By) > 1 }) {
		for _, o := range w.ofTypes(rule.Holders) {
			if !changed(o) || o.Change != plan.Update {
				continue
			}
			if twin, attached := w.reattached(o, rule); len(attached) > 0 {
				f := diag.New(diag.PhantomUpdate, diag.Phantom{Twin: string(twin)}, append([]*plan.Object{o}, attached...)...)
				f.Attribute, f.Knowledge = string(rule.Paths[0]), diag.Knowledge{Basis: diag.ByRule, Rule: rule.ID}
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func (w *World) reattached(o *plan.Object, rule *rules.Hold) (twin rules.Path, attached []*plan.Object) {
	// Where the list of ids is read back, a like name elsewhere is another object.
	was, is := w.touched(o)
	if valueAt(was, rule.Paths[0]) != "" || planned(o).unknown(rule.Paths[0]) {
		return "", nil
	}
	for _, value := range valuesAt(is, rule.Paths[0]) {
		held := w.named(rule.Held, rule.By[:1], old(o), value)
		at := slices.IndexFunc(rule.Paths[1:], func(other rules.Path) bool {
			return len(held) > 0 && slices.Contains(valuesAt(o.Before, other), valueAt(held[0].Before, rule.By[1]))
		})
		if at < 0 {
			return "", nil
		}
		twin, attached = rule.Paths[1+at], append(attached, held[0])
	}
	return twin, attached
}

// slowReleases notes, for each held object, the holders that let go long after their operation.
func (w *World) slowReleases(links []diag.Link) []diag.Finding {
	var findings []diag.Finding
	var byTypes memo[[2]string, []*rules.Slow]
	for _, links := range diag.ByHeld(links) {
		var order []*rules.Slow
		holders := map[*rules.Slow][]*plan.Object{}
		for _, link := range links {
			held, holder := link.Held.At.Type, link.Holder.At.Type
			slow := byTypes.get([2]string{held, holder}, func() []*rules.Slow {
				return all(w.rules.Slow, func(rule *rules.Slow) bool { return rule.Held.Match(held) && rule.Holders.Match(holder) })
			})
			// An update lets go with its new values.
			updated := link.Holder.Change == plan.Update
			at := slices.IndexFunc(slow, func(rule *rules.Slow) bool {
				return (updated || !rule.UpdatesOnly) && fulfils(sideOf{link.Holder, updated}.value(), rule.When)
			})
			if at < 0 || link.Kept || link.Strength < diag.Indirect || link.Holder.Stack != "" {
				continue
			}
			if holders[slow[at]] == nil {
				order = append(order, slow[at])
			}
			holders[slow[at]] = append(holders[slow[at]], link.Holder)
		}
		for _, rule := range order {
			f := diag.New(diag.SlowRelease, diag.Slow{Delay: rule.Delay}, append([]*plan.Object{links.Held()}, holders[rule]...)...)
			f.Knowledge = diag.Knowledge{Basis: diag.ByRule, Rule: rule.ID, Note: rule.Note}
			findings = append(findings, f)
		}
	}
	return findings
}
