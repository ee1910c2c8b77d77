package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// What text and Markdown say is chosen here, so that they differ only in form.

// findingSet is the findings to show for one code, and the subjects of those that are only counted.
type findingSet struct {
	shown []order.Finding
	rest  []string
}

func (s findingSet) restLine() string { return explain.MoreFindings(s.rest) }

// findingsOf is a report's findings, and the warnings that only come up once its re-keys are made.
func findingsOf(r *order.Report) []order.Finding {
	if r.Rekeyed == nil {
		return r.Findings
	}
	type identity struct {
		code     string
		severity order.Severity
		subject  order.Ref
	}
	known := map[identity]bool{}
	for _, f := range r.Findings {
		known[identity{f.Code, f.Severity, f.Subject}] = true
	}
	all := slices.Clip(r.Findings)
	for _, f := range r.Rekeyed.Findings {
		if f.Severity == order.Warning && !known[identity{f.Code, f.Severity, f.Subject}] {
			all = append(all, f)
		}
	}
	return all
}

const shownPerCode = 12

// foldFindings shows a few findings for each resource name, whatever its module and key.
func foldFindings(findings []order.Finding) []*findingSet {
	var sets []*findingSet
	byCode := map[string]*findingSet{}
	alike := map[string]int{}
	for _, f := range findings {
		code := string(f.Severity) + f.Code
		set := byCode[code]
		if set == nil {
			set = &findingSet{}
			sets, byCode[code] = append(sets, set), set
		}
		at, _ := addr.Parse(address(f)) // a subject that is no address folds with its like
		key := code + f.Stack + " " + at.Type + "." + at.Name
		// Gaps in one block are not alike: each is another port.
		if alike[key]++; (alike[key] <= words.Few || f.Code == order.CodeTrafficGap) && len(set.shown) < shownPerCode {
			set.shown = append(set.shown, f)
		} else {
			set.rest = append(set.rest, subject(f))
		}
	}
	return sets
}

func subject(f order.Finding) string { return order.Label(address(f), f.Stack) }

// address is the subject's, from the field that the reports of every release have.
func address(f order.Finding) string {
	if len(f.Addresses) == 0 {
		return ""
	}
	return f.Addresses[0]
}

// position is where the finding stands in the source, in brackets, or "".
func position(f order.Finding) string {
	if f.File == "" {
		return ""
	}
	return words.Aside(fmt.Sprintf("%s:%d", f.File, f.Line))
}

// advice is a fix with its label, split into prose and text to paste.
type advice struct{ label, prose, paste string }

func adviceOf(f order.Finding) []advice {
	var list []advice
	for _, a := range []advice{{label: "Fix", prose: f.Fix}, {label: "With configuration only", prose: f.ConfigFix}} {
		if a.prose != "" {
			a.prose, a.paste, _ = strings.Cut(a.prose, "\n\n")
			list = append(list, a)
		}
	}
	return list
}

// orderLine is one operation, a set of like ones, or (with no action) a count of what is left out.
type orderLine struct {
	wave   int
	action graph.Action
	text   string
}

var symbols = map[graph.Action]string{graph.Create: "+", graph.Update: "~", graph.Delete: "-", graph.Read: "<", graph.Forget: "."}

const (
	// An order of more lines than longOrder shows only linesPerWave of each wave, and at most longOrder.
	longOrder    = 100
	linesPerWave = 8
)

func foldOrder(operations []order.Operation) []orderLine {
	type like struct {
		wave   int
		action graph.Action
		block  string
	}
	var kinds []like
	members := map[like][]string{}
	for _, op := range operations {
		key := like{op.Wave, op.Action, order.Label(addr.Static(op.Address), op.Stack)}
		if members[key] == nil {
			kinds = append(kinds, key)
		}
		members[key] = append(members[key], op.ID)
	}
	var lines []orderLine
	shown, counted := 0, 0
	for i, kind := range kinds {
		ids := members[kind]
		switch {
		case len(kinds) > longOrder && (shown >= linesPerWave || len(lines) >= longOrder):
			counted += len(ids)
		case len(ids) > words.Few+1:
			lines = append(lines, orderLine{kind.wave, kind.action, ids[0] + " and " + words.Count(len(ids)-1, "more instance")})
		default:
			for _, id := range ids {
				lines = append(lines, orderLine{kind.wave, kind.action, id})
			}
		}
		shown++
		if last := i == len(kinds)-1; last || kinds[i+1].wave != kind.wave && len(lines) < longOrder {
			if counted > 0 {
				lines = append(lines, orderLine{lines[len(lines)-1].wave, "", explain.More(counted, "operation")})
			}
			shown, counted = 0, 0
		}
	}
	return lines
}

func orderTitle(r *order.Report) string {
	run := r.ToRun()
	outcome := explain.Outcome{Blocked: run.Verdict == order.Blocked, Staged: run.Verdict == order.Staged, Operations: len(run.Operations)}
	return explain.OrderTitle(outcome, r.Rekeyed != nil, run.Operations[len(run.Operations)-1].Wave)
}

// shownSteps bounds the marks and stages that are listed.
const shownSteps = 10

// stateLines lists what the plan does with no operation.
func stateLines(r *order.Report, most int) []string {
	return slices.Concat(
		bounded(r.Imports, most, "import", func(_ int, i order.Import) string { return "import " + order.Label(i.Address, i.Stack) }),
		bounded(r.Moves, most, "move", func(_ int, m order.Move) string { return "move " + m.From + " to " + order.Label(m.To, m.Stack) }),
		bounded(r.Invocations, most, "action", func(_ int, i order.Invocation) string { return "invoke " + order.Label(i.Address, i.Stack) }))
}

func rekeyLines(r *order.Report, most int) []string {
	return bounded(r.Rekeys, most, "re-key", func(_ int, k order.Rekey) string {
		return order.Label(explain.Rekey(k.From, k.To, k.Deleted), k.Stack)
	})
}

func markLines(r *order.Report) []string {
	return bounded(r.Marks, shownSteps, "mark", func(_ int, mark order.Mark) string {
		return order.Label(explain.Mark(mark.Address, mark.ParkAs), mark.Stack)
	})
}

func stageLines(r *order.Report) []string {
	if len(r.Stages) < 2 && len(r.Marks) == 0 {
		return nil
	}
	return bounded(r.Stages, shownSteps, "stage", func(i int, stage order.Stage) string {
		what := explain.Stage(stage.Targets, stage.Replace, len(stage.Operations), len(r.Stages))
		if stage.Stack != "" {
			what = stage.Stack + ": " + what
		}
		return fmt.Sprintf("%d  %s", i+1, what)
	})
}

func announcedLines(r *order.Report, most int) []string {
	return bounded(r.Announced, most, "change", func(_ int, a order.Announcement) string { return a.Message })
}

// stepLines says which stack runs when.
func stepLines(r *order.Report, most int) []string {
	steps := slices.DeleteFunc(slices.Clone(r.ToRun().Steps), order.Step.Idle)
	return bounded(steps, most, "step", func(_ int, step order.Step) string { return fmt.Sprintf("%d  %s", step.Number, step) })
}

// bounded has a line for each of the first items, and one that counts the rest.
func bounded[T any](items []T, most int, noun string, line func(int, T) string) []string {
	var lines []string
	for i, item := range items {
		if i == most {
			return append(lines, explain.More(len(items)-i, noun))
		}
		lines = append(lines, line(i, item))
	}
	return lines
}
