package render_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// stacksReport has a group that is replaced with this change, and a holder of it in each of two stacks.
func stacksReport(t *testing.T, change string) *order.Report {
	t.Helper()
	holder := plantest.Stack{Resources: []plantest.Resource{
		plantest.RemoteState("net", `{'web':'sg-0111111111'}`),
		plantest.Keep("aws_network_interface.app", `{'security_groups':['sg-0111111111']}`).Takes("security_groups", "data.terraform_remote_state.net.outputs.web"),
	}}
	network := plantest.Stack{
		Resources: []plantest.Resource{plantest.Replace("aws_security_group.web", `{'id':'sg-0111111111','name':'web','vpc_id':'vpc-0999999999'}`, change)},
		Outputs:   map[string]plantest.Output{"web": {Before: `'sg-0111111111'`, After: `'?'`}},
	}
	var stacks []estate.Stack
	for i, stack := range []plantest.Stack{network, holder, holder} {
		p, err := planread.ReadJSON(strings.NewReader(stack.JSON()))
		if err != nil {
			t.Fatal(err)
		}
		stacks = append(stacks, estate.Stack{Name: []string{"network", "apps/blue", "apps/green"}[i], Plan: p})
	}
	r, err := new(order.Planner).OrderStacks(stacks, estate.Fixed)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSchemaAcceptsSeveralStacks(t *testing.T) {
	for _, change := range []string{`{'name':'web-v2'}`, `{'description':'new'}`} {
		var text bytes.Buffer
		if err := render.JSON(&text, stacksReport(t, change)); err != nil {
			t.Fatal(err)
		}
		if err := validateReport(t, reportSchema(t), text.String()); err != nil {
			t.Errorf("%s: %v", change, err)
		}
	}
}

func TestPicturesFrameEachStack(t *testing.T) {
	t.Setenv("PATH", "") // so that the SVG is drawn directly
	for frame, draw := range map[string]func(io.Writer, *order.Report, render.View) error{
		`subgraph "cluster `: render.DOT, "subgraph w": render.Mermaid, `stroke="#afb8c1"`: render.SVG,
	} {
		var picture strings.Builder
		if err := draw(&picture, stacksReport(t, `{'name':'web-v2'}`), render.View{}); err != nil {
			t.Fatal(err)
		}
		// The two holders have one address, and must not share a box.
		if text := picture.String(); strings.Count(text, frame) != 3 || !strings.Contains(text, "apps/green") || strings.Contains(text, "×2") {
			t.Errorf("want three frames, each with its own boxes:\n%s", text)
		}
	}
}
