package rules

import (
	"slices"
	"strings"
)

// Match reports whether any of the globs fits the name.
func (g Globs) Match(name string) bool {
	return slices.ContainsFunc(g, func(glob string) bool { return fits(glob, name) })
}

func fits(glob, name string) bool {
	head, rest, starred := strings.Cut(glob, "*")
	if !starred {
		return glob == name
	}
	name, ok := strings.CutPrefix(name, head)
	for ok {
		var part string
		if part, rest, starred = strings.Cut(rest, "*"); !starred {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
	}
	return false
}

// Anywhere is the path of a rule that applies to every attribute.
const Anywhere Path = "**"

// Covers reports whether the value at these steps lies at or beneath the path.
func (p Path) Covers(steps []string) bool {
	if p == "" {
		return true
	}
	step, rest, _ := strings.Cut(string(p), ".")
	if step == string(Anywhere) {
		for skip := range steps {
			if Path(rest).Covers(steps[skip:]) {
				return true
			}
		}
		return false
	}
	return len(steps) > 0 && fits(step, steps[0]) && Path(rest).Covers(steps[1:])
}

// Top is the path's first step.
func (p Path) Top() string {
	top, _, _ := strings.Cut(string(p), ".")
	return top
}

// Alternatives splits "a|b".
func (p Path) Alternatives() Paths {
	var paths Paths
	for part := range strings.SplitSeq(string(p), "|") {
		paths = append(paths, Path(part))
	}
	return paths
}

// Hop is one link of a Chain: from values to the objects of Type that have them at By, and on to Path.
type Hop struct {
	Type     string
	By, Path Path
}

// Hops splits a chain into its first path and its hops. It reports false if the chain is malformed.
func (c Chain) Hops() (Path, []Hop, bool) {
	parts := strings.Split(strings.NewReplacer(" ", "", "[]", "").Replace(string(c)), ">")
	if len(parts)%2 == 0 || slices.Contains(parts, "") {
		return "", nil, false
	}
	var hops []Hop
	for i := 1; i < len(parts); i += 2 {
		typ, by, _ := strings.Cut(parts[i], ".")
		if by == "" {
			return "", nil, false
		}
		hops = append(hops, Hop{typ, Path(by), Path(parts[i+1])})
	}
	return Path(parts[0]), hops, true
}

// By applies the default of a rule's `by`.
func (f *File) By(p Paths) Paths {
	if len(p) == 0 {
		return f.Identities
	}
	return p
}

// anyType is the glob of a rule that applies to every type.
const anyType = "*"

// TypeWide reports whether the rule is about the held type alone: any holder, in any attribute.
func (h *Hold) TypeWide() bool {
	return slices.Equal(h.Holders, Globs{anyType}) && slices.Equal(h.Paths, Paths{Anywhere})
}

// Canonical brings a value into the form in which this provider's values compare.
func (p *Provider) Canonical(value string) string {
	if p.CompareFrom != "" {
		if at := strings.Index(value, p.CompareFrom); at >= 0 {
			value, _, _ = strings.Cut(value[at:], "?")
		}
	}
	for _, r := range p.Ignore {
		value = strings.ReplaceAll(value, string(r), "")
	}
	if p.IgnoreCase {
		value = strings.ToLower(value)
	}
	return value
}
