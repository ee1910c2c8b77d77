// Package order says whether a plan is safe to apply, and finds an order that is.
package order

import (
	"fmt"
	"io"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/advise"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/solve"
)

// Planner orders plans. Its zero value uses the built-in rules, and may edit the state.
type Planner struct {
	// NoStateEdit blocks a plan that needs marks.
	NoStateEdit bool
	// Careful also orders by the links and names that only warn, wherever stages alone give that order.
	// The verdict and the findings stay the same, so a clear plan may then have several stages.
	Careful bool

	rules  []*rules.File
	stacks []*plan.Plan
}

// AddRules reads a rules file, which outranks the built-in rules and earlier files.
// The name is for messages.
func (p *Planner) AddRules(name string, r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, rules.MaxBytes+1))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	file, err := rules.Parse(name, data)
	if err == nil {
		p.rules = append(p.rules, file)
	}
	return err
}

// AddStack reads another stack's plan JSON, state JSON or raw state, whose objects may
// hold what a plan deletes. The name is for findings.
func (p *Planner) AddStack(name string, r io.Reader) error {
	stack, err := planread.ReadStack(name, r)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	p.stacks = append(p.stacks, stack)
	return nil
}

// Rules returns the rules in force for the types, or for all types if nil. It is no part of the API.
func (p *Planner) Rules(types []string) (*rules.File, error) {
	var without rules.Globs
	for _, file := range p.rules {
		without = append(without, file.WithoutBuiltin...)
	}
	known, err := rules.Builtin(types, without)
	if err != nil {
		return nil, err
	}
	for _, file := range p.rules {
		known.Override(file)
	}
	return known, nil
}

// Order judges a plan. A blocked plan is a verdict, and no error.
func (p *Planner) Order(g *graph.Graph) (*Report, error) {
	types := g.Plan().Types()
	for _, stack := range p.stacks {
		types = append(types, stack.Types()...)
	}
	known, err := p.Rules(types)
	if err != nil {
		return nil, err
	}
	options := solve.Options{NoStateEdit: p.NoStateEdit, Careful: p.Careful}
	for _, s := range known.Silence {
		options.Silences = append(options.Silences, diag.Silence{Code: diag.Code(s.Finding), Address: s.Address, Reason: s.Reason, Origin: s.Origin})
	}
	world := infer.New(g.Plan(), p.stacks, known)
	solution := solve.Solve(g, world, options)
	advise.Fill(g.Plan(), world, solution.Findings)
	return newReport(g, world, solution), nil
}
