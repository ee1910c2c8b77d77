package discover

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFindRootModules(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"network/main.tf":                    `module "a" { source = "../shared/group" }`,
		"envs/test/app/main.tofu":            ``,
		"json/main.tf.json":                  `{"module": {"a": {"source": "./inner"}}}`,
		"json/inner/main.tf":                 ``,
		"broken/main.tf":                     `resource "x" {`,
		"shared/group/main.tf":               ``,
		"modules/unused/main.tf":             ``,
		"modules/bootstrap/main.tf":          "terraform {\n backend \"s3\" {}\n}",
		"examples/applied/main.tf":           ``,
		"examples/applied/terraform.tfstate": ``,
		"network/.terraform/modules/x/a.tf":  ``,
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(root)
	for _, dir := range []string{".", root} {
		stacks, err := Find(t.Context(), dir)
		if got, want := taken(stacks), "broken envs/test/app examples/applied json modules/bootstrap network"; err != nil || got != want {
			t.Errorf("in %s, found %q (%v), want %q", dir, got, err, want)
		}
	}
	if _, err := Find(t.Context(), t.TempDir()); err == nil {
		t.Error("an empty folder is no error")
	}
}

func taken(stacks []Stack) string {
	var names []string
	for _, s := range stacks {
		if !s.Excluded {
			names = append(names, s.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestSelect(t *testing.T) {
	all := []Stack{{Name: "dev/app"}, {Name: "dev/net"}, {Name: "prod/app"}, {Name: "production"}}
	for pattern, want := range map[string]string{"dev": "dev/app dev/net", "./prod/": "prod/app", "*/app": "dev/app prod/app", "app": ""} {
		stacks := slices.Clone(all)
		if err := Select(stacks, []string{pattern}); (err != nil) != (want == "") || err == nil && taken(stacks) != want {
			t.Errorf("%s selects %q (%v), want %q", pattern, taken(stacks), err, want)
		}
	}
}

func TestCircle(t *testing.T) {
	stacks := []Stack{{Name: "a", Needs: []string{"c", "../outside"}}, {Name: "b", Needs: []string{"a"}}, {Name: "c"}}
	if circle := Circle(stacks); circle != nil {
		t.Errorf("a chain has the cycle %v", circle)
	}
	stacks[2].Needs = []string{"b"}
	if got := strings.Join(Circle(stacks), " "); got != "a b c a" {
		t.Errorf("the cycle is %q", got)
	}
}
