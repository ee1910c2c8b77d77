package graph_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

func TestOperationsAndWaves(t *testing.T) {
	g := graph.Build(plantest.Plan(t, flip("t.a"), keep("t.b").Refers("x", "t.a"), create("t.c").Refers("x", "t.b"), remove("t.d").Deposed("1")))
	want := []graph.Operation{
		{ID: "create t.a", Address: "t.a", Action: graph.Create},
		{ID: "delete t.a", Address: "t.a", Action: graph.Delete},
		{ID: "create t.c", Address: "t.c", Action: graph.Create},
		{ID: "delete t.d (deposed 1)", Address: "t.d", Action: graph.Delete, Deposed: "1"},
	}
	if got := g.Operations(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := g.Waves(g.Components()); !slices.Equal(got, []int{1, 3, 2, 1}) {
		t.Errorf("the waves are %v", got)
	}
}

func TestAnInferredEdgeShowsAsALoop(t *testing.T) {
	p := plantest.Plan(t, remove("t.a[0]"), remove("t.a[1]"), update("t.b").After("t.a"))
	g := graph.Build(p)
	held, _ := g.Node(p.Find("t.a[1]", ""), graph.Delete)
	holder, _ := g.Node(p.Find("t.b", ""), graph.Create, graph.Update)
	if loop := g.Loop(holder); loop != nil {
		t.Fatalf("the engine's own order has the loop %v", loop)
	}
	g.Infer(holder, held, graph.Detach, "ids")
	loop := g.Loop(holder)
	if len(loop) != 2 || loop[0].Kind != graph.Detach || loop[0].Attribute != "ids" || loop[0].To != "delete t.a[1]" ||
		loop[1].Kind != graph.Terraform || loop[1].To != "update t.b" || !strings.Contains(loop[1].Reason, "before it changes what depends on it") {
		t.Errorf("got %+v", loop)
	}
	if !slices.ContainsFunc(g.Components(), func(c []dag.Node) bool { return slices.Contains(c, held) && slices.Contains(c, holder) }) {
		t.Error("the loop is no component")
	}
	if g.Edited(nil).Before(holder, held) {
		t.Error("the inferred edge leaked into another graph")
	}
}

func TestJoinsStayOnlyWhereTheySaveEdges(t *testing.T) {
	for n, want := range map[int]int{1: 1, 2: 4, 30: 60} {
		var plan resources
		for i := range n {
			plan = append(plan, remove(fmt.Sprintf("t.a[%d]", i)), update(fmt.Sprintf("t.b[%d]", i)).After("t.a"))
		}
		edges := graph.Build(plantest.Plan(t, plan...)).Edges()
		joined := slices.ContainsFunc(edges, func(e graph.Edge) bool { return !strings.HasPrefix(e.From, "delete ") })
		if len(edges) != want || joined != (n > 2) {
			t.Errorf("%d after %d: got %v", n, n, edges)
		}
	}
}

func TestJoinsThatLeadNowhereAreLeftOut(t *testing.T) {
	var plan resources
	for i := range 5 {
		plan = append(plan, create(fmt.Sprintf("t.a[%d]", i)).Refers("x", "t.b").Refers("y", "t.c"))
	}
	if edges := graph.Build(plantest.Plan(t, append(plan, keep("t.b"), keep("t.c"))...)).Edges(); len(edges) > 0 {
		t.Errorf("got %v", edges)
	}
}

func TestATargetBringsWhatTheStateSuggests(t *testing.T) {
	p := plantest.Plan(t, keep("t.a"), remove("t.b[0]"), update("t.c").Refers("x", "t.a").After("t.b"), update("t.d"))
	var brought []string
	for _, symbol := range graph.Build(p).Brings(p.Config.Symbol("t.c")) {
		brought = append(brought, symbol.Name)
	}
	if slices.Sort(brought); !slices.Equal(brought, []string{"t.a", "t.b"}) {
		t.Errorf("got %q", brought)
	}
}

// TestLoadFile uses an order between creates that only a saved plan shows.
func TestLoadFile(t *testing.T) {
	plantest.OnEngines(t, func(t *testing.T, engine plantest.Engine) {
		if _, err := exec.LookPath(string(engine)); err != nil && os.Getenv("TFUNWIND_REQUIRE_TOOLS") == "" {
			t.Skipf("install %s to run this test", engine)
		}
		t.Setenv("CHECKPOINT_DISABLE", "1")
		t.Setenv("TF_WORKSPACE", "blue")
		dir := t.TempDir()
		write := func(name, text string) string {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			return filepath.Join(dir, name)
		}
		run := func(arguments ...string) string {
			out, err := exec.Command(string(engine), append([]string{"-chdir=" + dir}, arguments...)...).Output()
			if err != nil {
				t.Fatalf("%v: %v", arguments, err)
			}
			return string(out)
		}
		load := func(file string) *graph.Graph {
			g, err := graph.LoadFile(t.Context(), file, graph.FileOptions{Engine: string(engine), Dir: dir})
			if err != nil {
				t.Fatal(err)
			}
			if at, _ := g.Plan().Config.Locate("terraform_data.b", "input"); at.File != "main.tf" || at.Line != 3 {
				t.Errorf("%s: the argument is at %+v", file, at)
			}
			return g
		}
		write("main.tf", `resource "terraform_data" "a" {}
			locals { id = terraform_data.a.id }
			resource "terraform_data" "b" { input = local.id }`)
		run("plan", "-out=saved")
		saved := load(filepath.Join(dir, "saved"))
		checkOrder(t, saved, "create terraform_data.a < create terraform_data.b")
		if got := saved.Plan().Workspace; got != "blue" {
			t.Errorf("the workspace is %q", got)
		}
		checkOrder(t, load(write("plan.json", run("show", "-json", "saved"))), open)
	})
}

func TestLoadFileNamesTheFile(t *testing.T) {
	for _, name := range []string{"absent.tfplan", "graph_test.go"} {
		if _, err := graph.LoadFile(t.Context(), name, graph.FileOptions{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// BenchmarkGrowth reads and connects each shape at two sizes, which should cost about 1 to 10.
func BenchmarkGrowth(b *testing.B) {
	for name, pair := range map[string]func(i int) resources{
		"two blocks": func(i int) resources {
			return resources{remove(fmt.Sprintf("t.a[%d]", i)), update(fmt.Sprintf("t.b[%d]", i)).Refers("x", "t.a")}
		},
		"module instances": func(i int) resources {
			return resources{replace(fmt.Sprintf("module.m[%d].t.a", i)), update(fmt.Sprintf("module.m[%d].t.b", i)).Refers("x", "t.a")}
		},
		"a chain of modules": func(i int) resources {
			return resources{replace(fmt.Sprintf("module.m%d.t.a", i)).After(fmt.Sprintf("module.m%d.t.a", i+1))}
		},
		"one provider": func(i int) resources {
			return resources{update(fmt.Sprintf("t.a[%d]", i)), remove(fmt.Sprintf("t.b[%d]", i)).Through("helm", "t.a").After("t.a")}
		},
	} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				var plan resources
				for i := range n {
					plan = append(plan, pair(i)...)
				}
				text := plantest.JSON(plan...)
				for b.Loop() {
					g, err := graph.Load(strings.NewReader(text))
					if err != nil || len(g.Edges()) < n {
						b.Fatal("too few edges, or ", err)
					}
				}
			})
		}
	}
}
