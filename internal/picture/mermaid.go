package picture

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mermaidNoteWidth is narrow because the legend shares the first column, and stretches it.
const mermaidNoteWidth = 56

// Mermaid is the picture as a Mermaid flowchart, with no code fence.
func (p *Picture) Mermaid() string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	// The lines are wrapped already, and Mermaid would wrap them again at 200 pixels.
	add("---\ntitle: %q\nconfig:\n  flowchart:\n    wrappingWidth: 900\n---\nflowchart LR", p.title)

	column := -1
	for i, b := range p.boxes {
		if b.junction {
			add(`  n%d((" ")):::junction`, i)
			continue
		}
		if len(p.lanes) > 0 {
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

	lines = append(lines, p.mermaidLanes()...)
	ranks := p.ranks()
	var links [len(arrowStyles)][]string
	for i, a := range p.arrows {
		link := mermaidLink(a, (ranks[a.to]-ranks[a.from])/2)
		if len(a.labels) > 0 {
			link += "|" + mermaidText(a.lines(verbatim)...) + "|"
		}
		add("  n%d %s n%d", a.from, link, a.to)
		links[a.class] = append(links[a.class], strconv.Itoa(i))
	}
	for _, a := range p.struts() {
		add("  n%d ~~%s n%d", a.from, strings.Repeat("~", min((ranks[a.to]-ranks[a.from])/2, maxLinkLength)), a.to)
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
	for i := range cmp.Or(len(p.lanes), len(p.columns)) {
		add("  style w%d fill:#818b981a,stroke:none", i)
	}
	for i, b := range p.boxes {
		if b.focused {
			add("  style n%d stroke-width:%spx", i, decimal(b.borderWidth()))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// maxLinkLength is the most columns that Mermaid lets a link ask for.
const maxLinkLength = 10

// mermaidLink spells an arrow. Its length is what keeps its ends in their columns.
func mermaidLink(a arrow, length int) string {
	length = min(max(length, 1), maxLinkLength)
	link := "-" + strings.Repeat("-", length) + ">"
	if arrowStyles[a.class].dashed {
		link = "-" + strings.Repeat(".", length) + "->"
	} else if a.class == inferred {
		link = "=" + strings.Repeat("=", length) + ">"
	}
	if a.twoWay {
		return "<" + link
	}
	return link
}

// struts are invisible links to the boxes that no arrow holds in their column.
func (p *Picture) struts() []arrow {
	held := make([]bool, len(p.boxes))
	for _, a := range p.arrows {
		held[a.to] = held[a.to] || p.forward(a)
	}
	last := make([]int, len(p.columns))
	var struts []arrow
	for i, b := range p.boxes {
		if b.junction {
			continue
		}
		last[b.column] = i
		if b.column > 0 && !held[i] {
			struts = append(struts, arrow{from: last[b.column-1], to: i})
		}
	}
	return struts
}

// mermaidLegend is one block of text, since sample boxes and arrows would pass for part of the plan.
func (p *Picture) mermaidLegend() []string {
	if len(p.boxes) == 0 {
		return append([]string{"The plan has no operations."}, p.noteLines(mermaidNoteWidth, verbatim)...)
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
	return append(lines, p.noteLines(mermaidNoteWidth, verbatim)...)
}

// defuse puts an invisible word joiner into what Mermaid acts on even after it has
// decoded entities: maths, a line break, an icon, and its own stand-ins for & and ;.
var defuse = strings.NewReplacer("$", "$\u2060", `\n`, "\\\u2060n", ":fa-", ":\u2060fa-", "ﬂ°", "ﬂ\u2060°", "¶ß", "¶\u2060ß")

// mermaidText quotes lines as a label. Mermaid reads a label as HTML, Markdown,
// maths and icon names, so all that is not known to be inert becomes an entity.
func mermaidText(lines ...string) string {
	var b strings.Builder
	for n, line := range lines {
		if n > 0 {
			b.WriteString("<br>")
		}
		line = defuse.Replace(line)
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
	switch r {
	case '_': // elsewhere, emphasis
		return alphanumeric(last) && alphanumeric(next)
	case '-', '+': // a list
		return before != ""
	case '.': // a numbered list, or a link
		return alphanumeric(next) && !strings.HasSuffix(strings.ToLower(before), "www")
	case ' ': // Mermaid finds "direction TB" anywhere in a line
		return before != "" && after != "" && !strings.HasSuffix(before, "direction")
	}
	return alphanumeric(r) || strings.ContainsRune(",/'=[]×·…─╌━►", r)
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
