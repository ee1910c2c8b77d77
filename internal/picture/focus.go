package picture

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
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
	raise := func(v int, to role) {
		if !n.isJoin(v) {
			roles[v] = max(roles[v], to)
		}
	}
	walks := n.walks()
	for v, object := range n.objects {
		if focus == "" {
			roles[v] = related
		} else if addr.Covers(focus, object.Address) {
			roles[v] = focused
			for _, w := range walks {
				w.from(v, func(u int) bool { raise(u, related); return true })
				for _, l := range w.links[v] {
					if l.edge.Kind != graph.Terraform {
						raise(l.other(v), involved)
					}
				}
			}
		}
	}
	if focus != "" && !slices.Contains(roles, focused) {
		return nil, fmt.Errorf("the focus %q matches nothing that this plan changes: "+
			"give an address, block or module as `tfunwind order` prints it", focus)
	}
	touchesFocus := func(l link) bool { return roles[l.from] == focused || roles[l.to] == focused }
	for _, links := range n.deadlocks {
		if focus == "" || slices.ContainsFunc(links, touchesFocus) {
			for _, l := range links {
				raise(l.from, involved)
				raise(l.to, involved)
			}
		}
	}
	return roles, nil
}
