package schemacheck

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/rules"
)

// node is a value as paths see it: blocks, nested attributes and objects alike, with lists flattened.
type node struct {
	fields map[string]*node
	// element is what any key of a map leads to.
	element *node
	// dynamic values can have any shape.
	dynamic bool
}

func readSchemas(r io.Reader) (map[string]*node, error) {
	const want = "this is not the output of `terraform providers schema -json`"
	var schemas tfjson.ProviderSchemas
	if err := json.NewDecoder(r).Decode(&schemas); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, errors.New(want)
		}
		return nil, fmt.Errorf("%s: %w", want, err)
	}
	types := map[string]*node{}
	for _, provider := range schemas.Schemas {
		if provider == nil {
			continue
		}
		for typ, schema := range provider.ResourceSchemas {
			if schema == nil {
				continue
			}
			n := fromBlock(schema.Block)
			// Two providers can have one type, as google and google-beta do.
			if other, ok := types[typ]; ok {
				n = merge(n, other)
			}
			types[typ] = n
		}
		for typ, schema := range provider.DataSourceSchemas {
			if schema != nil {
				types[dataPrefix+typ] = fromBlock(schema.Block)
			}
		}
	}
	if len(types) == 0 {
		return nil, errors.New(want + ", or it has no resource types; run it where `terraform init` has installed the providers")
	}
	return types, nil
}

func merge(a, b *node) *node {
	if a.fields == nil {
		return b
	}
	for name, field := range b.fields {
		if own, ok := a.fields[name]; ok {
			field = merge(own, field)
		}
		a.fields[name] = field
	}
	return a
}

func fromBlock(block *tfjson.SchemaBlock) *node {
	if block == nil {
		return &node{}
	}
	n := fromAttributes(block.Attributes)
	for name, nested := range block.NestedBlocks {
		if nested != nil {
			n.fields[name] = nest(nested.NestingMode, fromBlock(nested.Block))
		}
	}
	return n
}

func fromAttributes(attributes map[string]*tfjson.SchemaAttribute) *node {
	n := &node{fields: map[string]*node{}}
	for name, attribute := range attributes {
		switch {
		case attribute == nil:
		case attribute.AttributeNestedType != nil:
			nested := attribute.AttributeNestedType
			n.fields[name] = nest(nested.NestingMode, fromAttributes(nested.Attributes))
		default:
			n.fields[name] = fromType(attribute.AttributeType)
		}
	}
	return n
}

func nest(mode tfjson.SchemaNestingMode, n *node) *node {
	if mode == tfjson.SchemaNestingModeMap {
		return &node{element: n}
	}
	return n
}

func fromType(t cty.Type) *node {
	switch {
	case t.IsListType(), t.IsSetType():
		return fromType(t.ElementType())
	case t.IsMapType():
		return &node{element: fromType(t.ElementType())}
	case t.IsObjectType():
		n := &node{fields: map[string]*node{}}
		for name, field := range t.AttributeTypes() {
			n.fields[name] = fromType(field)
		}
		return n
	}
	return &node{dynamic: t == cty.DynamicPseudoType || t.IsTupleType()}
}

// has reports whether the steps of a path lead anywhere.
func (n *node) has(steps []string) bool {
	if len(steps) == 0 || n.dynamic {
		return true
	}
	if steps[0] == string(rules.Anywhere) {
		return n.hasBelow(steps[1:])
	}
	for name, field := range n.fields {
		if (rules.Globs{steps[0]}).Match(name) && field.has(steps[1:]) {
			return true
		}
	}
	return n.element != nil && n.element.has(steps[1:])
}

// hasBelow is has at any depth. Maps and dynamic values do not count, or tags would excuse every slip.
func (n *node) hasBelow(steps []string) bool {
	if n.element != nil {
		return n.element.hasBelow(steps)
	}
	if !n.dynamic && n.has(steps) {
		return true
	}
	for _, field := range n.fields {
		if field.hasBelow(steps) {
			return true
		}
	}
	return false
}
