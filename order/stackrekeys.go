package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// orderRekeyingStacks judges the stacks as they are and, if any can be re-keyed, once more as that would leave them.
func (p *Planner) orderRekeyingStacks(stacks []estate.Stack, known *rules.File) *Report {
	options := p.options(known, nil)
	whole := estate.Judge(stacks, known, options)
	parts, rekeyings := map[string]*Report{}, map[string]*rekey.Result{}
	smaller := slices.Clone(stacks)
	for i, m := range whole.Members {
		// What is only forecast may not turn out as the re-keys need it.
		if m.Solution == nil || len(m.Forecast.Changes) > 0 {
			continue
		}
		found := rekey.Find(m.Graph.Plan(), m.World, p.rekeyFilter)
		if found == nil {
			continue
		}
		alone := *p
		alone.stacks, alone.NoRekey = m.Guests, p.NoRekey || m.NoRekey
		usable := !alone.NoRekey && !p.NoStateEdit
		if len(m.Solution.Awaited) == 0 && !m.Solution.Waits {
			own := *known
			if file := p.silencesIn[m.Name]; file != nil {
				own.Silence = slices.Concat(known.Silence, file.Silence)
			}
			parts[m.Name] = alone.orderRekeying(m.Graph, m.World, &own, found)
			usable = parts[m.Name].Rekeyed != nil
		}
		if usable {
			rekeyings[m.Name], smaller[i].Plan = found, found.Smaller
		}
	}
	r := newStacksReport(whole, parts)
	if len(rekeyings) > 0 {
		r.addStackRekeys(rekeyings, newStacksReport(estate.Judge(smaller, known, options), map[string]*Report{}))
	}
	return r
}

func (r *Report) addStackRekeys(rekeyings map[string]*rekey.Result, smaller *Report) {
	for name := range rekeyings {
		if smaller.Verdict == Blocked || smaller.parts[name] == nil || smaller.parts[name].parksTentative() {
			return
		}
	}
	for _, s := range r.Stacks {
		if part, found := r.parts[s.Name], rekeyings[s.Name]; found != nil {
			part.Rekeys = []Rekey{}
			part.addRekeys(found, smaller.parts[s.Name])
			r.Rekeys = append(r.Rekeys, lists.Map(part.Rekeys, func(k Rekey) Rekey { k.Stack = s.Name; return k })...)
		}
	}
	r.Rekeyed = smaller
	r.Summary = r.Headline()
}
