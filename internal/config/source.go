package config

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/addr"
)

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: []string{"type", "name"}},
		{Type: "data", LabelNames: []string{"type", "name"}},
		{Type: "ephemeral", LabelNames: []string{"type", "name"}},
		{Type: "variable", LabelNames: []string{"name"}},
		{Type: "output", LabelNames: []string{"name"}},
		{Type: "module", LabelNames: []string{"name"}},
		{Type: "provider", LabelNames: []string{"name"}},
		{Type: "locals"}, {Type: "moved"}, {Type: "import"}, {Type: "removed"},
	}}
	resourceSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "lifecycle"},
		{Type: "provisioner", LabelNames: []string{"type"}},
		{Type: "dynamic", LabelNames: []string{"name"}},
	}}
)

// addSource adds what the JSON configuration leaves out: locals, dynamic blocks, lifecycle and import blocks.
func (c *Config) addSource() {
	c.HasSource = true
	for _, symbol := range c.Symbols {
		if symbol.Block != nil {
			symbol.Block.DestroyProvisioner = false // until the source shows when it runs
		}
	}
	for _, file := range c.source.Files {
		c.Encrypted = c.Encrypted || file.Module == "" && DeclaresEncryption(file.Name, file.Data)
	}
	for _, d := range c.text().all {
		c.addSourceBlock(d.File.Module, d.Block)
	}
}

func parseSource(name string, data []byte, schema *hcl.BodySchema) (*hcl.BodyContent, bool) {
	var file *hcl.File
	var problems hcl.Diagnostics
	if strings.HasSuffix(name, ".json") {
		file, problems = hcljson.Parse(data, name)
	} else {
		file, problems = hclsyntax.ParseConfig(data, name, hcl.InitialPos)
	}
	if problems.HasErrors() {
		return nil, false
	}
	content, _, problems := file.Body.PartialContent(schema)
	return content, !problems.HasErrors()
}

// DeclaresEncryption reports whether a configuration file has OpenTofu's encryption block.
func DeclaresEncryption(name string, data []byte) bool {
	if !bytes.Contains(data, []byte("encryption")) {
		return false
	}
	only := func(block string) *hcl.BodySchema {
		return &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: block}}}
	}
	content, ok := parseSource(name, data, only("terraform"))
	return ok && slices.ContainsFunc(content.Blocks, func(settings *hcl.Block) bool {
		inner, _, _ := settings.Body.PartialContent(only("encryption"))
		return len(inner.Blocks) > 0
	})
}

func (c *Config) addSourceBlock(module string, block *hcl.Block) {
	name := strings.Join(block.Labels, ".")
	switch block.Type {
	case "locals":
		locals, _ := block.Body.JustAttributes()
		for _, local := range slices.Sorted(maps.Keys(locals)) {
			symbol := c.member(module, "local."+local)
			symbol.written = append(symbol.written, traversals(locals[local].Expr.Variables())...)
		}
	case "resource", "data", "ephemeral", "output":
		if block.Type != "resource" {
			name = block.Type + "." + name
		}
		symbol := c.member(module, name)
		symbol.written = append(symbol.written, bodyReferences(block.Body)...)
		if symbol.Block != nil {
			symbol.Block.addSource(block.Body)
		}
	case "variable":
		ephemeral := isTrue(argument(block.Body, "ephemeral"))
		if ephemeral {
			c.secret[addr.Join(module, "var."+name)] = true
		}
		// A saved plan keeps no ephemeral value, and the engine reads a const one before it opens the plan.
		c.NeedsVariables = c.NeedsVariables || module == "" && (ephemeral || isTrue(argument(block.Body, "const")))
	case "provider":
		c.addProviderSource(module, block)
	case "module":
		for _, setting := range []string{"source", "version"} {
			if expression := argument(block.Body, setting); expression != nil && len(expression.Variables()) > 0 {
				c.NeedsVariables = true
			}
		}
	case "import":
		c.imports[addr.Join(module, target(argument(block.Body, "to")))] = true
	case "removed":
		if inner, _, _ := block.Body.PartialContent(resourceSchema); len(inner.Blocks.OfType("provisioner")) > 0 {
			c.provisioned[addr.Join(module, target(argument(block.Body, "from")))] = true
		}
	}
}

