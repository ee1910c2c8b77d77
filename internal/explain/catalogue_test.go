package explain_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
)

var rewrite = flag.Bool("update", false, "rewrite what follows from the catalogue, and the recorded wording")

// holds checks that a part of a file, the expression's first group, is the wanted text.
func holds(t *testing.T, file, part, want string) {
	t.Helper()
	data, err := os.ReadFile(file)
	at := regexp.MustCompile(part).FindSubmatchIndex(data)
	switch {
	case err != nil || at == nil:
		t.Fatalf("%s has no part like %s (%v)", file, part, err)
	case *rewrite:
		if err := os.WriteFile(file, []byte(string(data[:at[2]])+want+string(data[at[3]:])), 0o644); err != nil {
			t.Fatal(err)
		}
	case string(data[at[2]:at[3]]) != want:
		t.Errorf("%s is out of date; if this change is meant, run `go test ./internal/explain -update`:\n%s", file, diff.Diff("has", data[at[2]:at[3]], "wants", []byte(want)))
	}
}

func TestTheCatalogueIsTheOneSource(t *testing.T) {
	var quoted, rows []string
	exported, err := os.ReadFile("../../order/codes.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range diag.Catalogue {
		if explain.Help(entry.Code) == "" || explain.Title(entry.Code) == string(entry.Code) {
			t.Errorf("%s has no title or help", entry.Code)
		}
		verdict, severities := "unchanged", make([]string, len(entry.Severities))
		for i, severity := range entry.Severities {
			severities[i] = string(severity)
		}
		if entry.Blocks {
			verdict = "blocked"
		} else if entry.Severities[0] == diag.Error {
			verdict = "staged"
		}
		quoted = append(quoted, fmt.Sprintf("%q", entry.Code))
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s | %s |\n", entry.Code, strings.Join(severities, " or "), verdict, explain.Title(entry.Code)))
		if !strings.Contains(strings.ToLower(string(exported)), "code"+strings.ReplaceAll(string(entry.Code), "-", "")+" ") {
			t.Errorf("package order exports no constant for %s", entry.Code)
		}
	}
	holds(t, "../../docs/report.schema.json", `"code": \{"enum": \[(.*)\]`, strings.Join(quoted, ", "))
	holds(t, "../../docs/findings.md", `\| Code \| Severity \| Verdict \| Meaning \|\n.*\n((?:\|.*\n)*)`, strings.Join(rows, ""))
}
