package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Origin is a place in the user's own files that an argument's value comes from.
type Origin struct {
	Kind OriginKind
	// Owner is the block or module call that has the argument, or "" for a local or a variable.
	Owner, Name string
	Range       Range
}

// OriginKind says what stands at an Origin.
type OriginKind int

// The kinds of origin.
const (
	// ByArgument is an argument of a resource or of a module call, for_each included.
	ByArgument OriginKind = iota
	// ByDefault is an input that a module call leaves out. The range is the call's header.
	ByDefault
	ByLocal
	// ByVariable is a variable of the root module.
	ByVariable
)

// Trace follows a block's argument back through variables and locals, to where the user can change it. It
// returns nothing without the source, or if a downloaded module fixes the value. Inputs that are set come first.
func (c *Config) Trace(block addr.Block, attribute string) []Origin {
	t := tracer{Config: c, seen: map[string]bool{}}
	name, _, _ := strings.Cut(attribute, ".")
	t.argument(string(block), name)
	unset := func(o Origin) int {
		if o.Kind == ByDefault {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(t.origins, func(a, b Origin) int { return unset(a) - unset(b) })
	return t.origins
}

type tracer struct {
	*Config
	// reached counts the ways that have led to an origin.
	reached int
	origins []Origin
	// seen has the variables and locals that were followed, with how they ended.
	seen map[string]bool
}

func (t *tracer) add(origin Origin) { t.origins, t.reached = append(t.origins, origin), t.reached+1 }

// argument traces an argument or nested block of a resource or module call, and reports whether it is written.
func (t *tracer) argument(owner, name string) bool {
	for _, d := range slices.Backward(t.Declarations(owner)) {
		if found, ok := locateIn(d.Body, name); ok {
			origin := Origin{ByArgument, owner, name, RangeOf(found)}
			if argument := Argument(d.Body, name); argument != nil {
				t.expression(d.File.Module, origin, argument.Expr)
				return true
			}
			var written []string
			for _, block := range NestedBlocks(d.Body, name) {
				written = append(written, bodyReferences(block.Body)...)
			}
			slices.Sort(written)
			t.references(d.File.Module, origin, written, false)
			return true
		}
	}
	return false
}

func (t *tracer) expression(module string, at Origin, expression hcl.Expression) {
	_, passesOn := expression.(*hclsyntax.ScopeTraversalExpr)
	t.references(module, at, traversals(expression.Variables()), passesOn)
}

// references goes on from an expression. Within a module it follows every input, since they are what a
// caller sets. In the root module it follows only a value that is passed on as it is.
func (t *tracer) references(module string, at Origin, written []string, passesOn bool) {
	followed := false
	if module != "" || passesOn {
		for _, reference := range written {
			followed = t.reference(module, at.Owner, reference) || followed
		}
	}
	if m := t.modules[module]; !followed && m != nil && !m.Downloaded {
		t.add(at)
	}
}

// reference follows one reference, and reports whether it leads to an origin.
func (t *tracer) reference(module, owner, reference string) bool {
	steps, _ := addr.Split(reference)
	if len(steps) < 2 || !slices.Contains([]string{"var", "local", "each"}, steps[0].Name) {
		return false
	}
	kind, name := steps[0].Name, steps[1].Name
	full := addr.Join(module, kind+"."+name)
	if kind == "each" {
		full = owner + ".for_each"
	}
	if found, seen := t.seen[full]; seen {
		if found {
			t.reached++
		}
		return found
	}
	t.seen[full] = false // ends a cycle of locals
	before := t.reached
	switch declarations := t.Declarations(full); {
	case kind == "each":
		t.argument(owner, "for_each")
	case len(declarations) == 0:
	case kind == "local":
		local := Argument(declarations[len(declarations)-1].Body, name)
		t.expression(module, Origin{ByLocal, "", full, RangeOf(local.Range)}, local.Expr)
	case module == "":
		t.add(Origin{ByVariable, "", full, RangeOf(declarations[0].DefRange)})
	case !t.argument(module, name):
		if call, ok := t.Locate(addr.Block(module), ""); ok && !t.ModuleOf(module).Downloaded {
			t.add(Origin{ByDefault, module, name, call})
		}
	}
	t.seen[full] = t.reached > before
	return t.seen[full]
}
