//go:build unix

package order_test

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tfunwind/tfunwind/internal/plantest"
)

// BenchmarkGrowth reports what ten times the size costs in CPU time, each size at its best.
func BenchmarkGrowth(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		b.Run(name, func(b *testing.B) {
			s := shapes[name]
			plans := []string{plantest.JSON(s.plan(1000)...), plantest.JSON(s.plan(10000)...)}
			best, allocated := []time.Duration{time.Hour, time.Hour}, make([]uint64, 2)
			for b.Loop() {
				for i, text := range plans {
					runtime.GC()
					start := cpuTime(b)
					allocated[i] = s.judge(b, text)
					// Each size pays for its own garbage, which the small one might never collect.
					runtime.GC()
					best[i] = min(best[i], cpuTime(b)-start)
				}
			}
			b.ReportMetric(best[1].Seconds(), "s/10000")
			b.ReportMetric(float64(best[1])/float64(best[0]), "×cpu")
			b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "×bytes")
		})
	}
}
