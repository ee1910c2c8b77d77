package order

import (
	"cmp"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/forecast"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// OrderStacks judges several stacks together, and gives one report. Their names must differ. Those from
// AddStack take the role given, unless one of the stacks has their name. It is no part of the API.
func (p *Planner) OrderStacks(stacks []estate.Stack, added estate.Role) (*Report, error) {
	stacks = slices.Clone(stacks)
	for i, s := range stacks {
		if s.Cloud == nil {
			stacks[i].Cloud = p.cloud
		}
	}
	for _, other := range p.stacks {
		if len(other.Objects) == 0 {
			continue
		}
		if name := other.Objects[0].Stack; !slices.ContainsFunc(stacks, func(s estate.Stack) bool { return s.Name == name }) {
			stacks = append(stacks, estate.Stack{Name: name, Plan: other.Excerpt("", other.Objects), Role: added})
		}
	}
	types := []string{}
	for i, s := range stacks {
		if file := p.silencesIn[s.Name]; file != nil {
			stacks[i].Silences = p.options(file, nil).Silences
		}
		types = append(types, s.Plan.Types()...)
	}
	slices.Sort(types)
	known, err := p.Rules(slices.Compact(types))
	if err != nil {
		return nil, err
	}
	return p.orderRekeyingStacks(stacks, known), nil
}

// AddStackRules is AddRules for a file of one stack. What it says of a cloud holds for all, and
// what it silences for that stack alone. It is no part of the API.
func (p *Planner) AddStackRules(stack, name string, r io.Reader) error {
	if err := p.AddRules(name, r); err != nil {
		return err
	}
	if p.silencesIn == nil {
		p.silencesIn = map[string]*rules.File{}
	}
	file := p.rules[len(p.rules)-1]
	p.silencesIn[stack], file.Silence = &rules.File{Silence: file.Silence}, nil
	return nil
}

// In returns the planner for one stack by itself. It is no part of the API.
func (p *Planner) In(stack string) *Planner {
	own := *p
	if file := p.silencesIn[stack]; file != nil {
		own.rules = append(slices.Clip(p.rules), file)
	}
	return &own
}

// Part is one stack's own report, or nil. Its IDs name no stack.
func (r *Report) Part(stack string) *Report { return r.parts[stack] }

// Estate is a report of several stacks in full, for the command that runs them. It is no part of the API.
func (r *Report) Estate() *estate.Estate { return r.estate }

// Entangled reports whether the order of the stacks matters to the verdict, or a change is announced.
func (r *Report) Entangled() bool {
	return r.estate != nil && (len(r.estate.Edges) > 0 || len(r.Announced) > 0)
}

// newStacksReport takes the stacks' own reports from parts, and makes those that it lacks.
func newStacksReport(e *estate.Estate, parts map[string]*Report) *Report {
	r := &Report{
		FormatVersion: formatVersion, Verdict: Clear, estate: e, parts: parts,
		Operations: []Operation{}, Edges: []graph.Edge{}, Findings: []Finding{}, Silenced: []Finding{}, Marks: []Mark{}, Stages: []Stage{},
		Replacements: []Replacement{}, Imports: []Import{}, Moves: []Move{}, Invocations: []Invocation{}, Unchecked: []string{}, Rekeys: []Rekey{},
	}
	for _, m := range e.Members {
		if m.Solution == nil {
			continue
		}
		if parts[m.Name] == nil {
			parts[m.Name] = newReport(m.Graph, m.World, m.Solution)
		}
		part := parts[m.Name]
		r.Stacks = append(r.Stacks, Stack{m.Name, part.Verdict, lists.Map(m.Upstream, func(up *estate.Member) string { return up.Name })})
		r.include(m.Name, part)
		for _, c := range m.Forecast.Changes {
			r.Announced = append(r.Announced, announce(m.Name, c))
		}
	}
	for _, edge := range e.Edges {
		r.Edges = append(r.Edges, crossing(edge))
	}
	r.sortFindings(e)
	if e.Blocked() {
		r.Verdict, r.Marks = Blocked, []Mark{}
		for _, s := range r.Stacks {
			for _, op := range r.parts[s.Name].Operations {
				r.Operations = append(r.Operations, op.in(s.Name, op.Wave, 0))
			}
		}
	} else if r.addSteps(e.Steps); count(r.Findings, Error) > 0 {
		r.Verdict = Staged
	}
	slices.SortStableFunc(r.Operations, func(a, b Operation) int { return cmp.Compare(a.Wave, b.Wave) })
	r.mergeLimits()
	r.Summary = r.Headline()
	return r
}

func idOf(end estate.End) string {
	op, _ := end.Graph.At(end.Node)
	return Label(op.ID, end.Name)
}

func crossing(edge estate.Edge) graph.Edge {
	e := graph.Edge{From: idOf(edge.From), To: idOf(edge.To), Kind: edge.Kind, Attribute: edge.Attribute, Reason: edge.Kind.Reason(edge.Attribute)}
	if edge.From.Member == edge.To.Member {
		e.Stack = edge.From.Name
	}
	return e
}

func announce(stack string, c *forecast.Change) Announcement {
	a := Announcement{Stack: stack, Address: c.Object.Address, Attributes: c.Attributes, MayReplace: c.Remade}
	for _, s := range c.Shifts {
		a.From, a.Outputs = append(a.From, s.Stack), append(a.Outputs, s.Output)
	}
	a.From, a.Outputs = sortedSet(a.From), sortedSet(a.Outputs)
	a.Message = explain.Announcement(Label(a.Address, stack), a.Attributes, a.From, a.Outputs, a.MayReplace)
	return a
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// addSteps numbers the steps, and gives each operation its stage and its wave among all stacks.
func (r *Report) addSteps(steps []*estate.Step) {
	numbers, lastWave := map[*estate.Step]int{}, map[*estate.Step]int{}
	for i, s := range steps {
		numbers[s] = i + 1
		step := Step{Number: i + 1, Stack: s.Name, Phase: Forward, After: []int{}, Stages: []int{}, Operations: []string{}, Publishes: s.Publishes}
		if s.Backward {
			step.Phase = Backward
		}
		for _, earlier := range s.After {
			step.After, lastWave[s] = append(step.After, numbers[earlier]), max(lastWave[s], lastWave[earlier])
		}
		slices.Sort(step.After)
		part, stagesBefore, wave := r.parts[s.Name], len(r.Stages)-s.First, 0
		for _, stage := range part.Stages[s.First:s.End] {
			stage.Stack, stage.Operations = s.Name, lists.Map(stage.Operations, func(id string) string { return Label(id, s.Name) })
			r.Stages = append(r.Stages, stage)
			step.Stages, step.Operations = append(step.Stages, len(r.Stages)), append(step.Operations, stage.Operations...)
		}
		for _, op := range part.Operations {
			if op.Stage <= s.First || op.Stage > s.End {
				continue
			}
			if op.Wave != wave {
				wave, lastWave[s] = op.Wave, lastWave[s]+1
			}
			r.Operations = append(r.Operations, op.in(s.Name, lastWave[s], stagesBefore+op.Stage))
		}
		r.Steps = append(r.Steps, step)
	}
}
