// Package schemacheck checks the types and paths in rules against provider schemas.
package schemacheck

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rules"
)

// Result is what a check found.
type Result struct {
	// Checked counts the distinct types, and pairs of type and path, that were looked up.
	Checked int
	// Skipped lists the providers, by type prefix, that the rules name and the schemas lack.
	Skipped []string
	// Problems has a line for each type or path that the schemas should have, and do not.
	Problems []string
}

// Check looks up every type and path of f in the output of `terraform providers schema -json`.
// A type that a rule names must have each of the rule's paths; of those that a wildcard matches, one must.
func Check(f *rules.File, schemas io.Reader) (Result, error) {
	types, err := readSchemas(schemas)
	if err != nil {
		return Result{}, err
	}
	c := checker{types: types, present: map[string]bool{}, skipped: map[string]bool{}, seen: map[string]bool{}}
	for typ := range types {
		c.present[rules.Prefix(typ)] = true
	}
	for _, v := range f.Versioned {
		c.excused = append(c.excused, v.Names...)
	}
	c.file(f)
	c.result.Skipped = slices.Sorted(maps.Keys(c.skipped))
	return c.result, nil
}

type checker struct {
	types            map[string]*node
	present, skipped map[string]bool // by prefix
	seen             map[string]bool
	excused          rules.Globs
	section          string
	result           Result
}

// check looks up the types, and each path in them. An empty path is an optional key left out.
func (c *checker) check(types rules.Globs, paths ...rules.Path) {
	for _, glob := range types {
		if prefix := rules.Prefix(glob); !c.present[prefix] {
			if !strings.Contains(prefix, "*") {
				c.skipped[prefix] = true
			}
			continue
		}
		schemas := c.matching(glob)
		c.record(glob, "there is no such resource type", func() bool { return len(schemas) > 0 })
		if len(schemas) == 0 {
			continue
		}
		for _, path := range paths {
			for _, one := range path.Alternatives() {
				c.path(glob, schemas, one)
			}
		}
	}
}

func (c *checker) path(glob string, schemas []*node, path rules.Path) {
	if path == "" || path == rules.Anywhere {
		return
	}
	steps := strings.Split(string(path), ".")
	c.record(glob+"."+string(path), "there is no such attribute", func() bool {
		return slices.ContainsFunc(schemas, func(n *node) bool { return n.has(steps) })
	})
}

func (c *checker) matching(glob string) []*node {
	if n, ok := c.types[glob]; ok {
		return []*node{n}
	}
	var schemas []*node
	for typ, n := range c.types {
		if (rules.Globs{glob}).Match(typ) {
			schemas = append(schemas, n)
		}
	}
	return schemas
}

func (c *checker) record(name, problem string, exists func() bool) {
	if c.seen[name] {
		return
	}
	c.seen[name] = true
	c.result.Checked++
	if !exists() && !c.excused.Match(name) {
		c.result.Problems = append(c.result.Problems, fmt.Sprintf("%s: %s (in %s)", name, problem, c.section))
	}
}
