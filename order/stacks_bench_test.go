//go:build unix

package order_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/order"
)

// BenchmarkStacks judges plans of 500 resources from their JSON: each alone, and then all together.
func BenchmarkStacks(b *testing.B) {
	b.Run("chain", func(b *testing.B) { benchmarkStacks(b, oneChain) })
	b.Run("hub", func(b *testing.B) { benchmarkStacks(b, oneHub) })
}

func benchmarkStacks(b *testing.B, upstream func(stack int) int) {
	for _, size := range []int{50, 200} {
		texts := map[string]string{}
		for name, stack := range estateOf(size, 500, upstream) {
			texts[name] = stack.JSON()
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var reading, alone, together time.Duration
			for b.Loop() {
				var stacks []estate.Stack
				start := cpuTime(b)
				for name, text := range texts {
					p, err := planread.ReadJSON(strings.NewReader(text))
					if err != nil {
						b.Fatal(err)
					}
					stacks = append(stacks, estate.Stack{Name: name, Plan: p})
				}
				reading, start = reading+cpuTime(b)-start, cpuTime(b)
				for _, s := range stacks {
					if _, err := new(order.Planner).Order(graph.Build(s.Plan)); err != nil {
						b.Fatal(err)
					}
				}
				alone, start = alone+cpuTime(b)-start, cpuTime(b)
				orderStacks(b, stacks)
				together += cpuTime(b) - start
			}
			b.ReportMetric(float64(reading+together)/float64(reading+alone), "together/alone")
			b.ReportMetric(float64(together)/float64(alone), "same-without-reading")
			b.ReportMetric(float64((reading+together).Microseconds())/1000/float64(b.N*size), "cpu-ms/stack")
		})
	}
}

// cpuTime is what the process has used so far, which other work on the machine hardly changes.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
