package explain

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Snippet is the text to paste for a fix: a command, or its edits as HCL. It is "" if there is none.
func Snippet(f diag.Finding, fix diag.Fix) string {
	switch fix.Kind {
	case diag.RecordMoves:
		return "terraform apply -refresh-only"
	case diag.ForgetInstance:
		return "terraform state rm " + words.Shell(fix.Objects[0].Address)
	}
	file := hclwrite.NewEmptyFile()
	for _, edit := range fix.Edits {
		if fix.Kind == diag.RulesFirst {
			file.Body().AppendUnstructuredTokens(hclwrite.Tokens{{Type: hclsyntax.TokenComment, Bytes: []byte("# In " + addr.Static(edit.Address) + ":\n")}})
		}
		// In other fixes, edits to further blocks are the same text again.
		if edit.Address == fix.Edits[0].Address || fix.Kind == diag.RulesFirst {
			write(file.Body(), edit, f)
		}
	}
	return strings.TrimSpace(string(file.Bytes()))
}

func write(body *hclwrite.Body, edit diag.Edit, f diag.Finding) {
	switch edit.Kind {
	case diag.SetArgument:
		if value := cmp.Or(edit.Value, edit.Shown); value != "" {
			set(body, edit.Argument, expression(value))
		}
	case diag.AddToList:
		at, _ := addr.Parse(edit.Address) // an edit has an instance's address
		set(body, edit.Argument, hclwrite.TokensForTuple([]hclwrite.Tokens{expression(strings.TrimPrefix(edit.Value, at.Module+"."))}))
	case diag.AddMoved:
		block := body.AppendNewBlock("moved", nil).Body()
		block.SetAttributeRaw("from", expression(edit.From))
		block.SetAttributeRaw("to", expression(edit.Address))
	case diag.AddImport:
		block := body.AppendNewBlock("import", nil).Body()
		block.SetAttributeRaw("to", expression(edit.Address))
		// Where the id is not known, or is secret, this is what the user fills in.
		duplicate, _ := f.Cause.(diag.Duplicate)
		block.SetAttributeRaw("id", expression(cmp.Or(edit.Value, addr.Quote(cmp.Or(duplicate.Import.ID, "THE_RULE_ID")))))
	case diag.AddRemoved:
		block := body.AppendNewBlock("removed", nil).Body()
		block.SetAttributeRaw("from", expression(edit.From))
		set(block, "lifecycle.destroy", hclwrite.TokensForValue(cty.False))
	}
}

// set writes an argument at a dotted path, making the nested blocks on the way.
func set(body *hclwrite.Body, path string, value hclwrite.Tokens) {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		body.SetAttributeRaw(name, value)
		return
	}
	if len(body.Attributes())+len(body.Blocks()) > 0 {
		body.AppendNewline()
	}
	set(body.AppendNewBlock(name, nil).Body(), rest, value)
}

func expression(text string) hclwrite.Tokens {
	return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(text)}}
}
