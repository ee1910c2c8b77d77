package picture

import (
	"cmp"
	"fmt"
	"slices"
)

// A picture of several stacks has a lane for each: a frame across all columns, around that stack's boxes.

const (
	laneColour  = "#afb8c1"
	lanePadding = 10.0
	// laneHeading is the room for the stack's name.
	laneHeading = lineHeight + lanePadding
)

// laneOf is the index of a stack's lane, which it adds if need be. Lanes are in the order in which their stacks start.
func (p *Picture) laneOf(stack string) int {
	if stack != "" && !slices.Contains(p.lanes, stack) {
		p.lanes = append(p.lanes, stack)
	}
	return max(0, slices.Index(p.lanes, stack))
}

func laneTitle(stack string, spell speller) string { return shorten(spell(visible(stack)), noteWidth) }

// A span is how far a lane reaches from top to bottom.
type span struct{ top, height float64 }

// fillLanes moves each slot into its lane, and keeps the order of those that share one.
func (l *layout) fillLanes(lanes int) {
	l.lanes = make([]span, lanes)
	// heights has, for each layer, the room that its slots take in each lane.
	heights := make([][]float64, len(l.layers))
	for i, layer := range l.layers {
		slices.SortStableFunc(layer.slots, func(a, b *slot) int { return cmp.Compare(a.lane, b.lane) })
		layer.renumber()
		heights[i] = make([]float64, lanes)
		for j, s := range layer.slots {
			if s.y = s.above; j > 0 && layer.slots[j-1].lane == s.lane {
				s.y = layer.slots[j-1].y + distance(layer.slots[j-1], s)
			}
			heights[i][s.lane] = s.y + s.below
			l.lanes[s.lane].height = max(l.lanes[s.lane].height, laneHeading+heights[i][s.lane]+lanePadding)
		}
	}
	for lane := 1; lane < lanes; lane++ {
		l.lanes[lane].top = l.lanes[lane-1].top + l.lanes[lane-1].height + boxGap
	}
	for i, layer := range l.layers {
		for _, s := range layer.slots {
			lane := l.lanes[s.lane]
			s.y += lane.top + (lane.height+laneHeading-lanePadding-heights[i][s.lane])/2
		}
	}
	l.height = l.lanes[lanes-1].top + l.lanes[lanes-1].height
}

func (s *scene) addLanes(p *Picture, l *layout, top float64, spell speller) {
	for i, lane := range l.lanes {
		at := point{margin - lanePadding, top + lane.top}
		end := s.write(text{point{at.x + lanePadding + bandPadding, at.y + 4}, laneTitle(p.lanes[i], spell), boxFont, true, inkColour})
		frame := rectangle{point: at, width: max(l.width+2*bandPadding+lanePadding, end-at.x) + lanePadding, height: lane.height, fill: noFill, border: laneColour, borderWidth: 1.2, radius: 8}
		s.bands, s.width = append(s.bands, frame), max(s.width, frame.x+frame.width)
	}
}

// noFill is a colour that lets all show through.
const noFill = "#ffffff00"

// addLanes puts each box in its stack's cluster too.
func (g *dotGraph) addLanes(p *Picture) {
	if len(p.lanes) == 0 {
		return
	}
	g.check(g.AddAttr(g.Name, "newrank", "true")) // or a rank could not span clusters
	cluster := func(lane int) string { return quoteID(fmt.Sprintf("cluster %d", lane+1)) }
	for i, stack := range p.lanes {
		set := attrs{"style": "rounded", "color": laneColour, "fontcolor": inkColour, "fontsize": "12"}
		g.check(g.AddSubGraph(g.Name, cluster(i), labelled([]string{laneTitle(stack, verbatim)}, set)))
	}
	for i, b := range p.boxes {
		if !b.junction {
			g.Relations.Add(cluster(b.lane), quoteID(p.nodeID(i)))
		}
	}
}

// mermaidLanes declares the boxes in a subgraph for each stack. Subgraphs cannot cross, so each box names its wave.
func (p *Picture) mermaidLanes() []string {
	var lines []string
	for lane, stack := range p.lanes {
		lines = append(lines, fmt.Sprintf("  subgraph w%d[%s]", lane, mermaidText(laneTitle(stack, verbatim))))
		for i, b := range p.boxes {
			if !b.junction && b.lane == lane {
				lines = append(lines, fmt.Sprintf("    n%d[%s]:::%s", i, mermaidText(append(b.lines(verbatim), p.columns[b.column])...), styleOf(b.action).action))
			}
		}
		lines = append(lines, "  end")
	}
	return lines
}
