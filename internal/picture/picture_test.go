package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

func fleet(n int) *sketch {
	holders, held := series("update a.web[%d]", n), series("delete g.old[%d]", n)
	s := new(sketch).wave(1, holders...).wave(2, held...).join(holders, "g.old", held)
	for i := range n {
		s.edges(detach(holders[i], held[i], "groups"))
	}
	return s
}

func TestWhatIsDrawn(t *testing.T) {
	const a, b, c, d = "create t.a", "update t.b", "delete t.c", "delete t.d"
	abc := func() *sketch { return new(sketch).wave(1, a).wave(2, b).wave(3, c) }
	const abcBoxes = "Wave 1: + create t.a\nWave 2: ~ update t.b\nWave 3: - delete t.c\n"
	left, right := series("create l.n%d", 4), series("create r.n%d", 3)

	staged := new(sketch).wave(1, b).wave(2, c, d, "delete t.c (deposed 00ff)").wave(2, series("delete t.e[%d]", 4)...)
	staged.Marks = []order.Mark{{Address: "t.c", ParkAs: "t.c_old"}, {Address: "t.d"}, {Address: "t.e[1]"}}
	staged.Stages = []order.Stage{{Operations: []string{b, "delete t.e[0]"}}, {Operations: []string{c, d, "delete t.e[1]"}}}

	tests := []struct {
		name   string
		report *sketch
		focus  string
		want   string
	}{
		{"an implied edge is left out", abc().chain(a, b, c).chain(a, c), "", abcBoxes + "t.a -> t.b\nt.b -> t.c"},
		{
			"an inferred edge never is", abc().chain(a, b, c).chain(a, c).edges(detach(a, c, "x"), detach(a, c, "y")), "",
			abcBoxes + "t.a -> t.b\nt.a => t.c x y\nt.b -> t.c",
		},
		{"order passes through joins", abc().chain(a, "j", "k", b, "l", c).chain("j", c), "", abcBoxes + "t.a -> t.b\nt.b -> t.c"},
		{"joins in a cycle do no harm", abc().chain(a, "j", "k", "j", b), "", abcBoxes + "t.a -> t.b"},
		{
			"a reason passes through a join",
			abc().edges(graph.Edge{From: a, To: "j", Kind: graph.Traffic, Reason: "keeps traffic"}).chain("j", b), "",
			abcBoxes + "t.a => t.b keeps traffic",
		},
		{
			"many before many meet in a junction", new(sketch).wave(1, left...).wave(2, right...).join(left, "j", right), "",
			"Wave 1: + create l.n0\nWave 1: + create l.n1\nWave 1: + create l.n2\nWave 1: + create l.n3\n" +
				"Wave 2: + create r.n0\nWave 2: + create r.n1\nWave 2: + create r.n2\n" +
				"l.n0 -> *\nl.n1 -> *\nl.n2 -> *\nl.n3 -> *\n* -> r.n0\n* -> r.n1\n* -> r.n2",
		},
		{
			"like instances fold", fleet(5000), "",
			"Wave 1: ~ update ×5,000 a.web[*]\nWave 2: - delete ×5,000 g.old[*]\na.web[*] => g.old[*] groups",
		},
		{"a key that all share stays", new(sketch).wave(1, series(`read module.m["a.b"].t.n[%d]`, 4)...), "", `Wave 1: <= read ×4 module.m["a.b"].t.n[*]`},
		{"a handful stays apart", new(sketch).wave(1, series("forget t.n[%d]", 2)...), "", "Wave 1: . forget t.n[0]\nWave 1: . forget t.n[1]"},
		{
			"marks and stages", staged, "",
			"Wave 1: ~ update · stage 1 t.b\nWave 2: - delete · parked · stage 2 t.c\nWave 2: - delete · marked · stage 2 t.d\n" +
				"Wave 2: - delete · deposed 00ff t.c\nWave 2: - delete ×4 · 1 marked · stages 1-2 t.e[*]",
		},
		{
			"a deadlock runs against the waves", abc().chain(a, b, c).deadlock(graph.Edge{From: b, To: c, Reason: "uses it"}, detach(c, b, "x")), "",
			abcBoxes + "t.a -> t.b\nt.b !> t.c uses it\nt.c !> t.b x",
		},
		{
			"an unchanged holder gets a box", new(sketch).wave(1, c).deadlock(detach("t.idle", c, "x")), "",
			"No change: = unchanged t.idle\nWave 1: - delete t.c\nt.idle !> t.c x",
		},
		{
			"two of one wave wait for each other", new(sketch).wave(1, c, d).deadlock(detach(c, d, "x"), detach(d, c, "y")), "",
			"Wave 1: - delete t.c\nWave 1: - delete t.d\nt.c <!> t.d x y",
		},
		{"focus follows the order both ways", abc().wave(2, d).chain(a, "j", b, c).chain("j", d), "t.b", abcBoxes + "t.a -> t.b\nt.b -> t.c"},
		{
			"focus takes an instance out of its fold", fleet(100), "a.web[7]",
			"Wave 1: ~ update a.web[7]\nWave 2: - delete ×99 g.old[*]\nWave 2: - delete g.old[7]\n" +
				"a.web[7] -> g.old[*]\na.web[7] => g.old[7] groups",
		},
		{
			"focus on an unchanged holder", new(sketch).wave(1, c, d).deadlock(detach("t.idle", c, "x")), "t.idle",
			"No change: = unchanged t.idle\nWave 1: - delete t.c\nt.idle !> t.c x",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := outline(test.report.draw(t, false, test.focus)); got != test.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, test.want)
			}
		})
	}
}

