package order_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/order"
)

// misses are the reports that get the wrong verdict, with the reason.
var misses = map[string]string{
	"fastly-private-key-rotated":           "no value links the two",
	"google-identity-pool-replaced":        "the project is its number before, and its id after",
	"lxd-network-same-name":                "the name is written out, with no dependency",
	"avi-pool-readdressed":                 "nothing shows that the name is unique",
	"databricks-location-renamed-same-url": "one URL lies under the other",
	"oci-listener-keeps-route-set":         "the hold is only inferred",
}

// score counts the verdicts on a set of plans that were rebuilt from public bug reports, and on their harmless look-alikes.
type score struct {
	failures, right, warned, harmless int
	wrong, falseAlarms                []string
}

// scoreReports judges a set. With bare set, it goes without the rules of all providers but the three large clouds.
func scoreReports(t *testing.T, set string, bare bool) score {
	folders, err := filepath.Glob(filepath.Join("..", "testdata", "reports", set, "*", "expect.json"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("no reports in %s (%v)", set, err)
	}
	var s score
	for _, expectation := range folders {
		var want struct{ Verdict order.Verdict }
		if data, err := os.ReadFile(expectation); err != nil || json.Unmarshal(data, &want) != nil {
			t.Fatalf("cannot read %s (%v)", expectation, err)
		}
		name, r := filepath.Base(filepath.Dir(expectation)), judgeReport(t, filepath.Join(filepath.Dir(expectation), "plan.json"), bare)
		if problem := unsound(r); problem != "" {
			t.Errorf("%s: %s", name, problem)
		}
		if want.Verdict == order.Clear {
			if s.harmless++; r.Verdict != order.Clear {
				s.falseAlarms = append(s.falseAlarms, name)
			}
			continue
		}
		if s.failures++; r.Verdict == want.Verdict {
			s.right++
		} else {
			s.wrong = append(s.wrong, name)
		}
		if slices.ContainsFunc(r.Findings, func(f order.Finding) bool { return f.Severity != order.Note }) {
			s.warned++
		}
	}
	t.Logf("of %d failures, %d are right and %d warned of; of %d look-alikes, these are errors: %v", s.failures, s.right, s.warned, s.harmless, s.falseAlarms)
	return s
}

func judgeReport(t *testing.T, file string, bare bool) *order.Report {
	g, err := graph.LoadFile(t.Context(), file, graph.FileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var planner order.Planner
	for _, typ := range g.Plan().Types() {
		if provider := rules.Prefix(typ); bare && !slices.Contains([]string{"aws", "azurerm", "google"}, provider) {
			if err := planner.AddRules("bare.yaml", strings.NewReader("without_builtin: "+provider)); err != nil {
				t.Fatal(err)
			}
		}
	}
	r, err := planner.Order(g)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPublicReports(t *testing.T) {
	t.Parallel()
	var wrong []string
	for _, set := range []string{"known", "first", "second"} {
		t.Run(set, func(t *testing.T) {
			s := scoreReports(t, set, false)
			if wrong = append(wrong, s.wrong...); len(s.falseAlarms) > 0 {
				t.Errorf("false alarms: %v", s.falseAlarms)
			}
		})
	}
	for _, name := range wrong {
		if misses[name] == "" {
			t.Errorf("%s has the wrong verdict", name)
		}
	}
	if len(wrong) < len(misses) {
		t.Errorf("only %v are wrong now, so take the others off the list", wrong)
	}
}

// With no rule for a provider, the plan and the kinds of thing must carry most of the weight.
func TestPublicReportsWithoutTheirRules(t *testing.T) {
	t.Parallel()
	for set, least := range map[string]int{"known": 30, "first": 33, "second": 29} {
		t.Run(set, func(t *testing.T) {
			if s := scoreReports(t, set, true); s.right < least || len(s.falseAlarms) > 3 {
				t.Errorf("wrong: %v; false alarms: %v", s.wrong, s.falseAlarms)
			}
		})
	}
}
