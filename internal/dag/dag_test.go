package dag

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// TestSearchesAgree holds the two-ended search against gonum's walks, on graphs with cycles too.
func TestSearchesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g := New[int](1 + random.IntN(12))
		for label := range random.IntN(2 * g.Len()) {
			g.Add(Node(random.IntN(g.Len())), Node(random.IntN(g.Len())), label)
		}
		componentOf := map[Node]int{}
		for i, component := range g.Components() {
			for _, n := range component {
				componentOf[n] = i
			}
		}
		for from := range Node(g.Len()) {
			for n, want := range g.Downstream([]Node{from}) {
				to := Node(n)
				path := g.Path(from, to)
				found := len(path) > 0 && path[0].From == from && path[len(path)-1].To == to
				if g.Reaches(from, to) != want || g.Upstream([]Node{to})[from] != want || found != (want && from != to) || want && componentOf[from] > componentOf[to] {
					t.Fatalf("from %d to %d in %v: want %t, got the path %v", from, to, g.Edges(), want, path)
				}
			}
		}
	}
}

func TestClonesGrowApart(t *testing.T) {
	g := New[int](5)
	for range 3 { // leaves room to append in place
		g.Add(0, 1, 0)
	}
	a, b := g.Clone(), g.Clone()
	a.Add(0, 2, 0)
	b.Add(0, 3, 0)
	if !a.Reaches(0, 2) || a.Reaches(0, 3) || !b.Reaches(0, 3) || b.Reaches(0, 2) || g.Reaches(0, 2) {
		t.Errorf("got %v and %v", a.Edges(), b.Edges())
	}
}

func TestCycle(t *testing.T) {
	g := New[int](2)
	last := g.AddNode()
	g.Add(0, 1, 0)
	g.Add(1, last, 0)
	if got := g.Cycle(); got != nil {
		t.Errorf("a chain has the cycle %v", got)
	}
	g.Add(last, 1, 0)
	if got := g.Cycle(); !slices.Equal(got, []Node{1, last, 1}) {
		t.Errorf("got %v", got)
	}
}
