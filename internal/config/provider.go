package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const providerPrefix = "provider "

// Provider is one provider configuration.
type Provider struct {
	*Symbol
	// Key is "aws", "aws.west", or "module.db:aws" for one that a module declares.
	Key string
	// Source is the provider's full name, such as "registry.terraform.io/hashicorp/aws". Old plans lack it.
	Source string

	configured bool
}

// Repeated reports whether the provider has for_each instances that differ, as OpenTofu allows.
func (p *Provider) Repeated() bool {
	return slices.ContainsFunc(p.written, func(reference string) bool { return strings.HasPrefix(reference, "each.") })
}

// Provider returns the provider configuration with a key, or nil.
func (c *Config) Provider(key string) *Provider { return c.providers[key] }

// ProvidersNamed lists the configurations of the provider with a full name, by key.
func (c *Config) ProvidersNamed(source string) []*Provider { return c.providersBySource[source] }

func (c *Config) addProviders(entries rawjson.Value) {
	for key, entry := range entries.Members() {
		symbol := c.declare(providerPrefix+key, entry.Get("module_address").Text())
		symbol.written = references(entry.Get("expressions"))
		p := &Provider{Symbol: symbol, Key: key, Source: entry.Get("full_name").Text(), configured: !entry.Get("expressions").IsEmpty()}
		c.providers[key] = p
		if p.Source != "" {
			c.providersBySource[p.Source] = append(c.providersBySource[p.Source], p)
		}
	}
	for _, providers := range c.providersBySource {
		slices.SortFunc(providers, func(a, b *Provider) int { return strings.Compare(a.Key, b.Key) })
	}
}

// providerFor finds the configuration behind a block's provider_config_key. Before Terraform 1.2, a
// provider that a module inherits has a key of that module's own, such as "db:aws", with nothing behind it.
func (c *Config) providerFor(key string) *Provider {
	if p := c.providers[key]; p != nil && (p.configured || !strings.Contains(key, ":")) {
		return p
	}
	return nil
}

// addProviderSource adds the references that a provider block has in dynamic blocks and in for_each.
func (c *Config) addProviderSource(module string, block *hcl.Block) {
	key := block.Labels[0]
	if alias := keyword(argument(block.Body, "alias")); alias != "" {
		key += "." + alias
	}
	if module != "" {
		key = module + ":" + key
	}
	if p := c.providers[key]; p != nil {
		p.written = append(p.written, bodyReferences(block.Body)...)
	}
}

// ProviderInstance is the for_each instance of its provider that an instance of the block uses, or "" if that
// is not known. It is known where the source picks it by a constant or by each.key.
func (b *Block) ProviderInstance(key addr.Key) addr.Key {
	switch picked := b.providerArgument.(type) {
	case *hclsyntax.IndexExpr:
		if traversal, problems := hcl.AbsTraversalForExpr(picked.Key); !problems.HasErrors() && spell(traversal) == "each.key" {
			return key
		}
	case *hclsyntax.ScopeTraversalExpr:
		if index, ok := picked.Traversal[len(picked.Traversal)-1].(hcl.TraverseIndex); ok && index.Key.Type() == cty.String {
			return addr.StringKey(index.Key.AsString())
		}
	}
	return ""
}
