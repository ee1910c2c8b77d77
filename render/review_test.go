package render_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/sarif"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// recorded judges a plan in testdata, with the configuration that made it if that is kept beside it.
func recorded(t *testing.T, file string) render.Review {
	t.Helper()
	dir := t.TempDir()
	if source, err := os.ReadFile(filepath.Join(filepath.Dir(file), "after.tf")); err == nil {
		if err := os.WriteFile(filepath.Join(dir, "after.tf"), source, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	g, err := graph.LoadFile(t.Context(), file, graph.FileOptions{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	report, err := new(order.Planner).Order(g)
	if err != nil {
		t.Fatal(err)
	}
	return render.Review{Report: report, Name: filepath.Base(filepath.Dir(file)), Place: render.Place{PlanFile: "plan.json"}}
}

func scenario(t *testing.T, name string) render.Review {
	return recorded(t, "../testdata/scenarios/"+name+"/plan.json")
}

// validSARIF returns the log's one run, once the standard's schema has accepted the log.
func validSARIF(t *testing.T, a render.Analysis) sarif.Run {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../testdata/sarif/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	text := written(t, func(w *strings.Builder) error { return render.SARIF(w, a) })
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	var log sarif.Log
	if err := errors.Join(schema.Validate(document), json.Unmarshal([]byte(text), &log)); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIFOfEveryRecordedPlanIsValid(t *testing.T) {
	files, _ := filepath.Glob("../testdata/*/*/plan.json")
	a, findings := render.Analysis{Version: "1.2.3"}, 0
	for _, file := range files {
		a.Reviews = append(a.Reviews, recorded(t, file))
		findings += len(a.Reviews[len(a.Reviews)-1].Findings)
	}
	run := validSARIF(t, a)
	fingerprints := map[string]bool{}
	for _, result := range run.Results {
		fingerprints[result.PartialFingerprints["tfunwind/v1"]] = true
		if rule := run.Tool.Driver.Rules[result.RuleIndex]; rule.ID != result.RuleID || rule.Help.Text == "" {
			t.Errorf("%s has the rule %+v", result.RuleID, rule)
		}
	}
	if findings == 0 || len(fingerprints) != findings {
		t.Errorf("%d fingerprints for %d findings", len(fingerprints), findings)
	}
}

func TestASARIFFixMendsTheFile(t *testing.T) {
	const folder = "../testdata/scenarios/sg-replaced-same-name/"
	r := recorded(t, folder+"plan.json")
	result := validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0]
	if len(result.Fixes) == 0 {
		t.Fatalf("no fix in %+v", result)
	}
	change := result.Fixes[0].ArtifactChanges[0]
	source, err := os.ReadFile(folder + change.ArtifactLocation.URI)
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(string(source)))
	for _, edit := range slices.Backward(change.Replacements) {
		lines = slices.Replace(lines, edit.DeletedRegion.StartLine-1, edit.DeletedRegion.EndLine-1, edit.InsertedContent.Text)
	}
	if mended := strings.Join(lines, ""); !strings.Contains(mended, `name_prefix = "web-"`) || strings.Contains(mended, `= "web"`) {
		t.Errorf("got:\n%s", mended)
	}
	if comment := written(t, func(w *strings.Builder) error { return render.Comment(w, r, "") }); !strings.Contains(comment, "```diff\n--- a/after.tf") {
		t.Errorf("the comment has no diff:\n%s", comment)
	}
}

func TestSARIFSaysWhenAPlanWasNotJudged(t *testing.T) {
	invocation := validSARIF(t, render.Analysis{Failures: []error{os.ErrNotExist}}).Invocations[0]
	if invocation.ExecutionSuccessful || invocation.ToolExecutionNotifications[0].Level != "error" {
		t.Errorf("got %+v", invocation)
	}
}

func TestFingerprintsFollowTheObjectAlone(t *testing.T) {
	fingerprint := func(change func(*render.Review)) string {
		r := scenario(t, "sg-count-toggle")
		change(&r)
		return validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0].PartialFingerprints["tfunwind/v1"]
	}
	// Code scanning has stored this value for its users: a new one would reopen their alerts.
	const stored = "a38a84e57caac9df2cb9f630eb47f9e8:1"
	if got := fingerprint(func(r *render.Review) {
		f := &r.Findings[0]
		f.Message, f.Related, f.Range = "other words", nil, &order.Range{File: "moved.tf", Line: 9}
	}); got != stored {
		t.Errorf("got %s", got)
	}
	if fingerprint(func(r *render.Review) { r.Name = "another" }) == stored {
		t.Error("two stacks share a fingerprint")
	}
}

func TestPlacesStartAtTheTopOfTheRepository(t *testing.T) {
	r := scenario(t, "sg-removed")
	r.Directory = "envs/a b,c"
	f := &r.Findings[0]
	f.File, f.Line, f.Range = "../shared/main.tf", 3, &order.Range{File: "../shared/main.tf", Line: 3, Column: 5, EndLine: 3, EndColumn: 9}
	want := sarif.Region{StartLine: 3, StartColumn: 5, EndLine: 3, EndColumn: 9}
	if got := validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0].Locations[0].PhysicalLocation; got.Region != want || got.ArtifactLocation.URI != "envs/shared/main.tf" {
		t.Errorf("got %+v", got)
	}
	if comment := written(t, func(w *strings.Builder) error { return render.Comment(w, r, "") }); !strings.Contains(comment, "`envs/shared/main.tf:3`") {
		t.Errorf("got %s", comment)
	}

	f.Range.File = "main.tf"
	if got := validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; got != "envs/a%20b,c/main.tf" {
		t.Errorf("got %s", got)
	}
	annotations := written(t, func(w *strings.Builder) error { return render.Annotations(w, r) })
	if !strings.Contains(annotations, "\n::error file=envs/a b%2Cc/main.tf,line=3,endLine=3,col=5,endColumn=9,title=delete-before-detach%3A aws_") {
		t.Errorf("got %s", annotations)
	}
}

func TestAddressesStayTextInAnnotationsAndSARIF(t *testing.T) {
	r := render.Review{Report: conflicts(t, "aws_security_group.g[\"\r\n::set-output name=x::%0A,[a](b){0}\"]"), Name: "a\n::warning::b"}
	annotations := written(t, func(w *strings.Builder) error { return render.Annotations(w, r) })
	if lines := strings.Count(annotations, "\n"); lines != 1+len(r.Findings) || strings.Contains(annotations, "\r") || !strings.Contains(annotations, "::%250A") {
		t.Errorf("%d lines for %d findings:\n%s", lines, len(r.Findings), annotations)
	}
	if got := validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0].Message.Text; !strings.Contains(got, `[a\](b){{0}}`) {
		t.Errorf("got %s", got)
	}
}

