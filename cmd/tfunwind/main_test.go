package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tfunwind/tfunwind/order"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tfunwind": main}) }

// TestScripts runs testdata/script, where $S and $C are the folders of recorded plans.
func TestScripts(t *testing.T) {
	data, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(data, "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("S", filepath.Join(data, "scenarios"))
			env.Setenv("C", filepath.Join(data, "cases"))
			env.Setenv("TFUNWIND_STATE_DIR", filepath.Join(env.WorkDir, "private"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits CODE COMMAND... runs a command that must end with just that code.
func exits(ts *testscript.TestScript, _ bool, arguments []string) {
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(arguments[1], arguments[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != arguments[0] {
		ts.Fatalf("exit %d, want %s", got, arguments[0])
	}
}

// TestRecordedPlans holds each recorded plan against the expect.json beside it.
func TestRecordedPlans(t *testing.T) {
	plans, err := filepath.Glob("../../testdata/*/*/plan*.json")
	if err != nil || len(plans) == 0 {
		t.Fatalf("no recorded plans: %v", err)
	}
	for _, plan := range plans {
		t.Run(filepath.Base(filepath.Dir(plan))+"/"+filepath.Base(plan), func(t *testing.T) {
			var want struct {
				Verdict        order.Verdict
				Findings, Args []string
				Quiet          bool
				Order, Detach  [][]string
			}
			var got order.Report
			expectation, err := os.ReadFile(filepath.Join(filepath.Dir(plan), "expect.json"))
			if err != nil || json.Unmarshal(expectation, &want) != nil {
				t.Fatalf("cannot read expect.json: %v", err)
			}
			cmd := exec.Command("tfunwind", append([]string{"order", filepath.Base(plan), "--format", "json"}, want.Args...)...)
			cmd.Dir = filepath.Dir(plan)
			if output, err := cmd.Output(); json.Unmarshal(output, &got) != nil || got.Verdict != want.Verdict {
				t.Fatalf("got %q (%v), want %q", got.Verdict, err, want.Verdict)
			}
			for _, code := range want.Findings {
				if !slices.ContainsFunc(got.Findings, func(f order.Finding) bool { return f.Code == code }) {
					t.Errorf("no %s finding", code)
				}
			}
			if want.Quiet && slices.ContainsFunc(got.Findings, func(f order.Finding) bool { return f.Severity != order.Note }) {
				t.Errorf("false alarm: %v", got.Findings)
			}
			for _, chain := range slices.Concat(want.Order, want.Detach) {
				if problem := outOfOrder(got, chain); problem != "" {
					t.Error(problem)
				}
			}
		})
	}
}

// TestReadmeShowsRealOutput runs the README's first command.
func TestReadmeShowsRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(readme), "go run ./cmd/tfunwind ")
	arguments, rest, _ := strings.Cut(rest, "\n")
	_, rest, _ = strings.Cut(rest, "```text\n")
	shown, _, _ := strings.Cut(rest, "```")
	cmd := exec.Command("tfunwind", strings.Fields(arguments)...)
	cmd.Dir = "../.."
	// The README wraps lines, as a terminal does.
	if output, err := cmd.Output(); err != nil || !slices.Equal(strings.Fields(string(output)), strings.Fields(shown)) {
		t.Errorf("the command prints (%v):\n%s", err, output)
	}
}

func outOfOrder(r order.Report, chain []string) string {
	wave := 0
	for _, id := range chain {
		at := slices.IndexFunc(r.Operations, func(op order.Operation) bool { return op.ID == id })
		if at < 0 || r.Operations[at].Wave <= wave {
			return fmt.Sprintf("%s is out of place in %q", id, chain)
		}
		wave = r.Operations[at].Wave
	}
	return ""
}
