package config

import (
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
)

// Sources lists the blocks that the attribute reads, each once.
func (c *Config) Sources(b *Block, attribute string) []Need {
	var found []Need
	seen := map[Need]bool{}
	for _, use := range c.Reads(b, attribute).Uses {
		if !seen[use.Need] {
			found, seen[use.Need] = append(found, use.Need), true
		}
	}
	return found
}

// Use is a reference that ends at a block.
type Use struct {
	Need
	// Attribute is the top-level attribute that is read, or "" if the reference names none.
	Attribute string
}

// Uses lists the blocks that a symbol, such as a provider, reads through variables, locals and outputs.
func (c *Config) Uses(s *Symbol) []Use { return c.follow(s.module, s.written) }

// Triggers lists what a block has in replace_triggered_by.
func (c *Config) Triggers(b *Block) []Use { return c.follow(b.module, b.triggers) }

func (c *Config) follow(module string, written []string) []Use {
	var found []Use
	seen := map[Use]bool{}
	var visit func(module string, written []string)
	visit = func(module string, written []string) {
		for _, reference := range written {
			use, ok := c.resolve(module, reference)
			if !ok || seen[use] {
				continue
			}
			if seen[use] = true; use.Symbol.Block != nil {
				found = append(found, use)
			} else {
				visit(use.Symbol.module, use.Symbol.written)
			}
		}
	}
	visit(module, written)
	return found
}

// OnlyForProviders reports whether a root variable feeds providers and nothing else.
func (c *Config) OnlyForProviders(variable string) bool {
	used := false
	for _, symbol := range c.Symbols {
		for _, need := range symbol.Needs {
			if need.Symbol.Name == "var."+variable {
				if !strings.HasPrefix(symbol.Name, providerPrefix) {
					return false
				}
				used = true
			}
		}
	}
	return used
}

// Upstream lists the blocks that the symbol refers to with no other block between.
func (s *Symbol) Upstream() []addr.Block {
	var blocks []addr.Block
	seen := map[*Symbol]bool{}
	for todo := []*Symbol{s}; len(todo) > 0; todo = todo[1:] {
		for _, need := range todo[0].Needs {
			switch {
			case seen[need.Symbol]:
			case need.Symbol.Block != nil:
				blocks = append(blocks, addr.Block(need.Symbol.Name))
			default:
				todo = append(todo, need.Symbol)
			}
			seen[need.Symbol] = true
		}
	}
	return blocks
}

// ReferenceGraph has a node for each symbol, at its Index, and an edge to it from each symbol that it needs.
func (c *Config) ReferenceGraph() *dag.Graph[struct{}] {
	g := dag.New[struct{}](len(c.Symbols))
	for _, symbol := range c.Symbols {
		for _, need := range symbol.Needs {
			g.Add(dag.Node(need.Symbol.Index), dag.Node(symbol.Index), struct{}{})
		}
	}
	return g
}
