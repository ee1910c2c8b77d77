// Package patch carries out a fix's edits in the text of a configuration.
package patch

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
)

// Change is the new text of one file.
type Change struct {
	// Path is relative to the root module, with slashes.
	Path          string
	Before, After string
	// New is set if the file does not exist yet.
	New bool
}

// Make returns the changes that carry the edits out, by path. An edit that is in place
// already changes nothing. If any edit cannot be made, it returns only the obstacle.
func Make(c *config.Config, edits []diag.Edit) ([]Change, *diag.Obstacle) {
	d, obstacle := draftOf(c, edits)
	if obstacle != nil {
		return nil, obstacle
	}
	return d.changes(), nil
}

// Check reports whether Make would change anything, or else what stands in its way. It costs less.
func Check(c *config.Config, edits []diag.Edit) (changes bool, obstacle *diag.Obstacle) {
	d, obstacle := draftOf(c, edits)
	if obstacle != nil {
		return false, obstacle
	}
	for _, p := range d.pieces {
		changes = changes || p.after != p.before || len(p.added) > 0
	}
	return changes, nil
}

// draft collects the new text of top-level blocks, so that an edit costs as much as its block and not its file.
type draft struct {
	config *config.Config
	files  map[string]config.File
	pieces map[place]*piece
	// stated has the moved, import and removed blocks that were added.
	stated map[string]bool
}

// place is where a piece starts.
type place struct {
	path   string
	offset int
}

// piece is a top-level block, or the end of a file.
type piece struct {
	before, after string
	// added has new blocks that follow it.
	added []string
}

func draftOf(c *config.Config, edits []diag.Edit) (*draft, *diag.Obstacle) {
	d := &draft{config: c, files: map[string]config.File{}, pieces: map[place]*piece{}, stated: map[string]bool{}}
	done := map[diag.Edit]bool{}
	for _, edit := range edits {
		if done[edit] {
			continue
		}
		done[edit] = true
		carryOut := d.addBlock
		switch edit.Kind {
		case diag.SetArgument:
			carryOut = d.setArgument
		case diag.AddToList:
			carryOut = d.addToList
		}
		if obstacle := carryOut(edit); obstacle != nil {
			return nil, obstacle
		}
	}
	return d, nil
}

// editable returns the declarations of a block or a module call, if they are the user's to change.
func (d *draft) editable(name string) ([]config.Declaration, *diag.Obstacle) {
	refuse := func(kind diag.ObstacleKind) ([]config.Declaration, *diag.Obstacle) {
		return nil, &diag.Obstacle{Kind: kind, Block: name}
	}
	declarations := d.config.Declarations(name)
	switch {
	case d.config.Symbol(name) == nil:
		return refuse(diag.NotConfigured)
	case d.config.ModuleOf(name).Downloaded:
		return refuse(diag.Downloaded)
	case len(declarations) == 0:
		return refuse(diag.NoSource)
	case slices.ContainsFunc(declarations, func(in config.Declaration) bool { return in.File.IsJSON() }):
		return refuse(diag.JSONSyntax)
	case d.config.Outdated(addr.Block(name)):
		return refuse(diag.Outdated)
	}
	return declarations, nil
}

// pieceOf returns the piece for a block in native syntax.
func (d *draft) pieceOf(declaration config.Declaration) *piece {
	whole := hcl.RangeBetween(declaration.DefRange, declaration.Body.(*hclsyntax.Body).SrcRange)
	return d.pieceAt(declaration.File, whole.Start.Byte, whole.End.Byte)
}

func (d *draft) pieceAt(file config.File, start, end int) *piece {
	at := place{d.config.Path(file), start}
	if d.pieces[at] == nil {
		text := string(file.Data[start:end])
		d.files[at.path], d.pieces[at] = file, &piece{before: text, after: text}
	}
	return d.pieces[at]
}

func (d *draft) changes() []Change {
	byFile := map[string][]int{}
	for at := range d.pieces {
		byFile[at.path] = append(byFile[at.path], at.offset)
	}
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		before := string(d.files[path].Data)
		if after := d.rewrite(path, before, slices.Sorted(slices.Values(byFile[path]))); after != before {
			changes = append(changes, Change{Path: path, Before: before, After: after, New: d.files[path].Data == nil})
		}
	}
	return changes
}

// rewrite puts a file's pieces in the place of the text that they came from.
func (d *draft) rewrite(path, before string, offsets []int) string {
	newline := "\n"
	if strings.Contains(before, "\r\n") {
		newline = "\r\n"
	}
	var after strings.Builder
	copied := 0
	copyTo := func(end int) {
		after.WriteString(before[copied:max(copied, end)])
		copied = max(copied, end)
	}
	for _, offset := range offsets {
		p := d.pieces[place{path, offset}]
		copyTo(offset)
		after.WriteString(p.finished(newline))
		copied += len(p.before)
		if len(p.added) == 0 {
			continue
		}
		copyTo(copied + len(restOfLine.FindString(before[copied:])))
		for _, block := range p.added {
			if after.Len() > 0 && !strings.HasSuffix(after.String(), "\n") {
				after.WriteString(newline)
			}
			if after.Len() > 0 {
				after.WriteString(newline)
			}
			after.WriteString(strings.ReplaceAll(block, "\n", newline))
		}
	}
	copyTo(len(before))
	return after.String()
}

// restOfLine matches up to the line break that ends a block, past any comments that follow its brace.
var restOfLine = regexp.MustCompile(`^(?:[ \t]|/\*(?s:.*?)\*/)*[^\n]*\n?`)
