package render_test

import (
	"bytes"
	"io"
	"os/exec"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// BenchmarkOrder is `order --format json` in one process, for profiling. testdata/bench/run has the ratios.
func BenchmarkOrder(b *testing.B) {
	for _, shape := range []string{"estate", "fleet"} {
		b.Run(shape, func(b *testing.B) {
			plan, err := exec.Command("../testdata/bench/genplan", shape, "10000").Output()
			if err != nil {
				b.Skipf("genplan needs python3: %v", err)
			}
			b.SetBytes(int64(len(plan)))
			b.ReportAllocs()
			for b.Loop() {
				g, err := graph.Load(bytes.NewReader(plan))
				if err != nil {
					b.Fatal(err)
				}
				report, err := new(order.Planner).Order(g)
				if err != nil {
					b.Fatal(err)
				}
				if err := render.JSON(io.Discard, report); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
