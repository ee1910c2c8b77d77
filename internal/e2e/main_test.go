// Package e2e tests the built tfunwind against real engines and the toy provider.
//
//	go test ./internal/e2e
//	go test ./internal/e2e -v -timeout=0 -run Generated -seeds=1-300 -engine=terraform
//	go test ./internal/e2e -v -timeout=0 -run EngineGraph -seeds=1-300 -engine=terraform
//	go test ./internal/e2e -timeout=0 -run Resume -every-stop
//
// A test that lacks terraform, tofu or shellcheck is skipped, or fails if TFUNWIND_REQUIRE_TOOLS=1.
package e2e

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

const providerSource = "example.com/tfunwind/toy"

var engineFlag = flag.String("engine", "", "test only this engine, by `name` or path (default: terraform and tofu)")

// checkout is the repository's root, and scratch holds all that the tests write.
var checkout, scratch string

func TestMain(m *testing.M) {
	var err error
	if checkout, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	if scratch, err = os.MkdirTemp("", "e2e"); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(scratch); err != nil {
		log.Fatal(err)
	}
}

func productPath() string   { return filepath.Join(scratch, "bin", "tfunwind") }
func cliConfigPath() string { return filepath.Join(scratch, "cli.tfrc") }
func rulesPath() string     { return filepath.Join(checkout, "testdata", "provider", "rules.yaml") }

var buildProduct = sync.OnceValue(func() error {
	return errors.Join(touchSources(), goBuild(filepath.Join(checkout, "cmd", "tfunwind"), productPath()))
})

// buildProvider fills a mirror that is the engines' only source of providers, so that init stays offline.
var buildProvider = sync.OnceValue(func() error {
	mirror := filepath.Join(scratch, "mirror")
	binary := filepath.Join(mirror, providerSource, "0.1.0", runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-toy_v0.1.0")
	settings := fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror { path = %q }\n}\n", mirror)
	return errors.Join(
		goBuild(filepath.Join(checkout, "testdata", "provider"), binary),
		os.WriteFile(cliConfigPath(), settings, 0o600),
	)
})

func goBuild(dir, binary string) error {
	cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", dir, err, out)
	}
	return nil
}

// touchSources lists the checkout's folders. The test cache cannot see what
// "go build" reads, and would otherwise repeat a pass after the product changed.
func touchSources() error {
	return filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != checkout && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}

// need returns the path of a program that the test cannot do without.
func need(t *testing.T, program string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the end-to-end tests need a POSIX system")
	}
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("TFUNWIND_REQUIRE_TOOLS") == "1" {
		t.Fatalf("TFUNWIND_REQUIRE_TOOLS is set: %v", err)
	}
	if err != nil {
		t.Skipf("install %s to run this test: %v", program, err)
	}
	return path
}

// onEngines runs a test once for each engine, in parallel, and gives it the engine's path.
func onEngines(t *testing.T, test func(t *testing.T, engine string)) {
	t.Parallel()
	engines := []string{"terraform", "tofu"}
	if *engineFlag != "" {
		engines = []string{*engineFlag}
	}
	for _, engine := range engines {
		t.Run(filepath.Base(engine), func(t *testing.T) {
			t.Parallel()
			test(t, need(t, engine))
		})
	}
}

// onOneEngine is for a test of tfunwind's own conduct, in which the engines do not differ.
// It runs on Terraform, unless -engine names another.
func onOneEngine(t *testing.T, test func(t *testing.T, engine string)) {
	t.Parallel()
	test(t, need(t, cmp.Or(*engineFlag, "terraform")))
}

// forEach runs a test for each row of a table on each engine, in parallel.
func forEach[Row any](t *testing.T, table map[string]Row, test func(t *testing.T, engine string, row Row)) {
	onEngines(t, eachRow(table, test))
}

func forEachOnOneEngine[Row any](t *testing.T, table map[string]Row, test func(t *testing.T, engine string, row Row)) {
	onOneEngine(t, eachRow(table, test))
}

func eachRow[Row any](table map[string]Row, test func(t *testing.T, engine string, row Row)) func(*testing.T, string) {
	return func(t *testing.T, engine string) {
		for name, row := range table {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, engine, row)
			})
		}
	}
}

func isTofu(engine string) bool { return strings.HasPrefix(filepath.Base(engine), "tofu") }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
