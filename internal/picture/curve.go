package picture

import (
	"cmp"
	"slices"
)

const (
	headLength = 9.0
	portGap    = 10.0
	// An arrow between two boxes of one column turns round beside its label.
	turnRadius = 6.0
	turnWidth  = 16.0
)

type point struct{ x, y float64 }

// A curve is a start, then two control points and an end for each cubic Bézier segment.
type curve []point

func (c curve) end() point { return c[len(c)-1] }

// to continues the curve with an S that is level at both ends.
func (c curve) to(p point) curve {
	from := c.end()
	if from == p {
		return c
	}
	middle := (from.x + p.x) / 2
	return append(c, point{middle, from.y}, point{middle, p.y}, p)
}

// A port is where one end of an arrow meets its box.
type port struct {
	point
	outward float64 // 1 on the box's right side, -1 on its left
	pointed bool    // it has an arrowhead
}

// stem is where the line ends, short of any arrowhead.
func (p port) stem() point {
	if p.pointed {
		return point{p.x + p.outward*headLength, p.y}
	}
	return p.point
}

// An arrival is a port with the height at which its arrow would be level.
type arrival struct {
	port  *port
	level float64
}

// ports spreads the ends of the arrows along the sides of their boxes, in the
// order in which they arrive. It returns the tail and the head of each.
func (l *layout) ports() [][2]port {
	type side struct {
		slot    *slot
		outward float64
	}
	ports := make([][2]port, len(l.routes))
	sides := map[side][]arrival{}
	for i, slots := range l.routes {
		last := len(slots) - 1
		for end, pair := range [2][2]*slot{{slots[0], slots[1]}, {slots[last], slots[last-1]}} {
			s, next := pair[0], pair[1]
			p := port{point: point{s.layer.x, s.y}, outward: -1}
			if next.layer.x > s.layer.x {
				p.x, p.outward = s.layer.x+s.layer.width, 1
			}
			ports[i][end] = p
			level := next.y
			if next.solid {
				level = (s.y + next.y) / 2
			}
			sides[side{s, p.outward}] = append(sides[side{s, p.outward}], arrival{&ports[i][end], level})
		}
	}
	for side, arrivals := range sides {
		if side.slot.solid {
			spread(side.slot, arrivals)
		}
	}
	return ports
}

// spread spaces the ports of one side evenly, then levels each arrow that has the room.
func spread(s *slot, arrivals []arrival) {
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.level, b.level) })
	top, bottom := s.y-s.above+portGap, s.y+s.below-portGap
	n := float64(len(arrivals))
	step := min(portGap, (bottom-top+portGap)/n)
	for i, a := range arrivals {
		a.port.y += (float64(i) - (n-1)/2) * step
	}
	for range 2 { // a port that moves may make room for the one before it
		for i, a := range arrivals {
			lo, hi := top, bottom
			if i > 0 {
				lo = arrivals[i-1].port.y + step
			}
			if i+1 < len(arrivals) {
				hi = arrivals[i+1].port.y - step
			}
			if top <= a.level && a.level <= bottom {
				a.port.y = min(max(a.level, lo), hi)
			}
		}
	}
}

// trace runs a curve from the tail through the slots between.
func trace(between []*slot, tail, head port) curve {
	c := curve{tail.stem()}
	for _, s := range between {
		near, far := s.layer.x, s.layer.x+s.layer.width
		if tail.outward == head.outward {
			r := turnRadius
			if tail.y > head.y {
				r = -r
			}
			c = c.to(point{near, s.y - r})
			c = append(c, point{near + turnWidth/2, s.y - r}, point{near + turnWidth/2, s.y + r}, point{near, s.y + r})
			continue
		}
		if tail.outward < 0 {
			near, far = far, near
		}
		c = c.to(point{near, s.y}).to(point{far, s.y})
	}
	return c.to(head.stem())
}

// flatten gives points along the curve.
func (c curve) flatten() []point {
	const steps = 24
	points := []point{c[0]}
	for ; len(c) > 1; c = c[3:] {
		for i := 1; i <= steps; i++ {
			t := float64(i) / steps
			u := 1 - t
			w0, w1, w2, w3 := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
			points = append(points, point{
				w0*c[0].x + w1*c[1].x + w2*c[2].x + w3*c[3].x,
				w0*c[0].y + w1*c[1].y + w2*c[2].y + w3*c[3].y,
			})
		}
	}
	return points
}
