package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const providerPrefix = "provider "

// start names the symbol that all of a module waits for: its count, for_each and depends_on.
// The symbol named as the module itself waits for all that is in it.
func start(module string) string { return module + " (start)" }

// New reads the configuration of plan JSON.
func New(raw rawjson.Value) *Config {
	c := &Config{raw: raw, byName: map[string]*Symbol{}, secret: map[string]bool{}}
	top := raw.Map()
	for key, provider := range top["provider_config"].Members() {
		c.declare(providerPrefix+key, provider.Get("module_address").Text()).written = references(provider.Get("expressions"))
	}
	for name, variable := range top["root_module"].Get("variables").Members() {
		c.declare("var."+name, "")
		c.secret[name] = variable.Get("sensitive").IsTrue() || variable.Get("ephemeral").IsTrue()
	}
	c.addModule("", top["root_module"])
	c.link()
	return c
}

// declare returns the named symbol, whose references are read in the given module.
func (c *Config) declare(name, module string) *Symbol {
	symbol := c.byName[name]
	if symbol == nil {
		symbol = &Symbol{Name: name, module: module}
		c.byName[name] = symbol
		c.Symbols = append(c.Symbols, symbol)
	}
	return symbol
}

// member declares a symbol that runs between the start and the end of its module.
func (c *Config) member(module, name string) *Symbol {
	name = addr.Join(module, name)
	if c.byName[name] == nil && module != "" {
		c.declare(name, module).implied = []string{start(module)}
		if end := c.byName[module]; end != nil {
			end.implied = append(end.implied, name)
		}
	}
	return c.declare(name, module)
}

func (c *Config) addModule(module string, body rawjson.Value) {
	parts := body.Map()
	for _, entry := range parts["resources"].Members() {
		resource := entry.Map()
		at := addr.Instance{Data: resource["mode"].Text() == "data", Type: resource["type"].Text(), Name: resource["name"].Text()}
		symbol := c.member(module, at.String())
		symbol.written = slices.Concat(metaReferences(resource), references(resource["expressions"]), references(resource["provisioners"]))
		key := resource["provider_config_key"].Text()
		symbol.implied = append(symbol.implied, providerPrefix+key)
		symbol.Block = &Block{Symbol: symbol, expressions: resource["expressions"], DestroyProvisioner: !resource["provisioners"].IsEmpty()}
		// Before Terraform 1.2, a module's inherited provider has a key that says nothing.
		if c.byName[providerPrefix+key] != nil && !strings.Contains(key, ":") || module == "" {
			symbol.Block.Provider = key
		}
	}
	for name, output := range parts["outputs"].Members() {
		c.member(module, "output."+name).written = append(references(output.Get("expression")), output.Get("depends_on").Texts()...)
	}
	for name, entry := range parts["module_calls"].Members() {
		call := entry.Map()
		child := c.member(module, "module."+name)
		child.implied = append(child.implied, start(child.Name))
		begin := c.declare(start(child.Name), module)
		begin.written, begin.implied = metaReferences(call), []string{start(module)}
		for variable, expression := range call["expressions"].Members() {
			input := c.member(child.Name, "var."+variable)
			input.module, input.written = module, references(expression)
		}
		c.addModule(child.Name, call["module"])
	}
}

func metaReferences(block map[string]rawjson.Value) []string {
	return slices.Concat(references(block["count_expression"]), references(block["for_each_expression"]), block["depends_on"].Texts())
}

// references collects the references of an expression, or of nested blocks of any shape.
func references(expression rawjson.Value) []string {
	var found []string
	for name, member := range expression.Members() {
		if name == "constant_value" {
			continue
		}
		if list := member.List(); name != "references" || len(list) == 0 || !list[0].IsString() {
			found = append(found, references(member)...)
			continue
		}
		// The JSON follows module.a.out with module.a, which would mean the whole module.
		previous := ""
		for _, reference := range member.Texts() {
			if reference == previous || !addr.Covers(reference, previous) {
				found = append(found, reference)
			}
			previous = reference
		}
	}
	return found
}

// link turns references into needs.
func (c *Config) link() {
	slices.SortFunc(c.Symbols, func(a, b *Symbol) int { return strings.Compare(a.Name, b.Name) })
	for i, symbol := range c.Symbols {
		symbol.Index = i
	}
	for _, symbol := range c.Symbols {
		symbol.Needs, symbol.Opaque = nil, false
		for _, name := range symbol.implied {
			if needed := c.byName[name]; needed != nil {
				symbol.Needs = append(symbol.Needs, Need{Symbol: needed})
			}
		}
		for _, reference := range symbol.written {
			if need, ok := c.resolve(symbol.module, reference); ok && need.Symbol != symbol {
				symbol.Needs = append(symbol.Needs, need)
			} else if strings.HasPrefix(reference, "local.") || strings.HasPrefix(reference, "ephemeral.") {
				symbol.Opaque = true
			}
		}
		slices.SortFunc(symbol.Needs, func(a, b Need) int { return cmp.Or(a.Symbol.Index-b.Symbol.Index, cmp.Compare(a.Key, b.Key)) })
		symbol.Needs = slices.Compact(symbol.Needs)
	}
}

func (c *Config) resolve(module, reference string) (Need, bool) {
	steps, _ := addr.Split(reference) // what follows the name may be any expression
	if len(steps) > 0 && steps[0].Name == "resource" {
		steps = steps[1:]
	}
	if len(steps) < 2 {
		return Need{}, false
	}
	name, key := steps[0].Name+"."+steps[1].Name, steps[1].Key
	switch {
	case len(steps) > 2 && (steps[0].Name == "data" || steps[0].Name == "ephemeral"):
		name, key = name+"."+steps[2].Name, steps[2].Key
	case len(steps) > 2 && steps[0].Name == "module":
		if output := c.byName[addr.Join(module, name)+".output."+steps[2].Name]; output != nil {
			return Need{Symbol: output}, true
		}
	}
	symbol := c.byName[addr.Join(module, name)]
	if symbol == nil || symbol.Block == nil {
		key = ""
	}
	return Need{symbol, key}, symbol != nil
}
