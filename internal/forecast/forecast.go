// Package forecast works out what a stack will plan once the stacks that it reads have applied.
//
// Until then its own plan shows no change, since it still reads the old outputs. An attribute follows an
// output if the configuration takes it from there, and its value has what the output is about to lose.
package forecast

import (
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Inputs has the shifts that reach a stack, under the data source or the "var.NAME" through which they come.
type Inputs map[string][]*Shift

// Forecast is a plan with the changes that it will gain.
type Forecast struct {
	Plan    *plan.Plan
	Changes []*Change
	// Variables will get new values.
	Variables []string
	// Follows names the stacks whose outputs change something here, be it only an output.
	Follows []string
	// Shifts are the changes to this stack's own outputs.
	Shifts []*Shift
}

// Change is what new outputs will do to one object.
type Change struct {
	// Object is the one in the forecast's plan.
	Object     *plan.Object
	Attributes []string
	// Old has the texts that go from those attributes.
	Old    []string
	Shifts []*Shift
	// Alone says that the stack's own plan leaves the object as it is.
	Alone bool
	// Remade says that it is expected to be replaced for the new values.
	Remade bool
}

// Derived reports whether a new value is not an output's own, but follows from one.
func (c *Change) Derived() bool {
	return slices.ContainsFunc(c.Shifts, func(s *Shift) bool { return s.derived })
}

// forecaster follows the inputs through one stack.
type forecaster struct {
	stack string
	plan  *plan.Plan
	types *infer.World
	// reaching starts as the inputs, and gains each block that passes a shift on.
	reaching Inputs
	changes  map[*plan.Object]*Change
	reads    map[blockAttribute]config.Inputs
}

type blockAttribute struct {
	block     *config.Block
	attribute string
}

// Make forecasts one stack. The world only answers questions about types.
func Make(stack string, p *plan.Plan, inputs Inputs, types *infer.World) *Forecast {
	made := &Forecast{Plan: p}
	passed := map[string][]*Shift{}
	if len(inputs) > 0 && !p.Destroy() {
		f := &forecaster{stack, p, types, maps.Clone(inputs), map[*plan.Object]*Change{}, map[blockAttribute]config.Inputs{}}
		f.followAll()
		objects := slices.Clone(p.Objects)
		for i, o := range objects {
			if c := f.changes[o]; c != nil && !o.At.Data {
				objects[i] = c.Object
				made.add(c)
			}
		}
		made.Plan = p.With(objects)
		passed = f.followOutputs(made)
		for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
			if len(inputs["var."+name]) > 0 {
				made.Variables = append(made.Variables, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Outputs)) {
		if s := shiftOf(made.Plan, stack, name); s != nil {
			for _, earlier := range passed[name] {
				s.Makers = append(s.Makers, earlier.Makers...)
			}
			made.Shifts = append(made.Shifts, s)
		}
	}
	slices.Sort(made.Follows)
	made.Follows = slices.Compact(made.Follows)
	return made
}

func (made *Forecast) add(c *Change) {
	slices.Sort(c.Attributes)
	c.Attributes = slices.Compact(c.Attributes)
	c.Object.Fed, made.Changes = c.Attributes, append(made.Changes, c)
	for _, s := range c.Shifts {
		made.Follows = append(made.Follows, s.Stack)
	}
}

// followAll goes on until no object passes anything more on. Nested blocks that plan JSON
// hides come last, so that a list which only mirrors other objects can be told from them.
func (f *forecaster) followAll() {
	var candidates []*plan.Object
	others, sought := slices.Clone(f.plan.Objects), map[*Shift]bool{}
	for _, guess := range []bool{false, true} {
		for more := true; more; {
			// Most objects have none of the values, which spares them a look at their attributes.
			for _, shifts := range f.reaching {
				for _, s := range shifts {
					if sought[s] {
						continue
					}
					sought[s], others = true, slices.DeleteFunc(others, func(o *plan.Object) bool {
						touches := s.mayTouch(o)
						if touches {
							candidates = append(candidates, o)
						}
						return touches
					})
				}
			}
			slices.SortFunc(candidates, plan.Compare)
			more = false
			for _, o := range candidates {
				more = f.follow(o, guess) || more
			}
		}
	}
}

// follow applies to an object the shifts that are new to it, and reports whether there were any.
func (f *forecaster) follow(o *plan.Object, guess bool) bool {
	if o.After.IsNull() || o.At.Type == RemoteState || o.Deposed != "" {
		return false
	}
	c, block := f.changes[o], f.plan.Config.Block(o.Block)
	if c == nil {
		copied := *o
		c = &Change{Object: &copied, Alone: o.Change == plan.NoOp}
	}
	applied := slices.Clone(c.Shifts)
	var values, masks map[string]rawjson.Value
	for attribute, value := range c.Object.After.Members() {
		reads := f.readsOf(o, block, attribute, value, guess)
		for _, source := range f.sources(reads, o) {
			if slices.Contains(applied, source.Shift) {
				continue
			} else if values == nil {
				values, masks = c.Object.After.Map(), c.Object.Unknown.Map()
			}
			next, lost, follows := source.apply(pending{values[attribute], masks[attribute]})
			if !follows {
				continue
			}
			values[attribute], masks[attribute] = next.value, next.unknown
			c.Attributes, c.Old = append(c.Attributes, attribute), append(c.Old, lost...)
			c.Remade = c.Remade || len(lost) > 0 && !o.At.Data && !o.Change.Creates() && f.types.Remade(o, attribute)
			if !slices.Contains(c.Shifts, source.Shift) {
				c.Shifts = append(c.Shifts, source.Shift)
			}
		}
	}
	if len(c.Shifts) == len(applied) {
		return false
	}
	passed := slices.Clone(c.Shifts[len(applied):])
	if (c.Remade || o.At.Data) && !c.Object.Change.Replaces() {
		passed = append(passed, passed[0].successor(f.stack, o))
	}
	c.settle(block, values, masks)
	f.changes[o] = c
	for _, s := range passed {
		if name := string(o.Block); !slices.Contains(f.reaching[name], s) {
			f.reaching[name] = append(slices.Clip(f.reaching[name]), s)
		}
	}
	return true
}

// settle gives the object its new values, and the change that they come to.
func (c *Change) settle(block *config.Block, values, masks map[string]rawjson.Value) {
	o := c.Object
	switch {
	case c.Remade:
		if o.Change = plan.DeleteCreate; block != nil && block.CreateFirst {
			o.Change, o.CreateFirst = plan.CreateDelete, true
		}
		// The provider chooses anew all that is not configured.
		for attribute := range values {
			if attribute == "id" || block != nil && !block.Sets(attribute) {
				values[attribute], masks[attribute] = notKnown.value, notKnown.unknown
			}
		}
	case o.Change == plan.NoOp:
		o.Change, o.Planned = plan.Update, true
	}
	o.After, o.Unknown = objectOf(values), objectOf(masks)
}

// followOutputs passes shifts on through the stack's outputs, and returns them by output.
func (f *forecaster) followOutputs(made *Forecast) map[string][]*Shift {
	passed := map[string][]*Shift{}
	for name, output := range f.plan.Outputs {
		for _, source := range f.sources(f.plan.Config.OutputInputs(name), nil) {
			next, _, follows := source.apply(pending{output.After, output.Unknown})
			if !follows || output.Change == plan.Delete {
				continue
			}
			if output.After, output.Unknown = next.value, next.unknown; output.Change == plan.NoOp {
				output.Change = plan.Update
			}
			made.Plan.Outputs[name], made.Plan.ChangesOutputs = output, true
			passed[name], made.Follows = append(passed[name], source.Shift), append(made.Follows, source.Stack)
		}
	}
	return passed
}
