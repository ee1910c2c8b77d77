package config

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Input is a reference that ends at a block or at a root variable.
type Input struct {
	// Name is the block's address, or "var." and the variable's name.
	Name string
	// Path is the names that follow it, such as outputs and vpc_id.
	Path []string
}

// Inputs are all that an expression takes its value from, through locals and modules.
type Inputs struct {
	List []Input
	// Hidden says that there may be more, behind a local whose definition is not known.
	Hidden bool
}

// AttributeInputs lists what a top-level attribute of a block reads. For a dynamic block, or
// a value of each or count, that is all which the whole block reads.
func (c *Config) AttributeInputs(b *Block, attribute string) Inputs {
	written := b.References(attribute)
	iterates := func(reference string) bool {
		return strings.HasPrefix(reference, "each.") || strings.HasPrefix(reference, "count.")
	}
	if _, dynamic := b.dynamic[attribute]; dynamic || slices.ContainsFunc(written, iterates) {
		written = b.written
	}
	return c.inputs(b.module, written)
}

// OutputInputs lists what an output of the root module reads.
func (c *Config) OutputInputs(name string) Inputs {
	if symbol := c.byName["output."+name]; symbol != nil {
		return c.inputs("", symbol.written)
	}
	return Inputs{Hidden: !c.Known()}
}

func (c *Config) inputs(module string, written []string) Inputs {
	var found Inputs
	seen := map[*Symbol]bool{}
	var visit func(module string, written []string)
	visit = func(module string, written []string) {
		for _, reference := range written {
			switch use, ok := c.resolve(module, reference); {
			case !ok:
				found.Hidden = found.Hidden || strings.HasPrefix(reference, "local.")
			case use.Symbol.Block != nil || strings.HasPrefix(use.Symbol.Name, "var."):
				found.List = append(found.List, Input{use.Symbol.Name, pathAfterName(reference)})
			case !seen[use.Symbol]:
				seen[use.Symbol] = true
				// A module as a whole stands for its outputs.
				found.Hidden = found.Hidden || c.modules[use.Symbol.Name] != nil
				visit(use.Symbol.module, use.Symbol.written)
			}
		}
	}
	visit(module, written)
	return found
}

func pathAfterName(reference string) []string {
	steps, _ := addr.Split(reference) // what follows the name may be any expression
	nameSteps := 2
	if steps[0].Name == "data" || steps[0].Name == "resource" {
		nameSteps = 3
	}
	var path []string
	for _, step := range steps[min(nameSteps, len(steps)):] {
		path = append(path, step.Name)
	}
	return path
}
