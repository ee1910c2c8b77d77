package picture

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"
)

type area struct{ left, top, right, bottom float64 }

// overlaps ignores a touch, and an overlap too thin to see.
func (a area) overlaps(b area) bool {
	const slack = 0.01
	return a.left+slack < b.right && b.left+slack < a.right && a.top+slack < b.bottom && b.top+slack < a.bottom
}

func (r rectangle) area() area { return area{r.x, r.y, r.x + r.width, r.y + r.height} }

func (t text) area() area {
	return area{t.x, t.y, t.x + textWidth(t.size, t.content), t.y + lineHeight}
}

func TestNothingCollides(t *testing.T) {
	check(t, func(t *rapid.T) {
		s, err := newScene(anyReport(t).draw(t, true, ""), verbatim)
		if err != nil {
			t.Fatal(err)
		}
		var boxes, texts []area
		for _, r := range s.rectangles {
			boxes = append(boxes, r.area())
		}
		for _, text := range s.texts {
			texts = append(texts, text.area())
		}
		for _, areas := range [][]area{boxes, texts} {
			for i, a := range areas {
				if a.left < 0 || a.top < 0 || a.right > s.width || a.bottom > s.height {
					t.Fatalf("%v is off the page", a)
				}
				for _, b := range areas[:i] {
					if a.overlaps(b) {
						t.Fatalf("%v overlaps %v", a, b)
					}
				}
			}
		}
		obstacles := append(boxes, texts...)
		for _, st := range s.strokes {
			points := st.curve.flatten()
			for i, p := range points[1:] {
				q := points[i]
				piece := area{math.Min(p.x, q.x), math.Min(p.y, q.y), math.Max(p.x, q.x), math.Max(p.y, q.y)}
				for _, a := range obstacles {
					if piece.overlaps(a) {
						t.Fatalf("an arrow runs through %v at %v", a, p)
					}
				}
			}
		}
	})
}

func TestSameReportSameBytes(t *testing.T) {
	check(t, func(t *rapid.T) {
		report := anyReport(t)
		draw := func() []byte {
			p := report.draw(t, false, "")
			source, err := p.DOT()
			if err != nil {
				t.Fatal(err)
			}
			s, err := newScene(p, verbatim)
			if err != nil {
				t.Fatal(err)
			}
			return append(s.svg(), source+p.Mermaid()...)
		}
		if !bytes.Equal(draw(), draw()) {
			t.Fatal("two drawings differ")
		}
	})
}

func TestCrossings(t *testing.T) {
	from, to := series("create l.n%d", 6), series("create r.n%d", 6)
	zigzag := new(sketch).wave(1, from...).wave(2, to...)
	for _, pair := range [][2]int{{3, 5}, {0, 5}, {0, 2}, {4, 2}, {4, 0}, {1, 0}, {1, 4}, {5, 4}, {5, 1}, {2, 1}, {2, 3}} {
		zigzag.chain(from[pair[0]], to[pair[1]])
	}
	square := new(sketch).wave(1, from...).wave(2, to...).join(from[:2], "j", to[:2])
	for want, s := range []*sketch{zigzag, square} {
		l, err := newLayout(s.draw(t, false, ""), verbatim)
		if err != nil {
			t.Fatal(err)
		}
		if got := l.crossings(); got != want {
			t.Errorf("%d crossings, want %d", got, want)
		}
	}
}
