package render_test

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func TestPictureFormats(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // the same result whether or not Graphviz is installed
	report := &order.Report{Verdict: order.Clear, Operations: []order.Operation{
		{Operation: graph.Operation{ID: "delete aws_vpc.main", Address: "aws_vpc.main", Action: graph.Delete}, Wave: 1},
	}}
	formats := []struct {
		name, start string
		write       func(io.Writer, *order.Report, render.View) error
	}{
		{"DOT", "digraph", render.DOT},
		{"Mermaid", "---\ntitle:", render.Mermaid},
		{"SVG", "<svg", render.SVG},
		{"PNG", "\x89PNG", render.PNG},
	}
	for _, format := range formats {
		t.Run(format.name, func(t *testing.T) {
			var out strings.Builder
			err := format.write(&out, report, render.View{Focus: "aws_vpc.mai"})
			if err == nil || !strings.Contains(err.Error(), "matches nothing") || out.Len() > 0 {
				t.Errorf("a focus on nothing gave the error %v, and %d bytes", err, out.Len())
			}

			err = format.write(&out, report, render.View{Focus: "aws_vpc.main"})
			if err != nil || !strings.HasPrefix(out.String(), format.start) {
				t.Errorf("got the error %v, and %.20q", err, out.String())
			}

			reader, closed := io.Pipe()
			reader.CloseWithError(io.ErrShortWrite)
			if err := format.write(closed, report, render.View{}); !errors.Is(err, io.ErrShortWrite) {
				t.Errorf("a failed write gave the error %v", err)
			}
		})
	}
}

func TestNoPictureHasAWaveAgainstItsStages(t *testing.T) {
	files, _ := filepath.Glob("../testdata/*/*/plan.json")
	stageTag, staged := regexp.MustCompile(`subgraph|· stages? [\d-]+`), 0
	for _, file := range files {
		r := recorded(t, file)
		last, newWave := 0, true
		for _, tag := range stageTag.FindAllString(written(t, func(w *strings.Builder) error { return render.Mermaid(w, r.Report, render.View{All: true}) }), -1) {
			if tag == "subgraph" {
				newWave = true
				continue
			}
			stage, err := strconv.Atoi(strings.TrimPrefix(tag, "· stage "))
			if err != nil || stage < last || stage > last && !newWave {
				t.Errorf("%s: %q follows stage %d", file, tag, last)
			}
			last, newWave = stage, false
		}
		if last > 1 {
			staged++
		}
	}
	if staged == 0 {
		t.Error("no recorded plan has several stages")
	}
}
