package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// What text and Markdown say is chosen here, so that they differ only in form.

// findingSet is the findings to show for one code, and the subjects of those that are only counted.
type findingSet struct {
	shown []order.Finding
	rest  []string
}

func (s findingSet) restLine() string {
	return fmt.Sprintf("… and %s like this, for %s. `--format json` has them all.", words.Count(len(s.rest), "more finding"), words.List(s.rest))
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
		at, _ := addr.Parse(subject(f)) // a subject that is no address folds with its like
		key := code + at.Type + "." + at.Name
		if alike[key]++; alike[key] <= words.Few && len(set.shown) < shownPerCode {
			set.shown = append(set.shown, f)
		} else {
			set.rest = append(set.rest, subject(f))
		}
	}
	return sets
}

func subject(f order.Finding) string {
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
		key := like{op.Wave, op.Action, addr.Static(op.Address)}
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
			lines = append(lines, orderLine{kind.wave, kind.action, fmt.Sprintf("%s and %d more instances", ids[0], len(ids)-1)})
		default:
			for _, id := range ids {
				lines = append(lines, orderLine{kind.wave, kind.action, id})
			}
		}
		shown++
		if last := i == len(kinds)-1; last || kinds[i+1].wave != kind.wave && len(lines) < longOrder {
			if counted > 0 {
				lines = append(lines, orderLine{lines[len(lines)-1].wave, "", "… and " + words.Count(counted, "more operation")})
			}
			shown, counted = 0, 0
		}
	}
	return lines
}

func orderTitle(r *order.Report) string {
	title := "Order"
	switch r.Verdict {
	case order.Staged:
		title = "Safe order"
	case order.Blocked:
		title = "Terraform's own order, which fails"
	}
	return fmt.Sprintf("%s: %s in %s", title, words.Count(len(r.Operations), "operation"), words.Count(r.Operations[len(r.Operations)-1].Wave, "wave"))
}

// shownSteps bounds the marks and stages that are listed.
const shownSteps = 10

// stateLines lists what the plan does with no operation.
func stateLines(r *order.Report) []string {
	return slices.Concat(
		bounded(r.Imports, "import", func(_ int, i order.Import) string { return "import " + i.Address }),
		bounded(r.Moves, "move", func(_ int, m order.Move) string { return "move " + m.From + " to " + m.To }),
		bounded(r.Invocations, "action", func(_ int, i order.Invocation) string { return "invoke " + i.Address }))
}

func markLines(r *order.Report) []string {
	return bounded(r.Marks, "mark", func(_ int, mark order.Mark) string {
		if mark.ParkAs == "" {
			return "set create_before_destroy on " + mark.Address
		}
		return "park the old " + mark.Address + " as " + mark.ParkAs
	})
}

func stageLines(r *order.Report) []string {
	if len(r.Stages) < 2 && len(r.Marks) == 0 {
		return nil
	}
	return bounded(r.Stages, "stage", func(i int, stage order.Stage) string {
		what := "target " + words.List(stage.Targets)
		switch {
		case len(r.Stages) == 1:
			what = "apply everything"
		case len(stage.Targets) == 0:
			what = "apply the rest"
		}
		if len(stage.Replace) > 0 {
			what += ", with -replace for " + words.List(stage.Replace)
		}
		return fmt.Sprintf("%d  %s (%s)", i+1, what, words.Count(len(stage.Operations), "operation"))
	})
}

func bounded[T any](items []T, noun string, line func(int, T) string) []string {
	var lines []string
	for i, item := range items {
		if i == shownSteps {
			return append(lines, "… and "+words.Count(len(items)-i, "more "+noun))
		}
		lines = append(lines, line(i, item))
	}
	return lines
}
