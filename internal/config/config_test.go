package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const estate = `{
	"provider_config":{
		"helm":{"full_name":"x/helm","expressions":{"kubernetes":[{"host":{"references":["module.eks.endpoint","module.eks"]},
			"token":{"references":["ephemeral.t.web.token","ephemeral.t.web"]},"user":{"references":["var.user"]}}]}},
		"eks:t":{"module_address":"module.eks"}},
	"root_module":{
		"variables":{"user":{},"password":{},"size":{}},
		"resources":[
			{"mode":"managed","type":"t","name":"web","provider_config_key":"helm","expressions":{
				"name":{"constant_value":"web"},"note":{"constant_value":null},"url":{"references":["module.eks.endpoint","module.eks","var.size"]}}},
			{"mode":"ephemeral","type":"t","name":"web","expressions":{"role":{"references":["data.t.role.arn","data.t.role"]}}},
			{"mode":"data","type":"t","name":"role"}],
		"module_calls":{
			"eks":{"source":"./modules/eks","expressions":{"key":{"references":["var.password"]}},"module":{
				"variables":{"key":{"sensitive":true}},
				"resources":[{"mode":"managed","type":"t","name":"cluster","provider_config_key":"eks:t"}],
				"outputs":{"endpoint":{"expression":{"references":["t.cluster[0].endpoint","t.cluster[0]","t.cluster"]}}}}},
			"vpc":{"source":"x/vpc/aws","module":{"module_calls":{"sub":{"source":"./sub"}}}}}}}`

