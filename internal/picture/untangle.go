package picture

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	sweeps = 8
	// A layout of up to fewSlots is cheap enough to try from several starts.
	starts   = 24
	fewSlots = 2000
)

// untangle orders each layer so that few arrows cross. It sweeps to and fro,
// sorting slots by the mean place of their neighbours, and keeps the best order it meets.
func (l *layout) untangle() {
	var best [][]*slot
	fewest := math.MaxInt
	keepBest := func() {
		if n := l.crossings(); n < fewest {
			best, fewest = l.order(), n
		}
	}
	random := rand.New(rand.NewPCG(1, 1)) // a fixed seed, for the same picture every time
	shuffle := func([]*slot) {}
	for start := range starts {
		size := l.orderByDiscovery(shuffle)
		keepBest()
		for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
			l.sweep((start+sweep)%2 == 0)
			keepBest()
		}
		if fewest == 0 || size > fewSlots {
			break
		}
		shuffle = func(s []*slot) { random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) }
	}
	for i, layer := range l.layers {
		layer.slots = best[i]
		layer.renumber()
	}
}

func (l *layout) sweep(rightwards bool) {
	for i := range l.layers {
		if rightwards {
			l.layers[i].sortBy(func(s *slot) []*slot { return s.left })
		} else {
			l.layers[len(l.layers)-1-i].sortBy(func(s *slot) []*slot { return s.right })
		}
	}
	for _, layer := range l.layers {
		layer.swapNeighbours()
	}
}

// orderByDiscovery starts from a depth-first order, which keeps connected boxes together.
// It returns the number of slots.
func (l *layout) orderByDiscovery(shuffle func([]*slot)) int {
	for _, layer := range l.layers {
		layer.slots = nil
	}
	seen := map[*slot]bool{}
	var visit func(*slot)
	visit = func(s *slot) {
		if seen[s] {
			return
		}
		seen[s] = true
		// Shuffling the slot in among its neighbours lets it land between them.
		turns := slices.Concat([]*slot{s}, s.right, s.left)
		shuffle(turns)
		for _, next := range turns {
			if next == s {
				s.index = len(s.layer.slots)
				s.layer.slots = append(s.layer.slots, s)
			}
			visit(next)
		}
	}
	for _, s := range l.boxes {
		visit(s)
	}
	return len(seen)
}

func (l *layout) order() [][]*slot {
	order := make([][]*slot, len(l.layers))
	for i, layer := range l.layers {
		order[i] = slices.Clone(layer.slots)
	}
	return order
}

func (l *layer) renumber() {
	for i, s := range l.slots {
		s.index = i
	}
}

// sortBy sorts by the neighbours on one side. A slot with none follows the one above it.
func (l *layer) sortBy(side func(*slot) []*slot) {
	means := make([]float64, len(l.slots))
	for i, s := range l.slots {
		neighbours := side(s)
		for _, n := range neighbours {
			means[i] += float64(n.index)
		}
		if len(neighbours) > 0 {
			means[i] /= float64(len(neighbours))
		} else if i > 0 {
			means[i] = means[i-1]
		}
	}
	slices.SortStableFunc(l.slots, func(a, b *slot) int { return cmp.Compare(means[a.index], means[b.index]) })
	l.renumber()
}

// swapNeighbours mends what means miss, by swapping two slots wherever that saves a crossing.
func (l *layer) swapNeighbours() {
	for i := 1; i < len(l.slots); i++ {
		a, b := l.slots[i-1], l.slots[i]
		if inversions(a.left, b.left)+inversions(a.right, b.right) > 0 {
			l.slots[i-1], l.slots[i] = b, a
		}
	}
	l.renumber()
}

// inversions is the number of pairs that are out of order, less the number that are in order.
func inversions(upper, lower []*slot) int {
	n := 0
	for _, a := range upper {
		for _, b := range lower {
			n += cmp.Compare(a.index, b.index)
		}
	}
	return n
}

// crossings counts with a Fenwick tree, in n log n steps for n arrows in a channel.
func (l *layout) crossings() int {
	total := 0
	for i, right := range l.layers[1:] {
		ends := make([]int, len(right.slots)+1) // counted from the bottom, and from 1
		for _, s := range l.layers[i].slots {
			for _, n := range s.right {
				for k := len(right.slots) - n.index - 1; k > 0; k -= k & -k {
					total += ends[k]
				}
			}
			for _, n := range s.right {
				for k := len(right.slots) - n.index; k < len(ends); k += k & -k {
					ends[k]++
				}
			}
		}
	}
	return total
}
