package config

import (
	"slices"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const configured = `{"format_version":"1.2","planned_values":{},"configuration":{"root_module":{
	"resources":[
		{"mode":"managed","type":"t","name":"group","provisioners":[{}]},
		{"mode":"managed","type":"t","name":"other","provisioners":[{}]},
		{"mode":"managed","type":"t","name":"user","expressions":{
			"ids":{"references":["local.ids"]},
			"single":{"map_key":{"x":{"references":["module.m.used","module.m"]}}},
			"text":{"constant_value":{"references":["t.other"]}}}}],
	"module_calls":{"m":{"module":{
		"resources":[{"mode":"managed","type":"t","name":"a"},{"mode":"managed","type":"t","name":"b"}],
		"outputs":{"used":{"expression":{"references":["t.a.id","t.a"]}},"unused":{"expression":{"references":["t.b"]}}}}}}}}}`

func TestSourceShowsWhatJSONHides(t *testing.T) {
	for name, source := range map[string]string{
		"main.tf": `
			variable "token" { ephemeral = true }
			locals { ids = [t.group.id] }
			import {
			  for_each = var.ids
			  to       = t.group[each.key]
			}
			resource "t" "group" {
			  provisioner "local-exec" { when = destroy }
			}
			resource "t" "other" {
			  provisioner "local-exec" {}
			}
			resource "t" "user" {
			  dynamic "ingress" { for_each = t.other }
			  lifecycle {
			    create_before_destroy = true
			    ignore_changes        = [tags]
			    replace_triggered_by  = [t.group[each.key].id]
			  }
			}`,
		"main.tf.json": `{
			"variable": {"token": {"ephemeral": true}},
			"locals": {"ids": ["${t.group.id}"]},
			"import": [{"to": "t.group[each.key]"}],
			"resource": {"t": {
				"group": {"provisioner": [{"local-exec": {"when": "destroy"}}]},
				"user": {"dynamic": {"ingress": {"for_each": "${t.other}"}}, "lifecycle": {"create_before_destroy": true, "ignore_changes": ["tags"],
					"replace_triggered_by": ["t.group[each.key].id"]}}}}}`,
	} {
		c := New(rawjson.Value(configured).Get("configuration"), Source{})
		user, group, other := c.Block("t.user"), addr.Instance{Type: "t", Name: "group", Key: "[1]"}, addr.Instance{Type: "t", Name: "other"}
		upstream := func() []addr.Block { return slices.Sorted(slices.Values(user.Upstream())) }
		if !slices.Equal(upstream(), []addr.Block{"module.m.t.a"}) || !user.Opaque || !c.ProvisionsDestroy(other) {
			t.Errorf("from JSON: t.user needs %q", upstream())
		}
		c = New(c.raw, Source{Files: []File{{"", name, []byte(source)}}})
		user = c.Block("t.user")
		if !slices.Equal(upstream(), []addr.Block{"module.m.t.a", "t.group", "t.other"}) || user.Opaque {
			t.Errorf("%s: t.user needs %q", name, upstream())
		}
		for fact, holds := range map[string]bool{
			"the dynamic block":       user.Sets("ingress") && !user.Sets("egress"),
			"the block's references":  slices.Equal(c.Sources(user, "ingress"), []Need{{Symbol: c.Symbol("t.other")}}),
			"the trigger":             slices.Equal(c.Triggers(user), []Use{{Need{Symbol: c.Symbol("t.group")}, "id"}}),
			"the lifecycle":           user.CreateFirst && user.Ignores("tags") && !user.Ignores("ingress"),
			"the destroy provisioner": c.ProvisionsDestroy(group) && !c.ProvisionsDestroy(other),
			"the import block":        c.Imports(group) && !c.Imports(other),
			"the ephemeral variable":  c.SecretVariable("token") && c.NeedsVariables,
		} {
			if !holds {
				t.Errorf("%s: misread %s", name, fact)
			}
		}
	}
}

func TestDynamicBlockInsideAStaticOne(t *testing.T) {
	c := New(rawjson.Value(configured).Get("configuration"), Source{Files: []File{{"", "main.tf", []byte(`
		resource "t" "user" {
		  network {
		    port {
		      dynamic "group" { for_each = [t.group.id] }
		    }
		  }
		  dynamic "disk" { for_each = t.other }
		}`)}}})
	if got := c.Sources(c.Block("t.user"), "network"); !slices.Equal(got, []Need{{Symbol: c.Symbol("t.group")}}) {
		t.Errorf("network reads %v", got)
	}
}

func TestFirstAddress(t *testing.T) {
	moved := func(from, to string) string { return "moved {\nfrom = " + from + "\nto = " + to + "\n}\n" }
	c := New(rawjson.Value(configured).Get("configuration"), Source{Files: []File{
		{"", "main.tf", []byte(moved("t.first", "t.second") + moved("t.second", "t.group") + moved("t.root", `module.m["a.b"].t.old`) + moved("t.x", "t.y") + moved("t.y", "t.x"))},
		{"module.m", "main.tf", []byte(moved("t.old", "t.a"))},
	}})
	for address, want := range map[string]string{
		"t.group": "t.first", "t.group[0]": "t.group[0]", "t.a": "t.a", "module.m[0].t.a": "module.m[0].t.old", `module.m["a.b"].t.a`: "t.root",
	} {
		if got := c.FirstAddress(address); got != want {
			t.Errorf("%s starts at %s, want %s", address, got, want)
		}
	}
	if got := c.FirstAddress("t.x"); got != "t.x" && got != "t.y" {
		t.Errorf("a cycle leads to %s", got)
	}
}

func TestUnreadableSourceKeepsTheCaution(t *testing.T) {
	c := New(rawjson.Value(configured).Get("configuration"), Source{})
	c = New(c.raw, Source{Files: []File{{"", "main.tf", []byte("resource {{")}}})
	if c.HasSource || !c.ProvisionsDestroy(addr.Instance{Type: "t", Name: "other"}) {
		t.Error("a file that does not parse was trusted")
	}
}
