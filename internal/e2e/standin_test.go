package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func (w *world) standIn(planFlags ...string) result {
	w.t.Helper()
	return w.tfunwind("apply", append([]string{"--stand-in", "--auto-approve", "--"}, planFlags...)...)
}

// wantArrived checks that the cloud has refused nothing, that nothing is left to do, and that no stand-in or file is left.
func (w *world) wantArrived(planFlags ...string) {
	w.t.Helper()
	if refused := w.refusals(); len(refused) > 0 {
		w.t.Errorf("the cloud refused:\n%s", lines(refused))
	}
	w.tf(append([]string{"plan", "-detailed-exitcode"}, planFlags...)...).wantExit(0)
	for _, o := range w.objects() {
		if strings.Contains(o.Name, "tfunwind") {
			w.t.Errorf("%s is left in the cloud", o.Name)
		}
	}
	w.wantNoTemporaryFiles()
}

// wantGroupCalls checks the calls for groups, each as its action and name.
func (w *world) wantGroupCalls(want string) {
	w.t.Helper()
	var got []string
	for _, c := range w.calls() {
		if c.Type == "toy_group" {
			got = append(got, c.Action+" "+c.Name)
		}
	}
	if strings.Join(got, ", ") != want {
		w.t.Errorf("the calls for groups are %q, want %q", got, want)
	}
}

func routeOf(name string) string {
	return fmt.Sprintf("create %[1]s-tfunwind, delete %[1]s, create %[1]s, delete %[1]s-tfunwind", name)
}

func TestStandIn(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, sameName.with("rule.tf", ruleOfApp))
		state := w.state()
		w.apply().wantExit(3).wantMention("--stand-in")
		w.tfunwind("apply", "--stand-in", "--dry-run").wantExit(0).wantMention(`toy_group.app: name "old" → "old-tfunwind" → "old"`)
		w.wantUntouched(state)
		w.standIn().wantExit(0)
		w.wantGroupCalls(routeOf("old"))
		w.wantNoGap()
		w.wantArrived()
	})
}

const ruleOfApp = `
resource "toy_rule" "https" {
  name     = "https"
  port     = 443
  group_id = toy_group.app.id
}`

func TestStandInInADownloadedModule(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := newModuleWorld(t, engine, true)
		w.standIn("-var=zone=b").wantExit(0)
		w.wantGroupCalls(routeOf("shop"))
		w.wantArrived("-var=zone=b")
	})
}

func TestStandInForOneInstanceBesideAnOverride(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		const groups = `
resource "toy_group" "app" {
  count = 2
  name  = "never used"
  zone  = "a"
  lifecycle { create_before_destroy = true }
}` + webServer
		c := change{before: groups, after: groups}.with("zz_override.tf.json", `{"resource": {"toy_group": {"app": {"name": "app-${count.index}"}}}}`)
		w := start(t, engine, c)
		w.standIn("-replace=toy_group.app[1]").wantExit(0)
		w.wantGroupCalls(routeOf("app-1"))
		w.wantArrived()
	})
}

func TestStandInReplacesNothingThatThePlanKeeps(t *testing.T) {
	// The group changes its zone and its label, so the first leg only creates it, which triggers nothing.
	triggering := func(label, zone string) string {
		return hclBlock(`resource "toy_group" "`+label+`"`, `name = "old"`, `zone = "`+zone+`"`) + "\n" +
			hclBlock(`resource "toy_server" "db"`, `name = "db"`, "group_ids = [toy_group."+label+".id]", "lifecycle { replace_triggered_by = [toy_group."+label+"] }")
	}
	table := map[string]change{
		"by the name":     sameName.with("db.tf", "resource \"toy_server\" \"db\" {\n  name  = \"db\"\n  image = toy_group.app.name\n}"),
		"on the way back": {before: triggering("blue", "a"), after: triggering("green", "b")},
	}
	forEachOnOneEngine(t, table, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		state := w.state()
		w.standIn().wantExit(3).wantMention("The temporary name would replace toy_server.db")
		w.wantUntouched(state)
		w.wantNoTemporaryFiles()
	})
}

func TestTheSecondLegIsHeldToItsApproval(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, sameName.with("db.tf", `resource "toy_server" "db" { name = "db" }`))
		w.wrapEngine("", `if is apply && ! grep -q '"name": "old",' terraform.tfstate && mkdir "$notes/once"; then mv db.tf db.off; fi`)
		refused := w.standIn().wantExit(1)
		refused.wantMention("toy_server.db would be changed")
		w.wantGroupCalls("create old-tfunwind, delete old")
		must(t, os.Rename(w.path("config", "db.off"), w.path("config", "db.tf")))
		w.resume(refused)
		w.wantGroupCalls(routeOf("old"))
		w.wantNoGap()
	})
}

// TestStandInAfterAKill goes on in each of the ways that a user might, from a checkout that knows nothing of the run.
func TestStandInAfterAKill(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		base := start(t, engine, sameName.with("rule.tf", ruleOfApp))
		whole := base.clone(t)
		whole.wrapEngine("", "")
		whole.standIn().wantExit(0)
		ways := []string{"last command", "first command", "same command"}
		writes := 0
		for i, args := range whole.engineCalls() {
			isWrite := slices.Contains(args, "push") || slices.Contains(args, "apply")
			if isWrite {
				writes++
			}
			for j, way := range ways {
				if !*everyStop && (!isWrite || j != writes%len(ways)) {
					continue
				}
				t.Run(fmt.Sprintf("call %d %s, %s", i+1, args[0], way), func(t *testing.T) {
					t.Parallel()
					w := base.clone(t)
					w.wrapEngine("", fmt.Sprintf(`if [ "$n" = %d ]; then kill -KILL "$PPID"; fi`, i+1))
					killed := w.standIn().wantFailure()
					w.freshCheckout()
					switch offered := resumeCommand.FindAllString(killed.output(), -1); {
					case len(offered) == 0 || way == "same command":
						w.standIn().wantExit(0)
					case way == "first command":
						w.sh("-c", offered[0]).wantExit(0)
					default:
						w.resume(killed)
					}
					w.wantGroupCalls(routeOf("old"))
					w.wantNoGap()
					w.wantArrived()
				})
			}
		}
	})
}

// TestStandInGenerated tries --stand-in on the random changes that are blocked.
func TestStandInGenerated(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		forSeeds(t, func(t *testing.T, d dice, count func(string)) {
			w := newWorld(t, engine)
			approved, ok := w.planRandomChange(d)
			if !ok {
				count("set aside: the engine cannot plan")
				return
			}
			if verdict := w.order(savedPlan).Verdict; verdict != "blocked" {
				count(verdict)
				return
			}
			state, before := w.state(), w.objects()
			ran := w.standIn(approved.flags...)
			if ran.exit == 3 {
				count("blocked, and stays so")
				w.wantUntouched(state)
				return
			}
			ran.wantExit(0)
			w.wantArrived(approved.settledFlags()...)
			for _, c := range w.calls() {
				_, existed := before[c.ID]
				if existed && c.Action == "delete" && !slices.ContainsFunc(approved.Changes, func(planned resourceChange) bool {
					return planned.does("delete") && planned.Change.Before.ID == c.ID
				}) {
					t.Errorf("%s is deleted, and the plan keeps it", c.ID)
				}
			}
			if strings.Contains(ran.stdout, "leg 2 of 2") {
				count("blocked, and completed by a stand-in")
			} else {
				count("blocked, and completed with no stand-in")
			}
		})
	})
}
