package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

// What the page does in a browser is tested in web/test.

func judged(t *testing.T, resources ...plantest.Resource) *order.Report {
	t.Helper()
	r, err := new(order.Planner).Order(graph.Build(plantest.Plan(t, resources...)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func written(t *testing.T, r *order.Report) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, Content{Report: r}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestThePageHasNoValueThatTheReportLacks(t *testing.T) {
	page := written(t, judged(t,
		plantest.Delete("aws_security_group.old", `{'id':'sg-0123456789','description':'private-words'}`),
		plantest.Update("aws_instance.web", `{'vpc_security_group_ids':['sg-0123456789']}`, `{'vpc_security_group_ids':[],'user_data':'private-words'}`)))
	if strings.Contains(page, "private-words") || strings.Contains(page, "sg-0123456789") || !strings.Contains(page, "aws_instance.web") {
		t.Error("the page has a value of the plan, or lacks its addresses")
	}
}

func TestTheEmbeddedCodeIsWholeAndKeepsItsLicence(t *testing.T) {
	page := written(t, judged(t))
	for _, code := range []string{library, viewer, style} {
		if lower := strings.ToLower(code); !strings.Contains(page, code) || strings.Contains(lower, "</script") || strings.Contains(lower, "<!--") || strings.Contains(code, "\r") {
			t.Errorf("a browser would not read this as it was hashed: %.60s", code)
		}
	}
	if !strings.Contains(page, "The Cytoscape Consortium") || !strings.Contains(page, "Permission is hereby granted") {
		t.Error("the library's licence is missing")
	}
}

func TestOperationsFoldByModuleAndBlock(t *testing.T) {
	d := dataOf(judged(t, plantest.Create(`module.a["x.y"].module.b.t.n[0]`, `{}`)))
	var got []string
	for g := d.Operations[0].Group; g > 0; g = d.Groups[g].Parent {
		got = append(got, string(d.Groups[g].Level)+" "+d.Groups[g].Name)
	}
	want := []string{`block module.a["x.y"].module.b.t.n`, `module module.a["x.y"].module.b`, `module module.a["x.y"]`, "module module.a"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNoGroupUnfoldsIntoTooMany(t *testing.T) {
	for _, size := range []int{mostChildren, mostChildren + 1, 101, 1234} {
		var resources []plantest.Resource
		for i := range size {
			resources = append(resources, plantest.Create(fmt.Sprintf("t.n[%d]", i), `{}`), plantest.Create(fmt.Sprintf("module.m%d.t.n", i), `{}`))
		}
		d := dataOf(judged(t, resources...))
		children := make([]int, len(d.Groups))
		for i, g := range d.Groups[1:] {
			children[g.Parent]++
			if g.Parent > i {
				t.Fatalf("%d: %s precedes its parent", size, g.Name)
			}
		}
		for _, op := range d.Operations {
			children[op.Group]++
		}
		if slices.Min(children) == 0 || slices.Max(children) > mostChildren {
			t.Errorf("%d: groups have from %d to %d children", size, slices.Min(children), slices.Max(children))
		}
	}
}
