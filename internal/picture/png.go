package picture

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"

	"github.com/tfunwind/tfunwind/internal/words"
)

// The largest bitmap: viewers balk at a longer side, and it takes 160 MB to draw.
const (
	maxSide   = 30_000
	maxPixels = 40_000_000
)

// scale is how many pixels a bitmap spends on one of the scene's: as many as fit, up to two.
func (s *scene) scale() (float64, error) {
	for _, scale := range []float64{2, 1.5, 1} {
		if w, h := s.width*scale, s.height*scale; max(w, h) <= maxSide && w*h <= maxPixels {
			return scale, nil
		}
	}
	return 0, fmt.Errorf("the picture is too big for a PNG, at %s by %s pixels: use --format svg, or narrow it with --focus",
		words.Number(int(s.width)), words.Number(int(s.height)))
}

type fonts struct{ regular, bold *opentype.Font }

func loadFonts() (fonts, error) {
	regular, err1 := opentype.Parse(gomono.TTF)
	bold, err2 := opentype.Parse(gomonobold.TTF)
	return fonts{regular, bold}, errors.Join(err1, err2)
}

// spell writes each rune that the font lacks as HCL's escape for it, since all would look alike.
func (f fonts) spell(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch glyph, err := f.regular.GlyphIndex(nil, r); {
		case err == nil && glyph != 0:
			b.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return b.String()
}

// A painter scales by hand, since gg would stretch the glyphs' bitmaps and leave line widths alone.
type painter struct {
	*gg.Context
	scale float64
}

func (s *scene) png(f fonts, scale float64) ([]byte, error) {
	p := painter{gg.NewContext(int(s.width*scale), int(s.height*scale)), scale}
	p.SetHexColor(paperColour)
	p.Clear()
	p.SetLineCapButt()
	for _, r := range s.bands {
		p.rectangle(r)
	}
	for _, st := range s.strokes {
		p.stroke(st)
	}
	for _, r := range s.rectangles {
		p.rectangle(r)
	}
	if err := p.texts(s.texts, f); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err := p.EncodePNG(&b)
	return b.Bytes(), err
}

func (p painter) rectangle(r rectangle) {
	k := p.scale
	p.DrawRoundedRectangle(r.x*k, r.y*k, r.width*k, r.height*k, r.radius*k)
	p.SetHexColor(r.fill)
	p.FillPreserve()
	if r.borderWidth > 0 {
		p.SetHexColor(r.border)
		p.SetLineWidth(r.borderWidth * k)
		p.StrokePreserve()
	}
	p.ClearPath()
}

func (p painter) stroke(s stroke) {
	k := p.scale
	p.SetHexColor(s.colour)
	p.SetLineWidth(s.width * k)
	if s.dashed {
		p.SetDash(dashOn*k, dashOff*k)
	}
	for _, at := range s.curve.flatten() {
		p.LineTo(at.x*k, at.y*k)
	}
	p.Stroke()
	p.SetDash()
	for _, head := range s.heads {
		for _, at := range head {
			p.LineTo(at.x*k, at.y*k)
		}
		p.Fill()
	}
}

func (p painter) texts(texts []text, f fonts) error {
	type look struct {
		size float64
		bold bool
	}
	faces := map[look]font.Face{}
	for _, t := range texts {
		key := look{t.size, t.bold}
		if faces[key] == nil {
			typeface := f.regular
			if t.bold {
				typeface = f.bold
			}
			face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: t.size * p.scale, DPI: 72})
			if err != nil {
				return err
			}
			faces[key] = face
		}
		p.SetFontFace(faces[key])
		p.SetHexColor(t.colour)
		p.DrawString(t.content, t.x*p.scale, math.Round(t.baseline()*p.scale))
	}
	return nil
}
