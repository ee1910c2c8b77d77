package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestPlanFlags(t *testing.T) {
	type row struct {
		change change
		flags  []string
	}
	vars := noted(triggered).with("second.tfvars", `note = "second"`)
	table := map[string]row{
		"-var":      {vars, []string{"-var", "note=two words", "-parallelism=3", "-lock-timeout=7s"}},
		"-var-file": {vars, []string{"-var-file=second.tfvars"}},
		// The other server's change must wait, and the parked group must still go.
		"-target":  {noted(renamed), []string{"-target=toy_server.web", "-var=note=second"}},
		"-replace": {noted(removed), []string{"-replace=toy_server.noted"}},
	}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, r.change)
		applyBothWays(w, w.plan(r.flags...))
	})
}

// A server that names its group by a literal id has no recorded dependency, so a destroy races.
func TestDestroyFlag(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		group := `resource "toy_group" "app" { name = "app" }`
		w := start(t, engine, change{before: group, after: group})
		w.write(files{"web.tf": strings.Replace(webServer, "toy_group.app[*].id", hclList(w.groupIDs("app")), 1)})
		w.tf("apply", "-auto-approve").wantExit(0)
		w.forgetCalls()
		applyBothWays(w, w.plan("-destroy"))
	})
}

// applyBothWays gives the plan's flags after "--" in one copy of the world, and in TF_CLI_ARGS in another.
func applyBothWays(base *world, approved plan) {
	for _, way := range []string{"after --", "TF_CLI_ARGS"} {
		base.t.Run(way, func(t *testing.T) {
			w := base.clone(t)
			w.wrapEngine("", "")
			flags := approved.flags
			if way == "TF_CLI_ARGS" {
				w.productEnv, flags = []string{"TF_CLI_ARGS=" + shellWords(flags)}, nil
			}
			w.apply(flags...).wantExit(0)
			w.wantDone(approved)
			w.wantRunFlags(approved.flags)
		})
	}
}

// wantRunFlags checks the flags that leave no trace in a plan. The engine rejects any that goes astray.
func (w *world) wantRunFlags(flags []string) {
	w.t.Helper()
	for _, flag := range flags {
		if !strings.HasPrefix(flag, "-parallelism=") && !strings.HasPrefix(flag, "-lock-timeout=") {
			continue
		}
		for _, args := range w.engineCalls() {
			if (slices.Contains(args, "plan") || slices.Contains(args, "apply")) && !slices.Contains(args, flag) {
				w.t.Errorf("%s did not reach %v", flag, args)
			}
		}
	}
}

// A saved plan does not keep an ephemeral variable, so its apply needs it again.
func TestEphemeralVariable(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, noted(removed).with("token.tf", `variable "token" { ephemeral = true }`), "-var=token=t")
		approved := w.plan("-var=token=t", "-var=note=second")
		w.apply(approved.flags...).wantExit(0)
		w.wantDone(approved)
	})
}

func TestWorkspace(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		// The default workspace has a pending change of its own, which must stay pending.
		w := start(t, engine, renamed)
		defaultState := w.state()
		w.tf("workspace", "new", "blue").wantExit(0)
		w.write(files{"main.tf": strings.ReplaceAll(renamed.before, `"old"`, `"blue"`)})
		w.tf("apply", "-auto-approve").wantExit(0)
		w.forgetCalls()
		w.write(files{"main.tf": renamed.after})

		approved := w.plan()
		w.apply().wantExit(0)
		w.wantDone(approved)
		w.forgetCalls()
		w.tf("workspace", "select", "default").wantExit(0)
		w.wantUntouched(defaultState)
	})
}

func TestChdir(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, noted(renamed).with("second.tfvars", `note = "second"`))
		approved := w.plan("-var-file=second.tfvars")
		must(t, os.Mkdir(w.path("elsewhere"), 0o700))
		cmd := w.tfunwindCommand("apply", "--chdir", "../config", "--auto-approve", "--", "-var-file=second.tfvars")
		cmd.Dir = w.path("elsewhere")
		w.run(cmd).wantExit(0)
		w.wantDone(approved)
	})
}
