package picture

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

// A sketch builds a report by hand.
type sketch struct{ order.Report }

func (s *sketch) wave(n int, ids ...string) *sketch {
	for _, id := range ids {
		action, address, _ := strings.Cut(id, " ")
		address, deposed, _ := strings.Cut(address, " (deposed ")
		op := graph.Operation{ID: id, Address: address, Action: graph.Action(action), Deposed: strings.TrimSuffix(deposed, ")")}
		s.Operations = append(s.Operations, order.Operation{Operation: op, Wave: n})
	}
	return s
}

// chain adds one of Terraform's edges from each end to the next.
func (s *sketch) chain(ends ...string) *sketch {
	for i, to := range ends[1:] {
		s.Edges = append(s.Edges, graph.Edge{From: ends[i], To: to, Kind: graph.Terraform})
	}
	return s
}

// join puts all of one list before all of another.
func (s *sketch) join(from []string, name string, to []string) *sketch {
	for _, id := range from {
		s.chain(id, name)
	}
	for _, id := range to {
		s.chain(name, id)
	}
	return s
}

func (s *sketch) edges(edges ...graph.Edge) *sketch {
	s.Edges = append(s.Edges, edges...)
	return s
}

func (s *sketch) finding(severity order.Severity, addresses ...string) *sketch {
	s.Findings = append(s.Findings, order.Finding{Severity: severity, Addresses: addresses})
	return s
}

func (s *sketch) deadlock(edges ...graph.Edge) *sketch {
	s.Verdict = order.Blocked
	s.Findings = append(s.Findings, order.Finding{Severity: order.Error, Deadlock: edges})
	return s
}

func (s *sketch) draw(t rapid.TB, all bool, focus string) *Picture {
	t.Helper()
	slices.SortStableFunc(s.Operations, func(a, b order.Operation) int { return cmp.Compare(a.Wave, b.Wave) })
	p, err := New(&s.Report, all, focus)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func detach(from, to, attribute string) graph.Edge {
	return graph.Edge{From: from, To: to, Kind: graph.Detach, Attribute: attribute}
}

func series(format string, n int) []string {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = fmt.Sprintf(format, i)
	}
	return ids
}

// outline lists a picture's boxes and arrows as text.
func outline(p *Picture) string {
	var lines []string
	for _, b := range p.boxes {
		if !b.junction {
			lines = append(lines, p.columns[b.column]+": "+b.heading+" "+b.address)
		}
	}
	for _, a := range p.arrows {
		link := [...]string{plain: "->", possible: "?>", inferred: "=>", deadlock: "!>"}[a.class]
		if a.twoWay {
			link = "<" + link
		}
		words := []string{cmp.Or(p.boxes[a.from].address, "*"), link, cmp.Or(p.boxes[a.to].address, "*")}
		lines = append(lines, strings.Join(append(words, a.labels...), " "))
	}
	return strings.Join(lines, "\n")
}

// hostileKeys each mean something to DOT, Mermaid, Markdown, HTML or XML.
var hostileKeys = []string{
	`say \"hi\"`, `"`, `back\\slash`, `\N \G \l \n \E`, `end\`, "```", "`code`", "<b>x</b>", "<br>", "<script>a()</script>",
	"&amp; &lt; &nosuch; &#0;", "#quot; #35; #", "%% note", "%%{init: {}}%%", "$$x^2$$", "**b** _i_ __u__ ~~s~~",
	"[a](b) ![c](d) [e]", "www.example.com a@example.com", "https://example.com", "fa:fa-user", "direction TB",
	"style a:#f;", "a --> b | c; end", "]]> -->", "ﬂ°°60¶ß", "line\nbreak\r\t", "\x1b[31m\x00\x7f\u0085", "\u202eevil\u2028",
	"日本語", "ключ", "مفتاح", "e\u0301 🙂", "\xff", "\uffff", "- item", "1. item", "{a|b}",
}

// hostile has each key in an address, and as the attribute of an edge.
func hostile() *sketch {
	s := new(sketch)
	for i, key := range hostileKeys {
		from, to := fmt.Sprintf(`update a.n%d["%s"]`, i, key), `delete b.x`
		s.wave(1, from).edges(detach(from, to, key))
	}
	return s.wave(2, "delete b.x")
}

// anyReport makes reports of every shape: with joins, long labels, and deadlocks that run any way.
func anyReport(t *rapid.T) *sketch {
	s := new(sketch)
	var ids []string
	waves := rapid.SliceOfN(rapid.IntRange(1, 6), 1, 30).Draw(t, "waves")
	slices.Sort(waves)
	for i, wave := range waves {
		action := rapid.SampledFrom(boxStyles[:5]).Draw(t, "action").action
		ids = append(ids, fmt.Sprintf("%s t.n%d%s", action, i, strings.Repeat("_long", rapid.IntRange(0, 14).Draw(t, "length"))))
		s.wave(wave, ids[i])
	}
	index := rapid.IntRange(0, len(ids)-1)
	attribute := rapid.SampledFrom([]string{"id", "vpc_security_group_ids", strings.Repeat("nested_block.", 6) + "id"})
	for range rapid.IntRange(0, 60).Draw(t, "edges") {
		from, to := index.Draw(t, "from"), index.Draw(t, "to")
		if waves[from] >= waves[to] {
			continue
		}
		switch rapid.IntRange(0, 3).Draw(t, "kind") {
		case 0:
			s.edges(detach(ids[from], ids[to], attribute.Draw(t, "attribute")))
		case 1:
			s.chain(ids[from], ids[to])
		default:
			s.chain(ids[from], fmt.Sprint("after wave ", waves[from]), ids[to])
		}
	}
	end := rapid.SampledFrom(append(ids, "t.idle", "t.still"))
	for range rapid.IntRange(0, 4).Draw(t, "deadlocks") {
		s.deadlock(detach(end.Draw(t, "from"), end.Draw(t, "to"), attribute.Draw(t, "attribute")))
	}
	return s
}

// check runs a property from a fixed seed, unless the command line gives another.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// need skips the test if a tool is missing, or fails it where all tools are required.
func need(t *testing.T, tool string, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("TFUNWIND_REQUIRE_TOOLS") == "1" {
		t.Fatalf("this test needs %s: %v", tool, err)
	}
	t.Skipf("this test needs %s: %v", tool, err)
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	need(t, name, err)
}
