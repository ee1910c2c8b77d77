// Package lists has the operations on slices that the standard library lacks.
package lists

import "slices"

// Map converts each item. The result is never nil, which JSON would show as null.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Without returns a copy of the items, less the unwanted ones.
func Without[T comparable](items, unwanted []T) []T {
	gone := make(map[T]bool, len(unwanted))
	for _, item := range unwanted {
		gone[item] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return gone[item] })
}
