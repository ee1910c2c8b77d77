package picture

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
)

// A source is a box that runs before some node, with the inferred edge that says so, if any.
type source struct {
	box int
	why *graph.Edge
}

// A connector carries the order through joins and left-out operations.
type connector struct {
	*Picture
	*network
	boxOf   map[dag.Node]int      // by node
	behind  map[dag.Node][]source // by node that has no box
	between map[[2]int]int        // index of the arrow between two boxes
}

// connect draws an arrow between two boxes wherever the order leads from one
// to the other past no third. It costs at most maxBoxes steps for each edge.
func (p *Picture) connect(n *network, groups []*group) {
	c := connector{p, n, map[dag.Node]int{}, map[dag.Node][]source{}, map[[2]int]int{}}
	for b, g := range groups {
		for _, v := range g.members {
			c.boxOf[v] = b
		}
	}
	for b, g := range groups {
		for _, v := range g.members {
			for _, s := range c.sources(v) {
				c.draw(s.box, b, classOf(s.why), s.why)
			}
		}
	}
	for _, links := range n.deadlocks {
		for _, l := range links {
			from, hasFrom := c.boxOf[l.From]
			if to, hasTo := c.boxOf[l.To]; hasFrom && hasTo {
				c.draw(from, to, deadlock, &l.Label)
			}
		}
	}
}

// sources lists the nearest boxes before a node.
func (c connector) sources(v dag.Node) []source {
	var found []source
	for l := range c.In(v) {
		var why *graph.Edge
		if l.Label.Kind != graph.Terraform {
			why = &l.Label
		}
		if b, ok := c.boxOf[l.From]; ok {
			found = append(found, source{b, why})
			continue
		}
		for _, s := range c.through(l.From) {
			// An inferred edge speaks of its own ends, so its reason crosses only joins.
			if c.IsJoin(l.From) {
				found = append(found, source{s.box, cmp.Or(why, s.why)})
			} else {
				found = append(found, source{box: s.box})
			}
		}
	}
	return found
}

// through is sources for a node with no box. More than a bounded view could
// hold meet in a junction, or N boxes before M would cost N×M arrows.
func (c connector) through(v dag.Node) []source {
	if found, ok := c.behind[v]; ok {
		return found
	}
	c.behind[v] = nil // ends the search if the edges have a cycle
	found := c.sources(v)
	slices.SortStableFunc(found, func(a, b source) int {
		return cmp.Or(cmp.Compare(a.box, b.box), cmp.Compare(classOf(b.why), classOf(a.why)))
	})
	found = slices.Clone(slices.CompactFunc(found, func(a, b source) bool { return a.box == b.box }))
	if len(found) > maxBoxes {
		junction := c.addJunction()
		for _, s := range found {
			c.boxes[junction].column = max(c.boxes[junction].column, c.boxes[s.box].column)
			c.draw(s.box, junction, classOf(s.why), s.why)
		}
		found = []source{{box: junction}}
	}
	c.behind[v] = found
	return found
}

func (c connector) draw(from, to int, class class, why *graph.Edge) {
	i, ok := c.between[[2]int{from, to}]
	if !ok && class == deadlock && c.sideways(arrow{from: from, to: to}) {
		// One arrow with two heads reads better than two that cross.
		if i, ok = c.between[[2]int{to, from}]; ok {
			c.arrows[i].twoWay = true
		}
	}
	if !ok {
		i = len(c.arrows)
		c.between[[2]int{from, to}] = i
		c.arrows = append(c.arrows, arrow{from: from, to: to})
	}
	a := &c.arrows[i]
	if class > a.class {
		a.class, a.labels = class, nil
	}
	if class == a.class && why != nil && len(a.labels) <= maxLabels {
		if label := labelOf(why); !slices.Contains(a.labels, label) {
			a.labels = append(a.labels, label)
		}
	}
}

func (p *Picture) addJunction() int {
	p.boxes = append(p.boxes, box{junction: true})
	return len(p.boxes) - 1
}

func classOf(why *graph.Edge) class {
	switch {
	case why == nil:
		return plain
	case why.Kind == graph.Possible:
		return possible
	}
	return inferred
}

// labelOf falls back on the kind, since the JSON of an older release has no reasons.
func labelOf(e *graph.Edge) string { return cmp.Or(e.Attribute, e.Reason, string(e.Kind)) }
