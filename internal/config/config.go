// Package config is the configuration behind a plan: its blocks, and how they refer to each other.
package config

import (
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfunwind/tfunwind/internal/addr"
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
	// dynamic has the references of the source's dynamic blocks, by the top-level attribute that they are or lie in.
	dynamic map[string][]string
	// ignored and triggers are the source's ignore_changes and replace_triggered_by.
	ignored, triggers []string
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
	_, dynamic := b.dynamic[attribute]
	return expression != "" && expression.Get("constant_value") != "null" || dynamic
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

// Beside reports whether two symbols are in one module.
func (s *Symbol) Beside(other *Symbol) bool { return s.module == other.module }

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
