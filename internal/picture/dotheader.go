package picture

import (
	"fmt"
	"strings"
	"unicode"
)

// dotHeader is the title, legend and notes as one HTML-like label, which takes no part in the layout.
func (p *Picture) dotHeader() string {
	var b strings.Builder
	row := func(content string) { b.WriteString(`<tr><td align="left">` + content + `</td></tr>`) }
	row(htmlFont(p.titleColour(), 14, "<b>"+escapeHTML(p.title)+"</b>"))
	notes := p.noteLines(noteWidth, verbatim)
	if len(p.boxes) > 0 {
		row(p.dotLegend(max(textWidth(14, p.title), textWidth(10, notes...))))
	}
	for _, line := range notes {
		row(htmlFont(mutedColour, 10, escapeHTML(line)))
	}
	return `<<table border="0" cellspacing="0" cellpadding="2">` + b.String() + `</table>>`
}

// dotLegend ends in a cell that fills the width, or Graphviz would stretch the others.
func (p *Picture) dotLegend(width float64) string {
	const cellPadding = 10
	var row strings.Builder
	cell := func(attributes, colour, text string) {
		fmt.Fprintf(&row, "<td%s>%s</td>", attributes, htmlFont(colour, 10, escapeHTML(text)))
		width -= textWidth(10, text) + cellPadding
	}
	boxes, arrows := p.legend()
	for _, s := range boxes {
		cell(fmt.Sprintf(` border="1" color="%s" bgcolor="%s"`, s.border, s.fill), inkColour, actionName(s.action))
	}
	for _, c := range arrows {
		cell("", arrowStyles[c].colour, " "+arrowStyles[c].sample())
	}
	return fmt.Sprintf(`<table border="0" cellspacing="4" cellpadding="3"><tr>%s<td width="%.0f"></td></tr></table>`,
		&row, max(width, 1))
}

func htmlFont(colour string, size int, html string) string {
	return fmt.Sprintf(`<font color="%s" point-size="%d">%s</font>`, colour, size, html)
}

// escapeHTML keeps to ASCII, which is all that some DOT parsers take here.
func escapeHTML(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\\': // Graphviz expands \G and its kin even in HTML-like labels
			b.WriteString(`\\`)
		case r > unicode.MaxASCII || strings.ContainsRune("&<>]", r):
			fmt.Fprintf(&b, "&#%d;", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
