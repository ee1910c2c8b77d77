package picture

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// SVG draws the picture with Graphviz, or directly where that is not installed.
func (p *Picture) SVG() ([]byte, error) {
	if dot, err := exec.LookPath("dot"); err == nil {
		return p.graphviz(dot, "-Tsvg")
	}
	s, err := newScene(p, verbatim)
	if err != nil {
		return nil, err
	}
	return s.svg(), nil
}

// PNG draws the picture with Graphviz, or directly where that is not installed.
// Either way it measures first: Graphviz would shrink a huge one until no one could read it.
func (p *Picture) PNG() ([]byte, error) {
	f, err := loadFonts()
	if err != nil {
		return nil, err
	}
	s, err := newScene(p, f.spell)
	if err != nil {
		return nil, err
	}
	scale, err := s.scale()
	if err != nil {
		return nil, err
	}
	if dot, err := exec.LookPath("dot"); err == nil {
		return p.graphviz(dot, "-Tpng", fmt.Sprintf("-Gdpi=%g", pointsPerInch*scale))
	}
	return s.png(f, scale)
}

func (p *Picture) graphviz(program string, args ...string) ([]byte, error) {
	source, err := p.DOT()
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), &stderr
	image, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s failed (%w): %s\nMend Graphviz, or take it off PATH and tfunwind draws the picture itself",
			program, err, printable.Lines(strings.TrimSpace(stderr.String())))
	}
	return image, nil
}
