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
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/solve"
)

// Planner orders plans. Its zero value uses the built-in rules, and may edit the state.
type Planner struct {
	// NoStateEdit blocks a plan that needs marks.
	NoStateEdit bool
	// NoRekey rules out re-keys, as NoStateEdit does too.
	NoRekey bool
	// Careful also orders by the links and names that only warn, wherever stages alone give that order.
	// The verdict and the findings stay the same, so a clear plan may then have several stages.
	Careful bool

	rules  []*rules.File
	stacks []*plan.Plan
	// silencesIn has the silences that count for one stack alone.
	silencesIn map[string]*rules.File
	// cloud is nil unless the user has asked for look-ups.
	cloud       infer.Cloud
	rekeyFilter rekey.Filter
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
	world := infer.New(g.Plan(), p.stacks, known)
	return p.orderRekeying(g, world, known, rekey.Find(g.Plan(), world, p.rekeyFilter)), nil
}

// orderRekeying judges a plan as it is, and as the re-keys, which may be nil, would leave it.
func (p *Planner) orderRekeying(g *graph.Graph, world *infer.World, known *rules.File, found *rekey.Result) *Report {
	smaller := p.judgeRekeyed(found, known)
	if smaller == nil {
		return p.judge(g, world, known, found.Notes(), nil)
	}
	report := p.judge(g, world, known, found.Notes(), found)
	report.addRekeys(found, smaller)
	return report
}

// judge orders a plan as it is. The re-keys, which may be nil, only add to the advice.
func (p *Planner) judge(g *graph.Graph, world *infer.World, known *rules.File, remarks []diag.Finding, rekeys *rekey.Result) *Report {
	world.Ask(p.cloud)
	solution := solve.Solve(g, world, p.options(known, remarks))
	advise.Fill(g.Plan(), world, solution.Findings)
	if rekeys != nil {
		advise.AddRekeys(rekeys, solution.Findings)
	}
	return newReport(g, world, solution)
}

func (p *Planner) options(known *rules.File, remarks []diag.Finding) solve.Options {
	options := solve.Options{NoStateEdit: p.NoStateEdit, Careful: p.Careful, Remarks: remarks}
	for _, s := range known.Silence {
		options.Silences = append(options.Silences, diag.Silence{Code: diag.Code(s.Finding), Address: s.Address, Reason: s.Reason, Origin: s.Origin})
	}
	return options
}
