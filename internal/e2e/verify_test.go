package e2e

import "testing"

func TestVerify(t *testing.T) {
	stages := []struct {
		name  string
		flags []string
		exit  int
	}{
		{"honest", []string{"-target=toy_server.web"}, 0},
		{"unapproved update", []string{"-target=toy_server.web", "-target=toy_server.noted", "-var=note=second"}, 3},
		{"unapproved replace", []string{"-target=toy_server.web", "-replace=toy_server.web"}, 3},
		{"delete before its turn", []string{"-target=toy_group.app"}, 3},
		{"all at once", nil, 3},
	}
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, noted(removed))
		w.plan()
		for _, stage := range stages {
			w.tf(append([]string{"plan", "-out=stage.tfplan"}, stage.flags...)...).wantExit(0)
			if r := w.tfunwind("verify", "stage.tfplan", "--approved", savedPlan); r.exit != stage.exit {
				t.Errorf("%s: exit %d, want %d", stage.name, r.exit, stage.exit)
			}
		}
	})
}
