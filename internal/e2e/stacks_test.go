package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// reads is the remote state block by which a stack reads the one in a folder.
func reads(name, folder string) string {
	return fmt.Sprintf("data \"terraform_remote_state\" %q {\n  backend = \"local\"\n  config  = { path = \"%s/terraform.tfstate\" }\n}\n", name, folder)
}

func networkStack(name string) string {
	return fmt.Sprintf(`resource "toy_group" "web" { name = %q }
resource "toy_rule" "https" {
  name     = "https"
  group_id = toy_group.web.id
}
output "web" { value = toy_group.web.id }
`, name)
}

var appStack = reads("network", "../network") + `resource "toy_server" "app" {
  name      = "app"
  group_ids = [data.terraform_remote_state.network.outputs.web]
}
`

// startStacks applies the stacks plainly, in the order given.
func startStacks(t *testing.T, engine string, config files, stacks ...string) *world {
	w := newWorld(t, engine)
	w.write(config)
	for _, stack := range stacks {
		w.tf("-chdir="+stack, "init").wantExit(0)
		w.tf("-chdir="+stack, "apply", "-auto-approve").wantExit(0)
	}
	w.forgetCalls()
	return w
}

func (w *world) stacks(subcommand string, args ...string) result {
	w.t.Helper()
	return w.tfunwind(subcommand, append([]string{"--stacks", "."}, args...)...)
}

// wantStacksDone checks that the cloud refused nothing, and that no stack has anything left to do.
func (w *world) wantStacksDone(stacks ...string) {
	w.t.Helper()
	if refused := w.refusals(); len(refused) > 0 {
		w.t.Errorf("the cloud refused:\n%s", lines(refused))
	}
	for _, stack := range stacks {
		if w.tf("-chdir="+stack, "plan", "-detailed-exitcode").exit != 0 {
			w.t.Errorf("a new plan of %s is not empty", stack)
		}
	}
}

// wantOrder checks that the cloud had these calls, each as "ACTION NAME", in this order.
func (w *world) wantOrder(wanted ...string) {
	w.t.Helper()
	rest := wanted
	for _, c := range w.calls() {
		if len(rest) > 0 && c.Refused == "" && c.Action+" "+c.Name == rest[0] {
			rest = rest[1:]
		}
	}
	if len(rest) > 0 {
		w.t.Errorf("the cloud had no %q at its place in %q", rest[0], wanted)
	}
}

// TestStacksDiamond has a middle stack that both holds and is held, an output passed on, a rule in another
// stack's group, a holder by a literal id and nested folders. It then destroys them all.
func TestStacksDiamond(t *testing.T) {
	t.Parallel()
	middle := func(name string) string {
		return reads("network", "../../network") + fmt.Sprintf(`locals { web = data.terraform_remote_state.network.outputs.web }
resource "toy_group" "db" {
  name     = %q
  peer_ids = [local.web]
}
output "db" { value = toy_group.db.id }
output "web" { value = local.web }
`, name)
	}
	all := []string{"network", "services/db", "services/rules", "services/app"}
	w := startStacks(t, need(t, "terraform"), files{
		"network/main.tf":     networkStack("web") + `resource "toy_group" "legacy" { name = "legacy" }`,
		"services/db/main.tf": middle("db"),
		"services/rules/main.tf": reads("network", "../../network") + `resource "toy_rule" "ssh" {
  name     = "ssh"
  group_id = data.terraform_remote_state.network.outputs.web
}`,
		"services/app/main.tf": reads("db", "../db") + `module "server" {
  source = "../../modules/server"
  groups = [data.terraform_remote_state.db.outputs.web, data.terraform_remote_state.db.outputs.db]
}`,
		"modules/server/main.tf": `variable "groups" {}
resource "toy_server" "this" {
  name      = "app"
  group_ids = var.groups
}`,
	}, all...)
	batch := func(ids string) files {
		return files{"batch/main.tf": "resource \"toy_server\" \"batch\" {\n  name = \"batch\"\n  group_ids = [" + ids + "]\n}"}
	}
	w.write(batch(fmt.Sprintf("%q", w.groupIDs("legacy")[0])))
	w.tf("-chdir=batch", "init").wantExit(0)
	w.tf("-chdir=batch", "apply", "-auto-approve").wantExit(0)
	w.forgetCalls()

	w.write(batch(""))
	w.write(files{"network/main.tf": networkStack("web-v2"), "services/db/main.tf": middle("db-v2")})
	applied := w.stacks("apply", "--auto-approve").wantExit(0)
	applied.wantMention("module.server.toy_server.this (in services/app) takes the new value")
	w.wantStacksDone(append(all, "batch")...)
	w.wantOrder("create web-v2", "create db-v2", "update app", "delete db", "delete web")
	w.wantOrder("update batch", "delete legacy")
	for _, rule := range []string{"https", "ssh"} {
		w.wantOrder("create "+rule, "update app", "delete "+rule)
	}

	w.forgetCalls()
	w.stacks("apply", "--auto-approve", "--", "-destroy").wantExit(0).wantMention("CLEAR")
	w.wantStacksDone()
	if left := w.objects(); len(left) > 0 {
		t.Errorf("the destroy left %v", left)
	}
}

