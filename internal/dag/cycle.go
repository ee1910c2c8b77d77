package dag

import "slices"

// Cycle returns the nodes along one cycle, with the first again at the end, or nil if there is none.
func (g *Graph[L]) Cycle() []Node {
	for _, component := range g.Components() {
		for edge := range g.Out(component[0]) {
			if !slices.Contains(component, edge.To) {
				continue
			}
			nodes := []Node{edge.From, edge.To}
			for _, next := range g.Path(edge.To, edge.From) {
				nodes = append(nodes, next.To)
			}
			return nodes
		}
	}
	return nil
}
