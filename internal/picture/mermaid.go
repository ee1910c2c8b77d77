package picture

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mermaidLinks differ in shape, so that they tell apart without their colours.
var mermaidLinks = [...]string{plain: "-->", possible: "-.->", inferred: "==>", deadlock: "-.->"}

// Mermaid is the picture as a Mermaid flowchart, with no code fence.
func (p *Picture) Mermaid() string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	add("---\ntitle: %q\n---\nflowchart LR", p.title)

	column := -1
	for i, b := range p.boxes {
		if b.junction {
			add(`  n%d((" ")):::junction`, i)
			continue
		}
		if b.column != column {
			column = b.column
			add("  subgraph w%d[%s]", column, mermaidText(p.columns[column]))
		}
		add("    n%d[%s]:::%s", i, mermaidText(b.lines(verbatim)...), styleOf(b.action).action)
		if i+1 == len(p.boxes) || p.boxes[i+1].junction || p.boxes[i+1].column != column {
			add("  end")
		}
	}

	var links [len(arrowStyles)][]string
	for i, a := range p.arrows {
		link := mermaidLinks[a.class]
		if len(a.labels) > 0 {
			link += "|" + mermaidText(a.lines(verbatim)...) + "|"
		}
		add("  n%d %s n%d", a.from, link, a.to)
		links[a.class] = append(links[a.class], strconv.Itoa(i))
	}
	for _, i := range p.unlinkedColumns() {
		add("  w%d ~~~ w%d", i, i+1)
	}

	boxes, arrows := p.legend()
	add("  legend[%s]:::note", mermaidText(p.mermaidLegend()...))
	for _, c := range arrows {
		s := arrowStyles[c]
		add("  linkStyle %s stroke:%s,stroke-width:%spx", strings.Join(links[c], ","), s.colour, decimal(s.width))
	}
	for _, s := range boxes {
		add("  classDef %s fill:%s,stroke:%s,color:%s", s.action, s.fill, s.border, inkColour)
	}
	add("  classDef junction fill:%s,stroke:none", arrowStyles[plain].colour)
	add("  classDef note fill:none,stroke:none,text-align:left")
	for i := range p.columns {
		add("  style w%d fill:#818b981a,stroke:none", i)
	}
	for i, b := range p.boxes {
		if b.focused {
			add("  style n%d stroke-width:%spx", i, decimal(b.borderWidth()))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// unlinkedColumns lists the columns that no arrow puts before the next. Mermaid would stack those.
func (p *Picture) unlinkedColumns() []int {
	linked := make([]bool, len(p.columns))
	for _, a := range p.arrows {
		if from := p.boxes[a.from].column; p.boxes[a.to].column == from+1 {
			linked[from] = true
		}
	}
	var unlinked []int
	for i := range len(p.columns) - 1 {
		if !linked[i] {
			unlinked = append(unlinked, i)
		}
	}
	return unlinked
}

// mermaidLegend is one block of text, since sample boxes and arrows would pass for part of the plan.
func (p *Picture) mermaidLegend() []string {
	if len(p.boxes) == 0 {
		return []string{"The plan is empty."}
	}
	boxes, arrows := p.legend()
	var names []string
	for _, s := range boxes {
		names = append(names, actionName(s.action))
	}
	lines := []string{strings.Join(names, ", ")}
	for _, c := range arrows {
		lines = append(lines, arrowStyles[c].sample())
	}
	return append(lines, p.noteLines(verbatim)...)
}

// mermaidText quotes lines as a label. Mermaid reads a label as HTML, Markdown,
// maths and icon names, so all that is not known to be inert becomes an entity.
func mermaidText(lines ...string) string {
	var b strings.Builder
	for n, line := range lines {
		if n > 0 {
			b.WriteString("<br>")
		}
		for i, r := range line {
			if inert(line[:i], r, line[i+utf8.RuneLen(r):]) {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, "#%d;", r)
			}
		}
	}
	return `"` + b.String() + `"`
}

func inert(before string, r rune, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := alphanumeric(last) && alphanumeric(next)
	switch r {
	case '_', '-': // elsewhere, emphasis or a list
		return inWord
	case '.': // a numbered list, or a link
		return alphanumeric(next) && !strings.HasSuffix(strings.ToLower(before), "www")
	case ' ': // Mermaid finds "direction TB" anywhere in a line
		return before != "" && after != "" && !strings.HasSuffix(before, "direction")
	}
	return alphanumeric(r) || strings.ContainsRune(",/'×·…─╌━►", r)
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
