package forecast

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Shift is how one output of a stack will change.
type Shift struct {
	Stack, Output string
	// Makers are the objects whose change gives the output its new value.
	Makers []Maker

	before rawjson.Value
	// leaving are the strings and numbers that the output loses, and arriving counts those that it gains.
	leaving  []string
	arriving int
	// telling are those of leaving that cannot stand in another stack by chance.
	telling []string
	// derived is set for a value that only follows from the output's, as the id of an object that it replaces does.
	derived bool
}

// Maker is an object of some stack.
type Maker struct{ Stack, Address string }

// shiftOf compares an output's two values. It returns nil if nothing in it changes.
func shiftOf(p *plan.Plan, stack, name string) *Shift {
	output := p.Outputs[name]
	if output.Change != plan.Update && output.Change != plan.Create {
		return nil
	}
	was, is := output.Before.Leaves(), output.After.Leaves()
	s := &Shift{Stack: stack, Output: name, before: output.Before, leaving: lists.Without(was, is)}
	s.arriving = len(lists.Without(is, was)) + len(lists.Without(output.Unknown.Leaves(), []string{"false"}))
	if output.Unknown.IsTrue() && len(was) > 1 {
		// Of a collection that is not known as a whole, the ids of objects that stay are taken to stay.
		var staying []string
		for _, o := range p.Objects {
			if !o.Change.Deletes() {
				staying = append(staying, o.ID())
			}
		}
		s.leaving = lists.Without(s.leaving, staying)
	}
	if len(s.leaving) == 0 && s.arriving == 0 {
		return nil
	}
	s.telling = slices.DeleteFunc(slices.Clone(s.leaving), func(text string) bool { return !infer.TellingIn(p, text) })
	reads := p.Config.OutputInputs(name).List
	for _, o := range p.Objects {
		if o.Change.Creates() && (slices.Contains(s.leaving, o.ID()) || slices.ContainsFunc(reads, readOf(string(o.Block)))) {
			s.Makers = append(s.Makers, Maker{stack, o.Address})
		}
	}
	return s
}

// successor is the shift of an object's id, and of all that is made from it, when the object gives way to another.
func (s *Shift) successor(stack string, o *plan.Object) *Shift {
	next := &Shift{Stack: s.Stack, Output: s.Output, Makers: s.Makers, arriving: 1, derived: true}
	if !o.At.Data {
		next.Makers = []Maker{{stack, o.Address}}
	}
	for _, value := range o.Before.Members() {
		if text := value.Text(); o.ID() != "" && strings.Contains(text, o.ID()) && text != o.Before.Get("name").Text() {
			next.leaving = append(next.leaving, text)
		}
	}
	return next
}

// shortestPart keeps a short value from seeming to be part of every text.
const shortestPart = 4

// loses reports whether a text is, or has in it, a value that leaves. Unless the text is sure to come
// from the output, that must be a value which cannot be there by chance.
func (s *Shift) loses(text string, sure bool) bool {
	return slices.ContainsFunc(s.leaving, func(old string) bool {
		return strings.Contains(text, old) && (sure && (text == old || len(old) >= shortestPart) || infer.Telling(old) || text == old && slices.Contains(s.telling, old))
	})
}

// pending is a value with the mask of its unknown parts, as a plan has them.
type pending struct{ value, unknown rawjson.Value }

var notKnown = pending{"null", "true"}

// rewrite takes the leaving values out of a value, and leaves room for those that arrive. It lists the texts that it took.
func (s *Shift) rewrite(p pending, sure bool) (pending, []string) {
	var lost []string
	switch {
	case p.value.IsList():
		var elements []pending
		dropped := 0
		for _, element := range p.elements() {
			rewritten, texts := s.rewrite(element, sure)
			if lost = append(lost, texts...); len(texts) > 0 && rewritten == notKnown {
				dropped++
			} else {
				elements = append(elements, rewritten)
			}
		}
		if dropped > 0 {
			elements = append(elements, slices.Repeat([]pending{notKnown}, s.arriving)...)
		}
		if len(lost) > 0 {
			return listOf(elements), lost
		}
	case p.value.IsObject():
		values, masks := p.value.Map(), p.unknown.Map()
		for name, value := range p.value.Members() {
			if rewritten, texts := s.rewrite(pending{value, masks[name]}, sure); len(texts) > 0 {
				values[name], masks[name], lost = rewritten.value, rewritten.unknown, append(lost, texts...)
			}
		}
		if len(lost) > 0 {
			return pending{objectOf(values), objectOf(masks)}, lost
		}
	case s.loses(p.value.Text(), sure):
		return notKnown, []string{p.value.Text()}
	}
	return p, nil
}

// grow leaves room in a value that has all of an output which only gains.
func (s *Shift) grow(p pending) (pending, bool) {
	was := s.before.Leaves()
	switch {
	case len(s.leaving) > 0 || p.unknown.IsTrue() || len(lists.Without(was, p.value.Leaves())) > 0:
		return p, false
	case p.value.IsList():
		return listOf(append(p.elements(), slices.Repeat([]pending{notKnown}, s.arriving)...)), true
	}
	return notKnown, p.value.IsObject() || len(was) == 0
}

func (p pending) elements() []pending {
	var elements []pending
	masks := p.unknown.List()
	for i, value := range p.value.List() {
		if elements = append(elements, pending{value, "false"}); i < len(masks) {
			elements[i].unknown = masks[i]
		}
	}
	return elements
}

func listOf(elements []pending) pending {
	values, masks := make([]string, len(elements)), make([]string, len(elements))
	for i, element := range elements {
		values[i], masks[i] = string(element.value), string(element.unknown)
	}
	return pending{rawjson.Value("[" + strings.Join(values, ",") + "]"), rawjson.Value("[" + strings.Join(masks, ",") + "]")}
}

func objectOf(members map[string]rawjson.Value) rawjson.Value {
	raw := make(map[string]json.RawMessage, len(members))
	for name, member := range members {
		raw[name] = json.RawMessage(member)
	}
	text, _ := json.Marshal(raw) // each member is valid JSON
	return rawjson.Value(text)
}
