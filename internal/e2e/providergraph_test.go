package e2e

import (
	"strings"
	"testing"
)

// providerCases share one configuration, with @ for the case's name. Each has a provider that is
// configured from a cluster. Setting var.next changes what the case's name says.
var providerCases = map[string]string{
	"update_and_delete":    cluster(`note = var.next`) + release("@", "@", goes),
	"update_and_replace":   cluster(`note = var.next`) + release("@", "@", `zone = var.next`),
	"update_and_flip":      cluster(`note = var.next`) + release("@", "@", "zone = var.next\n"+createsFirst),
	"replace_and_delete":   cluster(`image = var.next`) + release("@", "@", goes),
	"replace_and_replace":  cluster(`image = var.next`) + release("@", "@", `zone = var.next`),
	"replace_and_update":   cluster(`image = var.next`) + release("@", "@", `note = var.next`),
	"flip_and_delete":      cluster("image = var.next\n"+createsFirst) + release("@", "@", goes),
	"unchanged_and_delete": cluster("") + release("@", "@", goes),
	"change_behind_it": cluster(`depends_on = [toy_group.@_network]`) + release("@", "@", goes) +
		"resource \"toy_group\" \"@_network\" {\nname = \"@_network\"\nnote = var.next\n}\n",
	"two_providers": cluster(`note = var.next`) + release("@", "@", goes) +
		clusterProvider("@_helm") + release("@_chart", "@_helm", goes+"\ndepends_on = [toy_group.@]"),
	"block_removed": cluster(`note = var.next`),
}

const (
	goes         = `count = var.next == "old" ? 2 : 0`
	createsFirst = "lifecycle {\ncreate_before_destroy = true\n}"
)

func cluster(arguments string) string {
	return "resource \"toy_server\" \"@\" {\nname = \"@\"\n" + arguments + "\n}\n" + clusterProvider("@")
}

func clusterProvider(alias string) string {
	return "provider \"toy\" {\nalias = \"" + alias + "\"\nendpoint = toy_server.@.name\n}\n"
}

func release(name, alias, arguments string) string {
	unique := name
	if strings.Contains(arguments, "count") {
		unique += "${count.index}"
	}
	return "resource \"toy_group\" \"" + name + "\" {\nprovider = toy." + alias + "\nname = \"" + unique + "\"\n" + arguments + "\n}\n"
}

// TestProviderGraph compares the edges of providers that are configured from resources with the engine's own graph.
func TestProviderGraph(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		config := files{"main.tf": "variable \"next\" {\ndefault = \"old\"\n}\n"}
		for name, text := range providerCases {
			config[name+".tf"] = strings.ReplaceAll(text, "@", name)
		}
		config["removed.tf"] = release("block_removed", "block_removed", "")
		w := newWorld(t, engine)
		w.write(config)
		w.tf("init").wantExit(0)
		w.tf("apply", "-auto-approve").wantExit(0)
		w.write(files{"removed.tf": ""})
		p := w.plan("-var=next=new")
		want := engineOrder(t, w.tf("graph", "-plan="+savedPlan).wantExit(0).stdout, p)
		if diff := want.diff(reportOrder(w.order(savedPlan))); diff != "" {
			t.Error(diff)
		}
	})
}
