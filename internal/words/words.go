// Package words has the small pieces of English that messages share.
package words

import (
	"fmt"
	"strconv"
	"strings"
)

// Few is how many like things a message names before it counts the rest.
const Few = 3

// List joins items as "a, b and c". Of a long list it names a few and counts the rest.
func List(items []string) string { return Some(len(items), func(i int) string { return items[i] }) }

// Some is List for n items, of which it asks only for those that it names.
func Some(n int, item func(int) string) string {
	var named []string
	for i := range n {
		if i == Few && n > Few+1 {
			return All(append(named, fmt.Sprintf("%d more", n-Few)))
		}
		named = append(named, item(i))
	}
	return All(named)
}

// All is List with nothing left out.
func All(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Count is "1 stage" or "2 stages".
func Count(n int, noun string) string { return Number(n) + " " + Pick(n, noun, noun+"s") }

// Number is "12" or "12,000".
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Pick chooses the singular or the plural.
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Sentence ends text with a full stop and puts a space before it, or returns "" for no text.
func Sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return " " + strings.TrimSuffix(text, ".") + "."
}

// Aside puts text in brackets after a space, or returns "" for no text.
func Aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// Shorten cuts a text down to limit bytes, between characters, and marks the cut.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
