package plantest

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
)

// Engine is the program that a plan seems to come from. Their graphs differ in a few edges.
type Engine string

// The engines.
const (
	Terraform Engine = "terraform"
	OpenTofu  Engine = "tofu"
)

// OnEngines runs a test once for each engine.
func OnEngines(t *testing.T, test func(t *testing.T, engine Engine)) {
	t.Helper()
	for _, engine := range []Engine{Terraform, OpenTofu} {
		t.Run(string(engine), func(t *testing.T) { test(t, engine) })
	}
}

// JSON writes a plan of Terraform's.
func JSON(resources ...Resource) string { return Terraform.JSON(resources...) }

// Plan reads the resources as a plan.
func (e Engine) Plan(t testing.TB, resources ...Resource) *plan.Plan {
	t.Helper()
	return e.PlanWith(t, planread.Context{}, resources...)
}

// PlanWith is Plan with a raw state, source files or flags beside it.
func (e Engine) PlanWith(t testing.TB, beside planread.Context, resources ...Resource) *plan.Plan {
	t.Helper()
	p, err := planread.Read(strings.NewReader(e.JSON(resources...)), beside)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Plan reads the resources as a plan of Terraform's.
func Plan(t testing.TB, resources ...Resource) *plan.Plan {
	t.Helper()
	return Terraform.Plan(t, resources...)
}
