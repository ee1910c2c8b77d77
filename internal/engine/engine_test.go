//go:build unix

package engine

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tfunwind/tfunwind/internal/plan"
)

// scripted is an engine that runs shell commands in a directory of its own.
func scripted(t *testing.T, commands string, flags ...Flag) *Engine {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("engine", []byte("#!/bin/sh\necho \"$*\" >>calls\n"+commands), 0o700); err != nil {
		t.Fatal(err)
	}
	return &Engine{Name: filepath.Join(dir, "engine"), Flags: flags}
}

func content(name string) string {
	data, _ := os.ReadFile(name)
	return strings.TrimSpace(string(data))
}

// signalling makes the file "seen" when it is written to.
type signalling struct{}

func (signalling) Write(data []byte) (int, error) { return len(data), os.WriteFile("seen", nil, 0o600) }

func TestErrorsAreShownAsTheyAreWritten(t *testing.T) {
	e := scripted(t, `echo early >&2; for _ in $(seq 600); do [ -e seen ] && exit; sleep 0.1; done; exit 1`)
	if err := e.Run(t.Context(), "apply", nil, "", io.Discard, signalling{}); err != nil {
		t.Error("the line came only at the end")
	}
}

func TestErrorsOnStandardOutput(t *testing.T) {
	e := scripted(t, `echo 'note = "is busy"'; printf '\033[31m│\033[0m Error: it is\n│ still in use\n'; exit 1`)
	var shown strings.Builder
	_, err := e.Plan(t.Context(), nil, "file", io.Discard, &shown)
	if !Said(err, "is still in use") || Said(err, "is busy") || !strings.Contains(shown.String(), "Error: it is") {
		t.Errorf("got %v, and %q", err, &shown)
	}
}

const stored = `if [ "$2" = pull ]; then echo '{"version":4,"lineage":"l","serial":'"$(cat serial 2>/dev/null || echo 7)"',"resources":[]}'; exit; fi` + "\n"

func TestVariablesGoWhereTheyAreTaken(t *testing.T) {
	e := scripted(t, `case $* in *-var*) echo 'flag provided but not defined: -var' >&2; exit 1; esac`+"\n"+stored, Flag{Name: "var", Value: "a=1"})
	for range 2 {
		if _, _, err := e.Pull(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := content("calls"), "state pull -var=a=1\nstate pull\nstate pull"; got != want {
		t.Errorf("the calls were\n%s", got)
	}
}

func TestPush(t *testing.T) {
	const locked = `if mkdir once; then cat >/dev/null; echo 'Error acquiring the state lock' >&2; %s; exit 1; fi`
	for name, c := range map[string]struct {
		before string
		want   error
	}{
		"undisturbed":                     {":", nil},
		"written as the engine starts":    {"echo 8 >serial", ErrOvertaken},
		"locked for a while":              {fmt.Sprintf(locked, ":"), nil},
		"written by whoever has the lock": {fmt.Sprintf(locked, "echo 8 >serial"), ErrOvertaken},
	} {
		t.Run(name, func(t *testing.T) {
			e := scripted(t, stored+c.before+"\ncat >pushed", Flag{Name: "lock-timeout", Value: "1m"})
			err := e.Push(context.Background(), []byte("edited"), &plan.State{Lineage: "l", Serial: 7})
			if !errors.Is(err, c.want) || (content("pushed") == "edited") != (c.want == nil) {
				t.Errorf("got %v, with %q pushed", err, content("pushed"))
			}
		})
	}
}

func TestRewrites(t *testing.T) {
	state := func(checks, first, second string) string {
		return `{"check_results":[` + checks + `],"resources":[{"type":"a","name":"b","instances":[{"index_key":0` + first + `},{"index_key":1` + second + `}]}]}`
	}
	for want, states := range map[string][2]string{
		"[] true":       {state(`{"object_kind":"var"}`, "", ""), state("", "", "")},
		"[a.b[1]] true": {state("", "", ""), state("", "", `,"create_before_destroy":true`)},
		"[] false":      {state(`{"object_kind":"check"}`, "", ""), state("", "", "")},
	} {
		var saved bytes.Buffer
		archive, file := zip.NewWriter(&saved), filepath.Join(t.TempDir(), "tfplan")
		files := fstest.MapFS{"tfstate-prev": {Data: []byte(states[0])}, "tfstate": {Data: []byte(states[1])}}
		if err := errors.Join(archive.AddFS(files), archive.Close(), os.WriteFile(file, saved.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(new(Engine).Rewrites(file)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
