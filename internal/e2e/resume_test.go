package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var everyStop = flag.Bool("every-stop", false, "stop apply in every way at every engine call, not only around those that write")

// A stop is a way to end tfunwind at one engine call: commands for wrapEngine.
type stop struct {
	name, before, after string
	// usual stops are tried without -every-stop.
	usual bool
}

// The wrapper's parent is the tfunwind that the test started.
var stops = []stop{
	{name: "killed before", before: `kill -KILL "$PPID"; exit 1`},
	{name: "killed after", after: `kill -KILL "$PPID"`, usual: true},
	{name: "failed before", before: `exit 1`, usual: true},
	{name: "failed after", after: `exit 1`},
}

func TestResumeAfterAStop(t *testing.T) {
	table := map[string]change{"parked": renamed, "in place": shrunk, "stages with a trigger": triggered}
	forEachOnOneEngine(t, table, func(t *testing.T, engine string, c change) {
		base := start(t, engine, c)
		approved := base.plan()

		// An undisturbed run shows which calls there are.
		whole := base.clone(t)
		whole.wrapEngine("", "")
		whole.apply().wantExit(0)
		whole.wantDone(approved)

		for i, args := range whole.engineCalls() {
			writes := slices.Contains(args, "push") || slices.Contains(args, "apply")
			for _, s := range stops {
				if *everyStop || writes && s.usual {
					t.Run(fmt.Sprintf("%s call %d %s", s.name, i+1, args[0]), func(t *testing.T) {
						t.Parallel()
						stopAndResume(base.clone(t), approved, s, i+1)
					})
				}
			}
		}
	})
}

func stopAndResume(w *world, approved plan, s stop, n int) {
	atCall := func(commands string) string {
		if commands == "" {
			return ""
		}
		return fmt.Sprintf(`if [ "$n" = %d ]; then : >"$notes/stopped"; %s; fi`, n, commands)
	}
	w.wrapEngine(atCall(s.before), atCall(s.after))
	stopped := w.apply()
	w.note("stopped")
	// tfunwind may get by without a call that only informs it, but then the job must be done.
	if stopped.exit != 0 {
		w.resume(stopped)
	}
	w.wantDone(approved)
}

func TestResumeAfterAFailedCall(t *testing.T) {
	type row struct {
		change change
		fault  string
	}
	table := map[string]row{
		"holder of a parked group":    {renamed, "fail-update-web"},
		"half of a triggered replace": {triggered, "fail-create-follower"},
	}
	forEachOnOneEngine(t, table, func(t *testing.T, engine string, r row) {
		w := start(t, engine, r.change)
		approved := w.plan()
		end := w.inject(r.fault, "")
		failed := w.apply().wantExit(1)
		end()
		w.resume(failed)
		w.wantDone(approved)
	})
}

func TestResumeAfterInterrupt(t *testing.T) {
	forEachOnOneEngine(t, map[string]change{"parked": renamed, "stages with a trigger": triggered}, func(t *testing.T, engine string, c change) {
		w := start(t, engine, c)
		approved := w.plan()
		release := w.inject("block-update-web", "")
		cmd := w.tfunwindCommand("apply", "--auto-approve")
		must(t, cmd.Start())
		running, ended := context.WithCancel(t.Context())
		exit := make(chan error, 1)
		go func() {
			defer ended()
			exit <- cmd.Wait()
		}()
		if w.await(running, "waiting") {
			must(t, cmd.Process.Signal(os.Interrupt))
			w.await(running, "interrupted")
		}
		release()

		interrupted := w.finished(cmd, <-exit).wantFailure()
		if calls := w.calls(); len(calls) == 0 || calls[len(calls)-1].Name != "web" {
			t.Error("the call in flight was not allowed to finish, or was not the last")
		}
		w.resume(interrupted)
		w.wantDone(approved)
	})
}

var resumeCommand = regexp.MustCompile(`(?m)^[ \t]*(?:\w+=(?:'[^']*'|"[^"]*"|\S)* +)*tfunwind apply\b.*$`)

// resumeCommand is the last command that tfunwind offered, or "".
func (r result) resumeCommand() string {
	offered := resumeCommand.FindAllString(r.output(), -1)
	if len(offered) == 0 {
		return ""
	}
	command := offered[len(offered)-1]
	if !strings.Contains(command, "--auto-approve") { // there is no terminal to ask
		command = strings.Replace(command, "tfunwind apply", "tfunwind apply --auto-approve", 1)
	}
	return command
}

// resume does as a user would: it runs the last command that tfunwind offered, or else the same one again.
func (w *world) resume(stopped result) {
	w.t.Helper()
	if command := stopped.resumeCommand(); command != "" {
		w.sh("-c", command).wantExit(0)
	} else {
		w.apply().wantExit(0)
	}
}

// freshCheckout forgets what this machine knows, and which workspace is selected.
func (w *world) freshCheckout() {
	w.t.Helper()
	must(w.t, os.RemoveAll(w.path("private")))
	must(w.t, os.RemoveAll(w.path("config", ".terraform", "environment")))
}

func TestResumeFindsItsWorkspace(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{before: harmless.before, after: strings.ReplaceAll(harmless.before, `"old"`, `"blue"`)})
		untouched := w.state()
		w.tf("workspace", "new", "staging").wantExit(0)
		w.tf("apply", "-auto-approve").wantExit(0)
		end := w.inject("fail-delete-blue", "")
		failed := w.apply("-destroy").wantExit(1)
		end()

		w.freshCheckout()
		w.sh("-c", strings.Replace(failed.resumeCommand(), "--workspace staging", "", 1)).wantExit(1).wantMention("workspace staging")
		w.resume(failed)
		if w.forgetCalls(); len(w.groupIDs("blue")) > 0 {
			t.Error("the destroy of staging is not finished")
		}
		w.wantUntouched(untouched)
	})
}

func TestResumeKeepsItsApproval(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, removed.with("db.tf", `resource "toy_server" "db" { name = "db" }`))
		w.wrapEngine("", `if is apply; then rm -f db.tf; fi`)
		refused := w.apply().wantExit(1)
		refused.wantMention("delete toy_server.db was not approved")
		state := w.state()
		w.forgetCalls()
		w.sh("-c", refused.resumeCommand()).wantExit(1).wantMention("delete toy_server.db was not approved")
		w.wantUntouched(state)
	})
}
