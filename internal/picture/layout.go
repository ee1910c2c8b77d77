package picture

import (
	"errors"
	"slices"
)

// Sizes are in pixels. A cell of a monospaced font is 0.6 of its size wide.
const (
	cellWidth    = 0.6
	boxFont      = 13.0
	labelFont    = 12.0
	lineHeight   = 17.0
	boxPadding   = 9.0
	junctionSize = 8.0
	minChannel   = 48.0
	maxChannel   = 150.0
	// maxSlots stops thousands of arrows across thousands of waves from filling the memory.
	maxSlots = 1_000_000
)

// A layout sets the picture in upright layers with empty channels between them.
// An arrow has a slot of its own in each layer that it crosses, and bends only
// in the channels, so it cannot meet a box or a label.
type layout struct {
	layers        []*layer
	boxes         []*slot   // by box
	routes        [][]*slot // by arrow, from tail to head
	lanes         []span
	width, height float64
}

type layer struct {
	heading  string // empty between the columns
	slots    []*slot
	x, width float64
}

// A slot is the room in a layer for a box, a label, or a bare arrow.
type slot struct {
	layer        *layer
	lane         int
	lines        []string
	solid        bool    // a box
	y            float64 // of the line through it
	above, below float64 // its extent from y
	index        int     // in its layer
	left, right  []*slot // its neighbours in the next layers
}

func newLayout(p *Picture, spell speller) (*layout, error) {
	ranks := p.ranks()
	l := &layout{}
	if len(ranks) == 0 {
		return l, nil
	}
	// Boxes are on even ranks. An odd rank has a layer only if a label needs one.
	layers := make([]*layer, slices.Max(ranks)+2)
	size := 0
	for _, a := range p.arrows {
		lo, hi := min(ranks[a.from], ranks[a.to]), max(ranks[a.from], ranks[a.to])
		if len(a.labels) > 0 || lo == hi {
			layers[lo+1] = &layer{}
		}
		size += hi - lo
	}
	if size > maxSlots {
		return nil, errors.New("the picture has too many long arrows to lay out: narrow it with --focus, or use --format dot")
	}
	for b, rank := range ranks {
		if layers[rank] == nil {
			layers[rank] = &layer{}
		}
		l.boxes = append(l.boxes, layers[rank].addBox(p, p.boxes[b], spell))
	}
	for _, a := range p.arrows {
		l.routes = append(l.routes, route(layers, ranks[a.from], ranks[a.to], l.boxes[a.from], l.boxes[a.to], a.lines(spell)))
	}
	l.layers = slices.DeleteFunc(layers, func(x *layer) bool { return x == nil })
	l.untangle()
	for b, s := range l.boxes {
		s.lane = p.boxes[b].lane
	}
	for _, slots := range l.routes {
		for _, s := range slots[1 : len(slots)-1] {
			s.lane = slots[0].lane
		}
	}
	l.place(len(p.lanes))
	return l, nil
}

// ranks numbers the columns, and the junctions between them, in steps of two.
func (p *Picture) ranks() []int {
	sources := make([][]int, len(p.boxes))
	for _, a := range p.arrows {
		sources[a.to] = append(sources[a.to], a.from)
	}
	ranks := make([]int, len(p.boxes))
	column, columnRank, last := 0, 0, 0
	for _, b := range p.leftToRight() {
		if p.boxes[b].column != column {
			column, columnRank = p.boxes[b].column, last+2
		}
		ranks[b] = columnRank
		if p.boxes[b].junction {
			for _, s := range sources[b] {
				ranks[b] = max(ranks[b], ranks[s]+2)
			}
		}
		last = max(last, ranks[b])
	}
	return ranks
}

func (l *layer) add(s *slot, width float64) *slot {
	s.layer = l
	l.slots = append(l.slots, s)
	l.width = max(l.width, width)
	return s
}

func (l *layer) addBox(p *Picture, b box, spell speller) *slot {
	if b.junction {
		return l.add(&slot{above: junctionSize / 2, below: junctionSize / 2}, junctionSize)
	}
	l.heading = p.columns[b.column]
	lines := b.lines(spell)
	half := (float64(len(lines))*lineHeight + boxPadding) / 2
	return l.add(&slot{lines: lines, solid: true, above: half, below: half},
		max(textWidth(boxFont, lines...), textWidth(boxFont, l.heading))+2*boxPadding)
}

// route adds the slots of one arrow. Its label is in the layer after its left end.
func route(layers []*layer, from, to int, tail, head *slot, label []string) []*slot {
	link := func(a, b *slot) { a.right, b.left = append(a.right, b), append(b.left, a) }
	text := float64(len(label)) * lineHeight
	if from == to {
		half := max(text/2, turnRadius)
		turn := layers[from+1].add(&slot{lines: label, above: half, below: half}, textWidth(labelFont, label...)+turnWidth)
		link(tail, turn)
		link(head, turn)
		return []*slot{tail, turn, head}
	}
	if from > to {
		slots := route(layers, to, from, head, tail, label)
		slices.Reverse(slots)
		return slots
	}
	slots := []*slot{tail}
	for rank := from + 1; rank < to; rank++ {
		if rank == from+1 && len(label) > 0 {
			slots = append(slots, layers[rank].add(&slot{lines: label, above: text + 3}, textWidth(labelFont, label...)))
		} else if layers[rank] != nil {
			slots = append(slots, layers[rank].add(&slot{}, 0))
		}
	}
	slots = append(slots, head)
	for i, s := range slots[1:] {
		link(slots[i], s)
	}
	return slots
}

func textWidth(size float64, lines ...string) float64 {
	return float64(widest(lines)) * size * cellWidth
}
