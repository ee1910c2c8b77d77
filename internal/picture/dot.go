package picture

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/awalterschulze/gographviz"
	"github.com/awalterschulze/gographviz/ast"
)

const (
	// maxID keeps a node's name well within the length that Graphviz reads as one string.
	maxID         = 500
	dotFont       = 11
	pointsPerInch = 72
	dotRoot       = "tfunwind"
)

// DOT is the picture in Graphviz's language.
func (p *Picture) DOT() (string, error) {
	g := &dotGraph{Graph: gographviz.NewGraph()}
	g.check(g.SetName(quoteID(dotRoot)))
	g.check(g.SetDir(true))
	for name, value := range quoteAll(attrs{
		"rankdir": "LR", "ranksep": "0.7", "nodesep": "0.22", "pad": "0.25",
		"labelloc": "t", "labeljust": "l", "fontname": fontFamily, "bgcolor": paperColour,
	}) {
		g.check(g.AddAttr(g.Name, name, value))
	}
	g.check(g.AddAttr(g.Name, "label", p.dotHeader()))
	g.addColumns(p)
	g.addBoxes(p)
	g.addLanes(p)
	for i, a := range p.arrows {
		if p.sideways(a) {
			g.addTurn(p, a, fmt.Sprintf("turn %d", i))
		} else {
			g.addArrow(p, a)
		}
	}
	return g.print()
}

// A dotGraph quotes all that it is given, since gographviz quotes nothing reliably.
type dotGraph struct {
	*gographviz.Graph
	nodes []string // from the top down
	err   error
}

type attrs = map[string]string

func (g *dotGraph) check(err error) { g.err = errors.Join(g.err, err) }

func (g *dotGraph) node(parent, id string, label []string, set attrs) {
	g.nodes = append(g.nodes, quoteID(id))
	g.check(g.AddNode(quoteID(parent), quoteID(id), labelled(label, set)))
}

func (g *dotGraph) edge(from, to string, label []string, set attrs) {
	g.check(g.AddEdge(quoteID(from), quoteID(to), true, labelled(label, set)))
}

func rankID(column int) string { return fmt.Sprintf("column %d", column+1) }

func (p *Picture) nodeID(i int) string {
	if b := p.boxes[i]; !b.junction && len(b.id) <= maxID {
		return b.id
	}
	return fmt.Sprintf("node %d", i)
}

// addColumns fixes the columns with a chain of headings, each on one rank with its boxes.
func (g *dotGraph) addColumns(p *Picture) {
	turns := make([]bool, len(p.columns))
	for _, a := range p.arrows {
		if p.sideways(a) {
			turns[p.boxes[a.from].column] = true
		}
	}
	for i, heading := range p.columns {
		g.check(g.AddSubGraph(g.Name, quoteID(rankID(i)), quoteAll(attrs{"rank": "same"})))
		g.node(rankID(i), heading, []string{heading}, attrs{"shape": "plaintext", "fontcolor": mutedColour, "fontsize": "13", "height": "0.4"})
		if i > 0 {
			set := attrs{"style": "invis", "weight": "100"}
			if turns[i-1] {
				set["minlen"] = "2"
			}
			g.edge(p.columns[i-1], heading, nil, set)
		}
	}
}

func (g *dotGraph) addBoxes(p *Picture) {
	widths := make([]float64, len(p.columns))
	for _, b := range p.boxes {
		widths[b.column] = max(widths[b.column], textWidth(dotFont, b.lines(verbatim)...))
	}
	for i, b := range p.boxes {
		if b.junction {
			g.node(dotRoot, p.nodeID(i), nil, attrs{"shape": "point", "width": "0.1", "color": arrowStyles[plain].colour})
			continue
		}
		style := styleOf(b.action)
		g.node(rankID(b.column), p.nodeID(i), b.lines(verbatim), attrs{
			"shape": "box", "style": "rounded,filled", "margin": "0.14,0.08", "width": decimal(widths[b.column]/pointsPerInch + 0.4),
			"fillcolor": style.fill, "color": style.border, "penwidth": decimal(b.borderWidth()),
			"fontcolor": inkColour, "fontsize": decimal(dotFont),
		})
	}
}

func (g *dotGraph) addArrow(p *Picture, a arrow) {
	set := arrowStyles[a.class].dot()
	if p.boxes[a.to].junction {
		set["arrowhead"] = "none"
	}
	if !p.forward(a) {
		set["constraint"] = "false"
	}
	if len(a.labels) > 0 {
		set["fontcolor"], set["fontsize"] = set["color"], "10"
	}
	g.edge(p.nodeID(a.from), p.nodeID(a.to), a.lines(verbatim), set)
}

// addTurn draws an arrow within a column as two edges that meet at its label.
// Graphviz would draw a single edge straight through the text.
func (g *dotGraph) addTurn(p *Picture, a arrow, id string) {
	style := arrowStyles[a.class]
	g.node(dotRoot, id, a.lines(verbatim), attrs{"shape": "plaintext", "fontcolor": style.colour, "fontsize": "10", "height": "0.3"})
	out := style.dot()
	out["headport"] = "w"
	back := maps.Clone(out)
	out["dir"], back["dir"] = "none", "back"
	if a.twoWay {
		out["dir"] = "back"
	}
	if a.from == a.to {
		out["tailport"] = "ne"
	}
	g.edge(p.nodeID(a.from), id, nil, out)
	g.edge(p.nodeID(a.to), id, nil, back)
}

func (s arrowStyle) dot() attrs {
	set := attrs{"color": s.colour, "penwidth": decimal(s.width), "arrowsize": "0.7"}
	if s.dashed {
		set["style"] = "dashed"
	}
	return set
}

func (g *dotGraph) print() (string, error) {
	tree, err := g.WriteAst()
	if g.check(err); g.err != nil {
		return "", fmt.Errorf("building the DOT graph: %w", g.err)
	}
	// Graphviz stacks the unconnected parts of a graph upwards as it meets
	// them, so naming every node first, in reverse, puts the headings on top.
	var names ast.StmtList
	for _, id := range slices.Backward(g.nodes) {
		names = append(names, &ast.NodeStmt{NodeID: ast.MakeNodeID(id, "")})
	}
	var b strings.Builder
	writeBlock(&b, "", "digraph "+g.Name, append(names, tree.StmtList...))
	return b.String(), nil
}

// writeBlock prints one statement at a time. gographviz's own printer is quadratic in their number.
func writeBlock(b *strings.Builder, indent, header string, statements ast.StmtList) {
	b.WriteString(indent + header + " {\n")
	for _, s := range statements {
		if sub, ok := s.(*ast.SubGraph); ok {
			writeBlock(b, indent+"\t", "subgraph "+sub.ID.String(), sub.StmtList)
		} else {
			b.WriteString(indent + "\t" + strings.TrimSpace(s.String()) + ";\n")
		}
	}
	b.WriteString(indent + "}\n")
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)

// labelled quotes the attributes, and adds any lines as a left-aligned label.
func labelled(lines []string, set attrs) attrs {
	quoteAll(set)
	if len(lines) > 0 {
		set["fontname"] = strconv.Quote(fontFamily)
		set["label"] = `"` + labelEscapes.Replace(strings.Join(lines, "\n")+"\n") + `"`
	}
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

func decimal(x float64) string { return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0") }
