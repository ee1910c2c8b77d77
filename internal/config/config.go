// Package config is the configuration behind a plan: its blocks, and how they refer to each other.
package config

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Config is the configuration as a graph of symbols: blocks, and the variables, locals,
// outputs, modules and providers through which blocks refer to each other.
type Config struct {
	// Symbols are sorted by name.
	Symbols []*Symbol
	// HasSource is set where the source files were read, so that no reference is hidden.
	HasSource bool
	// NeedsVariables is set where opening or applying a saved plan needs the variables again.
	NeedsVariables bool
	// Encrypted is set where the plan or its source shows OpenTofu's encryption.
	Encrypted bool

	raw    rawjson.Value
	byName map[string]*Symbol
	// secret has variables and locals by full name.
	secret, secretOutputs map[string]bool

	modules           map[string]*Module
	installed         map[string]installation
	providers         map[string]*Provider
	providersBySource map[string][]*Provider

	source    Source
	parsed    *sourceText
	parseOnce sync.Once

	// imports and provisioned are the targets of import blocks, and of removed blocks with provisioners.
	imports, provisioned map[string]bool
}

// Symbol is one named thing in the configuration.
type Symbol struct {
	Name string
	// Index is the place in Config.Symbols.
	Index int
	Needs []Need
	// Block is set if the symbol is a resource or data block.
	Block *Block
	// Opaque is set if the symbol refers to a local whose definition is not known.
	Opaque bool

	module string
	// written has the references as written, and implied the full names of other needs.
	written, implied []string
}

// Need is a reference to a symbol, or to just one instance of a block.
type Need struct {
	Symbol *Symbol
	Key    addr.Key
}

// Block is a resource or data block.
type Block struct {
	*Symbol
	// Provider is nil where the plan does not show it.
	Provider *Provider
	// ProviderKey is the key of the root module's provider configuration that the block uses, or "".
	ProviderKey string
	// Provisioned is set if the block has any provisioner.
	Provisioned bool
	// DestroyProvisioner is set if the block has one, or has any provisioner and there is no source.
	DestroyProvisioner bool
	// CreateFirst is set if the source declares create_before_destroy.
	CreateFirst bool

	expressions      rawjson.Value
	providerArgument hcl.Expression
	// forEach has the references of for_each.
	forEach []string
	// dynamic and ignored name the source's dynamic blocks and ignore_changes.
	dynamic, ignored []string
}

// Block returns the block at an address, or nil if it is not configured.
func (c *Config) Block(address addr.Block) *Block {
	if symbol := c.byName[string(address)]; symbol != nil {
		return symbol.Block
	}
	return nil
}

// SecretOutput reports whether a root output is sensitive.
func (c *Config) SecretOutput(name string) bool { return c.secretOutputs[name] }

// Known reports whether the plan had a configuration at all.
func (c *Config) Known() bool { return c.raw != "" }

// JSON is the configuration as the plan spells it.
func (c *Config) JSON() rawjson.Value { return c.raw }

// Expressions are the block's arguments as the plan spells them.
func (b *Block) Expressions() rawjson.Value { return b.expressions }

// SecretVariable reports whether a root variable is sensitive or ephemeral, or feeds a module's variable that is.
func (c *Config) SecretVariable(name string) bool { return c.secret["var."+name] }

// Imports reports whether an import block names the instance.
func (c *Config) Imports(at addr.Instance) bool {
	return c.imports[at.String()] || c.imports[string(at.Block())]
}

// ProvisionsDestroy reports whether deleting the instance may run a provisioner.
func (c *Config) ProvisionsDestroy(at addr.Instance) bool {
	block := c.Block(at.Block())
	return block != nil && block.DestroyProvisioner || c.provisioned[string(at.Block())]
}

// Sets reports whether the block visibly gives the attribute a value.
func (b *Block) Sets(attribute string) bool {
	expression := b.expressions.Get(attribute)
	return expression != "" && expression.Get("constant_value") != "null" || slices.Contains(b.dynamic, attribute)
}

// Ignores reports whether the source lists the attribute in ignore_changes.
func (b *Block) Ignores(attribute string) bool {
	return slices.Contains(b.ignored, attribute) || slices.Contains(b.ignored, "all")
}

// Constant is the attribute's value if it is written as a constant, or "".
func (b *Block) Constant(attribute string) rawjson.Value {
	return b.expressions.Get(attribute).Get("constant_value")
}

// References lists what the attribute refers to, as written.
func (b *Block) References(attribute string) []string {
	return references(b.expressions.Get(attribute))
}

// Sources lists the blocks that the attribute takes its value from, through variables, locals and outputs.
func (c *Config) Sources(b *Block, attribute string) []Need {
	var found []Need
	seen := map[Need]bool{}
	for _, use := range c.follow(b.module, b.References(attribute)) {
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

// Differs says in a few words how two configurations differ, or returns "".
func (c *Config) Differs(other *Config) string {
	if c.HasSource && other.HasSource {
		here, there := c.contents(), other.contents()
		names := slices.Concat(slices.Collect(maps.Keys(here)), slices.Collect(maps.Keys(there)))
		slices.Sort(names)
		for _, name := range names {
			if !bytes.Equal(here[name], there[name]) {
				return "in " + name
			}
		}
	}
	if rawjson.Equal(c.raw, other.raw) {
		return ""
	}
	for _, symbol := range slices.Concat(c.Symbols, other.Symbols) {
		a, b := c.Block(addr.Block(symbol.Name)), other.Block(addr.Block(symbol.Name))
		if symbol.Block != nil && (a == nil || b == nil || !rawjson.Equal(a.expressions, b.expressions)) {
			return "in " + symbol.Name
		}
	}
	return "outside the resources' arguments"
}

func (c *Config) contents() map[string][]byte {
	contents := map[string][]byte{}
	for _, file := range c.source.Files {
		contents[strings.TrimSpace(file.Module+" "+file.Name)] = file.Data
	}
	return contents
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

// Beside reports whether two symbols are in one module.
func (s *Symbol) Beside(other *Symbol) bool { return s.module == other.module }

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

// Symbol returns the symbol with a full name, or nil.
func (c *Config) Symbol(name string) *Symbol { return c.byName[name] }

// ModuleAround returns the start and end of the innermost configured module that holds a module instance, or nils for the root.
func (c *Config) ModuleAround(instance string) (begin, end *Symbol) {
	for module := addr.Static(instance); module != ""; module = module[:max(0, strings.LastIndex(module, ".module."))] {
		if end := c.byName[module]; end != nil {
			return c.byName[start(module)], end
		}
	}
	return nil, nil
}
