package picture

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// eachWay runs a test with Graphviz and without.
func eachWay(t *testing.T, test func(*testing.T)) {
	t.Run("graphviz", func(t *testing.T) { needProgram(t, "dot"); test(t) })
	t.Run("direct", func(t *testing.T) { t.Setenv("PATH", t.TempDir()); test(t) })
}

// svgTexts fails the test unless the image is well-formed XML.
func svgTexts(t *testing.T, svg []byte) []string {
	t.Helper()
	var texts []string
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text string
			err = decoder.DecodeElement(&text, &start)
			texts = append(texts, strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " ")))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	pictures := []*Picture{hostile().draw(t, false, ""), everyKind().draw(t, false, ""), new(sketch).draw(t, false, "")}
	const markup = `t.n["<b>&amp;\G\\]]>"]`
	pictures = append(pictures, new(sketch).wave(1, "create "+markup).draw(t, false, markup))
	eachWay(t, func(t *testing.T) {
		for _, p := range pictures {
			svg, err := p.SVG()
			if err != nil {
				t.Fatal(err)
			}
			want := slices.Concat([]string{p.title}, p.notes, p.columns)
			for _, b := range p.boxes {
				if !b.junction {
					want = append(want, b.lines(verbatim)...)
				}
			}
			for _, a := range p.arrows {
				want = append(want, a.lines(verbatim)...)
			}
			got := svgTexts(t, svg)
			for _, text := range want {
				if !slices.Contains(got, strings.TrimSpace(text)) {
					t.Errorf("%q is missing", text)
				}
			}
		}
	})
}

func TestGraphvizPutsBoxesUnderTheirHeadings(t *testing.T) {
	needProgram(t, "dot")
	check(t, func(t *rapid.T) {
		p := anyReport(t).draw(t, false, "")
		output, err := p.graphviz("dot", "-Tjson0")
		if err != nil {
			t.Fatal(err)
		}
		var drawn struct{ Objects []struct{ Name, Pos string } }
		if err := json.Unmarshal(output, &drawn); err != nil {
			t.Fatal(err)
		}
		at := map[string]point{}
		for _, object := range drawn.Objects {
			var pos point
			if _, err := fmt.Sscanf(object.Pos, "%g,%g", &pos.x, &pos.y); err == nil { // a subgraph has none
				at[object.Name] = pos
			}
		}
		for _, b := range p.boxes {
			if box, heading := at[b.id], at[p.columns[b.column]]; !b.junction && (box.x != heading.x || box.y >= heading.y) {
				t.Fatalf("%s is at %v, and its heading at %v", b.id, box, heading)
			}
		}
	})
}

func TestPNG(t *testing.T) {
	huge := new(sketch).wave(1, series("create t.n%d", 1000)...).draw(t, true, "")
	eachWay(t, func(t *testing.T) {
		for _, s := range []*sketch{everyKind(), new(sketch)} {
			data, err := s.draw(t, false, "").PNG()
			if err != nil {
				t.Fatal(err)
			}
			if _, err := png.Decode(bytes.NewReader(data)); err != nil {
				t.Error(err)
			}
		}
		if _, err := huge.PNG(); err == nil || !strings.Contains(err.Error(), "use --format svg, or narrow it with --focus") {
			t.Errorf("a huge picture gave the error %v", err)
		}
	})
}

func TestRunesThatTheFontLacksAreSpelledOut(t *testing.T) {
	f, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := f.spell("é ключ ×·… 日本🙂"), `é ключ ×·… \u65e5\u672c\U0001f642`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBrokenGraphvizIsReported(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for dot is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "dot"), []byte("#!/bin/sh\necho no such format >&2\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	if _, err := everyKind().draw(t, false, "").SVG(); err == nil || !strings.Contains(err.Error(), "no such format") {
		t.Errorf("got the error %v", err)
	}
}
