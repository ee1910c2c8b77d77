package e2e

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestPlanWithNoOperationsIsApplied(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{before: `resource "terraform_data" "a" {}`, after: "resource \"terraform_data\" \"a\" {\n  lifecycle { create_before_destroy = true }\n}"})
		// The engine would not ask about it either.
		if w.tfunwind("apply").wantExit(0); !strings.Contains(w.state(), "create_before_destroy") {
			t.Error("the state lacks the new lifecycle setting")
		}
	})
}

func TestVariableInAModuleSource(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		declaration := "variable \"from\" {\n  type = string\n  const = true\n}"
		if isTofu(engine) {
			declaration = `variable "from" { type = string }`
		}
		w := newWorld(t, engine)
		w.write(files{"main.tf": declaration + "\nmodule \"m\" { source = var.from }", "m/main.tf": renamed.before})
		w.tf("init", "-var=from=./m").wantExit(0)
		w.apply("-var=from=./m").wantExit(0)
		w.write(files{"m/main.tf": renamed.after})
		if w.apply("-var=from=./m").wantExit(0); len(w.groupIDs("old")) > 0 || len(w.refusals()) > 0 {
			t.Errorf("the cloud has %v", w.objects())
		}
	})
}

func TestFlagsKeepTheirScopeAndValuesStayUnprinted(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, noted(renamed))
		approved := w.plan("-var=note=" + secret)
		w.wrapEngine("", "")
		w.productEnv = []string{"TF_CLI_ARGS_plan=-lock=false -var=note=loses", "TF_CLI_ARGS=-var=note=" + secret}
		end := w.inject("fail-create-new", "")
		failed := w.apply("-ignore-remote-version").wantExit(1)
		end()
		// The engine's own plan shows the value, since nothing marks it.
		if _, ours, _ := strings.Cut(failed.output(), "STAGED"); strings.Contains(ours, secret) {
			t.Error("a -var value was printed")
		}
		w.resume(failed)
		w.wantDone(approved)
		for _, args := range w.engineCalls() {
			if slices.Contains(args, "-lock=false") != (args[0] == "plan") || slices.Contains(args, "-ignore-remote-version") != slices.Contains(args, "push") {
				t.Errorf("a flag went astray in %v", args)
			}
		}
	})
}

// This stands in for a remote run: its plan file is a bookmark, and its errors come on standard output.
func TestRemoteRun(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, renamed)
		approved := w.plan()
		w.inject("busy", "1")
		w.wrapEngine(`case $1 in
show) exec "$engine" show -json "$notes/run" ;;
apply) exec "$engine" apply "$notes/run" 2>&1 ;;
esac`, `if is plan; then for out; do :; done; mv "${out#-out=}" "$notes/run"; echo '{"remote_plan_format":1}' >"${out#-out=}"; fi`)
		r := w.tfunwind("apply", "--auto-approve", "--retries", "1").wantExit(0)
		r.wantMention("That error may pass")
		r.wantMention("The state is saved in")
		w.wantDone(approved)
	})
}

// onTerminal starts an apply on a terminal of its own. The function returned waits for its end.
func (w *world) onTerminal() (terminal *os.File, process *os.Process, wait func() result) {
	cmd := w.tfunwindCommand("apply", "--auto-approve")
	screen := cmd.Stdout
	cmd.Stdout, cmd.Stderr = nil, nil
	terminal, err := pty.Start(cmd)
	must(w.t, err)
	return terminal, cmd.Process, func() result {
		_, _ = io.Copy(screen, terminal) // it ends with an error when the other side closes
		err := cmd.Wait()
		must(w.t, terminal.Close())
		cmd.Stdout, cmd.Stderr = screen, new(strings.Builder)
		return w.finished(cmd, err)
	}
}

func TestPromptOnTheTerminal(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w := start(t, engine, change{before: harmless.before, after: harmless.before + `
resource "terraform_data" "asks" {
  provisioner "local-exec" { command = "read code </dev/tty && [ $code = 123456 ]" }
}`})
		w.wrapEngine(`if is show; then printf 'Token? ' >&2; read -r token && [ "$token" = abc ] || exit 1; fi`, "")
		terminal, _, wait := w.onTerminal()
		_, err := terminal.WriteString("abc\n123456\n")
		must(t, err)
		wait().wantExit(0).wantMention("Token? ")
	})
}

func TestEngineHearsOneInterruptOnATerminal(t *testing.T) {
	ways := map[string]func(*os.File, *os.Process) error{
		"Ctrl-C": func(terminal *os.File, _ *os.Process) error { _, err := terminal.WriteString("\x03"); return err },
		"kill":   func(_ *os.File, process *os.Process) error { return process.Signal(syscall.SIGTERM) },
	}
	for name, interrupt := range ways {
		t.Run(name, func(t *testing.T) {
			onOneEngine(t, func(t *testing.T, engine string) {
				w := start(t, engine, removed)
				release := w.inject("block-update-web", "")
				terminal, process, wait := w.onTerminal()
				ended := make(chan result)
				go func() { ended <- wait() }()
				ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
				defer cancel()
				if w.await(ctx, "waiting") {
					must(t, interrupt(terminal, process))
					w.await(ctx, "interrupted")
				}
				time.Sleep(time.Second) // room for a second interrupt, which must not come
				release()
				if r := (<-ended).wantExit(1); strings.Contains(r.stdout, "Two interrupts") || !strings.Contains(r.stdout, "== ran 1 of 2") {
					t.Error("the engine did not finish the call in flight")
				}
			})
		})
	}
}
