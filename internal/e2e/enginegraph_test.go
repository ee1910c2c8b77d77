package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const emptyStateFile = "empty.tfstate"

// TestEngineGraph compares the order that tfunwind derives with the engine's own graph. Nothing
// here holds anything, so the two must agree on which operations come before which.
func TestEngineGraph(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		forSeeds(t, func(t *testing.T, d dice, count func(string)) {
			f := flavour{kinds: []kind{datum, datum, datum, datum, reader}, routes: []route{direct}, createFirst: d.percent(50)}
			hidden := d.percent(30) // JSON shows neither locals nor lifecycle blocks
			if hidden {
				f.routes, f.triggers = []route{direct, throughLocal}, true
			}
			w, m := newWorld(t, engine), newModel(d, f)
			w.write(files{emptyStateFile: `{"version": 4, "serial": 1, "lineage": "empty"}`})
			w.build(m)
			createFirst := m.hasCreateFirst()
			m.mutate(3 + d.IntN(5))
			p, ok := w.planModel(m)
			if !ok {
				count("set aside: the engine cannot plan")
				return
			}
			drawn := w.tf("graph", "-plan="+savedPlan)
			if drawn.exit != 0 {
				count("set aside: the engine cannot order its plan")
				return
			}
			want := engineOrder(t, drawn.stdout, p)

			if diff := want.diff(reportOrder(w.order(savedPlan))); diff != "" {
				t.Errorf("from the saved plan:\n%s", diff)
			}
			hidden = hidden || (createFirst || m.hasCreateFirst()) && p.hasPureRemoval()
			switch diff := want.diff(reportOrder(w.order(jsonPlan))); {
			case diff == "":
				count("JSON agrees")
			case hidden:
				count("JSON differs, where it hides something")
			default:
				t.Errorf("from JSON:\n%s", diff)
			}
		})
	})
}

func (m *model) hasCreateFirst() bool {
	return slices.ContainsFunc(m.blocks, func(b *block) bool { return b.createFirst })
}

func (p plan) hasPureRemoval() bool {
	return slices.ContainsFunc(p.Changes, func(c resourceChange) bool {
		return (c.does("delete") || c.does("forget")) && !c.does("create")
	})
}

// An ordering has operations by id, and edges from each node to those that run after it.
type ordering struct {
	operations []string
	next       map[string][]string
}

func reportOrder(r report) ordering {
	o := ordering{next: map[string][]string{}}
	for _, op := range r.Operations {
		o.operations = append(o.operations, op.ID)
	}
	for _, e := range r.Edges {
		o.next[e.From] = append(o.next[e.From], e.To)
	}
	return o
}

var (
	dotEdge = regexp.MustCompile(`(?m)^\s*("\[root\] .*") -> ("\[root\] .*")$`)
	// The old half of a create-first replace is drawn as deposed, under a random key.
	deposedKey = regexp.MustCompile(` deposed \w+\)$`)
)

// engineOrder reads the engine's DOT, whose arrows point from a node to what it waits for.
func engineOrder(t *testing.T, dot string, p plan) ordering {
	o := ordering{next: map[string][]string{}}
	ids := map[string]string{}
	for _, c := range p.Changes {
		for _, action := range filter(c.Change.Actions, func(a string) bool { return a != "no-op" }) {
			id := action + " " + c.Address
			ids[c.Address+map[string]string{"delete": " (destroy)", "forget": " (forget)"}[action]] = id
			o.operations = append(o.operations, id)
		}
	}
	var nodes []string
	node := func(quoted string) string {
		name, err := strconv.Unquote(quoted)
		must(t, err)
		name = deposedKey.ReplaceAllString(strings.TrimPrefix(name, "[root] "), ")")
		if id, found := ids[name]; found {
			name = id
		}
		nodes = append(nodes, name)
		return name
	}
	for _, edge := range dotEdge.FindAllStringSubmatch(dot, -1) {
		later, earlier := node(edge[1]), node(edge[2])
		o.next[earlier] = append(o.next[earlier], later)
	}
	if undrawn := without(o.operations, nodes); len(undrawn) > 0 {
		t.Fatalf("the engine's graph lacks:\n%s%s", lines(undrawn), dot)
	}
	return o
}

// facts lists each operation, and each pair of operations that a path joins.
func (o ordering) facts() []string {
	facts := slices.Clone(o.operations)
	for _, from := range o.operations {
		reached := map[string]bool{}
		for queue := slices.Clone(o.next[from]); len(queue) > 0; queue = queue[1:] {
			if node := queue[0]; !reached[node] {
				reached[node] = true
				queue = append(queue, o.next[node]...)
			}
		}
		for _, to := range o.operations {
			if reached[to] {
				facts = append(facts, from+"  before  "+to)
			}
		}
	}
	return facts
}

func (o ordering) diff(derived ordering) string {
	want, got := o.facts(), derived.facts()
	var diff string
	if missing := without(want, got); len(missing) > 0 {
		diff += "missing (only the engine has these):\n" + lines(missing)
	}
	if extra := without(got, want); len(extra) > 0 {
		diff += "extra (only tfunwind has these):\n" + lines(extra)
	}
	return diff
}