func TestStacks(t *testing.T) {
	t.Parallel()
	other := `resource "toy_server" "other" { name = %q }`
	base := startStacks(t, need(t, "terraform"), files{
		"network/main.tf": networkStack("web"), "app/main.tf": appStack, "other/main.tf": fmt.Sprintf(other, "other"),
	}, "network", "app", "other")
	base.write(files{"network/main.tf": networkStack("web-v2")})
	for name, test := range map[string]func(*world){
		"a failure stops what depends on it, and resumes elsewhere": func(w *world) {
			w.write(files{"other/main.tf": fmt.Sprintf(other, "renamed")})
			end := w.inject("fail-update-app", "")
			failed := w.stacks("apply", "--auto-approve").wantExit(1)
			for _, line := range []string{"app: failed", "other: finished", "network: ran 2 operations, and has its deletes left, since it waits for app"} {
				failed.wantMention(line)
			}
			end()
			must(w.t, os.RemoveAll(w.path("private")))
			must(w.t, os.RemoveAll(w.path("config", "app", ".terraform")))
			w.resume(failed)
			w.wantStacksDone("network", "app")
			w.wantOrder("create web-v2", "update app", "delete https", "delete web")
		},
		"more than was announced is not run": func(w *world) {
			w.write(files{"app/main.tf": appStack + `resource "toy_server" "extra" {
  count = data.terraform_remote_state.network.outputs.web == "` + w.groupIDs("web")[0] + `" ? 0 : 1
  name  = "extra"
}`})
			w.stacks("apply", "--auto-approve").wantExit(1).wantMention("create toy_server.extra[0] was not approved")
			if slices.ContainsFunc(w.calls(), func(c call) bool { return c.Type == "toy_server" || c.Action == "delete" }) {
				w.t.Error("something ran after the unannounced plan")
			}
			w.stacks("apply", "--auto-approve").wantExit(0)
			w.wantStacksDone("network", "app")
		},
		"a pipeline runs the approved steps one by one": func(w *world) {
			var report struct{ Steps []struct{ Number int } }
			must(w.t, json.Unmarshal([]byte(w.stacks("order", "--format", "json").wantExit(0).stdout), &report))
			w.write(files{"approval.json": w.stacks("approve").wantExit(0).stdout})
			step := func(n int) result {
				return w.stacks("apply", "approval.json", "--auto-approve", "--step", fmt.Sprint(n))
			}
			step(len(report.Steps)).wantExit(1).wantMention("must wait")
			w.wantNoCalls()
			for _, s := range report.Steps {
				step(s.Number).wantExit(0)
			}
			w.wantStacksDone("network", "app")
		},
		"an approval holds every stack": func(w *world) {
			w.write(files{"approval.json": w.stacks("approve").wantExit(0).stdout})
			w.write(files{"app/main.tf": strings.Replace(appStack, `name      = "app"`, `name      = "app2"`, 1)})
			w.stacks("apply", "approval.json", "--auto-approve").wantExit(1).wantMention("In app:")
			w.wantNoCalls()
		},
		"a stack that is left out still holds": func(w *world) {
			w.stacks("apply", "--only", "network", "--auto-approve").wantExit(3).wantMention("toy_server.app (in app) holds it")
			w.wantNoCalls()
		},
		"a stack that cannot be planned is named": func(w *world) {
			w.write(files{"other/main.tf": `resource "toy_server" "other" {}`})
			w.stacks("apply", "--auto-approve").wantExit(1).wantMention("other cannot be planned")
			w.wantNoCalls()
		},
		"a cycle is named": func(w *world) {
			w.write(files{"network/app.tf": reads("app", "../app")})
			w.stacks("apply", "--auto-approve").wantExit(1).wantMention("app → network → app")
			w.wantNoCalls()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(base.clone(t))
		})
	}
}

