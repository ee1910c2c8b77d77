package picture

import (
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

const (
	inkColour   = "#1f2328"
	mutedColour = "#59636e"
	bandColour  = "#f6f8fa"
	paperColour = "#ffffff"
	// fontFamily is monospaced, so that text has the same width with whichever font a viewer has.
	fontFamily = "DejaVu Sans Mono,Menlo,Consolas,monospace"
)

type boxStyle struct {
	action       graph.Action
	symbol       string
	fill, border string
}

// boxStyles use the symbols of Terraform's own plan. The last serves for any other action.
var boxStyles = []boxStyle{
	{graph.Create, "+", "#dafbe1", "#1a7f37"},
	{graph.Update, "~", "#fff8c5", "#9a6700"},
	{graph.Delete, "-", "#ffebe9", "#b3524f"},
	{graph.Read, "<=", "#ddf4ff", "#0969da"},
	{graph.Forget, ".", "#fbefff", "#8250df"},
	{unchanged, "=", "#e6e8eb", "#6e7781"},
}

func styleOf(action graph.Action) boxStyle {
	for _, s := range boxStyles {
		if s.action == action {
			return s
		}
	}
	return boxStyles[len(boxStyles)-1]
}

func actionName(action graph.Action) string { return styleOf(action).symbol + " " + string(action) }

type arrowStyle struct {
	meaning string
	colour  string
	width   float64
	dashed  bool
}

var arrowStyles = [...]arrowStyle{
	plain:    {"Terraform's order", "#818b98", 1.2, false},
	possible: {"possible hold", "#0550ae", 1.4, true},
	inferred: {"inferred order", "#0550ae", 2.4, false},
	deadlock: {"deadlock", "#d1001f", 2.6, true},
}

func (b box) borderWidth() float64 {
	if b.focused {
		return 3
	}
	return 1.2
}

func (p *Picture) titleColour() string {
	switch p.verdict {
	case order.Blocked:
		return arrowStyles[deadlock].colour
	case order.Staged:
		return styleOf(graph.Update).border
	}
	return styleOf(graph.Create).border
}

// legend lists the styles that the picture uses.
func (p *Picture) legend() (boxes []boxStyle, arrows []class) {
	for _, s := range boxStyles {
		if slices.ContainsFunc(p.boxes, func(b box) bool { return b.action == s.action }) {
			boxes = append(boxes, s)
		}
	}
	for c := plain; c <= deadlock; c++ {
		if slices.ContainsFunc(p.arrows, func(a arrow) bool { return a.class == c }) {
			arrows = append(arrows, c)
		}
	}
	return boxes, arrows
}

// sample is a legend's entry, for the formats in which it can only be text.
func (s arrowStyle) sample() string {
	line := "──"
	switch {
	case s.dashed:
		line = "╌╌"
	case s.width > 2:
		line = "━━"
	}
	return line + "► " + s.meaning
}
