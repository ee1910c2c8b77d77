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
	p.findSecrets.Do(p.collectSecrets)
	return slices.ContainsFunc(p.secrets, func(secret string) bool {
		return text == secret || len(secret) >= shortestEmbeddedSecret && strings.Contains(text, secret)
	})
}

// Show returns text that came from an attribute of o, or Hidden if it may not be printed.
func (p *Plan) Show(o *Object, attribute, text string) string {
	if o.Sensitive(attribute) || p.Reveals(text) {
		return Hidden
	}
	return text
}

func (p *Plan) collectSecrets() {
	for name, value := range p.Variables {
		if p.Config.SecretVariable(name) {
			p.collectMasked(value, "true")
		}
	}
	for _, o := range p.Objects {
		p.collectMasked(o.Before, o.SecretBefore)
		p.collectMasked(o.After, o.SecretAfter)
	}
	slices.Sort(p.secrets)
	p.secrets = slices.Compact(p.secrets)
}

func (p *Plan) collectMasked(value, mask rawjson.Value) {
	switch {
	case mask.IsTrue():
		value.Walk(func(_ []string, leaf rawjson.Value) {
			if text := leaf.Text(); text != "" && text != "true" && text != "false" {
				p.secrets = append(p.secrets, text)
			}
		})
	case mask.IsObject():
		for name, inner := range mask.Members() {
			if inner.AnyTrue() {
				p.collectMasked(value.Get(name), inner)
			}
		}
	case mask.IsList():
		elements, masks := value.List(), mask.List()
		for i := range min(len(elements), len(masks)) {
			p.collectMasked(elements[i], masks[i])
		}
	}
}