// TestStacksWithTerragrunt needs the unit's inputs, its extra arguments and its hook, and passes a secret downstream.
func TestStacksWithTerragrunt(t *testing.T) {
	t.Parallel()
	const secret = "hunter2-hunter2"
	terragrunt, w := need(t, "terragrunt"), newWorld(t, need(t, "tofu"))
	run := func(args ...string) result {
		return w.run(w.command(terragrunt, append([]string{"run", "--all", "--non-interactive", "--tf-path", w.engine}, args...)...))
	}
	network := func(count int) files {
		return files{"network/main.tf": fmt.Sprintf(`resource "toy_group" "base" { name = "base" }
resource "toy_group" "debug" {
  count = %d
  name  = "debug"
}
output "groups" { value = concat([toy_group.base.id], toy_group.debug[*].id) }
output "token" {
  value     = %q
  sensitive = true
}`, count, secret)}
	}
	app := func(name string) files {
		return files{"apps/web/main.tf": `variable "groups" { type = list(string) }
variable "token" {}
variable "suffix" {}
resource "toy_server" "app" {
  name      = "app"
  note      = "` + name + ` ${var.token} ${var.suffix}"
  group_ids = var.groups
}`}
	}
	const include = "include \"root\" { path = find_in_parent_folders(\"root.hcl\") }\n"
	w.write(network(1))
	w.write(app("one"))
	w.write(files{
		"root.hcl": `remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite" }
  config   = { path = "${get_parent_terragrunt_dir()}/${path_relative_to_include()}.tfstate" }
}`,
		"network/terragrunt.hcl": include + `terraform {
  before_hook "speak" {
    commands = ["apply", "show", "state"]
    execute  = ["echo", "{the hook speaks}"]
  }
}`,
		"apps/web/terragrunt.hcl": include + `dependency "network" { config_path = "../../network" }
inputs = dependency.network.outputs
terraform {
  extra_arguments "suffix" {
    commands  = ["plan", "apply"]
    arguments = ["-var=suffix=extra"]
  }
}`,
	})
	run("--", "apply").wantExit(0)
	w.forgetCalls()
	w.write(network(0))

	run("--json-out-dir", w.path("plans"), "--out-dir", w.path("plans"), "--", "plan").wantExit(0)
	w.tfunwind("check", w.path("plans")).wantExit(2).wantMention("takes the new value")

	w.write(app("two"))
	applied := w.stacks("apply", "--auto-approve").wantExit(0)
	applied.wantMention("{the hook speaks}")
	applied.wantMention("two (sensitive) extra")
	if strings.Contains(applied.output(), secret) {
		t.Error("one stack's secret shows in another's plan")
	}
	w.wantStacksDone()
	w.wantOrder("update app", "delete debug")
	run("--", "plan", "-detailed-exitcode").wantExit(0)
}

// TestUnitIsPlannedAfterItsDependencies slows the dependency's plan, and has the other unit fail if that is not over.
func TestUnitIsPlannedAfterItsDependencies(t *testing.T) {
	t.Parallel()
	need(t, "terragrunt")
	w := newWorld(t, need(t, "terraform"))
	hook := func(kind, script string) string {
		return fmt.Sprintf("terraform {\n  %s \"turn\" {\n    commands = [\"plan\"]\n    execute  = [\"sh\", \"-c\", %q, %q]\n  }\n}\n", kind, script, w.path("planned"))
	}
	w.write(files{
		"app/terragrunt.hcl":     hook("before_hook", `test -e "$0"`) + `dependencies { paths = ["../network"] }`,
		"network/terragrunt.hcl": hook("after_hook", `sleep 2 && touch "$0"`),
		"app/main.tf":            `resource "toy_server" "app" { name = "app" }`,
		"network/main.tf":        `resource "toy_group" "base" { name = "base" }`,
	})
	w.stacks("check").wantExit(0)
}

// TestStacksInATerragruntCycle guards against Terragrunt's own listing, which leaves such units out.
func TestStacksInATerragruntCycle(t *testing.T) {
	t.Parallel()
	need(t, "terragrunt")
	w := newWorld(t, need(t, "terraform"))
	w.write(files{
		"a/terragrunt.hcl": `dependency "b" { config_path = "../b" }`, "a/main.tf": "",
		"b/terragrunt.hcl": `dependency "a" { config_path = "../a" }`, "b/main.tf": "",
		"c/terragrunt.hcl": "", "c/main.tf": `resource "toy_server" "c" { name = "c" }`,
	})
	w.stacks("apply", "--auto-approve").wantExit(1).wantMention("a → b → a")
	w.wantNoCalls()
}