func TestEveryFormatSaysWhatWasNotChecked(t *testing.T) {
	t.Setenv("PATH", "") // tfunwind's own drawing has the text as it is
	empty := &order.Report{Verdict: order.Clear, NotChecked: []order.Limit{{Message: "what a saved plan shows"}}}
	for _, r := range []render.Review{scenario(t, "sg-removed"), scenario(t, "sg-held-by-unchanged"), scenario(t, "destroy-all"), {Report: empty}} {
		for format, write := range map[string]func(*strings.Builder) error{
			"text":     func(w *strings.Builder) error { return render.Text(w, r.Report, render.Terminal{}) },
			"markdown": func(w *strings.Builder) error { return render.Comment(w, r, "") },
			"html":     func(w *strings.Builder) error { return render.HTML(w, r) },
			"sarif":    func(w *strings.Builder) error { return render.SARIF(w, render.Analysis{Reviews: []render.Review{r}}) },
			"github":   func(w *strings.Builder) error { return render.Annotations(w, r) },
			"dot":      func(w *strings.Builder) error { return render.DOT(w, r.Report, render.View{}) },
			"mermaid":  func(w *strings.Builder) error { return render.Mermaid(w, r.Report, render.View{}) },
			"svg":      func(w *strings.Builder) error { return render.SVG(w, r.Report, render.View{}) },
		} {
			_, said, _ := strings.Cut(written(t, write), "Not checked")
			for _, limit := range r.NotChecked {
				longest := slices.MaxFunc(strings.FieldsFunc(limit.Message, func(r rune) bool { return r < 'a' || r > 'z' }), func(a, b string) int { return len(a) - len(b) })
				if !strings.Contains(said, longest) {
					t.Errorf("%s of %q leaves out %q", format, r.Name, limit.Message)
				}
			}
		}
	}
}

