package patch

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
)

var update = flag.Bool("update", false, "rewrite the expected diffs in testdata")

// configuration has t.a and t.b in the root, and t.a in a local module that is called twice and in a downloaded one.
const configuration = `{"root_module":{
	"resources":[{"type":"t","name":"a"},{"type":"t","name":"b"}],
	"module_calls":{
		"one":{"source":"./m","module":{"resources":[{"type":"t","name":"a"},{"type":"t","name":"b"}]}},
		"two":{"source":"./m","module":{"resources":[{"type":"t","name":"a"},{"type":"t","name":"b"}]}},
		"far":{"source":"x/y/z","module":{"resources":[{"type":"t","name":"a"}]}}}}}`

func saved(files map[string]string) *config.Config {
	var source config.Source
	for name, text := range files {
		for _, module := range map[string][]string{".": {""}, "m": {"module.one", "module.two"}}[path.Dir(name)] {
			source.Files = append(source.Files, config.File{Module: module, Name: path.Base(name), Data: []byte(text)})
		}
	}
	return config.New(configuration, source)
}

func createFirst(address string) diag.Edit {
	return diag.Edit{Kind: diag.SetArgument, Address: address, Argument: "lifecycle.create_before_destroy", Value: "true"}
}

func prefix(address string, limits diag.PrefixLimits) diag.Edit {
	return diag.Edit{Kind: diag.SetArgument, Address: address, Argument: "name_prefix", Replaces: "name", Value: `"web-"`, Prefix: &limits}
}

func dependsOn(address, other string) diag.Edit {
	return diag.Edit{Kind: diag.AddToList, Address: address, Argument: "depends_on", Value: other}
}

// cases has the edits for each archive in testdata, which holds the files and the diff.
var cases = map[string][]diag.Edit{
	"lifecycle": {createFirst("t.a[0]"), createFirst("t.a[1]"), createFirst("t.b"), createFirst("module.one.t.a"), createFirst(`module.two["x"].t.a`), createFirst("module.one.t.b")},
	"prefix": {
		prefix("t.a", diag.PrefixLimits{}), createFirst("t.a"), prefix("t.b", diag.PrefixLimits{}),
		prefix("module.one.t.a", diag.PrefixLimits{Longest: 6}), prefix("module.two.t.a", diag.PrefixLimits{Longest: 6}), prefix("module.one.t.b", diag.PrefixLimits{Strip: ".fifo"}),
	},
	"untidy":   {prefix("t.a", diag.PrefixLimits{}), createFirst("t.a")},
	"override": {prefix("t.a", diag.PrefixLimits{}), createFirst("t.a")},
	"nested":   {{Kind: diag.SetArgument, Address: "t.a", Argument: "port.group_ids", Replaces: "port.groups"}},
	"depends":  {dependsOn("t.a", "t.b"), dependsOn("t.b", "module.far.t.a"), dependsOn("module.one.t.a[0]", "module.one.t.b"), dependsOn("module.one.t.a", "t.b")},
	"blocks": {
		{Kind: diag.AddMoved, From: `t.old["a$${b}"]`, Address: "t.a"},
		{Kind: diag.AddImport, Address: "module.far[0].t.a", Value: `"id-1"`},
		{Kind: diag.AddRemoved, From: "module.one[0].t.gone"}, {Kind: diag.AddRemoved, From: "module.one[1].t.gone"},
	},
	"newfile": {{Kind: diag.AddMoved, From: "t.old", Address: "t.a"}},
}

func revealsNothing(string) bool { return false }

func TestEdits(t *testing.T) {
	for name, edits := range cases {
		t.Run(name, func(t *testing.T) {
			golden := "testdata/" + name + ".txtar"
			archive, err := txtar.ParseFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1].Data
			files, windows := map[string]string{}, map[string]string{}
			toWindows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
			for _, file := range archive.Files[:len(archive.Files)-1] {
				files[file.Name], windows[file.Name] = string(file.Data), string(file.Data)
				if strings.HasSuffix(file.Name, ".tf") {
					windows[file.Name] = toWindows(string(file.Data))
				}
			}
			changes, obstacle := Make(saved(files), edits)
			if obstacle != nil {
				t.Fatalf("%+v", obstacle)
			}
			if got, _ := Diff(changes, "", revealsNothing); *update {
				*want = []byte(got)
				if err := os.WriteFile(golden, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			} else if got != string(*want) {
				t.Errorf("got:\n%s", got)
			}
			windowsChanges, _ := Make(saved(windows), edits)
			for i, c := range changes {
				checkChange(t, c)
				if files[c.Path] = c.After; !c.New && windowsChanges[i].After != toWindows(c.After) {
					t.Errorf("%s with CRLF and a byte order mark: %q", c.Path, windowsChanges[i].After)
				}
			}
			for _, edit := range edits {
				if again, _ := Make(saved(files), []diag.Edit{edit}); len(again) > 0 {
					t.Errorf("%+v changes %s a second time", edit, again[0].Path)
				}
			}
		})
	}
}

func parses(text string) bool {
	_, problems := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	return !problems.HasErrors()
}

