package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// StandIn says that objects of Types hold no data, and may go by another name for some minutes.
type StandIn struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	// Effect is None to forbid what a built-in rule allows.
	Effect Effect `yaml:"effect"`
	// Name is the argument with the unique name, "name" by default.
	Name Path `yaml:"name"`
	// Suffix ends a stand-in's name, "-tfunwind" by default.
	Suffix string `yaml:"suffix"`
	// Longest is the most bytes that a name may have; 0 is no limit. Valid is an expression that it must fit.
	Longest int    `yaml:"longest"`
	Valid   string `yaml:"valid"`
	Source  string `yaml:"source"`
}

// hashLength hexadecimal digits keep apart the long names that start alike.
const hashLength = 6

// Temporary gives a valid name for the stand-in of a named object, or "" if there is none that is not taken.
// It depends on nothing else, so that a run that starts again finds its own stand-in.
func (r *StandIn) Temporary(name string, taken func(string) bool) string {
	room := len(name)
	if r.Longest > 0 {
		room = min(room, r.Longest-hashLength-len(r.Suffix))
	}
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(name)))[:hashLength]
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	stem := strings.TrimRightFunc(strings.ToValidUTF8(name[:room], ""), isSeparator)
	valid := regexp.MustCompile(r.Valid) // the loader has checked it
	for _, temporary := range []string{name + r.Suffix, stem + hash + r.Suffix} {
		if (r.Longest == 0 || len(temporary) <= r.Longest) && valid.MatchString(temporary) && !taken(temporary) {
			return temporary
		}
	}
	return ""
}

func (e *entry) standIn(r *StandIn) {
	r.Name, r.Suffix = cmp.Or(r.Name, "name"), cmp.Or(r.Suffix, "-tfunwind")
	e.need("types", len(r.Types))
	e.expression("valid", r.Valid)
	if r.Effect != "" {
		e.oneOf("effect", string(r.Effect), string(None))
	}
	if !hclsyntax.ValidIdentifier(string(r.Name)) {
		e.fail("name", "name must be one top-level argument")
	}
	if least := len(r.Suffix) + hashLength + 1; r.Longest != 0 && r.Longest < least {
		e.fail("longest", "with this suffix, longest must be at least %d; give a shorter suffix", least)
	}
}

// StandInFor is the rule that allows a stand-in for a type, or nil.
func (f *File) StandInFor(typ string) *StandIn {
	for i, r := range f.StandIns {
		if r.Types.Match(typ) && r.Effect == None {
			break
		} else if r.Types.Match(typ) {
			return &f.StandIns[i]
		}
	}
	return nil
}

func (p *page) standIn(f *File) {
	if r := f.StandInFor(p.typ); r != nil {
		p.rule(r.ID, r.Source, "With --stand-in", "it can be replaced under one "+string(r.Name))
	}
}
