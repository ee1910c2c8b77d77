package e2e

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// hangLimit ends a command that would otherwise wait for ever. It measures nothing.
const hangLimit = 2 * time.Minute

// A world is one configuration with its own state and cloud. If the test fails,
// it prints every file that was written and every command that was run.
type world struct {
	t    *testing.T
	root string
	// engine is the real engine. productEngine is what tfunwind is given: the same, or a wrapper.
	engine, productEngine string
	// productEnv is added to the environment of tfunwind and of its scripts.
	productEnv []string
	transcript strings.Builder
}

// files maps a path in the configuration to its text.
type files map[string]string

func newWorld(t *testing.T, engine string) *world {
	t.Helper()
	must(t, buildProvider())
	// Not t.TempDir: the provider's socket lies in here, and its path must be short.
	root, err := os.MkdirTemp(scratch, "")
	must(t, err)
	w := &world{t: t, root: root, engine: engine, productEngine: engine}
	for _, dir := range []string{"config", "cloud", "private", "tmp"} {
		must(t, os.Mkdir(w.path(dir), 0o700))
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("what happened:\n%s--- calls to the cloud\n%s", &w.transcript, lines(w.calls()))
		}
		must(t, os.RemoveAll(root))
	})
	return w
}

// clone copies the configuration, the state and the cloud, which is cheaper than applying again.
func (w *world) clone(t *testing.T) *world {
	t.Helper()
	c := newWorld(t, w.engine)
	must(t, os.CopyFS(c.root, os.DirFS(w.root)))
	c.transcript.WriteString(w.transcript.String())
	return c
}

func (w *world) path(parts ...string) string {
	return filepath.Join(w.root, filepath.Join(parts...))
}

// write lays out files, and declares the provider in each module that uses it.
func (w *world) write(config files) {
	w.t.Helper()
	for _, name := range slices.Sorted(maps.Keys(config)) {
		path := w.path("config", name)
		must(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(w.t, os.WriteFile(path, []byte(config[name]), 0o600))
		fmt.Fprintf(&w.transcript, "--- %s\n%s\n", name, config[name])
		if strings.Contains(config[name], `"toy_`) {
			declaration := fmt.Appendf(nil, "terraform {\n  required_providers {\n    toy = { source = %q }\n  }\n}\n", providerSource)
			must(w.t, os.WriteFile(filepath.Join(filepath.Dir(path), "providers.tf"), declaration, 0o600))
		}
	}
}

// command keeps the caller's own engine settings out, since they could name a real backend.
func (w *world) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.t.Context(), hangLimit)
	w.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = 10 * time.Second
	cmd.Dir = w.path("config")
	cmd.Env = []string{
		"PATH=" + filepath.Dir(productPath()) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + w.root,
		"TMPDIR=" + w.path("tmp"),
		"TOY_CLOUD=" + w.path("cloud"),
		"TFUNWIND_STATE_DIR=" + w.path("private"),
		"TF_CLI_CONFIG_FILE=" + cliConfigPath(),
		"CHECKPOINT_DISABLE=1",
		"GOGC=off",                // each of the thousands of calls is short
		"TF_DISABLE_PLUGIN_TLS=1", // making certificates takes half of each call
	}
	cmd.Stdout, cmd.Stderr = new(strings.Builder), new(strings.Builder)
	return cmd
}

// A result is how a command ended. The exit code is -1 if a signal killed it.
type result struct {
	t              *testing.T
	command        string
	exit           int
	stdout, stderr string
}

func (w *world) run(cmd *exec.Cmd) result {
	w.t.Helper()
	return w.finished(cmd, cmd.Run())
}

func (w *world) finished(cmd *exec.Cmd, err error) result {
	w.t.Helper()
	if !errors.As(err, new(*exec.ExitError)) {
		must(w.t, err)
	}
	r := result{
		t:       w.t,
		command: filepath.Base(cmd.Path) + " " + strings.Join(cmd.Args[1:], " "),
		exit:    cmd.ProcessState.ExitCode(),
		stdout:  fmt.Sprint(cmd.Stdout),
		stderr:  fmt.Sprint(cmd.Stderr),
	}
	shown := r.stdout
	if cmd.Path == w.engine && r.exit == 0 && !slices.Contains(cmd.Args, "plan") {
		shown = "" // the test's own setting up, which would bury the rest
	}
	fmt.Fprintf(&w.transcript, "--- $ %s\n%s%s(exit %d)\n", r.command, shown, r.stderr, r.exit)
	return r
}

func (r result) output() string { return r.stdout + r.stderr }

func (r result) wantExit(exit int) result {
	r.t.Helper()
	if r.exit != exit {
		r.t.Fatalf("%s: exit %d, want %d", r.command, r.exit, exit)
	}
	return r
}

func (r result) wantFailure() result {
	r.t.Helper()
	if r.exit == 0 {
		r.t.Fatalf("%s: exit 0, want a failure", r.command)
	}
	return r
}

func (r result) wantMention(text string) {
	r.t.Helper()
	if !strings.Contains(r.output(), text) {
		r.t.Errorf("%s: the output does not mention %q", r.command, text)
	}
}

// tf runs the real engine.
func (w *world) tf(args ...string) result {
	w.t.Helper()
	cmd := w.command(w.engine, args...)
	cmd.Env = append(cmd.Env, "TF_CLI_ARGS_init=-no-color", "TF_CLI_ARGS_plan=-no-color", "TF_CLI_ARGS_apply=-no-color")
	return w.run(cmd)
}

// tfunwind runs the product with this world's engine and the toy rules.
func (w *world) tfunwind(subcommand string, args ...string) result {
	w.t.Helper()
	return w.run(w.tfunwindCommand(subcommand, args...))
}

func (w *world) tfunwindCommand(subcommand string, args ...string) *exec.Cmd {
	w.t.Helper()
	must(w.t, buildProduct())
	cmd := w.command(productPath(), append([]string{subcommand, "--engine", w.productEngine, "--rules", rulesPath()}, args...)...)
	cmd.Env = append(cmd.Env, w.productEnv...)
	return cmd
}

// apply runs tfunwind apply unattended.
func (w *world) apply(planFlags ...string) result {
	w.t.Helper()
	return w.tfunwind("apply", append([]string{"--auto-approve", "--"}, planFlags...)...)
}

func (w *world) sh(args ...string) result {
	w.t.Helper()
	cmd := w.command("sh", args...)
	cmd.Env = append(cmd.Env, w.productEnv...)
	return w.run(cmd)
}

func lines[T any](items []T) string {
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintf(&text, "  %v\n", item)
	}
	return text.String()
}
