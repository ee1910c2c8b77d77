package picture

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// SVG draws the picture with Graphviz, or directly where that is not installed.
func (p *Picture) SVG() ([]byte, error) { return p.graphviz("dot", "-Tsvg") }

// PNG draws the picture with Graphviz, or directly where that is not installed.
func (p *Picture) PNG() ([]byte, error) { return p.graphviz("dot", "-Tpng") }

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
