package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// start names the symbol that all of a module waits for: its count, for_each and depends_on.
// The symbol named as the module itself waits for all that is in it.
func start(module string) string { return module + " (start)" }

// New reads the configuration of plan JSON, and adds what the source shows.
func New(raw rawjson.Value, source Source) *Config {
	c := &Config{
		raw: raw, source: source, Encrypted: source.Encrypted, installed: readManifest(source.Manifest),
		byName: map[string]*Symbol{}, secret: map[string]bool{}, secretOutputs: map[string]bool{},
		imports: map[string]bool{}, provisioned: map[string]bool{},
		modules: map[string]*Module{"": {}}, providers: map[string]*Provider{}, providersBySource: map[string][]*Provider{},
	}
	top := raw.Map()
	c.addProviders(top["provider_config"])
	c.addModule("", top["root_module"])
	// If a file does not parse, nothing is taken from the source, and the JSON's caution stays.
	if len(source.Files) > 0 && c.Known() && !c.text().broken {
		c.addSource()
	}
	c.link()
	c.spreadSecrets()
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
	for name, variable := range parts["variables"].Members() {
		if module == "" {
			c.declare("var."+name, "")
		}
		if variable.Get("sensitive").IsTrue() || variable.Get("ephemeral").IsTrue() {
			c.secret[addr.Join(module, "var."+name)] = true
		}
	}
	for _, entry := range parts["resources"].Members() {
		c.addResource(module, entry.Map())
	}
	for name, output := range parts["outputs"].Members() {
		c.member(module, "output."+name).written = append(references(output.Get("expression")), output.Get("depends_on").Texts()...)
		if module == "" && output.Get("sensitive").IsTrue() {
			c.secretOutputs[name] = true
		}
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
		c.addCall(child.Name, c.modules[module], call["source"].Text())
		c.addModule(child.Name, call["module"])
	}
}

func (c *Config) addResource(module string, resource map[string]rawjson.Value) {
	name, mode := resource["type"].Text()+"."+resource["name"].Text(), resource["mode"].Text()
	if mode == "data" || mode == "ephemeral" {
		name = mode + "." + name
	}
	symbol := c.member(module, name)
	symbol.written = slices.Concat(metaReferences(resource), references(resource["expressions"]), references(resource["provisioners"]))
	key := resource["provider_config_key"].Text()
	symbol.implied = append(symbol.implied, providerPrefix+key)
	if mode == "ephemeral" {
		return // it has no object, and passes values on as a local does
	}
	symbol.Block = &Block{Symbol: symbol, Provider: c.providerFor(key), expressions: resource["expressions"], DestroyProvisioner: !resource["provisioners"].IsEmpty()}
	symbol.Block.Provisioned, symbol.Block.forEach = symbol.Block.DestroyProvisioner, references(resource["for_each_expression"])
	if module == "" || symbol.Block.Provider != nil && symbol.Block.Provider.module == "" {
		symbol.Block.ProviderKey = key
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
		for _, name := range symbol.implied {
			if needed := c.byName[name]; needed != nil {
				symbol.Needs = append(symbol.Needs, Need{Symbol: needed})
			}
		}
		for _, reference := range symbol.written {
			if use, ok := c.resolve(symbol.module, reference); ok && use.Symbol != symbol {
				symbol.Needs = append(symbol.Needs, use.Need)
			} else if strings.HasPrefix(reference, "local.") || strings.HasPrefix(reference, "ephemeral.") {
				symbol.Opaque = true
			}
		}
		slices.SortFunc(symbol.Needs, func(a, b Need) int { return cmp.Or(a.Symbol.Index-b.Symbol.Index, cmp.Compare(a.Key, b.Key)) })
		symbol.Needs = slices.Compact(symbol.Needs)
	}
}

// spreadSecrets marks the variables and locals whose values go into a secret variable.
func (c *Config) spreadSecrets() {
	for todo := slices.Collect(maps.Keys(c.secret)); len(todo) > 0; todo = todo[1:] {
		symbol := c.byName[todo[0]]
		if symbol == nil {
			continue // a module's variable that is left at its default
		}
		for _, reference := range symbol.written {
			use, ok := c.resolve(symbol.module, reference)
			if ok && !c.secret[use.Symbol.Name] && (strings.HasPrefix(reference, "var.") || strings.HasPrefix(reference, "local.")) {
				c.secret[use.Symbol.Name] = true
				todo = append(todo, use.Symbol.Name)
			}
		}
	}
}

// resolve finds what a reference in a module names.
func (c *Config) resolve(module, reference string) (Use, bool) {
	steps, _ := addr.Split(reference) // what follows the name may be any expression
	if len(steps) > 0 && steps[0].Name == "resource" {
		steps = steps[1:]
	}
	if len(steps) < 2 {
		return Use{}, false
	}
	name, last := steps[0].Name+"."+steps[1].Name, 1
	switch {
	case len(steps) > 2 && (steps[0].Name == "data" || steps[0].Name == "ephemeral"):
		name, last = name+"."+steps[2].Name, 2
	case len(steps) > 2 && steps[0].Name == "module":
		if output := c.byName[addr.Join(module, name)+".output."+steps[2].Name]; output != nil {
			return Use{Need: Need{Symbol: output}}, true
		}
	}
	use := Use{Need: Need{Symbol: c.byName[addr.Join(module, name)]}}
	if use.Symbol != nil && use.Symbol.Block != nil {
		if use.Key = steps[last].Key; last+1 < len(steps) {
			use.Attribute = steps[last+1].Name
		}
	}
	return use, use.Symbol != nil
}
