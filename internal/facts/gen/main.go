// Gen writes the tables of package facts from the extracts that NOTICE describes:
//
//	go run ./internal/facts/gen EXTRACTS internal/facts
package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// table says how one extract becomes the table of the same name.
type table struct {
	name    string
	columns []string
	// fields gives what a row adds to the line of the type in its first column, and whether it counts.
	fields func(row []string) ([]string, bool)
}

var tables = []table{
	{"links.tsv", []string{"holder", "path", "held", "held_attribute", "source"}, func(row []string) ([]string, bool) {
		return []string{row[1] + "=" + row[2] + "." + row[3]}, true
	}},
	// Where sources differ on a type, the union of their keys is kept: a longer key finds fewer false collisions.
	{"identity.tsv", []string{"type", "key", "source"}, func(row []string) ([]string, bool) {
		return strings.Split(row[1], ","), true
	}},
	// A general "conflict" error is no evidence: services also raise it for concurrent changes.
	{"refusal.tsv", []string{"type", "operation", "evidence", "errors"}, func(row []string) ([]string, bool) {
		codes := strings.FieldsFunc(row[3], func(r rune) bool { return r == ',' })
		return codes, row[2] != "none" && row[2] != "conflict"
	}},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: gen EXTRACTS OUTPUT")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(extracts, output string) error {
	for _, t := range tables {
		extract, err := os.ReadFile(filepath.Join(extracts, t.name))
		if err != nil {
			return err
		}
		text, err := t.index(string(extract))
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		if err := os.WriteFile(filepath.Join(output, t.name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// index gathers an extract's rows into one line for each type, sorted.
func (t table) index(extract string) (string, error) {
	reader := csv.NewReader(strings.NewReader(extract))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return "", err
	}
	if len(rows) == 0 || !slices.Equal(rows[0], t.columns) {
		return "", fmt.Errorf("the first line must name the columns %s", strings.Join(t.columns, ", "))
	}
	lines := map[string][]string{}
	for _, row := range rows[1:] {
		if fields, counts := t.fields(row); counts {
			known := lines[row[0]]
			lines[row[0]] = append(known, slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(known, field) })...)
		}
	}
	var text strings.Builder
	for _, typ := range slices.Sorted(maps.Keys(lines)) {
		fmt.Fprintln(&text, strings.Join(append([]string{typ}, lines[typ]...), "\t"))
	}
	return text.String(), nil
}
