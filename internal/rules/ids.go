package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// rule is what the entries with an id have in common.
type rule struct {
	id      *string
	section string
	// types lists the rule's types, those that it is mainly about first.
	types []Globs
	// detail tells it from another rule of the section with the same first types.
	detail Path
}

// rules lists the entries that have an id.
func (f *File) rules() []rule {
	var all []rule
	add := func(id *string, section string, detail Path, types ...Globs) {
		all = append(all, rule{id, section, types, detail})
	}
	for i, r := range f.Holds {
		add(&f.Holds[i].ID, "holds", first(r.Paths), r.Held, r.Holders)
	}
	for i, r := range f.Indirect {
		add(&f.Indirect[i].ID, "indirect", firstKey(r.When), r.Held, r.Holders)
	}
	for i, r := range f.Unique {
		add(&f.Unique[i].ID, "unique", cmp.Or(r.Overlap, firstKey(r.AloneIf)), r.Types)
	}
	for i, r := range f.Slow {
		add(&f.Slow[i].ID, "slow", firstKey(r.When), r.Held, r.Holders)
	}
	for i, r := range f.Inline {
		add(&f.Inline[i].ID, "inline", r.Attribute, r.Parents, r.Children)
	}
	for i, r := range f.Permissions {
		add(&f.Permissions[i].ID, "permissions", "", r.Types)
	}
	for i, r := range f.Travel {
		add(&f.Travel[i].ID, "travel", first(r.Paths), r.Groups, r.Rules)
	}
	for i, r := range f.WrongValues {
		add(&f.WrongValues[i].ID, "wrong_values", r.Path, r.Types)
	}
	for i, r := range f.Outside {
		add(&f.Outside[i].ID, "outside", "", r.Types)
	}
	for i, r := range f.Lookups {
		add(&f.Lookups[i].ID, "lookups", Path(r.Data), r.Types)
	}
	for i, r := range f.StandIns {
		add(&f.StandIns[i].ID, "stand_ins", r.Name, r.Types)
	}
	for i, r := range f.Kinds {
		add(&f.Kinds[i].ID, "kinds", Path(r.Effect), r.Types)
	}
	for i, r := range f.DeleteFlags {
		add(&f.DeleteFlags[i].ID, "delete_flags", firstKey(r.When), r.Types)
	}
	for i, r := range f.Logins {
		add(&f.Logins[i].ID, "logins", r.Link, r.Targets, r.Types)
	}
	return all
}

func first(paths Paths) Path {
	if len(paths) == 0 {
		return ""
	}
	return paths[0]
}

func firstKey(when map[Path]string) Path { return first(slices.Sorted(maps.Keys(when))) }

// assignIDs gives each rule with no id one made of its section and first types, as in
// holds/acme_network/acme_server. Where that is taken, the rule's detail follows, and then a number.
func (f *File) assignIDs() {
	all := f.rules()
	taken := make(map[string]int, len(all))
	for _, r := range all {
		taken[*r.id] = 1
	}
	for _, r := range all {
		if *r.id != "" {
			continue
		}
		parts := []string{r.section}
		for _, types := range r.types {
			if types[0] != anyType {
				parts = append(parts, types[0])
			}
		}
		stem := strings.Join(parts, "/")
		if (len(parts) == 1 || taken[stem] > 0) && r.detail != "" && r.detail != Anywhere {
			stem += "/" + string(r.detail)
		}
		id := stem
		for taken[id] > 0 {
			taken[stem]++
			id = fmt.Sprintf("%s/%d", stem, taken[stem])
		}
		*r.id, taken[id] = id, 1
	}
}
