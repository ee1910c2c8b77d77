package picture

import "math"

const (
	margin      = 24.0
	titleFont   = 16.0
	bandPadding = 8.0
	headingRow  = 30.0
)

// A scene is the picture as plain shapes, painted in the order of these fields.
type scene struct {
	width, height float64
	bands         []rectangle
	strokes       []stroke
	rectangles    []rectangle
	texts         []text
}

type rectangle struct {
	point
	width, height float64
	fill, border  string
	borderWidth   float64 // 0 for no border
	radius        float64
}

type stroke struct {
	arrowStyle
	curve curve
	heads [][3]point
}

// A text is one line. Its point is the top left corner of a row that is lineHeight tall.
type text struct {
	point
	content string
	size    float64
	bold    bool
	colour  string
}

func (t text) baseline() float64 { return t.y + lineHeight/2 + 0.35*t.size }

func newScene(p *Picture, spell speller) (*scene, error) {
	l, err := newLayout(p, spell)
	if err != nil {
		return nil, err
	}
	s := &scene{}
	s.addHeader(p, spell)
	if len(p.boxes) > 0 {
		top := s.height + bandPadding
		l.move(point{margin + bandPadding, top + headingRow})
		s.addColumns(l, top)
		s.addLanes(p, l, top+headingRow, spell)
		s.addBoxes(p, l)
		s.addArrows(p, l)
	}
	s.width, s.height = math.Ceil(s.width+margin), math.Ceil(s.height+margin)
	return s, nil
}

func (l *layout) move(by point) {
	for _, layer := range l.layers {
		layer.x += by.x
		for _, s := range layer.slots {
			s.y += by.y
		}
	}
}

// write adds a text, grows the scene to hold it, and returns where it ends.
func (s *scene) write(t text) float64 {
	s.texts = append(s.texts, t)
	end := t.x + textWidth(t.size, t.content)
	s.width, s.height = max(s.width, end), max(s.height, t.y+lineHeight)
	return end
}

func (s *scene) addHeader(p *Picture, spell speller) {
	s.write(text{point{margin, margin}, p.title, titleFont, true, p.titleColour()})
	if boxes, arrows := p.legend(); len(boxes) > 0 {
		x, y := margin, s.height+14
		for _, style := range boxes {
			end := s.write(text{point{x + 6, y}, actionName(style.action), labelFont, false, inkColour}) + 6
			s.rectangles = append(s.rectangles, rectangle{point{x, y - 2}, end - x, lineHeight + 4, style.fill, style.border, 1, 4})
			x = end + 8
		}
		for _, c := range arrows {
			tail, head := port{point{x + 10, y + lineHeight/2}, 1, false}, port{point{x + 48, y + lineHeight/2}, -1, true}
			s.addStroke(arrowStyles[c], nil, tail, head)
			x = s.write(text{point{head.x + 6, y}, arrowStyles[c].meaning, labelFont, false, inkColour}) + 8
		}
		s.height += 10
	}
	for _, line := range p.noteLines(noteWidth, spell) {
		s.write(text{point{margin, s.height}, line, labelFont, false, mutedColour})
	}
}

func (s *scene) addColumns(l *layout, top float64) {
	height := headingRow + l.height + bandPadding
	for _, layer := range l.layers {
		if layer.heading == "" {
			continue
		}
		band := rectangle{point: point{layer.x - bandPadding, top}, width: layer.width + 2*bandPadding, height: height, fill: bandColour, radius: 8}
		s.bands = append(s.bands, band)
		s.width, s.height = max(s.width, band.x+band.width), top+height
		x := layer.x + (layer.width-textWidth(boxFont, layer.heading))/2
		s.write(text{point{x, top + 6}, layer.heading, boxFont, true, mutedColour})
	}
}

func (s *scene) addBoxes(p *Picture, l *layout) {
	for i, b := range p.boxes {
		slot, style := l.boxes[i], styleOf(b.action)
		r := rectangle{point{slot.layer.x, slot.y - slot.above}, slot.layer.width, slot.above + slot.below, style.fill, style.border, b.borderWidth(), 6}
		if b.junction {
			r.fill, r.borderWidth, r.radius = arrowStyles[plain].colour, 0, junctionSize/2
		}
		s.rectangles = append(s.rectangles, r)
		for n, line := range slot.lines {
			at := point{r.x + boxPadding, r.y + boxPadding/2 + float64(n)*lineHeight}
			s.write(text{at, line, boxFont, n == 0, inkColour})
		}
	}
}

// addArrows goes class by class, so that those that matter most lie on top.
func (s *scene) addArrows(p *Picture, l *layout) {
	ports := l.ports()
	for c, style := range arrowStyles {
		for i, a := range p.arrows {
			if a.class != class(c) {
				continue
			}
			tail, head := ports[i][0], ports[i][1]
			between := l.routes[i][1 : len(l.routes[i])-1]
			tail.pointed, head.pointed = a.twoWay, !p.boxes[a.to].junction
			s.addStroke(style, between, tail, head)
			for _, slot := range between {
				s.addLabel(slot, style.colour, tail.outward == head.outward)
			}
		}
	}
}

func (s *scene) addStroke(style arrowStyle, between []*slot, tail, head port) {
	st := stroke{arrowStyle: style, curve: trace(between, tail, head)}
	for _, end := range []port{tail, head} {
		if end.pointed {
			base, half := end.stem(), 2.6+style.width
			st.heads = append(st.heads, [3]point{end.point, {base.x, base.y - half}, {base.x, base.y + half}})
		}
	}
	s.strokes = append(s.strokes, st)
}

func (s *scene) addLabel(slot *slot, colour string, atTurn bool) {
	x := slot.layer.x + (slot.layer.width-textWidth(labelFont, slot.lines...))/2
	if atTurn {
		x = slot.layer.x + turnWidth
	}
	for n, line := range slot.lines {
		s.write(text{point{x, slot.y - slot.above + float64(n)*lineHeight}, line, labelFont, false, colour})
	}
}
