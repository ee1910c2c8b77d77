package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedDirectoriesAreSwept(t *testing.T) {
	root := t.TempDir()
	t.Setenv("TMPDIR", root)
	open := func() *Dir {
		d, err := New()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(d.Remove)
		return d
	}
	live, killed := open(), open()
	foreign := filepath.Join(root, prefix+"checkout")
	if err := os.Mkdir(foreign, 0o700); err != nil {
		t.Fatal(err)
	}
	// A kill gives up the lock, and nothing else.
	if err := killed.lock.Close(); err != nil {
		t.Fatal(err)
	}
	open()
	for path, want := range map[string]bool{live.path: true, foreign: true, killed.path: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: exists is %t, want %t", path, err == nil, want)
		}
	}
}
