package discover

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/config"
)

// module is what a folder's files say about its use.
type module struct {
	hasBackend bool
	// calls are the folders of its local module calls.
	calls []string
}

var (
	fileSchema     = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "terraform"}, {Type: "module", LabelNames: []string{"name"}}}}
	settingsSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "backend", LabelNames: []string{"type"}}, {Type: "cloud"}}}
)

// read passes over what does not parse, which the engine will report.
func (m *module) read(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	parse := hclparse.NewParser().ParseHCL
	if strings.HasSuffix(path, ".json") {
		parse = hclparse.NewParser().ParseJSON
	}
	file, _ := parse(data, path)
	content, _, _ := file.Body.PartialContent(fileSchema)
	for _, block := range content.Blocks {
		if block.Type == "terraform" {
			settings, _, _ := block.Body.PartialContent(settingsSchema)
			m.hasBackend = m.hasBackend || len(settings.Blocks) > 0
		} else if source := config.Argument(block.Body, "source"); source != nil {
			if value, _ := source.Expr.Value(nil); value.Type() == cty.String && value.IsKnown() && !value.IsNull() && strings.HasPrefix(value.AsString(), ".") {
				m.calls = append(m.calls, filepath.Join(filepath.Dir(path), value.AsString()))
			}
		}
	}
	return nil
}

// libraries are the folders in which, by convention, no root modules lie.
var libraries = []string{"modules", "examples"}

// rootModules picks the folders with a backend or a state, and those that nothing shows to be mere
// modules. Beside Terragrunt, whose units may take their source from anywhere, only a state shows a root.
func rootModules(root string, folders map[string]*module, hasUnits bool) []string {
	called := map[string]bool{}
	for _, m := range folders {
		for _, dir := range m.calls {
			called[dir] = true
		}
	}
	var roots []string
	for dir, m := range folders {
		has := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
		relative, _ := filepath.Rel(root, dir) // it was found under the root
		inLibrary := slices.ContainsFunc(strings.Split(filepath.ToSlash(relative), "/"), func(part string) bool { return slices.Contains(libraries, part) })
		hasState := has("terraform.tfstate") || has("terraform.tfstate.d") || m.hasBackend && has(filepath.Join(".terraform", "terraform.tfstate"))
		if hasState || !hasUnits && !called[dir] && (m.hasBackend || !inLibrary) {
			roots = append(roots, dir)
		}
	}
	return roots
}
