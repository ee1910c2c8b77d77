package infer

import (
	"slices"
	"strconv"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// fate is what the given states say of a holder that the cloud names.
type fate int

const (
	// keepsHolding is a holder that no state owns, or whose owner neither shows the link nor changes.
	keepsHolding fate = iota
	mayLetGo
	// accountedFor is a holder whose owner is deleted, or shows the link, which is then judged like any other.
	accountedFor
)

// fateOf finds the owner that says most about a result, if it has any.
func (w *World) fateOf(l *lookup, r *result) (owner *plan.Object, best fate) {
	for _, rule := range l.rule.Owners {
		for _, o := range w.ofTypes(rule.Types) {
			if o.Before == "" || !w.meets(l, r, rule.When, w.valuesOf(old(o))) {
				continue
			}
			refers := w.showsLink(o, l.subject.Object)
			switch settled := refers || w.vanishes(o); {
			case rule.LinkOnly && !refers:
			case settled && !rule.Guess:
				return o, accountedFor
			case settled, changed(o):
				owner, best = o, mayLetGo
			case !rule.Guess && owner == nil:
				owner = o
			}
		}
	}
	return owner, best
}

// showsLink reports whether an object's old values have one by which the held object is known.
func (w *World) showsLink(o, held *plan.Object) (found bool) {
	provider := w.about(held.At.Type).provider
	var identities []string
	for _, path := range w.rules.Identities {
		if value := valueAt(held.Before, path); value != "" {
			identities = append(identities, provider.Canonical(value))
		}
	}
	o.Before.Walk(func(steps []string, leaf rawjson.Value) {
		found = found || slices.Contains(identities, provider.Canonical(leaf.Text())) && !slices.ContainsFunc(steps, w.rules.Text.Match)
	})
	return found && o != held
}

// outsiders sorts a look-up's results into those that keep holding and those that may let go.
func (w *World) outsiders(l *lookup) (holding, doubtful []diag.Outsider) {
	if l.rule.Finds == rules.HolderCount {
		return w.countedOutsiders(l)
	}
	for _, r := range l.results {
		owner, fate := w.fateOf(l, r)
		found := diag.Outsider{What: l.rule.What, Name: w.resultText(r, l.rule.Name), Description: w.resultText(r, l.rule.Description), Owner: owner}
		switch fate {
		case keepsHolding:
			holding = append(holding, found)
		case mayLetGo:
			doubtful = append(doubtful, found)
		}
	}
	slices.SortFunc(holding, diag.Outsider.Compare)
	slices.SortFunc(doubtful, diag.Outsider.Compare)
	return holding, doubtful
}

// countedOutsiders compares the cloud's count with the owners that refer to the held object.
// One of those may stand for several holders, so a greater count proves nothing unless there is none.
func (w *World) countedOutsiders(l *lookup) (holding, doubtful []diag.Outsider) {
	count := 0
	for _, r := range l.results {
		n, err := strconv.Atoi(r.parts[0].Get("id").Text())
		if err != nil {
			n = 1
		}
		count += n
	}
	var owners []*plan.Object
	for _, rule := range l.rule.Owners {
		owners = append(owners, slices.DeleteFunc(w.ofTypes(rule.Types), func(o *plan.Object) bool { return !w.showsLink(o, l.subject.Object) })...)
	}
	switch {
	case count <= len(owners):
		return nil, nil
	case len(owners) == 0:
		return []diag.Outsider{{What: l.rule.What, Count: count}}, nil
	}
	return nil, []diag.Outsider{{What: l.rule.What, Count: count - len(owners), Owner: owners[0]}}
}

// outsideHolds are the findings that come of asking the cloud.
func (w *World) outsideHolds() []diag.Finding {
	var findings []diag.Finding
	held := map[*plan.Object]int{}
	for _, l := range w.lookups {
		o := l.subject.Object
		add := func(code diag.Code, cause diag.Cause, basis diag.Basis) {
			f := diag.New(code, cause, o)
			f.Knowledge = diag.Knowledge{Basis: basis, Rule: l.rule.ID}
			findings = append(findings, f)
		}
		if l.failure != "" {
			add(diag.LookupFailed, diag.Unanswered{What: l.rule.What, Failure: w.text(o, "", l.failure)}, diag.ByPlan)
		}
		if l.failure != "" || l.subject.after {
			continue
		}
		holding, doubtful := w.outsiders(l)
		if len(doubtful) > 0 {
			add(diag.PossibleHold, diag.Unanswered{What: l.rule.What, Doubtful: doubtful}, diag.ByInferredRule)
		}
		if at, seen := held[o]; seen {
			cause := findings[at].Cause.(diag.HeldOutside)
			cause.Holders = append(cause.Holders, holding...)
			findings[at].Cause = cause
		} else if len(holding) > 0 {
			held[o] = len(findings)
			add(diag.StillHeld, diag.HeldOutside{Held: o, Holders: holding}, diag.ByCloud)
		}
	}
	return findings
}

// HeldFromOutside lists the deleted types that are often held by objects in no state, sorted.
// It leaves out those for whose every object the cloud has answered.
func (w *World) HeldFromOutside() []string {
	answered := map[*plan.Object]bool{}
	for _, l := range w.lookups {
		soFar, seen := answered[l.subject.Object]
		answered[l.subject.Object] = l.failure == "" && (soFar || !seen)
	}
	unchecked := func(o *plan.Object) bool { return w.vanishes(o) && !answered[o] }
	types := []string{}
	for _, typ := range w.types {
		if slices.ContainsFunc(w.rules.Outside, func(rule rules.Outside) bool { return rule.Types.Match(typ) }) && slices.ContainsFunc(w.byType[typ], unchecked) {
			types = append(types, typ)
		}
	}
	return types
}

// Sought lists the kinds of holder that the cloud has answered about, in the rules' words.
func (w *World) Sought() []string {
	var kinds []string
	for _, l := range w.lookups {
		if l.failure == "" && !l.subject.after && !slices.Contains(kinds, l.rule.What) {
			kinds = append(kinds, l.rule.What)
		}
	}
	return kinds
}
