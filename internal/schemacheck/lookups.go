package schemacheck

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/rules"
)

// dataPrefix keeps data sources apart from the resource types of the same names.
const dataPrefix = "data."

// lookup checks a look-up's data sources, and each path in the object, the results or an owner.
func (c *checker) lookup(r rules.Lookup) {
	c.check(r.Types, with(slices.Concat(r.Same, rules.Placeholders(r.Arguments), wanted(r.Where), wanted(r.Except)), r.Unless)...)
	for _, owner := range r.Owners {
		c.check(owner.Types)
		for _, path := range wanted(owner.When) {
			c.someOf(owner.Types, path)
		}
	}
	if r.Finds == rules.Nothing || !c.present[rules.Prefix(r.Data)] {
		return
	}
	list := c.dataSource(r.Data, with(slices.Concat(r.Same, argumentPaths(r.Arguments)), r.Results))
	described := []*node{{fields: map[string]*node{"id": {}}}} // all that a list of ids says
	if results := list.fields[string(r.Results)]; results != nil && results.fields != nil {
		described[0] = results
	}
	if r.Details != "" {
		described = append(described, c.dataSource(r.Details, slices.Concat(r.Same, argumentPaths(r.DetailsArguments))))
	}
	paths := with(slices.Concat(rules.Placeholders(r.DetailsArguments), tested(r.Where), tested(r.Except)), r.Name, r.Description)
	for _, owner := range r.Owners {
		paths = append(paths, tested(owner.When)...)
	}
	for _, path := range paths {
		c.path(dataPrefix+r.Data, described, path)
	}
}

func (c *checker) dataSource(typ string, paths rules.Paths) *node {
	schema, exists := c.types[dataPrefix+typ]
	if c.record(dataPrefix+typ, "there is no such data source", func() bool { return exists }); !exists {
		return &node{dynamic: true}
	}
	for _, path := range paths {
		c.path(dataPrefix+typ, []*node{schema}, path)
	}
	return schema
}

// someOf checks that each type has one of the paths in "a|b".
func (c *checker) someOf(types rules.Globs, path rules.Path) {
	for _, glob := range types {
		if schemas := c.matching(glob); len(schemas) > 0 {
			c.record(glob+"."+string(path), "there is no such attribute", func() bool {
				return slices.ContainsFunc(path.Alternatives(), func(one rules.Path) bool {
					return slices.ContainsFunc(schemas, func(n *node) bool { return n.has(strings.Split(string(one), ".")) })
				})
			})
		}
	}
}

// wanted lists the placeholders in conditions.
func wanted(when map[rules.Path]string) rules.Paths {
	return rules.Placeholders(strings.Join(slices.Sorted(maps.Values(when)), " "))
}

// argumentPaths lists what the body of a block sets.
func argumentPaths(text string) rules.Paths {
	file, _ := hclsyntax.ParseConfig([]byte(text+"\n"), "", hcl.InitialPos) // the loader refuses what does not parse
	var paths rules.Paths
	var add func(prefix string, body *hclsyntax.Body)
	add = func(prefix string, body *hclsyntax.Body) {
		for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
			paths = append(paths, rules.Path(prefix+name))
		}
		for _, block := range body.Blocks {
			add(prefix+block.Type+".", block.Body)
		}
	}
	add("", file.Body.(*hclsyntax.Body))
	return paths
}
