package patch

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfunwind/tfunwind/internal/config"
)

// A piece is edited as text, at the ranges that the parser gives, and then goes through
// hclwrite's formatter. Its syntax tree would reformat all of a file that is not tidy, and
// cannot add to a block that is written on one line.

// finished is the piece's new text. It is formatted only if it was before.
func (p *piece) finished(newline string) string {
	if p.after == p.before {
		return p.before
	}
	text := p.after
	if string(hclwrite.Format([]byte(p.before))) == p.before {
		text = string(hclwrite.Format([]byte(text)))
	}
	if newline != "\n" && strings.Count(p.before, "\n") == strings.Count(p.before, newline) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, newline, "\n"), "\n", newline)
	}
	return text
}

// blocksAt parses the piece as it is now, and lists the blocks that a path of block types leads to.
func (p *piece) blocksAt(path []string) []*hclsyntax.Block {
	file, _ := hclsyntax.ParseConfig([]byte(p.after), "", hcl.InitialPos) // each edit leaves it valid
	blocks := file.Body.(*hclsyntax.Body).Blocks
	for _, name := range path {
		var inner []*hclsyntax.Block
		for _, block := range blocks {
			for _, nested := range config.NestedBlocks(block.Body, name) {
				if nested.Type == "dynamic" {
					inner = append(inner, config.NestedBlocks(nested.Body, "content")...)
				} else {
					inner = append(inner, nested)
				}
			}
		}
		blocks = inner
	}
	return blocks
}

// arguments lists each argument at a dotted path, the last first, so that replacing one does not move the next.
func (p *piece) arguments(path string) []*hclsyntax.Attribute {
	blocks, name := splitPath(path)
	var found []*hclsyntax.Attribute
	for _, block := range slices.Backward(p.blocksAt(blocks)) {
		if argument := block.Body.Attributes[name]; argument != nil {
			found = append(found, argument)
		}
	}
	return found
}

func splitPath(path string) (blocks []string, name string) {
	steps := strings.Split(path, ".")
	return steps[:len(steps)-1], steps[len(steps)-1]
}

func (p *piece) text(r hcl.Range) string { return p.after[r.Start.Byte:r.End.Byte] }

func (p *piece) replace(r hcl.Range, text string) { p.splice(r.Start.Byte, r.End.Byte, text) }

func (p *piece) splice(start, end int, text string) { p.after = p.after[:start] + text + p.after[end:] }

// add writes a new argument, and any blocks that are missing on its path.
func (p *piece) add(path, value string) {
	blocks, name := splitPath(path)
	lines := []string{name + " = " + value}
	for len(p.blocksAt(blocks)) == 0 {
		for i := range lines {
			lines[i] = p.indentStep() + lines[i]
		}
		lines = slices.Concat([]string{blocks[len(blocks)-1] + " {"}, lines, []string{"}"})
		blocks = blocks[:len(blocks)-1]
	}
	p.appendTo(p.blocksAt(blocks)[0], lines, len(blocks) == 0)
}

// appendTo writes lines at the end of a block, perhaps after a blank one. A block on one line is opened up.
func (p *piece) appendTo(block *hclsyntax.Block, lines []string, apart bool) {
	outer := p.indentAt(block.TypeRange.Start.Byte)
	inner := outer + p.indentStep()
	start, end := block.OpenBraceRange.End.Byte, block.CloseBraceRange.Start.Byte
	body := strings.TrimRight(p.after[start:end], " \t\r\n")
	if onOneLine := !strings.HasSuffix(strings.TrimRight(p.after[start:end], " \t"), "\n"); onOneLine && body != "" {
		body = "\n" + inner + strings.TrimLeft(body, " \t")
	}
	if apart && body != "" {
		body += "\n"
	}
	p.splice(start, end, body+"\n"+inner+strings.Join(lines, "\n"+inner)+"\n"+outer)
}

// indentAt is the indentation of the line that holds an offset.
func (p *piece) indentAt(offset int) string {
	line := p.after[strings.LastIndexByte(p.after[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentStep is one level of indentation, as the block's first indented line has it.
func (p *piece) indentStep() string {
	for line := range strings.Lines(p.before) {
		if text := strings.TrimLeft(line, " \t"); text != line && strings.TrimSpace(text) != "" {
			return line[:len(line)-len(text)]
		}
	}
	return "  "
}