func TestCommentShowsWhatIsApprovedWithoutUnfolding(t *testing.T) {
	comment := written(t, func(w *strings.Builder) error { return render.Comment(w, scenario(t, "sg-renamed"), "[page](link)") })
	open, _, _ := strings.Cut(comment, "```mermaid")
	for _, want := range []string{"staged in `sg-renamed`", "[page](link)", "park the old `aws_security_group.jump`", "name cannot be changed in place"} {
		if !strings.Contains(open, want) || strings.Contains(open, "<details") {
			t.Errorf("%q is not in sight:\n%s", want, comment)
		}
	}
}

func TestRekeysAndTheOrderThatIsLeft(t *testing.T) {
	r := scenario(t, "rule-readdressed")
	r.Rekeyed.Findings = append(r.Rekeyed.Findings, order.Finding{Code: order.CodePossibleHold, Severity: order.Warning, Message: "only afterwards"})
	for _, text := range []string{
		written(t, func(w *strings.Builder) error { return render.Text(w, r.Report, render.Terminal{}) }),
		written(t, func(w *strings.Builder) error { return render.Comment(w, r, "") }),
	} {
		if !strings.Contains(text, " becomes ") || !strings.Contains(text, "only afterwards") || strings.Contains(text, "- delete") {
			t.Errorf("got:\n%s", text)
		}
	}
}

func TestNoCommentIsTooFullForItsTrafficGaps(t *testing.T) {
	r := render.Review{Report: &order.Report{Verdict: order.Staged}}
	for _, code := range []string{order.CodeDeleteBeforeDetach, order.CodeUnorderedDelete, order.CodeTrafficGap} {
		for i := range 10 {
			f := order.Finding{Code: code, Severity: order.Error, Addresses: []string{fmt.Sprintf("t.n%d", i)}, Message: strings.Repeat("long ", 400)}
			if code == order.CodeTrafficGap {
				f.Addresses, f.Message = []string{fmt.Sprintf("t.rule[%d]", i)}, "a port closes"
			}
			r.Findings = append(r.Findings, f)
		}
	}
	comment := written(t, func(w *strings.Builder) error { return render.Comment(w, r, "") })
	if gaps := strings.Count(comment, "a port closes"); gaps != 10 || !strings.Contains(comment, "no room") {
		t.Errorf("%d gaps in %d bytes", gaps, len(comment))
	}
}

func TestEachStackHasItsOwnPlace(t *testing.T) {
	r := scenario(t, "sg-replaced-same-name")
	r.Findings[0].Stack, r.Places = "network", map[string]render.Place{"network": {Directory: "live/network"}}
	result := validSARIF(t, render.Analysis{Reviews: []render.Review{r}}).Results[0]
	for _, file := range []sarif.ArtifactLocation{result.Locations[0].PhysicalLocation.ArtifactLocation, result.Fixes[0].ArtifactChanges[0].ArtifactLocation} {
		if file.URI != "live/network/after.tf" {
			t.Errorf("got %s", file.URI)
		}
	}
}
