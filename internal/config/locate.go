package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Range is a stretch of a configuration file. Lines and columns count from 1, and the end is exclusive.
type Range struct {
	// File is relative to the root module, with slashes.
	File                             string
	Line, Column, EndLine, EndColumn int
}

// RangeOf converts a range of a Declaration.
func RangeOf(r hcl.Range) Range {
	return Range{r.Filename, r.Start.Line, r.Start.Column, r.End.Line, r.End.Column}
}

// Declaration is a top-level block, and the file that it stands in.
type Declaration struct {
	*hcl.Block
	File File
}

// sourceText is the configuration's files, parsed.
type sourceText struct {
	folders map[string]string
	// files are sorted by module, and then in the order in which the engine merges them.
	files []File
	// declared has the blocks by symbol name. A locals block stands under each of its names.
	declared map[string][]Declaration
	all      []Declaration
	// statements has "moved FROM", "import TO" and "removed FROM" for each such block.
	statements map[string]bool
	// movedFrom has the source of each moved block, by its module and its destination.
	movedFrom map[[2]string]string
	// broken is set if a file did not parse.
	broken bool
}

// text parses the source on first use. Most plans have no finding to locate.
func (c *Config) text() *sourceText {
	c.parseOnce.Do(func() {
		c.parsed = c.readText()
		c.parsed.parse()
	})
	return c.parsed
}

func (c *Config) readText() *sourceText {
	if len(c.source.Files) > 0 || c.source.Dir == "" {
		return &sourceText{folders: c.folders(c.installed), files: slices.Clone(c.source.Files)}
	}
	t := &sourceText{folders: c.folders(readManifest(manifestIn(c.source.Dir)))}
	for module, folder := range t.folders {
		files, _ := ReadFolder(Under(c.source.Dir, folder), c.source.OpenTofu) // then its blocks have no position
		for _, file := range files {
			file.Module = module
			t.files = append(t.files, file)
		}
	}
	return t
}

func (t *sourceText) parse() {
	rank := func(f File) int {
		if f.Overrides() {
			return 1
		}
		return 0
	}
	slices.SortFunc(t.files, func(a, b File) int {
		return cmp.Or(strings.Compare(a.Module, b.Module), rank(a)-rank(b), strings.Compare(a.Name, b.Name))
	})
	t.declared, t.statements, t.movedFrom = map[string][]Declaration{}, map[string]bool{}, map[[2]string]string{}
	// Many calls may share one module's folder.
	contents := map[string]*hcl.BodyContent{}
	for _, file := range t.files {
		folder, placed := t.folders[file.Module]
		name := strings.TrimPrefix(folder+"/"+file.Name, "./")
		content := contents[name]
		if content == nil || !placed {
			var ok bool
			if content, ok = parseSource(name, file.Data, fileSchema); !ok {
				t.broken = true
				continue
			}
			contents[name] = content
		}
		for _, block := range content.Blocks {
			t.all = append(t.all, Declaration{block, file})
			t.addStatement(file.Module, block)
			for _, name := range declaredNames(block) {
				name = addr.Join(file.Module, name)
				t.declared[name] = append(t.declared[name], Declaration{block, file})
			}
		}
	}
}

// declaredNames lists what a block declares, as references spell it.
func declaredNames(block *hcl.Block) []string {
	labels := strings.Join(block.Labels, ".")
	switch block.Type {
	case "resource":
		return []string{labels}
	case "variable":
		return []string{"var." + labels}
	case "data", "ephemeral", "output", "module":
		return []string{block.Type + "." + labels}
	case "locals":
		locals, _ := block.Body.JustAttributes()
		var names []string
		for _, local := range slices.Sorted(maps.Keys(locals)) {
			names = append(names, "local."+local)
		}
		return names
	}
	return nil
}

// Files lists the configuration's files, from the saved plan or else from the directory.
func (c *Config) Files() []File { return c.text().files }

// Declarations lists the blocks that declare a full name, such as module.db.var.port: its own, then any overrides.
func (c *Config) Declarations(name string) []Declaration { return c.text().declared[name] }

// Locate gives the range of a block's argument, or else of its header. The attribute may be
// a dotted path into nested blocks, or "". The block may also be a module call.
func (c *Config) Locate(block addr.Block, attribute string) (Range, bool) {
	declarations := c.Declarations(string(block))
	if len(declarations) == 0 {
		return Range{}, false
	}
	for _, d := range slices.Backward(declarations) {
		if found, ok := locateIn(d.Body, attribute); ok {
			return RangeOf(found), true
		}
	}
	return RangeOf(declarations[0].DefRange), true
}

// locateIn follows a dotted path as far as the body spells it out.
func locateIn(body hcl.Body, path string) (hcl.Range, bool) {
	name, rest, _ := strings.Cut(path, ".")
	if attribute := Argument(body, name); attribute != nil {
		return attribute.Range, true
	}
	nested := NestedBlocks(body, name)
	for _, block := range nested {
		if found, ok := locateIn(block.Body, rest); ok {
			return found, true
		}
		for _, content := range NestedBlocks(block.Body, "content") {
			if found, ok := locateIn(content.Body, rest); ok {
				return found, true
			}
		}
	}
	if len(nested) == 0 {
		return hcl.Range{}, false
	}
	return nested[0].DefRange(), true
}

// NestedBlocks lists a body's blocks of one type, dynamic ones too. In JSON syntax they read as arguments.
func NestedBlocks(body hcl.Body, name string) []*hclsyntax.Block {
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(native.Blocks), func(block *hclsyntax.Block) bool {
		return block.Type != name && (block.Type != "dynamic" || !slices.Equal(block.Labels, []string{name}))
	})
}

// Argument returns one argument of a body, or nil.
func Argument(body hcl.Body, name string) *hcl.Attribute {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	return content.Attributes[name]
}
