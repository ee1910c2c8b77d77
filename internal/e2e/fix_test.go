package e2e

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// fix runs tfunwind fix --write.
func (w *world) fix(operands []string, planFlags ...string) result {
	w.t.Helper()
	return w.tfunwind("fix", slices.Concat([]string{"--write"}, operands, []string{"--"}, planFlags)...)
}

// wantPlainApplyWorks checks that a second fix has nothing to do, and that the engine alone then finishes.
func (w *world) wantPlainApplyWorks(planFlags ...string) {
	w.t.Helper()
	if diff := w.fix(nil, planFlags...).wantExit(0).stdout; diff != "" {
		w.t.Errorf("a second run changes more:\n%s", diff)
	}
	w.tf(append([]string{"apply", "-auto-approve"}, planFlags...)...).wantExit(0)
	if refused := w.refusals(); len(refused) > 0 {
		w.t.Errorf("the cloud refused:\n%s", lines(refused))
	}
	w.tf(append([]string{"plan", "-detailed-exitcode"}, plan{flags: planFlags}.settledFlags()...)...).wantExit(0)
}

// unmended finds the code of the first error that is left, and any harm that its edit would do.
var unmended = regexp.MustCompile(`No edit mends (\S+) on \S+(?: create_before_destroy( would cause \S+))?`)

// TestFixOnSeeds mends each random change that is not clear, and then applies it with the engine alone.
func TestFixOnSeeds(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		forSeeds(t, func(t *testing.T, d dice, count func(string)) {
			w := newWorld(t, engine)
			approved, ok := w.planRandomChange(d)
			if !ok {
				count("set aside: the engine cannot plan")
				return
			}
			verdict := w.order(savedPlan).Verdict
			if verdict == "clear" {
				count(verdict)
				return
			}
			state := w.state()
			// A plan shows no -replace of an object that it creates, which a moved block then brings into play.
			fixed := w.fix([]string{savedPlan}, approved.flags...)
			w.wantUntouched(state)
			if fixed.exit == 3 {
				left := unmended.FindStringSubmatch(fixed.stderr)
				count(verdict + ", and no edit mends " + left[1] + left[2])
				return
			}
			fixed.wantExit(0)
			count(verdict + ", and mended")
			w.wantPlainApplyWorks(approved.flags...)
		})
	})
}

const groupModule = `variable "name" {}
variable "zone" {}

resource "toy_group" "this" {
  name = var.name
  zone = var.zone
}

output "id" {
  value = toy_group.this.id
}
`

// callsOfGroupModule has a server that holds two groups. Its variables rename or replace the first.
func callsOfGroupModule(source string) string {
	return `variable "name" {
  default = "shop"
}

variable "zone" {
  default = "a"
}

module "shop" {
  source = "` + source + `"
  name   = var.name
  zone   = var.zone
}

module "search" {
  source = "` + source + `"
  name   = "search"
  zone   = "a"
}

resource "toy_server" "web" {
  name      = "web"
  group_ids = [module.shop.id, module.search.id]
}
`
}

func newModuleWorld(t *testing.T, engine string, downloaded bool) *world {
	w := newWorld(t, engine)
	source := "./group"
	if downloaded {
		source = w.path("config", "group") // the engine installs a module that is given by an absolute path
	}
	w.write(files{"main.tf": callsOfGroupModule(source), "group/main.tf": groupModule})
	w.tf("init").wantExit(0)
	w.tf("apply", "-auto-approve").wantExit(0)
	w.forgetCalls()
	return w
}

func (w *world) wantFile(name, text string) {
	w.t.Helper()
	if got, err := os.ReadFile(w.path("config", name)); err != nil || string(got) != text {
		w.t.Errorf("%s has changed (%v):\n%s", name, err, got)
	}
}

func TestFixInASharedModule(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := newModuleWorld(t, engine, false)
		w.plan("-var=zone=b")
		preview := w.tfunwind("fix", jsonPlan).wantExit(0)
		w.wantFile("group/main.tf", groupModule)

		w.write(files{"extra.tf": `resource "terraform_data" "later" {}`})
		w.fix([]string{savedPlan}).wantExit(1).wantMention("extra.tf is not as it was")
		w.fix([]string{jsonPlan}).wantExit(1).wantMention("differs from the plan's")
		w.wantFile("group/main.tf", groupModule)
		must(t, os.Remove(w.path("config", "extra.tf")))

		fixed := w.fix([]string{savedPlan}).wantExit(0) // the plan has its variables
		for _, r := range []result{preview, fixed} {
			r.wantMention(`+  name_prefix = "${var.name}-"`)
			r.wantMention("also reaches module.search.toy_group.this")
			r.wantMention("add 1 replace to the plan:\n  module.search.toy_group.this")
		}
		fixed.wantMention("The verdict is now clear")
		w.tf("fmt", "-check", "group").wantExit(0)
		w.wantPlainApplyWorks("-var=zone=b")
	})
}

