package config

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Outdated reports whether a block in the directory is visibly not the one that plan JSON describes:
// an argument is gone, or has another constant or other references.
func (c *Config) Outdated(address addr.Block) bool {
	block := c.Block(address)
	if block == nil || len(c.source.Files) > 0 {
		return false
	}
	for name, planned := range block.expressions.Members() {
		var argument *hcl.Attribute
		nested := false
		for _, d := range c.Declarations(string(address)) {
			if found := Argument(d.Body, name); found != nil {
				argument = found
			}
			nested = nested || len(NestedBlocks(d.Body, name)) > 0
		}
		if argument == nil && !nested || argument != nil && contradicts(argument.Expr, planned) {
			return true
		}
	}
	return false
}

func contradicts(expression hcl.Expression, planned rawjson.Value) bool {
	if constant := planned.Get("constant_value"); constant != "" {
		value, problems := expression.Value(nil)
		if problems.HasErrors() || !value.IsWhollyKnown() {
			return true
		}
		text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
		return err == nil && !rawjson.Equal(rawjson.Of(text), constant)
	}
	written := traversals(expression.Variables())
	return slices.ContainsFunc(planned.Get("references").Texts(), func(reference string) bool {
		return !slices.ContainsFunc(written, func(w string) bool { return addr.Covers(reference, w) })
	})
}

// ChangedIn names a file of the user's own that differs between a saved plan and a directory, or returns "".
func (c *Config) ChangedIn(dir string) (string, error) {
	planned := map[string]map[string][]byte{}
	for _, file := range c.source.Files {
		if m := c.modules[file.Module]; m != nil && !m.Downloaded {
			folder := c.text().folders[file.Module]
			if planned[folder] == nil {
				planned[folder] = map[string][]byte{}
			}
			planned[folder][file.Name] = file.Data
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(planned)) {
		files, err := ReadFolder(Under(dir, folder), c.source.OpenTofu)
		if err != nil {
			return "", err
		}
		for _, file := range files {
			if data, found := planned[folder][file.Name]; !found || !bytes.Equal(data, file.Data) {
				return path.Join(folder, file.Name), nil
			}
			delete(planned[folder], file.Name)
		}
		if gone := slices.Sorted(maps.Keys(planned[folder])); len(gone) > 0 {
			return path.Join(folder, gone[0]), nil
		}
	}
	return "", nil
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
