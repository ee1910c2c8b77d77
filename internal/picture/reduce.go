package picture

import (
	"cmp"
	"fmt"
	"slices"
)

// leftToRight lists the boxes so that all arrows of the order point forwards.
// It relies on each junction being added after the boxes that lead to it.
func (p *Picture) leftToRight() []int {
	sorted := make([]int, len(p.boxes))
	for b := range sorted {
		sorted[b] = b
	}
	slices.SortStableFunc(sorted, func(a, b int) int { return cmp.Compare(p.boxes[a].column, p.boxes[b].column) })
	return sorted
}

// forward reports whether the arrow follows the waves. Those of a deadlock may not.
func (p *Picture) forward(a arrow) bool {
	from, to := p.boxes[a.from], p.boxes[a.to]
	return from.column < to.column || from.column == to.column && to.junction
}

// sideways reports whether the arrow starts and ends in one column.
func (p *Picture) sideways(a arrow) bool {
	from, to := p.boxes[a.from], p.boxes[a.to]
	return from.column == to.column && !from.junction && !to.junction
}

// reduce drops each plain arrow that a longer path implies. It finds what reaches
// 64 boxes at a time, in boxes×arrows/64 steps and with one word for each box.
func (p *Picture) reduce() {
	place := make([]int, len(p.boxes))
	for i, b := range p.leftToRight() {
		place[b] = i
	}
	slices.SortFunc(p.arrows, func(a, b arrow) int {
		return cmp.Or(cmp.Compare(place[a.from], place[b.from]), cmp.Compare(place[a.to], place[b.to]))
	})
	type step struct{ arrow, from, to int }
	var steps []step
	for i, a := range p.arrows {
		if p.forward(a) {
			steps = append(steps, step{i, place[a.from], place[a.to]})
		}
	}

	implied := make([]bool, len(p.arrows))
	reach := make([]uint64, len(p.boxes))
	for first := 0; first < len(p.boxes); first += 64 {
		clear(reach)
		// A box's nearer targets come first, so any path to a farther one is known by its turn.
		for end := len(steps); end > 0; {
			start := end - 1
			for start > 0 && steps[start-1].from == steps[start].from {
				start--
			}
			for _, s := range steps[start:end] {
				var bit uint64
				if first <= s.to && s.to < first+64 {
					bit = 1 << (s.to - first)
					implied[s.arrow] = reach[s.from]&bit != 0
				}
				reach[s.from] |= bit | reach[s.to]
			}
			end = start
		}
	}

	kept := p.arrows[:0]
	for i, a := range p.arrows {
		if a.class != plain || !implied[i] {
			kept = append(kept, a)
		}
	}
	p.arrows = kept
}

// bundle routes the plain arrows of boxes that all lead to the same boxes
// through one junction, where that saves enough to be worth the dot.
func (p *Picture) bundle() {
	const worthwhile = 4
	loose := func(a arrow) bool { return a.class == plain && p.forward(a) && !p.boxes[a.to].junction }
	targets := make([][]int, len(p.boxes))
	for _, a := range p.arrows {
		if loose(a) {
			targets[a.from] = append(targets[a.from], a.to)
		}
	}
	alike := map[string][]int{}
	for b, to := range targets {
		key := fmt.Sprint(to)
		alike[key] = append(alike[key], b)
	}

	bundled := make([]bool, len(p.boxes))
	var added []arrow
	for b, to := range targets {
		from := alike[fmt.Sprint(to)]
		if from[0] != b || len(from)*len(to) < len(from)+len(to)+worthwhile {
			continue
		}
		junction := p.addJunction()
		for _, f := range from {
			bundled[f] = true
			p.boxes[junction].column = max(p.boxes[junction].column, p.boxes[f].column)
			added = append(added, arrow{from: f, to: junction})
		}
		for _, t := range to {
			added = append(added, arrow{from: junction, to: t})
		}
	}
	p.arrows = append(slices.DeleteFunc(p.arrows, func(a arrow) bool { return bundled[a.from] && loose(a) }), added...)
}
