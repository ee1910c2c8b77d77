package overlay

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

var (
	own   = []string{".terraform/modules/m/main.tf", ".terraform/modules/modules.json", "main.tf"}
	added = Files{Name: OverrideName, ByFolder: map[string][]byte{".": nil, ".terraform/modules/m": nil}}
)

func configuration(t *testing.T, more ...string) string {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range slices.Concat(own, more) {
		files[name] = &fstest.MapFile{Data: []byte(`{"Modules":[{"Key":"m","Dir":".terraform/modules/m"}]}`)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func list(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func TestFilesLastAsLongAsTheRun(t *testing.T) {
	dir, failure := configuration(t), errors.New("the plan failed")
	err := With(t.Context(), dir, added, func() error {
		if err := Sweep(dir); err != nil || !slices.Contains(list(dir), ".terraform/modules/m/"+OverrideName) {
			t.Errorf("a sweep during the run gave %v, and left %v", err, list(dir))
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		if err := With(ctx, dir, added, func() error { return nil }); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second run did not wait: %v", err)
		}
		return failure
	})
	if !errors.Is(err, failure) || !slices.Equal(list(dir), own) {
		t.Errorf("got %v, and the files %v", err, list(dir))
	}
}

func TestSweep(t *testing.T) {
	for _, left := range [][]string{{lockName}, {LookupName}, {lockName, ".terraform/modules/m/" + OverrideName}} {
		dir := configuration(t, left...)
		if err := Sweep(dir); err != nil || !slices.Equal(list(dir), own) {
			t.Errorf("after %v: got %v, and the files %v", left, err, list(dir))
		}
	}
}

func TestAFolderThatCannotBeWrittenLeavesNothing(t *testing.T) {
	dir := configuration(t)
	files := Files{Name: LookupName, ByFolder: map[string][]byte{".": nil, "missing": nil}}
	if err := With(t.Context(), dir, files, func() error { return nil }); err == nil || !slices.Equal(list(dir), own) {
		t.Errorf("got %v, and the files %v", err, list(dir))
	}
}

func TestAKillLeavesNothing(t *testing.T) {
	const variable = "OVERLAY_TEST_DIR"
	if dir := os.Getenv(variable); dir != "" {
		t.Fatal(With(t.Context(), dir, added, func() error {
			self, _ := os.FindProcess(os.Getpid())
			_ = os.WriteFile(filepath.Join(dir, "reached"), nil, 0o600)
			return self.Kill()
		}))
	}
	if runtime.GOOS == "windows" {
		t.Skip("only the next run removes the files here")
	}
	dir := configuration(t)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+dir)
	_ = child.Run() // it is killed
	for end := time.Now().Add(time.Minute); !slices.Equal(list(dir), append(own, "reached")); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("the files are %v", list(dir))
		}
	}
}
