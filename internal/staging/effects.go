package staging

import (
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// targetEffects is what a -target does besides selecting its own object.
type targetEffects struct {
	// symbols is the first of two nodes for each symbol of the configuration: see needsOf and allOf.
	symbols dag.Node
	// firstStage is no later than any operation.
	firstStage dag.Node
	// moveTargets are what pending moves add to the first stage.
	moveTargets []string
	// alsoTarget has the object that must be targeted along with an operation.
	alsoTarget map[dag.Node]string
}

// needsOf stands for all that a target on the symbol brings in.
func (c *constraints) needsOf(symbol *config.Symbol) dag.Node {
	return c.symbols + dag.Node(2*symbol.Index)
}

// allOf stands for that, and for the symbol's own operations.
func (c *constraints) allOf(symbol *config.Symbol) dag.Node { return c.needsOf(symbol) + 1 }

// addTargetEffects says what else runs when an operation is targeted. The last stage has
// no targets, but nothing is later than it, so these constraints cost it nothing.
func (c *constraints) addTargetEffects() {
	c.symbols = dag.Node(c.Len())
	for range 2 * len(c.plan.Config.Symbols) {
		c.AddNode()
	}
	c.firstStage = c.AddNode()
	selected := c.selectTogether()
	// A destroy's targets bring in dependents, which come first anyway.
	if !c.plan.Destroy() {
		c.bringDependencies()
		c.keepCreateFirst()
	}
	c.pinMoves(selected)
}

// selectTogether: a target selects every operation at its address, and with no key, those of all
// instances. It returns the operations that each address selects.
func (c *constraints) selectTogether() map[string][]dag.Node {
	selected := map[string][]dag.Node{}
	for n := range dag.Node(c.operations) {
		at := c.address(n)
		selected[at.String()] = append(selected[at.String()], n)
		if at.Key != "" {
			selected[at.Resource()] = append(selected[at.Resource()], n)
		}
	}
	for n := range dag.Node(c.operations) {
		for _, other := range selected[c.address(n).String()] {
			if other != n {
				c.Add(other, n, noLater)
			}
		}
	}
	return selected
}

// bringDependencies: a target brings in every operation of each configured block that it depends on.
func (c *constraints) bringDependencies() {
	for _, symbol := range c.plan.Config.Symbols {
		c.Add(c.needsOf(symbol), c.allOf(symbol), noLater)
		for _, brought := range c.Safe.Brings(symbol) {
			c.Add(c.allOf(brought), c.needsOf(symbol), noLater)
		}
	}
	for n := range dag.Node(c.operations) {
		_, o := c.Safe.At(n)
		block := c.plan.Config.Block(c.address(n).Block())
		// What no block brings in, a reference to its module as a whole does.
		if start, end := c.plan.Config.ModuleAround(o.At.Module); end != nil && (block == nil || o.Deposed != "") {
			c.Add(c.needsOf(start), n, noLater)
			c.Add(n, c.allOf(end), noLater)
		}
		if block == nil {
			continue
		}
		c.Add(c.needsOf(block.Symbol), n, noLater)
		switch {
		case o.Deposed != "":
		case o.Reason == "delete_because_no_module":
			// Terraform plans the leftovers of removed module instances with any instance of their block.
			c.Add(n, c.needsOf(block.Symbol), noLater)
		default:
			c.Add(n, c.allOf(block.Symbol), noLater)
		}
	}
}

// keepCreateFirst: a replace that inherits create_before_destroy loses it unless its source is targeted too.
func (c *constraints) keepCreateFirst() {
	sources := map[addr.Block]*plan.Object{}
	for _, o := range c.plan.Objects {
		if block := c.plan.Config.Block(o.Block); block != nil && block.CreateFirst && o.Change == plan.NoOp && o.Planned {
			for _, on := range o.DependsOn {
				if sources[on] == nil {
					sources[on] = o
				}
			}
		}
	}
	c.alsoTarget = map[dag.Node]string{}
	for n := range dag.Node(c.operations) {
		_, o := c.Safe.At(n)
		block, source := c.plan.Config.Block(o.Block), sources[o.Block]
		if o.Change == plan.CreateDelete && c.Edits[o].ParkAs == nil && source != nil && block != nil && !block.CreateFirst {
			c.alsoTarget[n] = source.Address
			c.Add(c.needsOf(c.plan.Config.Block(source.Block).Symbol), n, noLater)
		}
	}
}

// pinMoves: Terraform refuses a targeted plan that leaves out either end of a pending move.
func (c *constraints) pinMoves(selected map[string][]dag.Node) {
	for _, o := range c.plan.Objects {
		if o.Previous == "" || c.Edits[o].ParkAs != nil {
			continue
		}
		for _, end := range []string{o.Previous, o.Address} {
			c.moveTargets = append(c.moveTargets, end)
			for _, n := range selected[end] {
				c.Add(n, c.firstStage, noLater)
			}
			if block := c.plan.Config.Block(addr.Block(addr.Static(end))); block != nil {
				c.Add(c.needsOf(block.Symbol), c.firstStage, noLater)
			}
		}
	}
	if len(c.moveTargets) > 0 {
		for n := range dag.Node(c.operations) {
			c.Add(c.firstStage, n, noLater)
		}
	}
}
