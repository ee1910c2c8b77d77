package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPanicIsNoVerdict(t *testing.T) {
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stderr.Close() }()
	code := (&app{stderr: stderr}).exitCodeOf(func() error { panic("a fault") })
	if said, err := os.ReadFile(stderr.Name()); code != 1 || !strings.Contains(string(said), "internal error") {
		t.Errorf("exit %d, and it said %q (%v)", code, said, err)
	}
}
