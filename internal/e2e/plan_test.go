package e2e

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

const (
	savedPlan = "approved.tfplan"
	jsonPlan  = "approved.json"
)

// A plan is the engine's own account of a change: the yardstick for what tfunwind does.
type plan struct {
	Changes []resourceChange `json:"resource_changes"`
	flags   []string
}

type resourceChange struct {
	Address, Type string
	Change        struct {
		Actions []string
		Before  struct{ ID string }
		After   json.RawMessage
	}
}

func (c resourceChange) does(action string) bool { return slices.Contains(c.Change.Actions, action) }

// plan writes savedPlan and jsonPlan.
func (w *world) plan(flags ...string) plan {
	w.t.Helper()
	p, ok := w.tryPlan(flags...)
	if !ok {
		w.t.Fatal("the engine cannot plan")
	}
	return p
}

func (w *world) tryPlan(flags ...string) (plan, bool) {
	w.t.Helper()
	p := plan{flags: flags}
	if w.tf(append([]string{"plan", "-out=" + savedPlan}, flags...)...).exit != 0 {
		return p, false
	}
	data := []byte(w.tf("show", "-json", savedPlan).wantExit(0).stdout)
	must(w.t, os.WriteFile(w.path("config", jsonPlan), data, 0o600))
	must(w.t, json.Unmarshal(data, &p))
	return p, true
}

// settledFlags leaves out -replace, which would ask for its replacement again.
func (p plan) settledFlags() []string {
	return slices.DeleteFunc(slices.Clone(p.flags), func(f string) bool { return strings.HasPrefix(f, "-replace=") })
}

// A report is the output of tfunwind order. It is declared here so that the tests see only the JSON.
type report struct {
	Verdict    string
	Operations []struct{ ID string }
	Edges      []struct{ From, To string }
	Findings   []finding
	Rekeys     []rekey
	Rekeyed    *report
}

type rekey struct {
	From    string
	Deleted bool
}

type finding struct{ Code, Severity string }

func (w *world) order(planFile string) report {
	w.t.Helper()
	r := w.tfunwind("order", "--format", "json", planFile)
	if r.exit != 3 {
		r.wantExit(0)
	}
	var rep report
	must(w.t, json.Unmarshal([]byte(r.stdout), &rep))
	if (r.exit == 3) != (rep.Verdict == "blocked") {
		w.t.Errorf("%s: exit %d with the verdict %s", r.command, r.exit, rep.Verdict)
	}
	return rep
}
