package render

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/sarif"
	"github.com/tfunwind/tfunwind/order"
)

// Analysis is one run of tfunwind over any number of plans.
type Analysis struct {
	// Version is tfunwind's.
	Version string
	Reviews []Review
	// Failures has an error for each plan that could not be judged.
	Failures []error
}

// SARIF writes the findings as a SARIF 2.1.0 log with one run. The verdicts, and what was
// not checked, are the run's notifications.
func SARIF(w io.Writer, a Analysis) error {
	run := sarif.Run{ColumnKind: "unicodeCodePoints", Results: []sarif.Result{}}
	run.Tool.Driver = sarif.Driver{Name: "tfunwind", Version: a.Version, Rules: sarifRules()}
	// Code scanning lets each upload replace the last one with the same id, which must not be another stack's.
	if len(a.Reviews) == 1 && len(a.Failures) == 0 && a.Reviews[0].Name != "" {
		run.AutomationDetails.ID = "tfunwind/" + a.Reviews[0].Name + "/"
	}
	invocation := sarif.Invocation{ExecutionSuccessful: len(a.Failures) == 0}
	notify := func(level, text string) {
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications,
			sarif.Notification{Level: level, Message: sarif.Text(printable.Lines(text))})
	}
	for _, err := range a.Failures {
		notify("error", err.Error())
	}
	seen := map[string]int{}
	for _, r := range a.Reviews {
		for _, line := range append([]string{r.verdictLine()}, r.Caveats()...) {
			notify("note", line)
		}
		for _, f := range findingsOf(r.Report) {
			result, identity := r.sarifResult(f), r.fingerprint(f)
			seen[identity]++
			result.PartialFingerprints = map[string]string{"tfunwind/v1": fmt.Sprintf("%s:%d", identity, seen[identity])}
			run.Results = append(run.Results, result)
		}
	}
	run.Invocations = []sarif.Invocation{invocation}
	return writeJSON(w, sarif.Log{Schema: sarif.Schema, Version: sarif.Version, Runs: []sarif.Run{run}})
}

func sarifRules() []sarif.Rule {
	rules := make([]sarif.Rule, len(diag.Catalogue))
	for i, entry := range diag.Catalogue {
		title := explain.Title(entry.Code)
		rules[i] = sarif.Rule{
			ID: string(entry.Code), ShortDescription: sarif.Text(title), FullDescription: sarif.Text(title), Help: sarif.Text(explain.Help(entry.Code)),
		}
		rules[i].DefaultConfiguration.Level = string(entry.Severities[0])
	}
	return rules
}

// fingerprint stays the same when lines move, wording changes, or holders come and go.
func (r Review) fingerprint(f order.Finding) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{r.Name, f.Code, f.Subject.Stack, f.Subject.Address}))
	return fmt.Sprintf("%x", sum[:16])
}

func (r Review) sarifResult(f order.Finding) sarif.Result {
	var location sarif.Location
	if f.Subject.Address != "" {
		location.LogicalLocations = []sarif.LogicalLocation{{FullyQualifiedName: subject(f), Kind: "resource"}}
	}
	if f.Range != nil {
		location.PhysicalLocation = sarif.PhysicalLocation{ArtifactLocation: sarif.File(r.source(f, f.Range.File)), Region: sarifRegion(*f.Range)}
	} else if plan := r.placeOf(f).PlanFile; plan != "" {
		location.PhysicalLocation = sarif.PhysicalLocation{ArtifactLocation: sarif.File(plan), Region: sarif.Region{StartLine: 1}}
	}
	return sarif.Result{
		RuleID:     f.Code,
		RuleIndex:  slices.IndexFunc(diag.Catalogue, func(e diag.Entry) bool { return string(e.Code) == f.Code }),
		Level:      string(f.Severity),
		Message:    sarif.Text(printable.Lines(plainFinding(f))),
		Locations:  []sarif.Location{location},
		Fixes:      r.sarifFixes(f),
		Properties: map[string]string{"certainty": string(f.Certainty), "rule": f.Rule, "stack": cmp.Or(f.Stack, r.Name)},
	}
}

// sarifFixes has the fixes that are edits to the source. The message has the others.
func (r Review) sarifFixes(f order.Finding) []sarif.Fix {
	var fixes []sarif.Fix
	for _, fix := range f.Fixes {
		var changes []sarif.ArtifactChange
		for _, edit := range fix.Replacements {
			file := sarif.File(r.source(f, edit.File))
			at := slices.IndexFunc(changes, func(c sarif.ArtifactChange) bool { return c.ArtifactLocation == file })
			if at < 0 {
				at, changes = len(changes), append(changes, sarif.ArtifactChange{ArtifactLocation: file})
			}
			changes[at].Replacements = append(changes[at].Replacements,
				sarif.Replacement{DeletedRegion: sarifRegion(edit.Range), InsertedContent: sarif.Content{Text: edit.Text}})
		}
		if len(changes) > 0 {
			fixes = append(fixes, sarif.Fix{Description: sarif.Text(printable.Line(fix.Description)), ArtifactChanges: changes})
		}
	}
	return fixes
}

func sarifRegion(r order.Range) sarif.Region {
	return sarif.Region{StartLine: r.Line, StartColumn: r.Column, EndLine: r.EndLine, EndColumn: r.EndColumn}
}
