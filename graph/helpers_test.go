package graph_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

type resources = []plantest.Resource

const values = `{'id':'x'}`

func keep(address string) plantest.Resource   { return plantest.Keep(address, values) }
func create(address string) plantest.Resource { return plantest.Create(address, values) }
func update(address string) plantest.Resource {
	return plantest.Update(address, values, `{'note':'new'}`)
}
func remove(address string) plantest.Resource  { return plantest.Delete(address, values) }
func replace(address string) plantest.Resource { return plantest.Replace(address, values, `{}`) }
func flip(address string) plantest.Resource    { return replace(address).Does("create,delete") }
func read(address string) plantest.Resource    { return create(address).Does("read") }
func forget(address string) plantest.Resource  { return remove(address).Does("forget") }

// checkOrder compares the graph's order with chains such as "delete t.b < delete t.a < create t.a",
// which are parted by semicolons. What the chains do not imply must be left open.
func checkOrder(t *testing.T, g *graph.Graph, chains string) {
	t.Helper()
	ops := g.Operations()
	node := func(id string) dag.Node {
		at := slices.IndexFunc(ops, func(op graph.Operation) bool { return op.ID == strings.TrimSpace(id) })
		if at < 0 {
			t.Fatalf("no operation is %q", id)
		}
		return dag.Node(at)
	}
	want := dag.New[struct{}](len(ops))
	for chain := range strings.SplitSeq(chains, ";") {
		ids := strings.Split(chain, "<")
		for i := 1; i < len(ids); i++ {
			want.Add(node(ids[i-1]), node(ids[i]), struct{}{})
		}
	}
	listed := listedOrder(g)
	for a := range dag.Node(len(ops)) {
		for b := range dag.Node(len(ops)) {
			if wanted := want.Reaches(a, b); g.Before(a, b) != wanted || listed.Reaches(a, b) != wanted {
				t.Errorf("%s before %s: Before says %t and Edges %t, want %t", ops[a].ID, ops[b].ID, g.Before(a, b), listed.Reaches(a, b), wanted)
			}
		}
	}
}

// listedOrder rebuilds a graph from Edges, as a reader of the report would.
func listedOrder(g *graph.Graph) *dag.Graph[struct{}] {
	listed, nodes := dag.New[struct{}](0), map[string]dag.Node{}
	node := func(id string) dag.Node {
		if _, ok := nodes[id]; !ok {
			nodes[id] = listed.AddNode()
		}
		return nodes[id]
	}
	for _, op := range g.Operations() {
		node(op.ID)
	}
	for _, e := range g.Edges() {
		listed.Add(node(e.From), node(e.To), struct{}{})
	}
	return listed
}
