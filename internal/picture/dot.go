package picture

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/awalterschulze/gographviz"
)

// maxID keeps a node's name well within the length that Graphviz reads as one string.
const maxID = 500

// DOT is the picture in Graphviz's language.
func (p *Picture) DOT() (string, error) {
	g := gographviz.NewGraph()
	root := quoteID("tfunwind")
	errs := []error{g.SetName(root), g.SetDir(true)}
	for name, value := range quoteAll(attrs{
		"rankdir": "LR", "ranksep": "0.55", "nodesep": "0.22", "pad": "0.25",
		"labelloc": "t", "labeljust": "l", "fontname": fontFamily, "bgcolor": paperColour,
	}) {
		errs = append(errs, g.AddAttr(root, name, value))
	}
	errs = append(errs, g.AddAttr(root, "label", p.dotHeader()))

	// A chain of headings, each on a rank with its boxes, fixes the columns.
	ranks := make([]string, len(p.columns))
	for i, heading := range p.columns {
		ranks[i] = quoteID(fmt.Sprintf("column %d", i+1))
		errs = append(errs,
			g.AddSubGraph(root, ranks[i], quoteAll(attrs{"rank": "same"})),
			g.AddNode(ranks[i], quoteID(heading), dotText([]string{heading}, attrs{
				"shape": "plaintext", "fontcolor": mutedColour, "fontsize": "13", "height": "0.4",
			})))
		if i > 0 {
			errs = append(errs, g.AddEdge(quoteID(p.columns[i-1]), quoteID(heading), true,
				quoteAll(attrs{"style": "invis", "weight": "100"})))
		}
	}
	for i, b := range p.boxes {
		parent := ranks[b.column]
		if b.junction {
			parent = root
		}
		errs = append(errs, g.AddNode(parent, p.dotID(i), dotBox(b)))
	}
	for _, a := range p.arrows {
		errs = append(errs, g.AddEdge(p.dotID(a.from), p.dotID(a.to), true, p.dotArrow(a)))
	}
	tree, err := g.WriteAst()
	if err := errors.Join(append(errs, err)...); err != nil {
		return "", fmt.Errorf("building the DOT graph: %w", err)
	}
	return tree.String(), nil
}

type attrs = map[string]string

func (p *Picture) dotID(i int) string {
	if b := p.boxes[i]; !b.junction && len(b.id) <= maxID {
		return quoteID(b.id)
	}
	return quoteID(fmt.Sprintf("node %d", i))
}

func dotBox(b box) attrs {
	if b.junction {
		return quoteAll(attrs{"shape": "point", "width": "0.1", "color": arrowStyles[plain].colour})
	}
	style := styleOf(b.action)
	return dotText(b.lines(verbatim), attrs{
		"shape": "box", "style": "rounded,filled", "margin": "0.14,0.08", "penwidth": decimal(b.borderWidth()),
		"fillcolor": style.fill, "color": style.border, "fontcolor": inkColour, "fontsize": "11",
	})
}

func (p *Picture) dotArrow(a arrow) attrs {
	style := arrowStyles[a.class]
	set := attrs{"color": style.colour, "penwidth": decimal(style.width), "arrowsize": "0.7"}
	if style.dashed {
		set["style"] = "dashed"
	}
	if p.boxes[a.to].junction {
		set["arrowhead"] = "none"
	}
	if !p.forward(a) {
		set["constraint"] = "false"
	}
	if len(a.labels) == 0 {
		return quoteAll(set)
	}
	set["fontcolor"], set["fontsize"] = style.colour, "10"
	return dotText(a.lines(verbatim), set)
}

// dotHeader is the title, legend and notes as one HTML-like label, which takes no part in the layout.
func (p *Picture) dotHeader() string {
	var b strings.Builder
	row := func(content string) { b.WriteString(`<tr><td align="left">` + content + `</td></tr>`) }
	font := func(colour string, size int, text string) string {
		return fmt.Sprintf(`<font color="%s" point-size="%d">%s</font>`, colour, size, text)
	}
	row(font(p.titleColour(), 14, "<b>"+escapeHTML(p.title)+"</b>"))
	if boxes, arrows := p.legend(); len(boxes) > 0 {
		key := `<table align="left" border="0" cellspacing="4" cellpadding="3"><tr>`
		for _, s := range boxes {
			key += fmt.Sprintf(`<td border="1" color="%s" bgcolor="%s">%s</td>`,
				s.border, s.fill, font(inkColour, 10, escapeHTML(actionName(s.action))))
		}
		for _, c := range arrows {
			key += "<td>" + font(arrowStyles[c].colour, 10, escapeHTML(" "+arrowStyles[c].sample())) + "</td>"
		}
		row(key + "</tr></table>")
	}
	for _, line := range p.noteLines(verbatim) {
		row(font(mutedColour, 10, escapeHTML(line)))
	}
	return `<<table border="0" cellspacing="0" cellpadding="2">` + b.String() + `</table>>`
}

// dotText quotes the attributes, and adds a label of left-aligned lines.
func dotText(lines []string, set attrs) attrs {
	set["fontname"] = fontFamily
	quoteAll(set)
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)
	set["label"] = `"` + escape.Replace(strings.Join(lines, "\n")+"\n") + `"`
	return set
}

func quoteAll(set attrs) attrs {
	for name, value := range set {
		set[name] = strconv.Quote(value)
	}
	return set
}

// quoteID escapes & too, since Graphviz copies whatever looks like an entity into its SVG.
func quoteID(id string) string { return strconv.Quote(strings.ReplaceAll(id, "&", "&amp;")) }

// escapeHTML doubles backslashes, since Graphviz expands \G and its kin even in HTML-like labels.
func escapeHTML(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`).Replace(text)
}

func decimal(x float64) string { return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0") }
