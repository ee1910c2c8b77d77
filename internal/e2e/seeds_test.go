package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var seedsFlag = flag.String("seeds", "1-6", "the seeds of the random tests: one, or a range as `FROM-TO`")

// forSeeds runs a test for each seed, in parallel, and closes with a tally of what they counted.
func forSeeds(t *testing.T, test func(t *testing.T, d dice, count func(outcome string))) {
	first, last, isRange := strings.Cut(*seedsFlag, "-")
	if !isRange {
		last = first
	}
	from, errFrom := strconv.ParseUint(first, 10, 32)
	to, errTo := strconv.ParseUint(last, 10, 32)
	if errFrom != nil || errTo != nil || from > to {
		t.Fatalf("-seeds=%s: want FROM-TO", *seedsFlag)
	}

	var mu sync.Mutex
	tally := map[string][]uint64{}
	ran, setAside := 0, 0
	t.Cleanup(func() {
		var rows []string
		for _, outcome := range slices.Sorted(maps.Keys(tally)) {
			seeds := slices.Sorted(slices.Values(tally[outcome]))
			rows = append(rows, fmt.Sprintf("%4d %-45s first seeds %v", len(seeds), outcome, seeds[:min(len(seeds), 12)]))
		}
		t.Logf("tally of %d seeds:\n%s", to-from+1, lines(rows))
		// A generator or an engine that is broken sets every seed aside, and then nothing was tested.
		if 2*setAside > ran {
			t.Errorf("%d of %d seeds were set aside", setAside, ran)
		}
	})
	for seed := from; seed <= to; seed++ {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			t.Parallel()
			count := func(outcome string) {
				mu.Lock()
				defer mu.Unlock()
				if tally[outcome] = append(tally[outcome], seed); strings.HasPrefix(outcome, "set aside") {
					setAside++
				}
			}
			mu.Lock()
			ran++
			mu.Unlock()
			t.Cleanup(func() {
				if t.Failed() {
					count("FAILED")
				}
			})
			test(t, dice{rand.New(rand.NewPCG(seed, 0))}, count)
		})
	}
}

type dice struct{ *rand.Rand }

func (d dice) percent(p int) bool { return d.IntN(100) < p }

// pick returns one of the items, or the zero value if there are none.
func pick[T any](d dice, items []T) (item T) {
	if len(items) > 0 {
		item = items[d.IntN(len(items))]
	}
	return item
}
