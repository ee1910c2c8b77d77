package picture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

// everyKind has each kind of box and arrow.
func everyKind() *sketch {
	from, to := series("read l.n%d", 4), series("create r.n%d", 4)
	return new(sketch).wave(1, from...).wave(2, to...).join(from, "j", to).
		wave(3, "update t.a", "forget t.b").wave(4, "delete t.c", "delete t.d").
		edges(detach(to[0], "delete t.c", "held"), graph.Edge{From: from[0], To: "delete t.d", Kind: graph.Possible}).
		deadlock(detach("delete t.c", "delete t.d", "one"), detach("delete t.d", "delete t.c", "other")).
		deadlock(detach("t.idle", "delete t.d", "kept"), detach("delete t.d", "update t.a", "back"), detach("forget t.b", "forget t.b", "self"))
}

func TestMermaidReadsLabelsAsText(t *testing.T) {
	needProgram(t, "node")
	_, err := os.Stat("../../testdata/mermaid/node_modules")
	need(t, "`npm ci --prefix testdata/mermaid`", err)

	pictures := []*Picture{
		hostile().draw(t, false, ""),
		hostile().draw(t, false, `a.n7["<b>x</b>"]`),
		everyKind().draw(t, false, ""),
		new(sketch).draw(t, false, ""),
	}
	var diagrams []string
	for _, p := range pictures {
		diagrams = append(diagrams, p.Mermaid())
	}
	input, err := json.Marshal(diagrams)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("node", "../../testdata/mermaid/labels.js")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var read []struct{ Nodes, Edges []string }
	if err := json.Unmarshal(output, &read); err != nil {
		t.Fatal(err)
	}

	for i, p := range pictures {
		nodes, edges := []string{strings.Join(p.mermaidLegend(), "\n")}, []string{}
		for _, b := range p.boxes {
			if !b.junction {
				nodes = append(nodes, strings.Join(b.lines(verbatim), "\n"))
			}
		}
		for _, a := range p.arrows {
			if len(a.labels) > 0 {
				edges = append(edges, strings.Join(a.lines(verbatim), "\n"))
			}
		}
		sameTexts(t, read[i].Nodes, nodes)
		sameTexts(t, read[i].Edges, edges)
	}
}

func sameTexts(t *testing.T, got, want []string) {
	t.Helper()
	for _, text := range want {
		if i := slices.Index(got, text); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else {
			t.Errorf("%q is missing", text)
		}
	}
	for _, text := range got {
		t.Errorf("%q is unexpected", text)
	}
}

func TestMermaidFitsInAComment(t *testing.T) {
	long := strings.Repeat("`\U0010ffff😀<", 200)
	dense, wordy, blocked := new(sketch), new(sketch), new(sketch)
	var cycle []graph.Edge
	for i := range 60 {
		id := fmt.Sprint("delete t.n", i)
		dense.wave(i+1, id)
		blocked.wave(1, id)
		wordy.wave(1, fmt.Sprintf(`delete t.n%d["%s"] (deposed %s)`, i, long, long))
		for j := range i {
			dense.edges(detach(fmt.Sprint("delete t.n", j), id, "x"))
			for _, attribute := range series("%d"+long, 5) {
				cycle = append(cycle, detach(id, fmt.Sprint("delete t.n", j), attribute))
			}
		}
	}
	reports := map[string]*sketch{
		"dense": dense, "wordy": wordy.finding(order.Error, "t.gone"), "blocked": blocked.deadlock(cycle...), "hostile": hostile(),
	}
	for name, s := range reports {
		p := s.draw(t, false, "")
		text, links := p.Mermaid(), len(p.arrows)+len(p.struts())
		if len(p.boxes) == 0 || len(text) >= 30_000 || links >= 400 {
			t.Errorf("%s: %d boxes, %d bytes and %d links", name, len(p.boxes), len(text), links)
		}
		if strings.Contains(text, "`") {
			t.Errorf("%s: a backtick could end the code fence", name)
		}
	}
}
