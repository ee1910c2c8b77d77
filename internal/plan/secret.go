package plan

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Hidden stands in for a sensitive value.
const Hidden = "(sensitive)"

// A shorter secret, such as "1", would hide every text that happens to contain it.
const shortestEmbeddedSecret = 4

// Sensitive reports whether any part of a top-level attribute is marked sensitive.
func (o *Object) Sensitive(attribute string) bool {
	return slices.ContainsFunc([]rawjson.Value{o.SecretBefore, o.SecretAfter}, func(mask rawjson.Value) bool {
		return mask.IsTrue() || mask.Get(attribute).AnyTrue()
	})
}

// Reveals reports whether text holds a value that is sensitive anywhere in the plan.
// Providers copy such values, unmarked, into ids and mirrored lists.
func (p *Plan) Reveals(text string) bool {
	return p.secrets().within(text)
}

// Show returns text that came from an attribute of o, or Hidden if it may not be printed.
func (p *Plan) Show(o *Object, attribute, text string) string {
	if o.Sensitive(attribute) || p.Reveals(text) {
		return Hidden
	}
	return text
}

func (p *Plan) sensitiveTexts() []string {
	var texts []string
	for name, value := range p.Variables {
		if p.Config.SecretVariable(name) {
			texts = appendMasked(texts, value, "true")
		}
	}
	for _, o := range p.Objects {
		texts = appendMasked(appendMasked(texts, o.Before, o.SecretBefore), o.After, o.SecretAfter)
	}
	for _, o := range p.Outputs {
		texts = appendMasked(appendMasked(texts, o.Before, o.SecretBefore), o.After, o.SecretAfter)
	}
	for _, call := range p.Invocations {
		texts = appendMasked(texts, call.Arguments, call.Secret)
	}
	return texts
}

// appendMasked appends the strings and numbers of a value that its mask marks.
func appendMasked(texts []string, value, mask rawjson.Value) []string {
	switch {
	case mask.IsTrue():
		value.Walk(func(_ []string, leaf rawjson.Value) {
			if text := leaf.Text(); text != "" && text != "true" && text != "false" {
				texts = append(texts, text)
			}
		})
	case mask.IsObject():
		members := value.Map()
		for name, inner := range mask.Members() {
			texts = appendMasked(texts, members[name], inner)
		}
	case mask.IsList():
		elements, masks := value.List(), mask.List()
		for i := range min(len(elements), len(masks)) {
			texts = appendMasked(texts, elements[i], masks[i])
		}
	}
	return texts
}

// secrets finds any of n values in a text with one binary search for each of its bytes.
type secrets struct {
	short map[string]bool
	// embedded is sorted, and none of it starts with another. So if a text starts
	// with one, that one is the last which does not sort after the text.
	embedded []string
}

func newSecrets(texts []string) secrets {
	s := secrets{short: map[string]bool{}}
	slices.Sort(texts)
	for _, text := range texts {
		switch {
		case len(text) < shortestEmbeddedSecret:
			s.short[text] = true
		case len(s.embedded) == 0 || !strings.HasPrefix(text, s.embedded[len(s.embedded)-1]):
			s.embedded = append(s.embedded, text)
		}
	}
	return s
}

func (s secrets) within(text string) bool {
	for start := range len(text) {
		at, exact := slices.BinarySearch(s.embedded, text[start:])
		if exact || at > 0 && strings.HasPrefix(text[start:], s.embedded[at-1]) {
			return true
		}
	}
	return s.short[text]
}
