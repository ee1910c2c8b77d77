package picture

import (
	"bytes"
	"fmt"
	"html"
)

// The lengths of a dash and of the gap after it.
const dashOn, dashOff = 7.0, 4.0

func (s *scene) svg() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="%[3]s">`+"\n",
		s.width, s.height, fontFamily)
	svgRectangle(&b, rectangle{width: s.width, height: s.height, fill: paperColour})
	for _, r := range s.bands {
		svgRectangle(&b, r)
	}
	for _, st := range s.strokes {
		fmt.Fprintf(&b, `<path d="M%s C%s" fill="none" stroke="%s" stroke-width="%s"`,
			svgPoints(st.curve[:1]), svgPoints(st.curve[1:]), st.colour, decimal(st.width))
		if st.dashed {
			fmt.Fprintf(&b, ` stroke-dasharray="%g %g"`, dashOn, dashOff)
		}
		b.WriteString("/>\n")
		for _, head := range st.heads {
			fmt.Fprintf(&b, `<polygon points="%s" fill="%s"/>`+"\n", svgPoints(head[:]), st.colour)
		}
	}
	for _, r := range s.rectangles {
		svgRectangle(&b, r)
	}
	for _, t := range s.texts {
		weight := "normal"
		if t.bold {
			weight = "bold"
		}
		fmt.Fprintf(&b, `<text x="%.1f" y="%.1f" font-size="%g" font-weight="%s" fill="%s" xml:space="preserve">%s</text>`+"\n",
			t.x, t.baseline(), t.size, weight, t.colour, html.EscapeString(t.content))
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}

func svgRectangle(b *bytes.Buffer, r rectangle) {
	fmt.Fprintf(b, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%g" fill="%s"`, r.x, r.y, r.width, r.height, r.radius, r.fill)
	if r.borderWidth > 0 {
		fmt.Fprintf(b, ` stroke="%s" stroke-width="%g"`, r.border, r.borderWidth)
	}
	b.WriteString("/>\n")
}

func svgPoints(points []point) []byte {
	var b []byte
	for _, p := range points {
		b = fmt.Appendf(b, " %.1f,%.1f", p.x, p.y)
	}
	return b[1:]
}
