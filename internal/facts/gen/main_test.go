package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGenerate(t *testing.T) {
	extracts, output := t.TempDir(), t.TempDir()
	files := []struct{ name, rows, want string }{
		{"links.tsv", "b\tx\ta\tid\ts\na\ty.z\tb\tname\ts\nb\tx\ta\tarn\ts\n", "a\ty.z=b.name\nb\tx=a.id\tx=a.arn\n"},
		{"identity.tsv", "a\tname\ts\na\tname,site\tt\n", "a\tname\tsite\n"},
		{"refusal.tsv", "a\top\terror\tInUse\nb\top\ttext\t\nc\top\tconflict\t\nd\top\tnone\t\n", "a\tInUse\nb\n"},
	}
	for i, file := range files {
		text := strings.Join(tables[i].columns, "\t") + "\n" + file.rows
		if err := os.WriteFile(filepath.Join(extracts, file.name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := generate(extracts, output); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if got, err := os.ReadFile(filepath.Join(output, file.name)); err != nil || string(got) != file.want {
			t.Errorf("%s is %q, %v; want %q", file.name, got, err, file.want)
		}
	}
}

func TestOtherColumnsAreRefused(t *testing.T) {
	for _, extract := range []string{"", "type\tkey\n", "type\tkey\tsource\nshort\n"} {
		if _, err := tables[1].index(extract); err == nil {
			t.Errorf("%q passes", extract)
		}
	}
}
