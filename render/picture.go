package render

import (
	"io"

	"github.com/tfunwind/tfunwind/internal/picture"
	"github.com/tfunwind/tfunwind/order"
)

// View says how much of a report a picture shows. The zero View draws all of
// a small plan, and the conflicts of a big one.
type View struct {
	// All draws every box, however many there are. Like instances still share one.
	All bool
	// Focus is an address, block or module, as -target covers them. The picture shows
	// its operations, with what they wait for and free. It is an error if it matches nothing.
	Focus string
}

// DOT writes the picture in Graphviz's language.
func DOT(w io.Writer, r *order.Report, v View) error {
	return writePicture(w, r, v, (*picture.Picture).DOT)
}

// Mermaid writes the picture as a Mermaid flowchart. It holds no backtick, so any
// code fence can enclose it. Without All it is under 30,000 bytes and 400 edges.
func Mermaid(w io.Writer, r *order.Report, v View) error {
	return writePicture(w, r, v, func(p *picture.Picture) (string, error) { return p.Mermaid(), nil })
}

// SVG draws the picture with Graphviz's dot if that is on PATH, and directly if not.
func SVG(w io.Writer, r *order.Report, v View) error {
	return writePicture(w, r, v, (*picture.Picture).SVG)
}

// PNG draws the picture as SVG does. It refuses one that is too big for a bitmap.
func PNG(w io.Writer, r *order.Report, v View) error {
	return writePicture(w, r, v, (*picture.Picture).PNG)
}

func writePicture[T string | []byte](w io.Writer, r *order.Report, v View, format func(*picture.Picture) (T, error)) error {
	p, err := picture.New(r, v.All, v.Focus)
	if err != nil {
		return err
	}
	out, err := format(p)
	if err != nil {
		return err
	}
	_, err = w.Write([]byte(out))
	return err
}
