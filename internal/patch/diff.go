package patch

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Replacement puts Text in the place of whole lines. An empty range is an insertion.
type Replacement struct {
	config.Range
	Text string
}

// Replacements lists what turns Before into After, from the top of the file down.
func (c Change) Replacements() []Replacement {
	line, counted := 1, 0
	position := func(offset int) (int, int) {
		line, counted = line+strings.Count(c.Before[counted:offset], "\n"), offset
		return line, 1 + utf8.RuneCountInString(c.Before[strings.LastIndexByte(c.Before[:offset], '\n')+1:offset])
	}
	var replacements []Replacement
	for _, edit := range udiff.Lines(c.Before, c.After) {
		r := Replacement{Range: config.Range{File: c.Path}, Text: edit.New}
		r.Line, r.Column = position(edit.Start)
		r.EndLine, r.EndColumn = position(edit.End)
		replacements = append(replacements, r)
	}
	return replacements
}

// Diff writes the changes as a unified diff, with paths under a folder. The source may spell out a secret, so
// a file's context is left out where it would reveal one. If a changed line does, it is hidden, and exact is false.
func Diff(changes []Change, folder string, reveals func(text string) bool) (diff string, exact bool) {
	var all strings.Builder
	exact = true
	for _, c := range changes {
		old, label := "a/"+path.Join(folder, c.Path), "b/"+path.Join(folder, c.Path)
		if c.New {
			old = "/dev/null"
		}
		all.WriteString("--- " + old + "\n+++ " + label + "\n")
		lines := c.hunks(udiff.DefaultContextLines)
		secret := func(line string) bool { return strings.ContainsAny(line[:1], " +-") && reveals(line[1:]) }
		if slices.ContainsFunc(lines, secret) {
			lines = c.hunks(0)
		}
		for _, line := range lines {
			if secret(line) {
				line, exact = line[:1]+plan.Hidden+"\n", false
			}
			all.WriteString(line)
		}
	}
	return all.String(), exact
}

// hunks returns the lines of the file's diff that follow its two headers.
func (c Change) hunks(context int) []string {
	text, _ := udiff.ToUnified("a", "b", c.Before, udiff.Lines(c.Before, c.After), context) // the edits are its own
	lines := slices.Collect(strings.Lines(text))
	return lines[min(2, len(lines)):]
}
