// Package facts holds tables of names from the providers' ecosystems: which attribute refers to
// which type, which attributes identify a type, and which deletes can be refused. NOTICE credits
// their sources. The tables are sorted, and searched as they are, so they cost nothing at start.
package facts

import (
	_ "embed" // for the tables
	"sort"
	"strings"
)

// Each table has one line for each type: the type, and then its fields, all parted by tabs.
// The program in gen writes them.
var (
	//go:embed links.tsv
	links string
	//go:embed identity.tsv
	identity string
	//go:embed refusal.tsv
	refusal string
)

// Link says that a holder's Path stores the attribute By of an object of the type Held.
type Link struct{ Path, Held, By string }

// Links lists what a type can refer to.
func Links(holder string) []Link {
	var found []Link
	for _, field := range lookUp(links, holder) {
		path, target, _ := strings.Cut(field, "=")
		held, by, _ := strings.Cut(target, ".")
		found = append(found, Link{path, held, by})
	}
	return found
}

// Identity lists the attributes that identify an object of the type, or nil.
func Identity(typ string) []string { return lookUp(identity, typ) }

// Refusal reports whether the service documents that it refuses to delete an object
// of the type while it is in use. The error's code may be empty.
func Refusal(typ string) (errorCode string, refuses bool) {
	fields := lookUp(refusal, typ)
	if len(fields) > 0 {
		errorCode = fields[0]
	}
	return errorCode, fields != nil
}

// lookUp gives the fields of the type's line, or nil, by a binary search over the table's bytes.
func lookUp(table, typ string) []string {
	lineAt := func(offset int) (key, fields string) {
		start := strings.LastIndexByte(table[:offset], '\n') + 1
		line, _, _ := strings.Cut(table[start:], "\n")
		key, fields, _ = strings.Cut(line, "\t")
		return key, fields
	}
	offset, found := sort.Find(len(table), func(offset int) int {
		key, _ := lineAt(offset)
		return strings.Compare(typ, key)
	})
	if !found {
		return nil
	}
	_, fields := lineAt(offset)
	return strings.Fields(fields)
}
