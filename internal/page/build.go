package page

import (
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/lists"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

// A builder turns a report's names into the indexes that the script works with.
type builder struct {
	data
	report  *order.Report
	objects []order.Operation
	byID    map[string]int
	byRef   map[order.Ref][]int
	reasons map[reason]int
}

func dataOf(r *order.Report) data {
	objects, deadlocks := edgelist.Objects(r)
	plain, plainEdges := r.TerraformOrder()
	objects = withOthers(withOthers(objects, plain), r.ToRun().Operations)
	b := builder{report: r, objects: objects, byID: map[string]int{}, byRef: map[order.Ref][]int{}, reasons: map[reason]int{}}
	b.data = data{Verdict: r.Verdict, Reasons: []reason{}}
	b.addOperations()
	b.addNotes()
	b.Terraform = b.sequence(plain, plainEdges)
	run := r.ToRun()
	if run.Verdict != order.Blocked {
		b.Safe = new(b.sequence(run.Operations, run.Edges))
	}
	if run != r {
		b.WithoutRekeys = new(b.sequence(r.Operations, r.Edges))
	}
	for _, op := range run.Operations {
		b.Operations[b.byID[op.ID]].Stage = op.Stage
	}
	b.addFindings(deadlocks)
	b.Stages = lists.Map(run.Stages, func(s order.Stage) stage {
		return stage{Stack: printable.Line(s.Stack), Targets: lists.Map(s.Targets, printable.Line), Replace: lists.Map(s.Replace, printable.Line)}
	})
	return b.data
}

// withOthers adds the operations that are not yet listed: where there are re-keys, each order has some of its own.
func withOthers(objects, operations []order.Operation) []order.Operation {
	listed := make(map[string]bool, len(objects))
	for _, op := range objects {
		listed[op.ID] = true
	}
	for _, op := range operations {
		if !listed[op.ID] {
			objects = append(objects, op)
		}
	}
	return objects
}

func (b *builder) addOperations() {
	var tree branch
	b.Operations = make([]operation, len(b.objects))
	for i, op := range b.objects {
		ref := order.Ref{Stack: op.Stack, Address: op.Address, Deposed: op.Deposed}
		b.byID[op.ID], b.byRef[ref] = i, append(b.byRef[ref], i)
		at, err := addr.Parse(op.Address)
		if err == nil {
			tree.add(i, ref.Stack, at)
		}
		b.Operations[i] = operation{
			ID: printable.Line(op.ID), Action: string(op.Action),
			Stack:    printable.Line(ref.Stack),
			Module:   printable.Line(at.Module),
			Resource: printable.Line(strings.TrimPrefix(op.Address, at.Module+".")),
		}
		if op.Deposed != "" {
			b.Operations[i].Tag = "deposed " + printable.Line(op.Deposed)
		}
	}
	b.addGroup(group{}, tree.children)
}

func (b *builder) sequence(operations []order.Operation, edges []graph.Edge) sequence {
	s := sequence{make([]int, len(b.objects)), lists.Map(edgelist.Of(b.objects, edges).Edges(), b.edge)}
	for _, op := range operations {
		s.Waves[b.byID[op.ID]] = op.Wave
	}
	return s
}

func (b *builder) edge(e edgelist.Edge) edge {
	why := reason{string(e.Label.Kind), printable.Line(e.Label.Attribute), printable.Line(e.Label.Reason)}
	index, known := b.reasons[why]
	if !known {
		index = len(b.Reasons)
		b.reasons[why], b.Reasons = index, append(b.Reasons, why)
	}
	return edge{int(e.From), int(e.To), index}
}

func (b *builder) addFindings(deadlocks [][]edgelist.Edge) {
	b.Findings = make([]finding, len(b.report.Findings))
	alike := map[string]int{}
	for i, f := range b.report.Findings {
		shown := finding{
			Code: f.Code, Title: explain.Title(diag.Code(f.Code)), Severity: f.Severity,
			Subject: printable.Line(explain.Ref(diag.Ref(f.Subject))), Message: printable.Line(f.Message),
			Certainty: f.Certainty, Basis: printable.Line(f.Basis),
			Operations: b.involved(f, deadlocks[i]),
			Deadlock:   lists.Map(deadlocks[i], b.edge),
			Fixes: lists.Map(f.Fixes, func(x order.Fix) fix {
				return fix{printable.Line(x.Description), printable.Lines(x.Snippet), x.Diff}
			}),
		}
		// The key is in links, which should outlast a change to the other findings.
		shown.Key = shown.Code + " " + shown.Subject
		if alike[shown.Key]++; alike[shown.Key] > 1 {
			shown.Key += fmt.Sprint(" ", alike[shown.Key])
		}
		if at, ok := b.byID[f.Operation]; ok {
			shown.FailsAt = &at
		}
		if f.File != "" {
			shown.Source = fmt.Sprintf("%s:%d", printable.Line(f.File), f.Line)
		}
		b.Findings[i] = shown
	}
}

// involved lists a finding's operations, the most telling first.
func (b *builder) involved(f order.Finding, deadlock []edgelist.Edge) []int {
	list, listed := []int{}, map[int]bool{}
	add := func(operations ...int) {
		for _, op := range operations {
			if !listed[op] {
				list, listed[op] = append(list, op), true
			}
		}
	}
	if at, ok := b.byID[f.Operation]; ok {
		add(at)
	}
	add(b.byRef[f.Subject]...)
	for _, e := range deadlock {
		add(int(e.From), int(e.To))
	}
	for _, ref := range f.Related {
		add(b.byRef[ref]...)
	}
	return list
}
