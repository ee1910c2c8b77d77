package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
)

func TestTrace(t *testing.T) {
	const calls = `{"root_module":{"module_calls":{
		"own":{"source":"./own"},
		"far":{"source":"x/y/z","module":{"module_calls":{"inner":{"source":"./inner"}}}}}}}`
	c := New(calls, Source{Files: []File{
		{"", "main.tf", []byte(`variable "env" {}
			locals { names = { a = 1 } }
			locals { label = "${var.env}-web" }
			module "own" {
			  for_each = local.names
			  name     = each.key
			}
			module "far" {
			  name  = local.label
			  rules = [1, 2]
			  zone  = var.env
			}
			resource "t" "a" { name = "${var.env}-a" }`)},
		{"module.own", "main.tf", []byte(`variable "name" {}
			resource "t" "a" { name = "${var.name}-a" }
			resource "t" "b" { name = "b" }`)},
		{"module.far", "main.tf", []byte(`variable "name" {}
			variable "use_prefix" {}
			variable "rules" {}
			variable "zone" {}
			locals { name = var.use_prefix ? null : var.name }
			locals { loop = local.loop }
			module "inner" { name = local.name }
			resource "t" "a" {
			  zone = var.zone
			  size = 1
			  note = local.loop
			  dynamic "rule" { for_each = var.rules }
			}`)},
		{"module.far.module.inner", "main.tf", []byte(`variable "name" {}
			resource "t" "a" { name = "${var.name}${var.name}" }`)},
	}})
	for argument, want := range map[string]string{
		"t.a name":                         "0 t.a name main.tf:13",
		"t.a absent":                       "",
		"module.own.t.a name":              "2  local.names main.tf:2",
		"module.own.t.b name":              "0 module.own.t.b name own/main.tf:3",
		"module.far.t.a zone":              "3  var.env main.tf:1",
		"module.far.t.a size":              "",
		"module.far.t.a note":              "",
		"module.far.t.a rule.to":           "0 module.far rules main.tf:10",
		"module.far.module.inner.t.a name": "2  local.label main.tf:3, 1 module.far use_prefix main.tf:8",
	} {
		block, attribute, _ := strings.Cut(argument, " ")
		var got []string
		for _, o := range c.Trace(addr.Block(block), attribute) {
			got = append(got, fmt.Sprintf("%d %s %s %s:%d", o.Kind, o.Owner, o.Name, o.Range.File, o.Range.Line))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q", argument, got)
		}
	}
}

func directory(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestOutdated(t *testing.T) {
	const planned = "resource \"t\" \"web\" {\nname = \"web\"\nnote = null\nurl = \"${module.eks.endpoint}/${var.size}\"\n}"
	for _, c := range []struct {
		old, text string
		want      bool
	}{
		{"note = null", "note   = null # none", false},
		{`name = "web"`, `name = "www"`, true},
		{`name = "web"`, `name = var.name`, true},
		{`name = "web"`, `name_prefix = "web"`, true},
		{"var.size", "var.other", true},
	} {
		dir := directory(t, "main.tf", strings.Replace(planned, c.old, c.text, 1))
		if New(estate, Source{Dir: dir}).Outdated("t.web") != c.want {
			t.Errorf("with %s: want %t", c.text, c.want)
		}
	}
}

func TestChangedIn(t *testing.T) {
	for want, files := range map[string][]string{
		"":        {"main.tf", "# a", "notes.txt", "b"},
		"main.tf": {"main.tf", "# b"},
		"more.tf": {"main.tf", "# a", "more.tf", ""},
	} {
		if got, err := New(estate, saved("# a")).ChangedIn(directory(t, files...)); got != want || err != nil {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
	if got, _ := New(estate, saved("# a")).ChangedIn(t.TempDir()); got != "main.tf" {
		t.Errorf("a file that is gone: got %q", got)
	}
}
