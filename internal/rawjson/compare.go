package rawjson

import (
	"math/big"
	"slices"
	"strings"
)

// Equal compares values whatever their spacing and key order. Null equals an empty
// collection, since providers swap the two freely.
func Equal(a, b Value) bool {
	switch {
	case a == b:
		return true
	case a.IsEmpty() || b.IsEmpty():
		return a.IsEmpty() && b.IsEmpty()
	case a.IsObject() && b.IsObject():
		return len(Differences(a, b)) == 0
	case a.IsList() && b.IsList():
		return slices.EqualFunc(a.List(), b.List(), Equal)
	case a.IsString() || b.IsString():
		return a.IsString() && b.IsString() && a.Text() == b.Text()
	}
	x, _, errA := big.ParseFloat(string(a), 10, numberBits, big.ToNearestEven)
	y, _, errB := big.ParseFloat(string(b), 10, numberBits, big.ToNearestEven)
	return errA == nil && errB == nil && x.Cmp(y) == 0
}

// numberBits is the precision of Terraform's numbers.
const numberBits = 512

// Differences lists the members in which two objects differ, in no set order.
func Differences(a, b Value) []string {
	var names []string
	rest := b.Map()
	for name, member := range a.Members() {
		if !Equal(member, rest[name]) {
			names = append(names, name)
		}
		delete(rest, name)
	}
	for name, member := range rest {
		if !member.IsEmpty() {
			names = append(names, name)
		}
	}
	return names
}

// Narrow cuts from two objects the leading and trailing members that they spell alike, so that
// all which differs is in what is left. An update mostly changes one attribute of sixty.
func Narrow(before, after Value) (was, is Value) {
	if !before.IsObject() || !after.IsObject() {
		return before, after
	}
	head := commonHead(before, after)
	tail := commonTail(before[head:], after[head:])
	// Move the cuts outwards to the starts of members: the last within the head, and the first within the tail.
	start, c := 1, after.inside()
	for c.atMember() && c.at <= len(after)-tail {
		if c.at < head {
			start = c.at
		}
		c.value() // the name
		c.value()
	}
	kept := len(after) - c.at
	return enclose(before[start : len(before)-kept]), enclose(after[start : len(after)-kept])
}

func commonHead(a, b Value) int {
	size, limit := 0, min(len(a), len(b))
	for _, step := range []int{64, 1} { // comparing a stretch at once is much faster
		for size+step <= limit && a[size:size+step] == b[size:size+step] {
			size += step
		}
	}
	return size
}

func commonTail(a, b Value) int {
	size := 0
	for size < min(len(a), len(b)) && a[len(a)-1-size] == b[len(b)-1-size] {
		size++
	}
	return size
}

func enclose(members Value) Value {
	return "{" + Value(strings.TrimRight(string(members), ", \t\r\n")) + "}"
}
