package rules

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var recordIDs = flag.Bool("record-ids", false, "add the ids of new built-in rules to "+idsFile)

const idsFile = "testdata/ids.txt"

func idsOf(f *File) []string {
	var ids []string
	for _, r := range f.rules() {
		ids = append(ids, *r.id)
	}
	return ids
}

// Reports name rules by id, and users' tools match on it.
func TestBuiltinIDsStayAndAreUnique(t *testing.T) {
	ids := map[string]bool{}
	for _, id := range idsOf(all(t)) {
		if ids[id] {
			t.Errorf("two rules have the id %s; give one an id of its own", id)
		}
		ids[id] = true
	}
	data, err := os.ReadFile(idsFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.Fields(string(data))
	for _, id := range recorded {
		if !ids[id] {
			t.Errorf("the id %s is gone; state it in its rule, or take it out of %s if the rule was wrong", id, idsFile)
		}
		delete(ids, id)
	}
	for id := range ids {
		if !*recordIDs {
			t.Errorf("the id %s is new; run go test ./internal/rules -record-ids", id)
		}
		recorded = append(recorded, id)
	}
	if *recordIDs {
		slices.Sort(recorded)
		if err := os.WriteFile(idsFile, []byte(strings.Join(recorded, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDerivedIDs(t *testing.T) {
	got := idsOf(parse(t, `
holds:
  - {held: [a, z], holders: b, paths: x}
  - {held: a, holders: b, paths: y}
  - {held: a, holders: b, paths: y}
  - {held: a}
  - {held: c}
  - {id: holds/c, held: d}
delete_flags:
  - {types: "*", when: {keep: true}, effect: kept}
`))
	want := []string{"holds/a/b", "holds/a/b/y", "holds/a/b/y/2", "holds/a", "holds/c/2", "holds/c", "delete_flags/keep"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
