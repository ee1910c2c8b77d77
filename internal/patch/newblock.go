package patch

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
)

// fallbackFile takes new blocks where the root module has no file that can.
const fallbackFile = "tfunwind.tf"

// addBlock writes a moved, import or removed block. Each goes in the root module, from where
// it can name one instance of any module, even of a downloaded one.
func (d *draft) addBlock(edit diag.Edit) *diag.Obstacle {
	kind, subject, arguments := "moved", edit.From, "from = "+edit.From+"\nto = "+edit.Address
	switch edit.Kind {
	case diag.AddImport:
		kind, subject, arguments = "import", edit.Address, "to = "+edit.Address+"\nid = "+edit.Value
	case diag.AddRemoved:
		subject = addr.Static(edit.From)
		kind, arguments = "removed", "from = "+subject+"\n\nlifecycle {\ndestroy = false\n}"
	}
	if edit.Kind == diag.AddImport && edit.Value == "" {
		return &diag.Obstacle{Kind: diag.NoImportID, Block: subject}
	}
	if len(d.config.Files()) == 0 {
		return &diag.Obstacle{Kind: diag.NoSource, Block: addr.Static(subject)}
	}
	// The engine refuses a second block for the same object. One that is there is the user's decision.
	if d.config.HasStatement(kind, subject) {
		return &diag.Obstacle{Kind: diag.StatementExists, Block: subject, Argument: kind}
	}
	if key := kind + " " + subject; !d.stated[key] {
		d.stated[key] = true
		p := d.pieceBeside(addr.Outermost(addr.Static(edit.Address)))
		p.added = append(p.added, string(hclwrite.Format([]byte(kind+" {\n"+arguments+"\n}\n"))))
	}
	return nil
}

// pieceBeside returns the root module's declaration of a name or, with none, the end of a file.
func (d *draft) pieceBeside(name string) *piece {
	if declarations := d.config.Declarations(name); len(declarations) > 0 && takesBlocks(declarations[0].File) {
		return d.pieceOf(declarations[0])
	}
	file := config.File{Name: fallbackFile}
	files := d.config.Files()
	for _, preferred := range []string{fallbackFile, "main.tf"} {
		if at := slices.IndexFunc(files, func(f config.File) bool { return f.Module == "" && f.Name == preferred }); at >= 0 {
			file = files[at]
		}
	}
	return d.pieceAt(file, len(file.Data), len(file.Data))
}

func takesBlocks(f config.File) bool { return !f.IsJSON() && !f.Overrides() }
