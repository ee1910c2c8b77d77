package picture

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/order"
)

// role is what an object means to the view. Objects with different roles never share a box.
type role int

const (
	unrelated role = iota // not drawn at all
	related
	involved // in a deadlock, or tied to the focus by an inferred edge
	focused
)

// roles gives each object its role.
func (n *network) roles(focus string) ([]role, error) {
	roles := make([]role, len(n.objects))
	raise := func(v dag.Node, to role) {
		if !n.IsJoin(v) {
			roles[v] = max(roles[v], to)
		}
	}
	walks := n.walks()
	for i, object := range n.objects {
		v := dag.Node(i)
		if focus == "" {
			roles[v] = related
		} else if order.Covers(focus, object.Address, object.Stack) {
			roles[v] = focused
			for _, w := range walks {
				w.from(v, func(u dag.Node) bool { raise(u, related); return true })
				for l := range w.edges(v) {
					if l.Label.Kind != graph.Terraform {
						raise(farEnd(l, v), involved)
					}
				}
			}
		}
	}
	if focus != "" && !slices.Contains(roles, focused) {
		return nil, fmt.Errorf("the focus %q matches nothing that this plan changes: "+
			"give an address, block or module as `tfunwind order` prints it", focus)
	}
	touchesFocus := func(l edgelist.Edge) bool { return roles[l.From] == focused || roles[l.To] == focused }
	for _, links := range n.deadlocks {
		if focus == "" || slices.ContainsFunc(links, touchesFocus) {
			for _, l := range links {
				raise(l.From, involved)
				raise(l.To, involved)
			}
		}
	}
	return roles, nil
}
