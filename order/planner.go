// Package order says whether a plan is safe to apply, and finds an order that is.
package order

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Planner orders plans. Its zero value uses the built-in rules, and may edit the state.
type Planner struct {
	// NoStateEdit blocks a plan that needs marks.
	NoStateEdit bool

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
	s := newSolver(g, infer.New(g.Plan(), p.stacks, known), known)
	found := s.arrange()
	if p.NoStateEdit && len(found.obstacles) == 0 {
		found.obstacles = s.forbiddenMarks(found)
	}
	return s.report(found), nil
}

func (s *solver) report(found *arrangement) *Report {
	r := &Report{FormatVersion: formatVersion, Verdict: Clear, Marks: []Mark{}, Stages: []Stage{}, Unchecked: s.uncheckedTypes()}
	var blocked bool
	r.Findings, blocked = s.findings(found)
	final, components := found.safe, found.components
	if blocked {
		r.Verdict, final = Blocked, s.ownWithHolds()
		components = final.Components()
	} else {
		if r.Marks, r.Stages, r.edits = found.marks(s.plan), found.stages, found.edits; found.staged() {
			r.Verdict = Staged
		}
		if s.advise(found) {
			components = final.Components()
		}
	}
	r.Edges = final.Edges()
	waves := final.Waves(components)
	r.Operations = make([]Operation, len(waves))
	for i, op := range final.Operations() {
		r.Operations[i] = Operation{op, waves[i]}
	}
	slices.SortStableFunc(r.Operations, func(a, b Operation) int { return cmp.Compare(a.Wave, b.Wave) })
	r.listByWave()
	return r
}

// listByWave puts each stage's operations in the order in which they run.
func (r *Report) listByWave() {
	stageOf := make(map[string]*Stage, len(r.Operations))
	for i := range r.Stages {
		stage := &r.Stages[i]
		for _, id := range stage.Operations {
			stageOf[id] = stage
		}
		stage.Operations = stage.Operations[:0]
	}
	for _, op := range r.Operations {
		if stage := stageOf[op.ID]; stage != nil {
			stage.Operations = append(stage.Operations, op.ID)
		}
	}
}

// ownWithHolds is Terraform's order, with the holds that it respects already.
func (s *solver) ownWithHolds() *graph.Graph {
	g := s.own.Edited(nil)
	for _, h := range s.holds {
		if h.ordered {
			g.Infer(h.release, h.delete, graph.Detach, h.Attribute)
		}
	}
	return g
}

// advise adds the edges of indirect holds, where they contradict nothing. It reports whether it added any.
func (s *solver) advise(found *arrangement) bool {
	added := false
	for _, h := range s.advisory {
		if found.stageOf[h.release] <= found.stageOf[h.delete] && !found.safe.Before(h.delete, h.release) {
			found.safe.Infer(h.release, h.delete, graph.Possible, h.Attribute)
			added = true
		}
	}
	return added
}

func (s *solver) uncheckedTypes() []string {
	types := []string{}
	for _, o := range s.plan.Objects {
		if o.Change.Deletes() && !slices.Contains(types, o.At.Type) &&
			slices.ContainsFunc(s.rules.Outside, func(rule rules.Outside) bool { return rule.Types.Match(o.At.Type) }) {
			types = append(types, o.At.Type)
		}
	}
	slices.Sort(types)
	return types
}
