package infer

import (
	"net/netip"
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// rangeOf is invalid, and overlaps nothing, if the text is no address or range.
func rangeOf(text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(text)
	return prefix.Masked()
}

func rangesAt(s sideOf, path rules.Path) []netip.Prefix {
	var ranges []netip.Prefix
	for _, alternative := range path.Alternatives() {
		for _, value := range valuesAt(s.value(), alternative) {
			if prefix := rangeOf(value); prefix.IsValid() {
				ranges = append(ranges, prefix)
			}
		}
	}
	return ranges
}

// rangeIndex finds the objects whose old address ranges overlap another, without trying each.
type rangeIndex struct {
	// sorted has the distinct ranges by their first address.
	sorted []netip.Prefix
	owners map[netip.Prefix][]*plan.Object
}

func indexRanges(objects []*plan.Object, path rules.Path) rangeIndex {
	index := rangeIndex{owners: map[netip.Prefix][]*plan.Object{}}
	for _, o := range objects {
		for _, prefix := range rangesAt(old(o), path) {
			if index.owners[prefix] == nil {
				index.sorted = append(index.sorted, prefix)
			}
			index.owners[prefix] = append(index.owners[prefix], o)
		}
	}
	slices.SortStableFunc(index.sorted, func(a, b netip.Prefix) int { return a.Addr().Compare(b.Addr()) })
	return index
}

// overlapping lists the owners by address. Of two ranges that overlap, one lies inside the other.
func (index rangeIndex) overlapping(ranges []netip.Prefix) []*plan.Object {
	var found []*plan.Object
	for _, prefix := range ranges {
		for bits := range prefix.Bits() {
			found = append(found, index.owners[netip.PrefixFrom(prefix.Addr(), bits).Masked()]...)
		}
		at, _ := slices.BinarySearchFunc(index.sorted, prefix.Addr(), func(p netip.Prefix, a netip.Addr) int { return p.Addr().Compare(a) })
		for ; at < len(index.sorted) && prefix.Contains(index.sorted[at].Addr()); at++ {
			found = append(found, index.owners[index.sorted[at]]...)
		}
	}
	slices.SortFunc(found, plan.Compare)
	return slices.Compact(found)
}
