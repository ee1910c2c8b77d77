package steps

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

func resumeOf(t *testing.T, creates int, flags engine.Flags) string {
	t.Setenv("TFUNWIND_STATE_DIR", t.TempDir())
	var resources []plantest.Resource
	for i := range creates {
		resources = append(resources, plantest.Create(fmt.Sprintf("a.b[%d]", i), fmt.Sprintf(`{'a':'a%d','b':'b%[1]d','c':'c%[1]d','d':'d%[1]d'}`, i)))
	}
	job := &Job{Plan: plantest.Plan(t, resources...), Flags: flags}
	var err error
	if job.Report, err = new(order.Planner).Order(graph.Build(job.Plan)); err != nil {
		t.Fatal(err)
	}
	command, err := Commands{}.Resume(job, job.Approve(approval.Origin{Lineage: "l", Workspace: "it's"}), "l")
	if err != nil {
		t.Fatal(err)
	}
	return command
}

func TestResumeCommand(t *testing.T) {
	flags := engine.Flags{{Name: "lock", Value: "false", From: "TF_CLI_ARGS_plan"}}.With("var", "a=hush", "b=").With("replace", "a.b[0]").With("target", "a.b")
	note, line, _ := strings.Cut(resumeOf(t, 1, flags), "\n")
	if !strings.Contains(note, "TF_VAR_a,") || !strings.HasPrefix(line, `  tfunwind apply --workspace 'it'"'"'s' --resume `) || !strings.HasSuffix(line, " -- -var=a -var=b= -target=a.b") {
		t.Errorf("got\n%s\n%s", note, line)
	}
}

func TestApprovalTooLargeForALineGoesToAFile(t *testing.T) {
	_, name, _ := strings.Cut(resumeOf(t, 2500, nil), "--resume "+TokenFile)
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if a, err := approval.Read(file); err != nil || len(a.Changes) != 2500 {
		t.Errorf("the file does not hold the approval: %v", err)
	}
}
