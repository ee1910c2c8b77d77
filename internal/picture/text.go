package picture

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// Widths are in cells of a monospaced font.
const (
	addressWidth = 44
	labelWidth   = 30
	noteWidth    = 100
	maxLines     = 5
	// maxNoteLines leaves room for all that was not checked.
	maxNoteLines = 25
	// maxLabels is how many attributes one arrow names.
	maxLabels = 3
)

// A speller rewrites text so that a format can show all of it.
type speller func(string) string

// lines is the text of a box: its heading, then its address.
func (b box) lines(spell speller) []string {
	heading := shorten(spell(visible(b.heading)), noteWidth)
	return append([]string{heading}, wrap(b.address, addressWidth, spell)...)
}

func (a arrow) lines(spell speller) []string {
	var lines []string
	for i, label := range a.labels {
		if i == maxLabels {
			return append(lines, "and more")
		}
		lines = append(lines, wrap(label, labelWidth, spell)...)
	}
	return lines
}

func (p *Picture) noteLines(limit int, spell speller) []string {
	var lines []string
	for _, note := range p.notes {
		lines = append(lines, wrapTo(maxNoteLines, note, limit, spell)...)
	}
	return lines
}

func visible(s string) string { return printable.Line(strings.ToValidUTF8(s, "\ufffd")) }

// verbatim is the speller of the formats that leave fonts to the viewer.
func verbatim(s string) string { return s }

// wrap breaks text into lines. Past maxLines it drops the middle, since the
// ends of an address tell it from its neighbours.
func wrap(text string, limit int, spell speller) []string {
	return wrapTo(maxLines, text, limit, spell)
}

func wrapTo(most int, text string, limit int, spell speller) []string {
	text = spell(visible(text))
	var lines []string
	for text != "" {
		end := lineEnd(text, limit)
		lines, text = append(lines, text[:end]), text[end:]
	}
	if len(lines) > most {
		lines = slices.Replace(lines, most/2, len(lines)-most/2, "…")
	}
	return lines
}

// lineEnd finds where the first line ends: between the parts of an address
// if it can, else between words, else wherever the line is full.
func lineEnd(text string, limit int) int {
	used, part, word := 0, 0, 0
	for i, r := range text {
		if used > limit/4 {
			if r == '[' || text[i-1] == '.' && r != ' ' {
				part = i
			} else if strings.IndexByte(" _-/", text[i-1]) >= 0 {
				word = i
			}
		}
		if used += runeCells(r); used > limit {
			return cmp.Or(part, word, i)
		}
	}
	return len(text)
}

func shorten(text string, limit int) string {
	if end := lineEnd(text, limit); end < len(text) {
		return text[:end] + "…"
	}
	return text
}

func widest(lines []string) int {
	n := 0
	for _, line := range lines {
		n = max(n, cells(line))
	}
	return n
}

func cells(text string) int {
	n := 0
	for _, r := range text {
		n += runeCells(r)
	}
	return n
}

// runeCells errs on the wide side: even a combining mark takes a cell, which bounds a line's length.
func runeCells(r rune) int {
	if r > unicode.MaxLatin1 {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			return 2
		}
	}
	return 1
}
