// Package estate judges several stacks together, and puts their work in one order: creates and updates
// on the way downstream, and the deletes that others hold on the way back. It writes no English.
package estate

import (
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/advise"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/forecast"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/solve"
)

// Stack is one root module's plan, with what is known of its place among the others.
type Stack struct {
	Name string
	Plan *plan.Plan
	Role Role
	// Found is set for a stack that was found in its directory, and nil for a plan that was given as a file.
	Found *Found
	// Current says that the plan was made after the stacks that it reads had applied. Reads then names those.
	Current bool
	Reads   []string
	// NoRekey rules re-keys out for this stack.
	NoRekey bool
	// Silences count for this stack alone.
	Silences []diag.Silence
	// Cloud, if set, is asked who holds what the plan deletes.
	Cloud infer.Cloud
}

// Role says what part a stack takes.
type Role int

// The roles.
const (
	// Applied stacks are judged and run.
	Applied Role = iota
	// Beside stacks are judged and run only if they let go of what an applied one deletes.
	Beside
	// Fixed stacks only hold.
	Fixed
)

// Found is what a stack's directory says of it.
type Found struct {
	// Needs names the stacks that it is declared to depend on. Where there are any, its variables may take their outputs.
	Needs []string
	// Backend is where its state is stored.
	Backend Backend
	// Dir is where the engine runs.
	Dir string
}

// Member is a stack with its judgement.
type Member struct {
	Stack
	// Forecast has the plan that was judged.
	Forecast *forecast.Forecast
	Graph    *graph.Graph
	// Guests has the objects of other stacks that are in its World.
	Guests []*plan.Plan
	World  *infer.World
	// Solution is nil if the stack takes no part.
	Solution *solve.Solution
	// Upstream are the stacks whose outputs it reads, or whose objects it holds.
	Upstream []*Member

	node    dag.Node
	destroy bool
	// readers has the addresses of its remote state blocks, under the stack that each reads.
	readers map[*Member][]string
	across  solve.Across
}

// Estate is the judgement of several stacks.
type Estate struct {
	Members []*Member
	// Edges lead from one stack to another.
	Edges []Edge
	// Steps are in an order in which they can run. There are none if anything is blocked.
	Steps []*Step
	// Deadlock is a cycle of edges that leaves the steps no order, or nil.
	Deadlock []Edge
	// Gaps are the edges for firewall rules that no order of the steps keeps.
	Gaps []Edge

	byName map[string]*Member
	// reads has an edge from each stack to those that read its outputs, and follows to those that change for them.
	reads, follows *dag.Graph[struct{}]
	known          *rules.File
	options        solve.Options
}

// Judge judges stacks, whose names must differ.
func Judge(stacks []Stack, known *rules.File, options solve.Options) *Estate {
	e := &Estate{byName: map[string]*Member{}, known: known, options: options, reads: dag.New[struct{}](len(stacks)), follows: dag.New[struct{}](len(stacks))}
	plans := make([]*plan.Plan, len(stacks))
	for i, s := range stacks {
		plans[i] = s.Plan
	}
	for i, p := range plan.ShareSecrets(plans) {
		m := &Member{Stack: stacks[i], node: dag.Node(i), destroy: p.Destroy(), readers: map[*Member][]string{}}
		m.Plan, e.Members, e.byName[m.Name] = p, append(e.Members, m), m
	}
	e.findDependencies()
	e.forecast()
	e.findGuests()
	e.solveAll()
	for again := true; again; again = e.untie() {
		if e.connect(); !e.Blocked() {
			e.schedule()
		}
	}
	for _, m := range e.taking() {
		advise.Fill(m.Forecast.Plan, m.World, m.Solution.Findings)
	}
	return e
}

// Blocked reports whether no order succeeds.
func (e *Estate) Blocked() bool {
	return e.Deadlock != nil || slices.ContainsFunc(e.Members, func(m *Member) bool { return m.Solution != nil && m.Solution.Blocked() })
}

// Member returns the stack of a name, or nil.
func (e *Estate) Member(name string) *Member { return e.byName[name] }

// forecast goes downstream, so that a change can pass through any number of stacks.
func (e *Estate) forecast() {
	types := infer.Knowing(e.known)
	for _, n := range slices.Concat(e.reads.Components()...) {
		m, inputs := e.Members[n], forecast.Inputs{}
		for _, up := range m.Upstream {
			if m.Role == Fixed || m.Current || up.Forecast == nil || up.Role == Fixed || len(up.Forecast.Shifts) == 0 {
				continue
			}
			for _, block := range m.readers[up] {
				inputs[block] = append(inputs[block], up.Forecast.Shifts...)
			}
			if declared := m.Found != nil && slices.Contains(m.Found.Needs, up.Name); declared || m.Found == nil && len(m.readers[up]) == 0 {
				for name, value := range m.Plan.Variables {
					inputs.Feed(name, value, up.Forecast.Shifts, declared)
				}
			}
		}
		m.Forecast = forecast.Make(m.Name, m.Plan, inputs, types)
		for _, name := range m.Forecast.Follows {
			e.follows.Add(e.byName[name].node, n, struct{}{})
		}
	}
}

func (e *Estate) findGuests() {
	plans := make([]*plan.Plan, len(e.Members))
	for i, m := range e.Members {
		plans[i] = m.Forecast.Plan
	}
	near := func(holder, held int) bool {
		// Naming a file beside the plans says that it is of their environment.
		given := e.Members[holder].Role != Applied && e.Members[holder].Found == nil
		return given || e.reads.Reaches(dag.Node(held), dag.Node(holder))
	}
	for i, guests := range infer.FindGuests(plans, e.known, near) {
		host := e.Members[i]
		for _, from := range slices.SortedFunc(maps.Keys(guests), func(a, b int) int { return compareNames(e.Members[a], e.Members[b]) }) {
			host.Guests = append(host.Guests, plans[from].Excerpt(e.Members[from].Name, guests[from]))
		}
	}
}
