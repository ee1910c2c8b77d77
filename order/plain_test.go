package order_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/edgelist"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

func TestPlainAppliesRunUpstreamFirst(t *testing.T) {
	r := orderStacks(t, readStacks(t, stackPlans{
		"app": followsWeb, "net": replacesWeb(`{'name':'web-v2'}`), "alone": stackOf(plantest.Create("terraform_data.x", `{}`)),
	}))
	operations, edges := r.TerraformOrder()
	var got []string
	for _, op := range operations {
		got = append(got, fmt.Sprint(op.Wave, " ", op.ID))
	}
	want := []string{
		"1 create terraform_data.x (in alone)",
		"1 delete aws_security_group.web (in net)",
		"2 create aws_security_group.web (in net)",
		"3 update aws_network_interface.app (in app)",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if before := edgelist.Of(operations, edges).Upstream([]dag.Node{3}); !slices.Equal(before[:3], []bool{false, true, true}) {
		t.Errorf("the holder's update waits for %v of %q", before[:3], got[:3])
	}
}