func addresses(p *Picture) []string {
	var list []string
	for _, b := range p.boxes {
		list = append(list, b.address)
	}
	return list
}

func TestBigPlanShowsConflictsAndNeighbours(t *testing.T) {
	s := new(sketch).wave(1, series("create t.other%d", 100)...).wave(1, "create t.far").wave(2, "create t.near").
		wave(3, "update t.holder").wave(4, "delete t.held", "delete t.warned", "delete t.noted").
		chain("create t.far", "create t.near", "j", "update t.holder", "delete t.held").
		finding(order.Error, "t.held", "t.holder").finding(order.Warning, "t.warned").finding(order.Note, "t.noted")

	p := s.draw(t, false, "")
	if want := []string{"t.near", "t.holder", "t.held", "t.warned"}; !slices.Equal(addresses(p), want) {
		t.Errorf("drew %q, want %q", addresses(p), want)
	}
	if want := []string{"Left out: 102 of 106 boxes (102 operations)", "To see more, use --all or --focus ADDR"}; !slices.Equal(p.notes, want) {
		t.Errorf("notes are %q, want %q", p.notes, want)
	}
	if all := s.draw(t, true, ""); len(all.boxes) != 106 || len(all.notes) != 0 {
		t.Errorf("all drew %d boxes, with notes %q", len(all.boxes), all.notes)
	}
}

func TestErrorsComeBeforeWarnings(t *testing.T) {
	s := new(sketch)
	for i := range 100 {
		s.wave(1, fmt.Sprint("delete t.warned", i)).finding(order.Warning, fmt.Sprint("t.warned", i))
	}
	s.wave(2, "delete t.held").finding(order.Error, "t.held")
	if got := addresses(s.draw(t, false, "")); len(got) != maxBoxes || !slices.Contains(got, "t.held") {
		t.Errorf("drew %q", got)
	}
}

func TestOrderPassesThroughWhatIsLeftOut(t *testing.T) {
	ids := series("delete t.n%d", 100)
	s := new(sketch).chain(ids...).finding(order.Error, "t.n0", "t.n99")
	for i, id := range ids {
		s.wave(i+1, id)
	}
	if got := outline(s.draw(t, false, "")); !strings.HasSuffix(got, "t.n0 -> t.n1\nt.n1 -> t.n98\nt.n98 -> t.n99") {
		t.Errorf("got:\n%s", got)
	}
}

func TestWideJoinIsNotExpanded(t *testing.T) {
	const n = 2000
	from, to := series("update a.n%d", n), series("delete b.n%d", n)
	s := new(sketch).wave(1, from...).wave(2, to...).join(from, "j", nil).chain("j", "k").join(nil, "k", to)
	for i := range n {
		s.chain(from[i], to[i])
	}
	if got := len(s.draw(t, true, "").arrows); got != 2*n {
		t.Errorf("drew %d arrows, want %d", got, 2*n)
	}
}

// reachable lists all that a name leads to.
func reachable(next map[string][]string, from string) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(next[from]); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, next[queue[0]]...)
		}
	}
	return seen
}

func TestArrowsSayWhatTheEdgesSay(t *testing.T) {
	check(t, func(t *rapid.T) {
		s := anyReport(t)
		s.Findings = nil
		p := s.draw(t, true, "")
		name := func(b int) string { return cmp.Or(p.boxes[b].id, fmt.Sprint("junction ", b)) }
		edges, arrows := map[string][]string{}, map[string][]string{}
		for _, e := range s.Edges {
			edges[e.From] = append(edges[e.From], e.To)
		}
		for _, a := range p.arrows {
			arrows[name(a.from)] = append(arrows[name(a.from)], name(a.to))
		}
		for _, from := range s.Operations {
			want, got := reachable(edges, from.ID), reachable(arrows, from.ID)
			for _, to := range s.Operations {
				if got[to.ID] != want[to.ID] {
					t.Fatalf("%s before %s: drawn %t, reported %t", from.ID, to.ID, got[to.ID], want[to.ID])
				}
			}
		}
		for _, a := range p.arrows {
			for _, other := range arrows[name(a.from)] {
				if a.class == plain && reachable(arrows, other)[name(a.to)] {
					t.Fatalf("%s -> %s is implied by way of %s", name(a.from), name(a.to), other)
				}
			}
		}
		for _, e := range s.Edges {
			if e.Kind == graph.Detach && !slices.Contains(arrows[e.From], e.To) {
				t.Fatalf("%v is missing", e)
			}
		}
	})
}

func TestWrap(t *testing.T) {
	tests := []struct{ text, want string }{
		{"aws_vpc.main", "aws_vpc.main"},
		{`module.network.aws_subnet.private["a"]`, `module.network.|aws_subnet.private|["a"]`},
		{"one_very_long_name_with_no_dot", "one_very_long_name_|with_no_dot"},
		{strings.Repeat("日", 12), "日日日日日日日日日日|日日"},
		{"a\x1b\nb", `a\u001b\u000ab`},
		{"A" + strings.Repeat("x", 1000) + "Z", "A" + strings.Repeat("x", 19) + "|" + strings.Repeat("x", 20) + "|…|" + strings.Repeat("x", 20) + "|xZ"},
	}
	for _, test := range tests {
		if got := strings.Join(wrap(test.text, 20, verbatim), "|"); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
