package picture

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
)

// In a view of up to smallView objects, a handful of like instances reads better apart.
const (
	smallView = 8
	handful   = 3
)

// A group is the objects of one box.
type group struct {
	likeness
	members []dag.Node
}

type likeness struct {
	action graph.Action
	stack  string
	block  string
	wave   int
	role   role
}

// A folding is a network with its objects in groups.
type folding struct {
	*network
	groups  []*group
	groupOf []*group // by object; nil for an unrelated one
}

func fold(n *network, roles []role) *folding {
	var groups []*group
	like := map[likeness]*group{}
	size := 0
	for v, object := range n.objects {
		if roles[v] == unrelated {
			continue
		}
		key := likeness{object.Action, object.Stack, addr.Static(object.Address), object.Wave, roles[v]}
		g := like[key]
		if g == nil {
			g = &group{likeness: key}
			like[key] = g
			groups = append(groups, g)
		}
		g.members = append(g.members, dag.Node(v))
		size++
	}

	f := &folding{network: n, groupOf: make([]*group, len(n.objects))}
	for _, g := range groups {
		if size > smallView || len(g.members) > handful {
			f.add(g)
			continue
		}
		for _, v := range g.members {
			f.add(&group{g.likeness, []dag.Node{v}})
		}
	}
	return f
}

func (f *folding) add(g *group) {
	f.groups = append(f.groups, g)
	for _, v := range g.members {
		f.groupOf[v] = g
	}
}

func countOperations(groups []*group) int {
	total := 0
	for _, g := range groups {
		if g.action != unchanged {
			total += len(g.members)
		}
	}
	return total
}

// inReadingOrder sorts a copy of the groups by wave, then as the report lists them.
func inReadingOrder(groups []*group) []*group {
	return slices.SortedFunc(slices.Values(groups), func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.wave, b.wave), cmp.Compare(a.members[0], b.members[0]))
	})
}
