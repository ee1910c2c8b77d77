package render

import (
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// shownNeighbours bounds each list that Why prints.
const shownNeighbours = 10

// Why writes what the operations under an address wait for and free, with the reasons.
func Why(w io.Writer, r *order.Report, address string, t Terminal) error {
	g := edgelist.New(r)
	nodes := covered(r, address)
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f order.Finding) bool {
		return !slices.ContainsFunc(f.Addresses, func(a string) bool { return addr.Covers(address, a) }) &&
			!slices.ContainsFunc(append([]order.Ref{f.Subject}, f.Related...), func(r order.Ref) bool { return order.Covers(address, r.Address, r.Stack) })
	})
	if len(nodes) == 0 && len(findings) == 0 {
		return noOperation(address)
	}
	p := page{Terminal: t}
	if len(nodes) == 0 {
		p.line(p.paint(bold, address), " does not change.")
	}
	for i, n := range nodes {
		if i > 0 {
			p.line()
		}
		if i == shownNeighbours {
			p.line("… and ", words.Count(len(nodes)-i, "more operation"), "; name an instance to see it.")
			break
		}
		op := r.Operations[n]
		p.line(p.paint(actionStyles[op.Action], op.ID), fmt.Sprintf(" (wave %d)", op.Wave))
		p.neighbours("waits for", g.Neighbours(n, true), true)
		p.neighbours("frees", g.Neighbours(n, false), false)
	}
	for _, set := range foldFindings(findings) {
		for _, f := range set.shown {
			p.finding(f)
		}
	}
	return p.writeTo(w)
}

func (p *page) neighbours(verb string, edges []graph.Edge, earlier bool) {
	if len(edges) == 0 {
		p.line("  ", verb, " nothing")
		return
	}
	p.line("  ", verb)
	for i, e := range edges {
		if i == shownNeighbours {
			p.line("    … and ", words.Count(len(edges)-i, "more operation"))
			break
		}
		other := e.To
		if earlier {
			other = e.From
		}
		p.line("    ", p.paint(bold, other))
		p.line("      ", p.reason(e))
	}
}

func (p *page) reason(e graph.Edge) string {
	if e.Kind == graph.Terraform {
		return p.paint(plain, e.Reason)
	}
	return p.paint(plain, e.Reason) + " " + p.paint(cyan, "(inferred)")
}

// Between writes a shortest chain from the operations under one address to those under
// the other, whichever way it runs, with the reason for each step.
func Between(w io.Writer, r *order.Report, a, b string, t Terminal) error {
	first, second := covered(r, a), covered(r, b)
	if len(first) == 0 {
		return noOperation(a)
	}
	if len(second) == 0 {
		return noOperation(b)
	}
	g, p := edgelist.New(r), page{Terminal: t}
	for _, chain := range [][]graph.Edge{g.Chain(first, second), g.Chain(second, first)} {
		if len(chain) == 0 {
			continue
		}
		if p.Len() > 0 {
			p.line()
		}
		p.line(p.paint(bold, chain[0].From))
		for _, e := range chain {
			p.line("  ↓ ", p.reason(e))
			p.line(p.paint(bold, e.To))
		}
	}
	if p.Len() == 0 {
		p.prose("", plain, "", fmt.Sprintf("Nothing orders %s and %s: they can run together.", a, b))
	}
	return p.writeTo(w)
}

func covered(r *order.Report, address string) []dag.Node {
	var nodes []dag.Node
	for i, op := range r.Operations {
		if order.Covers(address, op.Address, op.Stack) {
			nodes = append(nodes, dag.Node(i))
		}
	}
	return nodes
}

func noOperation(address string) error {
	return fmt.Errorf("the plan does nothing to %s; `tfunwind order` lists what it changes (quote an address that has a key)", address)
}