func TestFixNeverEditsADownloadedModule(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := newModuleWorld(t, engine, true)
		before := w.filesWith("toy_", "config")
		blocked := w.fix(nil, "-var=zone=b").wantExit(3)
		blocked.wantMention("lies in module.shop, which is downloaded")
		blocked.wantMention("Its name comes from var.name (main.tf:1)")
		if blocked.stdout != "" || !maps.Equal(before, w.filesWith("toy_", "config")) {
			t.Errorf("a blocked plan gave edits:\n%s", blocked.stdout)
		}

		// With a new name, create_before_destroy can reach the group from its holder.
		if diff := w.fix(nil, "-var=name=store").wantExit(0).stdout; !strings.HasPrefix(diff, "--- a/main.tf") {
			t.Errorf("the diff is:\n%s", diff)
		}
		w.wantFile("group/main.tf", groupModule)
		w.wantPlainApplyWorks("-var=name=store")
	})
}

func TestFixJoinsAChainOfMoves(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{
			before: `resource "toy_group" "first" { name = "app" }`,
			after:  `resource "toy_group" "third" { name = "app" }` + "\n" + hclBlock("moved", "from = toy_group.second", "to = toy_group.third"),
		})
		w.fix(nil).wantExit(0).wantMention("+  to   = toy_group.second")
		w.wantPlainApplyWorks()
		w.wantGroupCalls("")
	})
}

// TestFixSaysHowToAvoidACycle follows the advice for a renamed group whose old object depends on a removed one.
func TestFixSaysHowToAvoidACycle(t *testing.T) {
	const base, server = `resource "toy_group" "base" { name = "base" }` + "\n", `resource "toy_server" "web" {
  name      = "web"
  group_ids = [toy_group.web.id]
}
`
	web := func(arguments ...string) string { return server + hclBlock(`resource "toy_group" "web"`, arguments...) }
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{before: base + web(`name = "web"`, "depends_on = [toy_group.base]"), after: web(`name = "www"`)})
		w.fix(nil).wantExit(3).wantMention("Leave toy_group.base unchanged until that is applied")

		w.write(files{"main.tf": base + web(`name = "www"`)})
		w.fix(nil).wantExit(0)
		w.wantPlainApplyWorks()
	})
}

// TestFixAddsDependencies has three orders that Terraform leaves open: a name that changes hands,
// and a replaced and an updated holder of groups whose ids were written out.
func TestFixAddsDependencies(t *testing.T) {
	group := func(label, name string) string {
		return hclBlock(`resource "toy_group" "`+label+`"`, `name = "`+name+`"`) + "\n"
	}
	server := func(label, image, ids string) string {
		return hclBlock(`resource "toy_server" "`+label+`"`, `name = "`+label+`"`, `image = "`+image+`"`, "group_ids = "+ids) + "\n"
	}
	onEngines(t, func(t *testing.T, engine string) {
		w := newWorld(t, engine)
		w.write(files{"groups.tf": group("giver", "one") + group("taker", "two") + group("a", "pinned-a") + group("b", "pinned-b")})
		w.tf("init").wantExit(0)
		w.tf("apply", "-auto-approve").wantExit(0)
		w.write(files{"servers.tf": server("replaced", "old", hclList(w.groupIDs("pinned-a"))) + server("updated", "old", hclList(w.groupIDs("pinned-b")))})
		w.tf("apply", "-auto-approve").wantExit(0)
		w.forgetCalls()
		w.write(files{
			"groups.tf":  group("giver", "three") + group("taker", "one") + group("a", "new-a") + group("b", "new-b"),
			"servers.tf": server("replaced", "new", "[]") + server("updated", "old", "[]"),
		})
		fixed := w.fix(nil).wantExit(0)
		for _, label := range []string{"giver", "a", "b"} {
			fixed.wantMention("+  depends_on = [toy_group." + label + "]")
		}
		w.wantPlainApplyWorks()
	})
}
