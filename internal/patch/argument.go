package patch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
)

// setArgument edits each declaration that has the argument, since an override would undo an edit to another.
func (d *draft) setArgument(edit diag.Edit) *diag.Obstacle {
	name := addr.Static(edit.Address)
	declarations, obstacle := d.editable(name)
	if obstacle != nil {
		return obstacle
	}
	var wanted, replaced int
	for _, declaration := range declarations {
		p := d.pieceOf(declaration)
		wanted += len(p.arguments(edit.Argument))
		if edit.Replaces != "" {
			replaced += len(p.arguments(edit.Replaces))
		}
	}
	switch {
	case wanted > 0 && replaced > 0:
		return &diag.Obstacle{Kind: diag.ArgumentTaken, Block: name, Argument: edit.Argument}
	case wanted == 0 && replaced == 0 && edit.Replaces != "":
		return &diag.Obstacle{Kind: diag.NoArgument, Block: name, Argument: edit.Replaces}
	case wanted == 0 && replaced == 0:
		d.pieceOf(declarations[0]).add(edit.Argument, edit.Value)
		return nil
	}
	for _, declaration := range declarations {
		if p := d.pieceOf(declaration); edit.Replaces != "" {
			p.renameArgument(edit)
		} else {
			for _, argument := range p.arguments(edit.Argument) {
				p.replace(argument.Expr.Range(), edit.Value)
			}
		}
	}
	return nil
}

func (p *piece) renameArgument(edit diag.Edit) {
	_, name := splitPath(edit.Argument)
	for _, argument := range p.arguments(edit.Replaces) {
		_, problems := argument.Expr.Value(nil)
		if computed := problems.HasErrors(); computed && edit.Prefix != nil {
			p.replace(argument.Expr.Range(), prefixFrom(p.text(argument.Expr.Range()), argument.Expr, *edit.Prefix))
		} else if edit.Value != "" {
			p.replace(argument.Expr.Range(), edit.Value)
		}
		p.replace(argument.NameRange, name)
	}
}

// prefixFrom turns a name that is computed into a prefix that is too, since a constant would
// suit only one instance in one workspace.
func prefixFrom(text string, name hclsyntax.Expression, limits diag.PrefixLimits) string {
	_, isTemplate := name.(*hclsyntax.TemplateExpr)
	if strings.HasPrefix(text, "<<") {
		text += "\n" // a heredoc ends with its line
	}
	if limits.Strip != "" {
		text, isTemplate = fmt.Sprintf("trimsuffix(%s, %s)", text, addr.Quote(limits.Strip)), false
	}
	if limits.Plain {
		text, isTemplate = fmt.Sprintf(`replace(%s, "/[^A-Za-z0-9-]/", "-")`, text), false
	}
	prefix := `"${` + text + `}-"`
	if isTemplate && strings.HasPrefix(text, `"`) {
		prefix = strings.TrimSuffix(text, `"`) + `-"`
	}
	if limits.Longest > 0 {
		prefix = fmt.Sprintf("substr(%s, 0, %d)", prefix, limits.Longest)
	}
	return prefix
}

// addToList adds an element to a list such as depends_on. A dependency across modules goes in the
// innermost module that holds both, between the blocks or module calls that stand for them there.
func (d *draft) addToList(edit diag.Edit) *diag.Obstacle {
	at, _ := addr.Parse(edit.Address) // an edit has an instance's address
	name, element := string(at.Block()), strings.TrimPrefix(edit.Value, at.Module+".")
	if edit.Argument == "depends_on" {
		module, from, to := addr.Meet(name, addr.Static(edit.Value))
		if name, element = addr.Join(module, from), to; d.config.Symbol(addr.Join(module, to)) == nil {
			return &diag.Obstacle{Kind: diag.NotConfigured, Block: addr.Static(edit.Value)}
		}
	}
	declarations, obstacle := d.editable(name)
	if obstacle != nil {
		return obstacle
	}
	p := d.pieceOf(declarations[0])
	for _, override := range declarations[1:] {
		if other := d.pieceOf(override); len(other.arguments(edit.Argument)) > 0 {
			p = other
		}
	}
	existing := p.arguments(edit.Argument)
	if len(existing) == 0 {
		p.add(edit.Argument, "["+element+"]")
		return nil
	}
	list, ok := existing[0].Expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		return &diag.Obstacle{Kind: diag.ArgumentTaken, Block: name, Argument: edit.Argument}
	}
	if !slices.ContainsFunc(list.Exprs, func(e hclsyntax.Expression) bool { return p.text(e.Range()) == element }) {
		p.prepend(list, element)
	}
	return nil
}

// prepend adds an element at the front, where no comma or comment of another is in the way.
func (p *piece) prepend(list *hclsyntax.TupleConsExpr, element string) {
	at := list.OpenRange.End.Byte
	switch {
	case len(list.Exprs) == 0:
	case list.Exprs[0].Range().Start.Line == list.OpenRange.Start.Line:
		element += ", "
	default:
		element = "\n" + p.indentAt(list.Exprs[0].Range().Start.Byte) + element + ","
	}
	p.splice(at, at, element)
}