func (b *Block) addSource(body hcl.Body) {
	if picked := argument(body, "provider"); picked != nil {
		b.providerArgument = picked
	}
	if native, ok := body.(*hclsyntax.Body); ok {
		for _, outer := range native.Blocks {
			if outer.Type != "dynamic" {
				b.addDynamicWithin(outer.Type, outer.Body)
			}
		}
	}
	content, _, _ := body.PartialContent(resourceSchema)
	for _, inner := range content.Blocks {
		switch inner.Type {
		case "dynamic":
			b.addDynamic(inner.Labels[0], inner.Body)
		case "provisioner":
			b.DestroyProvisioner = b.DestroyProvisioner || keyword(argument(inner.Body, "when")) == "destroy"
		case "lifecycle":
			b.CreateFirst = b.CreateFirst || isTrue(argument(inner.Body, "create_before_destroy"))
			if ignored := argument(inner.Body, "ignore_changes"); ignored != nil {
				list, _ := hcl.ExprList(ignored)
				for _, expression := range append(list, ignored) {
					b.ignored = append(b.ignored, keyword(expression))
				}
			}
			if triggers := argument(inner.Body, "replace_triggered_by"); triggers != nil {
				list, _ := hcl.ExprList(triggers)
				for _, expression := range list {
					b.triggers = append(b.triggers, target(expression))
				}
			}
		}
	}
}

func (b *Block) addDynamic(attribute string, dynamic hcl.Body) {
	if b.dynamic == nil {
		b.dynamic = map[string][]string{}
	}
	b.dynamic[attribute] = append(b.dynamic[attribute], bodyReferences(dynamic)...)
}

// addDynamicWithin finds the dynamic blocks that lie in a static one.
func (b *Block) addDynamicWithin(attribute string, static *hclsyntax.Body) {
	for _, inner := range static.Blocks {
		if inner.Type == "dynamic" {
			b.addDynamic(attribute, inner.Body)
		} else {
			b.addDynamicWithin(attribute, inner.Body)
		}
	}
}

func argument(body hcl.Body, name string) hcl.Expression {
	if attribute := Argument(body, name); attribute != nil {
		return attribute.Expr
	}
	return nil
}

// keyword reads a bare word, or the quoted one that old configurations have.
func keyword(expression hcl.Expression) string {
	if expression == nil {
		return ""
	}
	if value, problems := expression.Value(nil); !problems.HasErrors() && value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return hcl.ExprAsKeyword(expression)
}

func isTrue(expression hcl.Expression) bool {
	if expression == nil {
		return false
	}
	value, _ := expression.Value(nil)
	return value.RawEquals(cty.True) || keyword(expression) == "true"
}

// target spells an address, as in an import block or a trigger. With a computed key, it is the whole block.
func target(expression hcl.Expression) string {
	switch e := expression.(type) {
	case nil:
		return ""
	case *hclsyntax.IndexExpr:
		return addr.Static(target(e.Collection))
	case *hclsyntax.RelativeTraversalExpr:
		return addr.Static(target(e.Source) + spell(e.Traversal))
	}
	if traversal, problems := hcl.AbsTraversalForExpr(expression); !problems.HasErrors() {
		return spell(traversal)
	}
	// In JSON syntax, an address with a computed key is an expression inside a string.
	if text := keyword(expression); text != "" {
		if parsed, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos); !problems.HasErrors() {
			return target(parsed)
		}
	}
	return ""
}

func bodyReferences(body hcl.Body) []string {
	var found []string
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		// In JSON syntax, nested blocks read as attributes.
		attributes, _ := body.JustAttributes()
		for _, attribute := range attributes {
			found = append(found, traversals(attribute.Expr.Variables())...)
		}
		return found
	}
	for name, attribute := range native.Attributes {
		if name != "provider" && name != "ignore_changes" {
			found = append(found, traversals(attribute.Expr.Variables())...)
		}
	}
	for _, block := range native.Blocks {
		found = append(found, bodyReferences(block.Body)...)
	}
	return found
}

func traversals(list []hcl.Traversal) []string {
	spelled := make([]string, len(list))
	for i, traversal := range list {
		spelled[i] = spell(traversal)
	}
	return spelled
}

func spell(traversal hcl.Traversal) string {
	var text strings.Builder
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			text.WriteString(step.Name)
		case hcl.TraverseAttr:
			text.WriteString("." + step.Name)
		case hcl.TraverseIndex:
			switch {
			case step.Key.IsNull() || !step.Key.IsKnown():
			case step.Key.Type() == cty.String:
				text.WriteString(string(addr.StringKey(step.Key.AsString())))
			case step.Key.Type() == cty.Number:
				index, _ := step.Key.AsBigFloat().Int64()
				text.WriteString(string(addr.IntKey(index)))
			}
		}
	}
	return text.String()
}
