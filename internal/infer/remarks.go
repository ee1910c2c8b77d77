package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/words"
)

// The codes of the findings that do not depend on order.
const (
	DuplicateRule = "duplicate-rule"
	MixedRules    = "mixed-rules"
	IDForName     = "id-for-name"
	PhantomUpdate = "phantom-update"
	RuleChurn     = "rule-churn"
	SlowRelease   = "slow-release"
)

// Remark is a finding that no order changes.
type Remark struct {
	Code string
	// Objects has the subject first.
	Objects []*plan.Object
	// Attribute is what the first two objects clash over, if they do.
	Attribute    string
	Message, Fix string
}

// Remarks finds duplicate rules, and the plans that never settle or that mislead.
func (w *World) Remarks(links []Link) []Remark {
	return slices.Concat(w.duplicateRules(), w.mixedRules(), w.wrongValues(), w.phantomUpdates(), w.ruleChurn(), w.slowReleases(links))
}

func (w *World) wrongValues() []Remark {
	var remarks []Remark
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
				remarks = append(remarks, w.wrongValue(o, rule))
			}
		}
	}
	return remarks
}

func (w *World) refersWrongly(o *plan.Object, rule rules.WrongValue) bool {
	block := w.block(o)
	return block != nil && strings.Count(string(rule.Path), ".") == 0 && planned(o).unknown(rule.Path) &&
		slices.ContainsFunc(block.References(string(rule.Path)), func(reference string) bool {
			steps, _ := addr.Split(reference)
			return len(steps) == 3 && rule.Refers.Match(steps[0].Name+"."+steps[2].Name)
		})
}

func (w *World) wrongValue(o *plan.Object, rule rules.WrongValue) Remark {
	effect := "Every plan will show the same update."
	if rule.Replaces {
		effect = "Every apply will destroy it and create it again."
	}
	remark := Remark{
		Code: IDForName, Objects: []*plan.Object{o}, Fix: strings.TrimSpace(words.Sentence(rule.Fix)),
		Message: fmt.Sprintf("%s of %s takes %s, and is given %s, which the provider reads back in the other form. %s", rule.Path, Label(o), rule.Wants, rule.Given, effect),
	}
	if rule.Use != "" {
		remark.Fix = fmt.Sprintf("Rename the argument %s to %s.", rule.Path, rule.Use)
		if list := w.writtenList(o, rule.Path); list != "" {
			remark.Fix += "\n\n" + rule.Use + " = " + list
		}
	}
	return remark
}

// writtenList rebuilds a list of plain references, or returns "" for any other expression.
func (w *World) writtenList(o *plan.Object, path rules.Path) string {
	block := w.block(o)
	if block == nil {
		return ""
	}
	references, values := block.References(string(path)), o.After.Get(string(path))
	if !values.IsList() || len(references) != len(values.List()) || slices.ContainsFunc(references, func(r string) bool { return !strings.HasSuffix(r, ".id") }) {
		return ""
	}
	return "[" + strings.Join(references, ", ") + "]"
}

// phantomUpdates finds updates that attach, on one twin path, what the other shows as attached.
func (w *World) phantomUpdates() []Remark {
	var remarks []Remark
	for _, rule := range w.rules.Holds {
		if !rule.Twins || len(rule.By) < 2 {
			continue
		}
		for _, o := range w.ofTypes(rule.Holders) {
			if !changed(o) || o.Change != plan.Update {
				continue
			}
			if path, twin, attached := w.reattached(o, rule); len(attached) > 0 {
				remarks = append(remarks, Remark{
					Code: PhantomUpdate, Objects: append([]*plan.Object{o}, attached...),
					Message: fmt.Sprintf("The update of %s adds %s to %s, but %s shows that it is attached already. The provider reads it back under %s, so this update is likely to return on every plan.",
						Label(o), words.List(Labels(attached)), path, twin, twin),
					Fix: fmt.Sprintf("Give the attachment in %s, the form that is read back, or upgrade the provider to one that fills in both.", twin),
				})
			}
		}
	}
	return remarks
}

func (w *World) reattached(o *plan.Object, rule rules.Hold) (path, twin rules.Path, attached []*plan.Object) {
	path = rule.Paths[0]
	// Where the list of ids is read back, a like name elsewhere is another object.
	was, is := w.touched(o)
	if valueAt(was, path) != "" || planned(o).unknown(path) {
		return path, "", nil
	}
	for _, value := range valuesAt(is, path) {
		held := w.named(rule.Held, rule.By[:1], old(o), value)
		at := slices.IndexFunc(rule.Paths[1:], func(other rules.Path) bool {
			return len(held) > 0 && slices.Contains(valuesAt(o.Before, other), valueAt(held[0].Before, rule.By[1]))
		})
		if at < 0 {
			return path, "", nil
		}
		twin, attached = rule.Paths[1+at], append(attached, held[0])
	}
	return path, twin, attached
}

// latestKnown is an object's values as its release will use them.
func latestKnown(o *plan.Object) rawjson.Value {
	if o.Change == plan.Update {
		return o.After
	}
	return o.Before
}

// slowReleases notes, for each held object, the holders that let go long after their operation.
func (w *World) slowReleases(links []Link) []Remark {
	var remarks []Remark
	var ruleOf []*rules.Slow
	for _, link := range links {
		at := slices.IndexFunc(w.rules.Slow, func(rule rules.Slow) bool {
			return rule.Held.Match(link.Held.At.Type) && rule.Holders.Match(link.Holder.At.Type) &&
				(!rule.UpdatesOnly || link.Holder.Change == plan.Update) && fulfils(latestKnown(link.Holder), rule.When)
		})
		if at < 0 || link.Kept || link.Strength < Indirect || link.Holder.Stack != "" {
			continue
		}
		if last := len(remarks) - 1; last < 0 || remarks[last].Objects[0] != link.Held || ruleOf[last] != &w.rules.Slow[at] {
			remarks, ruleOf = append(remarks, Remark{Code: SlowRelease, Objects: []*plan.Object{link.Held}}), append(ruleOf, &w.rules.Slow[at])
		}
		remarks[len(remarks)-1].Objects = append(remarks[len(remarks)-1].Objects, link.Holder)
	}
	for i, remark := range remarks {
		holders := remark.Objects[1:]
		remarks[i].Message = fmt.Sprintf("%s %s go of %s %s, so its delete may wait or time out.%s", words.List(Labels(holders)),
			words.Pick(len(holders), "lets", "let"), Label(remark.Objects[0]), ruleOf[i].Delay, words.Sentence(ruleOf[i].Note))
		remarks[i].Fix = "Allow for the wait. `tfunwind apply --retries N` tries a refused delete again."
	}
	return remarks
}
