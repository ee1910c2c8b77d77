package picture

import (
	"math"
	"slices"
)

const (
	boxGap   = 16.0
	arrowGap = 10.0
	// Means find the rough shape; medians then make arrows level.
	meanPasses   = 16
	medianPasses = 4
)

// place gives the layers and slots their coordinates, from (0, 0).
func (l *layout) place(lanes int) {
	for _, layer := range l.layers {
		layer.settle(func(*slot) (y, weight float64) { return 0, 1 })
	}
	for pass := range meanPasses + medianPasses {
		wish := towardsMean
		if pass >= meanPasses {
			wish = towardsMedian
		}
		for i := range l.layers {
			if pass%2 == 0 {
				i = len(l.layers) - 1 - i
			}
			l.layers[i].settle(wish)
		}
	}

	top := math.Inf(1)
	for _, layer := range l.layers {
		top = min(top, layer.slots[0].y-layer.slots[0].above)
	}
	if lanes > 0 {
		l.fillLanes(lanes)
		top = 0
	}
	x := 0.0
	for _, layer := range l.layers {
		layer.x, layer.width = x, math.Ceil(layer.width)
		l.width = x + layer.width
		x = l.width + layer.channel()
		for _, s := range layer.slots {
			s.y -= top
			l.height = max(l.height, s.y+s.below)
		}
	}
}

// A slot with no neighbours is light, and drifts towards the middle until it meets another.
const featherweight = 1e-3

func towardsMean(s *slot) (y, weight float64) {
	weight = featherweight
	for _, side := range [][]*slot{s.left, s.right} {
		for _, n := range side {
			y += n.y
			weight++
		}
	}
	return y / weight, weight
}

func towardsMedian(s *slot) (y, weight float64) {
	var ys []float64
	for _, n := range slices.Concat(s.left, s.right) {
		ys = append(ys, n.y)
	}
	if len(ys) == 0 {
		return 0, featherweight
	}
	slices.Sort(ys)
	lo, hi := ys[(len(ys)-1)/2], ys[len(ys)/2]
	switch {
	case len(s.left) == 1 && len(s.right) == 1:
		return s.left[0].y, 1 // level with one side, so that an arrow bends once and not twice
	case s.solid:
		return (lo + hi) / 2, float64(len(ys))
	}
	return min(max(s.y, lo), hi), float64(len(ys))
}

// settle moves the slots as near to their wishes as they can get in order and
// apart. Slots that would overlap are pooled, and move as one.
func (l *layer) settle(wish func(*slot) (y, weight float64)) {
	type pool struct {
		sum, weight float64
		end         int
	}
	var pools []pool
	offsets := make([]float64, len(l.slots))
	for i, s := range l.slots {
		if i > 0 {
			offsets[i] = offsets[i-1] + distance(l.slots[i-1], s)
		}
		y, weight := wish(s)
		p := pool{(y - offsets[i]) * weight, weight, i + 1}
		for len(pools) > 0 {
			last := pools[len(pools)-1]
			if last.sum/last.weight < p.sum/p.weight {
				break
			}
			p.sum, p.weight, pools = p.sum+last.sum, p.weight+last.weight, pools[:len(pools)-1]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for ; i < p.end; i++ {
			l.slots[i].y = p.sum/p.weight + offsets[i]
		}
	}
}

func distance(upper, lower *slot) float64 {
	if upper.solid || lower.solid {
		return upper.below + boxGap + lower.above
	}
	return upper.below + arrowGap + lower.above
}

// channel is the width of the gap on the layer's right. Steep arrows need a wide one.
func (l *layer) channel() float64 {
	steepest := 0.0
	for _, s := range l.slots {
		for _, n := range s.right {
			steepest = max(steepest, math.Abs(s.y-n.y))
		}
	}
	return math.Ceil(min(minChannel+steepest/4, maxChannel))
}
