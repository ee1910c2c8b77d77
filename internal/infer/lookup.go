package infer

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Cloud reads data sources. It gives one answer for each query.
type Cloud func(about *plan.Plan, queries []Query) []Answer

// Query is one data source to read.
type Query struct {
	// Through is the object whose provider configuration is to read it.
	Through *plan.Object
	// Data is its type, and Arguments its body in HCL.
	Data, Arguments string
}

// Answer is a data source as it was read, or else why it was not.
type Answer struct {
	Read    *plan.Object
	Failure string
}

// lookup is one rule's question about one object, and what has come of it.
type lookup struct {
	rule    *rules.Lookup
	subject sideOf
	through *plan.Object
	results []*result
	failure string
}

// result is one thing that a look-up lists.
type result struct {
	// parts has the list's entry, and then its details. sources has the data source behind each.
	parts   []rawjson.Value
	sources []*plan.Object
}

func (r *result) add(part rawjson.Value, source *plan.Object) {
	r.parts, r.sources = append(r.parts, part), append(r.sources, source)
}

// at lists the values of the first part that has any at the path.
func (r *result) at(path rules.Path) []string {
	for _, part := range r.parts {
		if values := valuesAtAny(part, path); len(values) > 0 {
			return values
		}
	}
	return nil
}

// valuesAtAny is valuesAt for a path that may be "a|b".
func valuesAtAny(v rawjson.Value, path rules.Path) []string {
	var values []string
	for _, one := range path.Alternatives() {
		if one != "" {
			values = append(values, valuesAt(v, one)...)
		}
	}
	return values
}

// Ask asks the cloud, unless that is nil, who holds each doomed object, and for the ids of the firewall rules
// that the plan duplicates. The findings that are drawn afterwards take the answers in.
func (w *World) Ask(cloud Cloud) {
	if cloud == nil {
		return
	}
	w.lookups = w.chooseLookups()
	var round round
	for _, l := range w.lookups {
		round.add(w, l, l.rule.Data, l.rule.Arguments, w.valuesOf(l.subject), l.list)
	}
	round.ask(cloud, w.plan)
	for _, l := range w.lookups {
		for _, r := range l.results {
			// Most holders are known by their id alone, and then there is no second round.
			if l.rule.Details == "" || l.failure != "" || w.isExcepted(l, r) {
				continue
			}
			if _, fate := w.fateOf(l, r); fate != accountedFor {
				round.add(w, l, l.rule.Details, l.rule.DetailsArguments, r.at, func(read *plan.Object) { r.add(read.Before, read) })
			}
		}
	}
	round.ask(cloud, w.plan)
	for _, l := range w.lookups {
		l.results = slices.DeleteFunc(l.results, func(r *result) bool {
			return w.isExcepted(l, r) || !w.meets(l, r, l.rule.Where, w.valuesOf(l.subject))
		})
	}
}

func (w *World) chooseLookups() []*lookup {
	var chosen []*lookup
	choose := func(subject sideOf, through *plan.Object) {
		for i, rule := range w.rules.Lookups {
			switch {
			case !rule.Types.Match(subject.At.Type):
			case rule.Finds == rules.Nothing:
				return
			case (rule.Finds == rules.ImportID) == subject.after && !anyTrue(subject.value(), rule.Unless):
				chosen = append(chosen, &lookup{rule: &w.rules.Lookups[i], subject: subject, through: through})
			}
		}
	}
	for _, o := range w.objects {
		if w.vanishes(o) && w.deleteFlag(o) == nil {
			choose(old(o), o)
		}
	}
	for _, o := range w.overlaps {
		if found := w.importOf(o); !o.freed && found != nil && found.ID == "" && w.allows(old(o.owner), o.shared[0]) {
			choose(planned(o.taker), o.taker)
		}
	}
	return chosen
}

func (w *World) valuesOf(s sideOf) func(rules.Path) []string {
	return func(path rules.Path) []string { return valuesAtAny(s.value(), path) }
}

// list takes the results from the look-up's first data source.
func (l *lookup) list(read *plan.Object) {
	list := read.Before.Get(string(l.rule.Results))
	entries := list.List()
	if list == "" {
		l.failure = l.rule.Data + " has no attribute " + string(l.rule.Results)
	} else if !list.IsList() && !list.IsNull() {
		entries = []rawjson.Value{list}
	}
	for _, entry := range entries {
		if !entry.IsObject() {
			entry = `{"id":` + entry + `}`
		}
		l.results = append(l.results, &result{[]rawjson.Value{entry}, []*plan.Object{read}})
	}
}