// checkChange checks that the result parses, that it is as tidy as before, and that the replacements give it too.
func checkChange(t *testing.T, c Change) {
	t.Helper()
	tidy := func(text string) bool { return string(hclwrite.Format([]byte(text))) == text }
	if !parses(c.After) || tidy(c.Before) && !tidy(c.After) {
		t.Errorf("%q became broken or untidy: %q", c.Before, c.After)
	}
	offset := func(line, column int) int {
		lines := strings.SplitAfter(c.Before, "\n")
		return len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column-1]))
	}
	rebuilt, copied := "", 0
	for _, r := range c.Replacements() {
		rebuilt += c.Before[copied:offset(r.Line, r.Column)] + r.Text
		copied = offset(r.EndLine, r.EndColumn)
	}
	if rebuilt += c.Before[copied:]; rebuilt != c.After {
		t.Errorf("the replacements give %q, not %q", rebuilt, c.After)
	}
}

// FuzzEdits checks that no way of writing a block makes an edit break it.
func FuzzEdits(f *testing.F) {
	for _, body := range []string{
		"", " name = 1 ", "\nlifecycle { /* a */ }\n", "\n  name = <<E\n${a}\nE\n", " # a\n", "\ndepends_on = [ # a\n b ]\n", " /* a\n*/ ",
		"\nname = a ? b : c // d\nlifecycle { a = [\n] }\n", "\nname = \"${a}$\"\n", "\ndepends_on = [/*\n*/b]\n", "\n/* a */ lifecycle {\n/* b */ }\n",
	} {
		f.Add(body, " /* a\n*/\n")
		f.Add(body, " # /* a")
	}
	f.Fuzz(func(t *testing.T, body, rest string) {
		text := `resource "t" "a" {` + body + "}" + rest
		if !parses(text) {
			return
		}
		for _, edit := range []diag.Edit{createFirst("t.a"), prefix("t.a", diag.PrefixLimits{}), prefix("t.a", diag.PrefixLimits{Strip: "x"}), dependsOn("t.a", "t.b"), cases["newfile"][0]} {
			changes, _ := Make(saved(map[string]string{"main.tf": text}), []diag.Edit{edit})
			for _, c := range changes {
				if !parses(c.After) {
					t.Errorf("%q became %q", c.Before, c.After)
				}
			}
		}
	})
}

func TestObstacles(t *testing.T) {
	c := saved(map[string]string{
		"main.tf":        "resource \"t\" \"a\" {\nname = 1\nname_prefix = 2\n}\nresource \"t\" \"b\" {}\nmoved {\nfrom = t.old\nto = t.b\n}\n",
		"m/main.tf.json": `{"resource":{"t":{"a":{}}}}`,
	})
	for want, edit := range map[diag.ObstacleKind]diag.Edit{
		diag.NoSource:        createFirst("module.one.t.b"),
		diag.NotConfigured:   createFirst("t.gone"),
		diag.Downloaded:      createFirst("module.far.t.a"),
		diag.JSONSyntax:      createFirst("module.one.t.a"),
		diag.NoArgument:      prefix("t.b", diag.PrefixLimits{}),
		diag.ArgumentTaken:   prefix("t.a", diag.PrefixLimits{}),
		diag.StatementExists: {Kind: diag.AddMoved, From: "t.old", Address: "t.a"},
	} {
		if changes, got := Make(c, []diag.Edit{createFirst("t.b"), edit}); got == nil || got.Kind != want || changes != nil {
			t.Errorf("%+v: got %+v, want the kind %d", edit, got, want)
		}
	}
}

func TestDiffShowsNoSecret(t *testing.T) {
	reveals := func(text string) bool { return strings.Contains(text, "hunter2") }
	for after, want := range map[string]string{
		"key = hunter2\nname = b\n":  "--- a/infra/main.tf\n+++ b/infra/main.tf\n@@ -2 +2 @@\n-name = a\n+name = b\n",
		"key  = hunter2\nname = a\n": "--- a/infra/main.tf\n+++ b/infra/main.tf\n@@ -1 +1 @@\n-(sensitive)\n+(sensitive)\n",
	} {
		got, exact := Diff([]Change{{Path: "main.tf", Before: "key = hunter2\nname = a\n", After: after}}, "infra", reveals)
		if got != want || exact == strings.Contains(want, "sensitive") {
			t.Errorf("got %q, exact %t", got, exact)
		}
	}
}

func TestWritesAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	if os.WriteFile(in("real"), []byte("a"), 0o640) != nil || os.Symlink("real", in("a.tf")) != nil ||
		os.WriteFile(in("b.tf"), []byte("b"), 0o600) != nil || os.WriteFile(in("locked.tf"), []byte("c"), 0o400) != nil {
		t.Fatal("cannot lay out the files")
	}
	state := func() (all string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			info, _ := entry.Info()
			text, _ := os.ReadFile(in(entry.Name()))
			all += entry.Name() + "=" + string(text) + info.Mode().String() + " "
		}
		return all
	}
	before := state()
	good := []Change{{Path: "a.tf", Before: "a", After: "A"}, {Path: "new.tf", After: "N", New: true}}
	for want, bad := range map[string]Change{"has changed": {Path: "b.tf", Before: "old", After: "B"}, "read-only": {Path: "locked.tf", Before: "c", After: "C"}} {
		if err := Write(dir, append(good[:2:2], bad)); err == nil || !strings.Contains(err.Error(), want) || state() != before {
			t.Errorf("%s: got %v, and %s", want, err, state())
		}
	}
	if err := Write(dir, good); err != nil || !strings.Contains(state(), "a.tf=AL") || !strings.Contains(state(), "real=A-rw-r-----") {
		t.Errorf("got %v, and %s", err, state())
	}
	if err := Undo(dir, good); err != nil || state() != before {
		t.Errorf("got %v, and %s", err, state())
	}
}
