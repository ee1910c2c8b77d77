package approval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/forecast"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Announced is a change that could not be planned yet, since it follows from other stacks' outputs.
type Announced struct {
	Address    string   `json:"address"`
	Attributes []string `json:"attributes"`
	// Old has the texts that may go from those attributes. With Secret set, they are not held to.
	Old    []Digest `json:"old,omitempty"`
	Secret bool     `json:"secret,omitempty"`
	// From names the stacks in whose outputs each new value must be. It is empty where the values only follow from those.
	From []string `json:"from,omitempty"`
	// Alone says that the object has no change of its own.
	Alone      bool `json:"alone,omitempty"`
	MayReplace bool `json:"may_replace,omitempty"`
}

// Announce adds to the approval of a forecast's plan what was only forecast.
func (a *Approval) Announce(f *forecast.Forecast) {
	for _, name := range f.Variables {
		a.Variables[name] = ""
	}
	for _, c := range f.Changes {
		announced := Announced{Address: c.Object.Address, Attributes: c.Attributes, Alone: c.Alone, MayReplace: c.Remade}
		if announced.Secret = slices.ContainsFunc(c.Old, f.Plan.Reveals); !announced.Secret {
			for _, text := range c.Old {
				announced.Old = append(announced.Old, a.key.text(text))
			}
		}
		for _, shift := range c.Shifts {
			if !c.Derived() && !slices.Contains(announced.From, shift.Stack) {
				announced.From = append(announced.From, shift.Stack)
			}
		}
		a.Announced = append(a.Announced, announced)
	}
}

// Settle returns an opened approval with what a plan makes of each announced change, and says where that is more
// than was announced. Outputs gives the texts that a stack's outputs have now.
func (a *Approval) Settle(p *plan.Plan, outputs func(stack string) []string) (*Approval, []string) {
	settled := *a
	settled.Changes = slices.Clone(a.Changes)
	var problems []string
	for _, announced := range a.Announced {
		o := p.Find(announced.Address, "")
		at := slices.IndexFunc(settled.Changes, func(c Change) bool { return c.Address == announced.Address && c.Deposed == "" })
		if at < 0 || o == nil {
			continue
		}
		switch c := &settled.Changes[at]; {
		case !announced.Alone || o.Before == "" || !a.HasID(c, o):
			// It has a change of its own, or its replace is under way. What the provider fills in could not be foreseen.
			c.Sets = maps.Clone(c.Sets)
			for name, mask := range o.Unknown.Members() {
				if c.Sets != nil && mask.IsTrue() && (slices.Contains(announced.Attributes, name) || isComputed(p, o, name)) {
					c.Sets[name] = Pattern{}
				}
			}
		default:
			if problem := a.exceeds(announced, p, o, outputs); problem != "" {
				problems = append(problems, o.Address+" "+problem)
			}
			*c = a.key.change(p, o, operationsOf(o))
		}
	}
	return &settled, problems
}

func operationsOf(o *plan.Object) []Operation {
	var operations []Operation
	for action := range strings.SplitSeq(string(o.Change), ",") {
		if o.Change != plan.NoOp {
			operations = append(operations, Operation{ID: action + " " + o.Name(), Action: graph.Action(action)})
		}
	}
	return operations
}

func isComputed(p *plan.Plan, o *plan.Object, attribute string) bool {
	block := p.Config.Block(o.Block)
	return block != nil && !block.Sets(attribute)
}

// exceeds says how an object's change is more than the new value in place of the old, or returns "". It names no value.
func (a *Approval) exceeds(announced Announced, p *plan.Plan, o *plan.Object, outputs func(stack string) []string) string {
	unannounced := func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(announced.Attributes, name) })
	}
	switch {
	case o.Change == plan.NoOp:
		return ""
	case o.Change == plan.Update:
		others := slices.DeleteFunc(unannounced(slices.Sorted(maps.Keys(set(o)))), func(name string) bool {
			return o.Unknown.Get(name).IsTrue() && isComputed(p, o, name)
		})
		if len(others) > 0 {
			return "also changes " + words.All(others) + ", which was not announced"
		}
	case !o.Change.Replaces() || !announced.MayReplace:
		return fmt.Sprintf("would be %s, which was not announced", map[bool]string{true: "replaced", false: "removed"}[o.Change.Replaces()])
	case o.Tainted || len(unannounced(o.Forcing())) > 0:
		return "would be replaced for another cause than the announced one"
	}
	var published []string
	for _, stack := range announced.From {
		published = append(published, outputs(stack)...)
	}
	for _, name := range announced.Attributes {
		was, is := o.Before.Get(name).Leaves(), o.After.Get(name).Leaves()
		strayLoss := func(text string) bool {
			return !slices.Contains(is, text) && !slices.Contains(announced.Old, a.key.text(text))
		}
		strayGain := func(text string) bool {
			return !slices.Contains(was, text) && !slices.ContainsFunc(published, func(output string) bool { return standsIn(text, output) })
		}
		if !announced.Secret && !o.Unknown.Get(name).IsTrue() && slices.ContainsFunc(was, strayLoss) {
			return "loses more from " + name + " than the old value"
		}
		if len(announced.From) > 0 && slices.ContainsFunc(is, strayGain) {
			return "gets a value in " + name + " that is no output of " + words.List(announced.From)
		}
	}
	return ""
}

func standsIn(text, output string) bool {
	return text == output || len(output) >= shortestName && strings.Contains(text, output)
}
