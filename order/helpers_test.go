package order_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

type resources = []plantest.Resource

var (
	keep    = plantest.Keep
	create  = plantest.Create
	update  = plantest.Update
	replace = plantest.Replace
	remove  = plantest.Delete
)

// example is a plan, and what must be said of it.
type example struct {
	name        string
	plan, other resources
	rules       string
	// want is the verdict, then each finding's code.
	want string
	// marks and stages are checked if given: "a.b→a.b_tfunwind_old", and each stage's flags, with | between.
	marks, stages string
	// chain lists operations that must be in ever later waves.
	chain []string
	// says is text that the report must have, and hides is text that no output may have.
	says, hides string
}

func (e example) report(t *testing.T) *order.Report { return e.reportOn(t, plantest.Terraform) }

func (e example) reportOn(t *testing.T, engine plantest.Engine) *order.Report {
	t.Helper()
	var planner order.Planner
	if err := planner.AddRules("rules.yaml", strings.NewReader(e.rules)); err != nil {
		t.Fatal(err)
	}
	if e.other != nil {
		if err := planner.AddStack("other.json", strings.NewReader(plantest.JSON(e.other...))); err != nil {
			t.Fatal(err)
		}
	}
	r, err := planner.Order(graph.Build(engine.Plan(t, e.plan...)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// check holds the examples against each engine's order.
func check(t *testing.T, examples []example) {
	t.Parallel()
	plantest.OnEngines(t, func(t *testing.T, engine plantest.Engine) { checkOn(t, engine, examples) })
}

func checkOn(t *testing.T, engine plantest.Engine, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			r := e.reportOn(t, engine)
			output := allOutput(t, r)
			expect := func(what, got, want string) {
				if got != cmp.Or(want, got) {
					t.Errorf("%s: got %q, want %q", what, got, want)
				}
			}
			expect("verdict and findings", summary(r), e.want)
			expect("marks", marks(r), e.marks)
			expect("stages", stages(r), e.stages)
			for i := 1; i < len(e.chain); i++ {
				if first, then := wave(r, e.chain[i-1]), wave(r, e.chain[i]); first == 0 || first >= then {
					t.Errorf("%s is in wave %d, and %s in wave %d", e.chain[i-1], first, e.chain[i], then)
				}
			}
			if !strings.Contains(output, e.says) {
				t.Errorf("the report does not say %q", e.says)
			}
			if e.hides != "" && strings.Contains(output, e.hides) {
				t.Errorf("the report has %q", e.hides)
			}
			if problem := unsound(r); problem != "" {
				t.Error(problem)
			}
			if t.Failed() {
				t.Log(output[:strings.Index(output, "{\n  \"format_version")])
			}
		})
	}
}

type fataler interface{ Fatal(...any) }

func allOutput(t fataler, r *order.Report) string {
	var out strings.Builder
	if err := cmp.Or(render.Text(&out, r, render.Terminal{}), render.JSON(&out, r), render.Markdown(&out, r), render.DOT(&out, r, render.View{})); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func summary(r *order.Report) string {
	parts := []string{string(r.Verdict)}
	for _, f := range r.Findings {
		parts = append(parts, f.Code)
	}
	return strings.Join(parts, " ")
}

func marks(r *order.Report) string {
	var parts []string
	for _, m := range r.Marks {
		parts = append(parts, strings.TrimSuffix(m.Address+"→"+m.ParkAs, "→"))
	}
	return cmp.Or(strings.Join(parts, " "), "none")
}

func stages(r *order.Report) string {
	var parts []string
	for _, s := range r.Stages {
		stage := cmp.Or(strings.Join(s.Targets, " "), "all")
		for _, address := range s.Replace {
			stage += " -replace=" + address
		}
		parts = append(parts, stage)
	}
	return strings.Join(parts, " | ")
}

func wave(r *order.Report, id string) int {
	if at := slices.IndexFunc(r.Operations, func(op order.Operation) bool { return op.ID == id }); at >= 0 {
		return r.Operations[at].Wave
	}
	return 0
}

// unsound checks what must hold of any report: the findings explain the verdict, and
// the waves and stages respect every edge, through joins too.
func unsound(r *order.Report) string {
	errs := slices.ContainsFunc(r.Findings, func(f order.Finding) bool { return f.Severity == order.Error })
	means := len(r.Stages) > 1 || len(r.Marks) > 0
	if errs != (r.Verdict != order.Clear) || means != (r.Verdict == order.Staged) || r.Verdict == order.Blocked && len(r.Stages) > 0 {
		return fmt.Sprintf("%s does not fit its findings, marks and stages", summary(r))
	}
	if r.Verdict == order.Blocked {
		return ""
	}
	stageOf, next := map[string]int{}, map[string][]string{}
	for i, s := range r.Stages {
		for _, id := range s.Operations {
			if stageOf[id] != 0 {
				return id + " is in two stages"
			}
			stageOf[id] = i + 1
		}
		if (len(s.Targets) == 0) != (i == len(r.Stages)-1) {
			return fmt.Sprintf("stage %d has the targets %q", i+1, s.Targets)
		}
	}
	for _, e := range r.Edges {
		next[e.From] = append(next[e.From], e.To)
	}
	for i, op := range r.Operations {
		if stageOf[op.ID] == 0 || stageOf[op.ID] != op.Stage {
			return op.ID + " is in no stage, or not in its own"
		}
		if last := r.Operations[max(0, i-1)]; last.Stage > op.Stage || last.Stage < op.Stage && last.Wave == op.Wave {
			return "the wave of " + op.ID + " contradicts the stages"
		}
		for todo := slices.Clone(next[op.ID]); len(todo) > 0; todo = todo[1:] {
			if later := todo[0]; stageOf[later] == 0 {
				todo = append(todo, next[later]...)
			} else if wave(r, later) <= op.Wave || stageOf[later] < stageOf[op.ID] {
				return later + " does not wait for " + op.ID
			}
		}
	}
	return ""
}
