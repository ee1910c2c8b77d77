package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// nearest lists the names that word may be a slip for, closest first.
func nearest(word string, names []string) []string {
	word = strings.ToLower(shorten(word))
	distance := func(name string) int { return levenshtein.Distance(word, name, nil) }
	limit := min(3, 1+len(word)/4)
	near := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return distance(name) > limit })
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return near
}
