package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// WrittenArgument is the text that a folder's files give an argument of a resource block, after any overrides.
// It is an expression in native syntax, which can stand anywhere in that module.
func WrittenArgument(files []File, typ, name, argument string) (text string, found bool) {
	for _, overrides := range []bool{false, true} {
		for _, file := range files {
			if file.Overrides() != overrides || !strings.Contains(string(file.Data), name) {
				continue
			}
			content, ok := parseSource(file.Name, file.Data, fileSchema)
			if !ok {
				continue // the engine reports it
			}
			for _, block := range content.Blocks.OfType("resource") {
				if attribute := Argument(block.Body, argument); attribute != nil && slices.Equal(block.Labels, []string{typ, name}) {
					text, found = nativeExpression(file, attribute.Expr), true
				}
			}
		}
	}
	return text, found
}

func nativeExpression(file File, expression hcl.Expression) string {
	text := string(expression.Range().SliceBytes(file.Data))
	if value := rawjson.Value(text); file.IsJSON() && value.IsString() {
		text = nativeTemplate(value.Text())
	}
	if strings.Contains(text, "\n") {
		text += "\n" // a heredoc must end its line
	}
	return "(" + text + ")"
}

// nativeTemplate spells a string of JSON syntax. Like that, a heredoc has no escapes.
func nativeTemplate(template string) string {
	parsed, _ := hclsyntax.ParseTemplate([]byte(template), "", hcl.InitialPos)
	// A lone interpolation keeps its value, which may be null.
	if lone, ok := parsed.(*hclsyntax.TemplateWrapExpr); ok {
		return string(lone.Wrapped.Range().SliceBytes([]byte(template)))
	}
	return fmt.Sprintf("chomp(<<TFUNWIND\n%s\nTFUNWIND\n)", template)
}
