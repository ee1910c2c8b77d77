package infer

import (
	"math"
	"strconv"
)

// flow is a permission apart from its group and its target: traffic as a holder meets it.
type flow struct {
	permission
	// low and high are the ports. They are equal where the two numbers are no range, as in ICMP.
	low, high int
}

func flowOf(p permission) flow {
	p.group, p.target = "", ""
	low, err := strconv.Atoi(p.from)
	if err != nil || low < 0 {
		return flow{p, 0, math.MaxInt}
	}
	high, _ := strconv.Atoi(p.to)
	return flow{p, low, max(low, high)}
}

// shared is the traffic that is in both flows, if there is any.
func (a flow) shared(b flow) (flow, bool) {
	protocol, sameProtocol := narrower(a.protocol, b.protocol, func(wide, _ string) bool { return wide == anyProtocol })
	peer, samePeer := narrower(a.peer, b.peer, func(wide, narrow string) bool {
		outer, inner := rangeOf(wide), rangeOf(narrow)
		return wide == anything || outer.Bits() <= inner.Bits() && outer.Overlaps(inner)
	})
	if a.direction != b.direction || a.family != b.family || !sameProtocol || !samePeer || a.low > b.high || b.low > a.high {
		return flow{}, false
	}
	both := a
	both.protocol, both.peer = protocol, peer
	if b.low > a.low || a.high == math.MaxInt {
		both.from, both.low = b.from, b.low
	}
	if b.high < a.high {
		both.to, both.high = b.to, b.high
	}
	return both, true
}

func narrower(a, b string, contains func(wide, narrow string) bool) (string, bool) {
	if a == b || contains(a, b) {
		return b, true
	}
	return a, contains(b, a)
}

func (a flow) covers(b flow) bool {
	both, ok := b.shared(a)
	return ok && both.protocol == b.protocol && both.peer == b.peer && both.low == b.low && both.high == b.high
}

// carrierIndex finds the carriers of some traffic without trying each. Most rules name one port.
type carrierIndex struct {
	exact  map[flow][]carrier
	byPort map[int][]carrier
	// ranges has the carriers of several ports, and all has every one.
	ranges, all []carrier
}

func indexCarriers(carriers []carrier) carrierIndex {
	index := carrierIndex{exact: map[flow][]carrier{}, byPort: map[int][]carrier{}, all: carriers}
	for _, c := range carriers {
		if index.exact[c.flow] = append(index.exact[c.flow], c); c.low == c.high {
			index.byPort[c.low] = append(index.byPort[c.low], c)
		} else {
			index.ranges = append(index.ranges, c)
		}
	}
	return index
}

// carrying lists one carrier of the whole flow if there is one, and else all that carry a part.
func (index carrierIndex) carrying(f flow) (carriers []carrier, whole bool) {
	if same := index.exact[f]; len(same) > 0 {
		return same[:1], true
	}
	lists := [][]carrier{index.all}
	if f.low == f.high {
		lists = [][]carrier{index.byPort[f.low], index.ranges}
	}
	for _, list := range lists {
		for _, c := range list {
			if c.covers(f) {
				return []carrier{c}, true
			} else if _, ok := c.shared(f); ok {
				carriers = append(carriers, c)
			}
		}
	}
	return carriers, false
}