func TestWhatAProviderReads(t *testing.T) {
	c := New(estate, Source{})
	var got []string
	for _, use := range c.Uses(c.Block("t.web").Provider.Symbol) {
		got = append(got, use.Symbol.Name+string(use.Key)+" "+use.Attribute)
	}
	if want := []string{"module.eks.t.cluster[0] endpoint", "data.t.role arn"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if inherited := c.Block("module.eks.t.cluster"); inherited.Provider != nil || inherited.ProviderKey != "" {
		t.Error("a key with nothing behind it is taken for a provider")
	}
}

func TestQuestions(t *testing.T) {
	c := New(estate, Source{})
	web, cluster := c.Block("t.web"), c.Block("module.eks.t.cluster")
	begin, end := c.ModuleAround(`module.eks["a"].module.gone`)
	for question, right := range map[string]bool{
		"Sets":             web.Sets("name") && web.Sets("url") && !web.Sets("note") && !web.Sets("role"),
		"Constant":         web.Constant("name") == `"web"` && web.Constant("url") == "",
		"Sources":          slices.Equal(c.Sources(web, "url"), []Need{{cluster.Symbol, "[0]"}}),
		"OnlyForProviders": c.OnlyForProviders("user") && !c.OnlyForProviders("size") && !c.OnlyForProviders("unused"),
		"SecretVariable":   c.SecretVariable("password") && !c.SecretVariable("user"),
		"ModuleAround":     begin.Name == "module.eks (start)" && end.Name == "module.eks",
		"Beside":           web.Beside(c.Symbol("data.t.role")) && !web.Beside(cluster.Symbol),
		"Downloaded":       !c.Module("module.eks[0]").Downloaded && c.Module("module.vpc").Downloaded && c.Module("module.vpc.module.sub").Downloaded,
		"ProvidersNamed":   slices.Equal(c.ProvidersNamed("x/helm"), []*Provider{c.Provider("helm")}),
	} {
		if !right {
			t.Errorf("%s gives a wrong answer", question)
		}
	}
}

func saved(text string) Source { return Source{Files: []File{{Name: "main.tf", Data: []byte(text)}}} }

func TestDiffers(t *testing.T) {
	edited := func(old, text string) *Config {
		return New(rawjson.Value(strings.Replace(estate, old, text, 1)), Source{})
	}
	for want, other := range map[string]*Config{
		"":                                 New(estate, Source{}),
		"in main.tf":                       New(estate, saved("# new")),
		"in t.web":                         edited(`"constant_value":"web"`, `"constant_value":"www"`),
		"outside the resources' arguments": edited("x/helm", "y/helm"),
	} {
		if got := New(estate, saved("# old")).Differs(other); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatNeedsVariablesOrEncrypts(t *testing.T) {
	for text, want := range map[string][2]bool{
		`variable "a" { const = false }`:   {},
		`variable "a" { const = true }`:    {true, false},
		`module "a" { source = var.from }`: {true, false},
		"terraform {\nencryption {}\n}":    {false, true},
		"# no encryption":                  {},
	} {
		if c := New(estate, saved(text)); [2]bool{c.NeedsVariables, c.Encrypted} != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestProviderInstances(t *testing.T) {
	for provider, want := range map[string]addr.Key{`helm.all[each.key]`: `["own"]`, `helm.all["b"]`: `["b"]`, `helm.all[each.value.in]`: "", `helm.all`: ""} {
		c := New(estate, saved(`resource "t" "web" { provider = `+provider+" }\n"+`provider "helm" { host = each.value }`))
		if web := c.Block("t.web"); web.ProviderInstance(`["own"]`) != want || !web.Provider.Repeated() {
			t.Errorf("%s: got %s", provider, web.ProviderInstance(`["own"]`))
		}
	}
}

func TestLocateInADirectory(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.tf": "\ufeffresource \"t\" \"web\" {\r\n  name = \"web\"\r\n  url = 1\r\n  dynamic \"rule\" {\r\n    content {\r\n      to = 1\r\n    }\r\n  }\r\n" +
			"  lifecycle { create_before_destroy = true }\r\n}\r\nmodule \"vpc\" { cidr = 1 }",
		"a_override.tf":                        `resource "t" "web" { url = 2 }`,
		"broken.tf":                            "resource {{",
		".hidden.tf":                           `resource "t" "web" {}`,
		"role.tf":                              `data "t" "role" {}`,
		"role.tofu":                            `data "t" "role" {}`,
		"modules/eks/main.tf.json":             `{"resource":{"t":{"cluster":{` + "\n" + `"name":"a"}}}}`,
		".terraform/modules/vpc/sub/subnet.tf": `resource "t" "subnet" {}`,
		".terraform/modules/modules.json":      `{"Modules":[{"Key":"vpc.sub","Dir":".terraform/modules/vpc/sub"}]}`,
	} {
		file := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, []byte(text), 0o600) != nil {
			t.Fatal("cannot write ", file)
		}
	}
	c := New(estate, Source{Dir: dir})
	for place, want := range map[string]Range{
		"t.web name":                      {"main.tf", 2, 3, 2, 15},
		"t.web absent":                    {"main.tf", 1, 1, 1, 19},
		"t.web":                           {"main.tf", 1, 1, 1, 19},
		"t.web url":                       {"a_override.tf", 1, 22, 1, 29},
		"t.web rule.to":                   {"main.tf", 6, 7, 6, 13},
		"t.web rule.from":                 {"main.tf", 4, 3, 4, 17},
		"module.vpc cidr":                 {"main.tf", 11, 16, 11, 24},
		"data.t.role":                     {"role.tf", 1, 1, 1, 16},
		"module.eks.t.cluster name":       {"modules/eks/main.tf.json", 2, 1, 2, 11},
		"module.vpc.module.sub.t.subnet ": {".terraform/modules/vpc/sub/subnet.tf", 1, 1, 1, 22},
		"t.gone":                          {},
	} {
		block, attribute, _ := strings.Cut(place, " ")
		if got, found := c.Locate(addr.Block(block), attribute); got != want || found != (want != Range{}) {
			t.Errorf("%s: got %v", place, got)
		}
	}
	if c.HasSource || c.Block("t.web").CreateFirst || c.Block("t.web").Sets("rule") {
		t.Error("the directory gave more than positions")
	}
	if got, _ := New(estate, Source{Dir: dir, OpenTofu: true}).Locate("data.t.role", ""); got.File != "role.tofu" {
		t.Errorf("OpenTofu reads %s", got.File)
	}
}