// round is queries that are asked together.
type round struct {
	queries []Query
	take    []func(Answer)
}

// add fills a data source's arguments in, and has its answer used or its failure noted.
func (r *round) add(w *World, l *lookup, data, arguments string, values func(rules.Path) []string, use func(*plan.Object)) {
	for _, path := range l.rule.Same {
		if value := valueAt(l.subject.value(), path); value != "" {
			arguments += "\n" + string(path) + " = " + addr.Quote(value)
		}
	}
	arguments = rules.Fill(arguments, func(path rules.Path) string {
		value := strings.Join(values(path), ",")
		if value == "" {
			l.failure = "its " + string(path) + " is not known"
		} else if w.text(l.subject.Object, path.Top(), value).Secret {
			l.failure = "its " + string(path) + " is sensitive, and so is not written to a file"
		}
		quoted := addr.Quote(value)
		return quoted[1 : len(quoted)-1]
	})
	if l.failure != "" {
		return
	}
	r.queries = append(r.queries, Query{l.through, data, arguments})
	r.take = append(r.take, func(answer Answer) {
		if l.failure = cmp.Or(l.failure, answer.Failure); answer.Read != nil {
			use(answer.Read)
		}
	})
}

func (r *round) ask(cloud Cloud, about *plan.Plan) {
	if len(r.queries) > 0 {
		for i, answer := range cloud(about, r.queries) {
			r.take[i](answer)
		}
	}
	*r = round{}
}

// meets reports whether a result has all the values that the conditions ask for.
func (w *World) meets(l *lookup, r *result, conditions map[rules.Path]string, values func(rules.Path) []string) bool {
	for path, wanted := range conditions {
		if !w.hasLike(l, r.at(path), expand(wanted, values)) {
			return false
		}
	}
	return true
}

// isExcepted reports whether a result is the held object itself, or something that goes with it.
func (w *World) isExcepted(l *lookup, r *result) bool {
	for path, unwanted := range l.rule.Except {
		if w.hasLike(l, r.at(path), expand(unwanted, w.valuesOf(l.subject))) {
			return true
		}
	}
	return false
}

// hasLike reports whether one of the values fits one of the globs, or lies in one that is an address range.
func (w *World) hasLike(l *lookup, values, globs []string) bool {
	provider := w.about(l.subject.At.Type).provider
	return slices.ContainsFunc(values, func(value string) bool {
		address, _ := netip.ParseAddr(value) // no range has the zero address
		return slices.ContainsFunc(globs, func(glob string) bool {
			return rules.Globs{provider.Canonical(glob)}.Match(provider.Canonical(value)) || address.IsValid() && rangeOf(glob).Contains(address)
		})
	})
}

// expand fills a text's placeholders with each of their values. It gives nothing if one has no value.
func expand(text string, values func(rules.Path) []string) []string {
	texts := []string{text}
	for _, path := range rules.Placeholders(text) {
		var filled []string
		for _, value := range values(path) {
			for _, text := range texts {
				filled = append(filled, strings.ReplaceAll(text, "{"+string(path)+"}", value))
			}
		}
		texts = filled
	}
	return texts
}

// resultText checks a result's value for secrets.
func (w *World) resultText(r *result, path rules.Path) diag.Text {
	text := w.text(r.sources[0], "", strings.Join(r.at(path), ", "))
	if slices.ContainsFunc(r.sources, func(source *plan.Object) bool { return source.Sensitive(path.Top()) }) {
		return diag.Text{Secret: true}
	}
	return text
}

// importID is the id of the existing firewall rule that allows just what a new one would, or "" if the cloud has not named one.
func (w *World) importID(taker *plan.Object) string {
	wanted := w.permissions(planned(taker))
	for _, l := range w.lookups {
		if l.subject != planned(taker) || l.failure != "" {
			continue
		}
		for _, r := range l.results {
			allowed := w.readEntry(w.firewall(taker), wanted[0].group, wanted[0].direction, r.parts[len(r.parts)-1], "")
			if slices.Equal(allowed, wanted) {
				return w.resultText(r, l.rule.Name).Plain
			}
		}
	}
	return ""
}
