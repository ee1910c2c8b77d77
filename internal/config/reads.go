package config

import (
	"regexp"
	"slices"
	"strings"
)

// Reading is where an argument's value comes from.
type Reading struct {
	Uses []Use
	// Indexed says that the value depends on count.index or on each, so that it may pick one instance of a block.
	Indexed bool
	// Hidden says that a local whose definition is not known has a part in it.
	Hidden bool
}

// Reads follows an argument through variables, locals, outputs and for_each, to the blocks that it reads.
func (c *Config) Reads(b *Block, attribute string) Reading {
	var r Reading
	seen := map[Use]bool{}
	var visit func(module string, written, forEach []string)
	visit = func(module string, written, forEach []string) {
		for _, reference := range written {
			use, ok := c.resolve(module, reference)
			switch {
			case strings.HasPrefix(reference, "each.value"):
				r.Indexed = true
				visit(module, forEach, nil)
			case reference == "each.key" || reference == "count.index":
				r.Indexed = true
			case !ok:
				r.Hidden = r.Hidden || strings.HasPrefix(reference, "local.")
			case seen[use]:
			case use.Symbol.Block != nil:
				r.Uses, seen[use] = append(r.Uses, use), true
			case c.modules[use.Symbol.Name] != nil:
				seen[use] = true
				c.eachOutput(use.Symbol, func(output *Symbol) { visit(output.module, output.written, nil) })
			default:
				seen[use] = true
				visit(use.Symbol.module, use.Symbol.written, c.forEachOfCall(use.Symbol))
			}
		}
	}
	visit(b.module, append(b.References(attribute), b.dynamic[attribute]...), b.forEach)
	return r
}

// eachOutput serves a reference to a module as a whole, which is how the plan spells module.a[count.index].id.
func (c *Config) eachOutput(module *Symbol, visit func(*Symbol)) {
	for _, need := range module.Needs {
		if strings.HasPrefix(need.Symbol.Name, module.Name+".output.") {
			visit(need.Symbol)
		}
	}
}

// forEachOfCall lists what repeats the module of which a symbol is an input.
func (c *Config) forEachOfCall(input *Symbol) []string {
	if at := strings.LastIndex(input.Name, ".var."); at >= 0 {
		if begin := c.byName[start(input.Name[:at])]; begin != nil {
			return begin.written
		}
	}
	return nil
}

var volatileCall = regexp.MustCompile(`\b(bcrypt|timestamp|uuid)\s*\(`)

// Steady reports whether the source is at hand, and calls no function whose result is known only at the apply.
func (c *Config) Steady() bool {
	return c.HasSource && !slices.ContainsFunc(c.source.Files, func(f File) bool { return volatileCall.Match(f.Data) })
}
