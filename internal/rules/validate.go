package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
)

// entry is where one decoded entry stands in its file, and the first mistake found in it.
type entry struct {
	file    string
	section string
	line    int
	lines   map[string]int
	mistake error
}

// finish fills in a rule's defaults, and checks that its keys make sense together.
func (e *entry) finish(rule any) {
	switch r := rule.(type) {
	case *Provider:
		e.need("types", len(r.Types))
		e.expression("place_pattern", r.PlacePattern)
		if r.PlaceFrom != "" || r.PlacePattern != "" {
			e.need("place_from", len(r.PlaceFrom))
			e.need("place_pattern", len(r.PlacePattern))
		}
	case *Protocol:
		e.need("name", len(r.Name))
	case *Kind:
		e.need("types", len(r.Types))
		if r.Effect != "" {
			e.oneOf("effect", string(r.Effect), string(Hard), string(Soft))
		}
		if r.Names != "" {
			e.oneOf("names", string(r.Names), string(UniqueNames), string(RepeatedNames))
		}
	case *DeleteFlag:
		e.need("types", len(r.Types))
		e.need("when", len(r.When))
		e.need("effect", len(r.Effect))
		e.oneOf("effect", string(r.Effect), string(Kept), string(Detached))
	case *Login:
		e.need("types", len(r.Types))
		e.need("targets", len(r.Targets))
		e.need("link", len(r.Link))
	case *Hold:
		e.hold(r)
	case *Pair:
		e.need("holder", len(r.Holder))
		e.need("held", len(r.Held))
	case *Indirect:
		e.need("held", len(r.Held))
		e.need("holders", len(r.Holders))
		e.need("equal", len(r.Equal))
	case *Unique:
		r.Effect = cmp.Or(r.Effect, Refused)
		e.oneOf("effect", string(r.Effect), string(Refused), string(Silent), string(None))
		e.need("types", len(r.Types))
		if r.Effect != None {
			e.need("key", len(r.Key))
		}
	case *Slow:
		e.need("holders", len(r.Holders))
		e.need("held", len(r.Held))
		e.need("delay", len(r.Delay))
	case *Inline:
		e.need("parents", len(r.Parents))
		e.need("children", len(r.Children))
		e.need("link", len(r.Link))
	case *Permissions:
		e.permissions(r)
	case *Travel:
		e.need("groups", len(r.Groups))
		e.need("rules", len(r.Rules))
		e.need("paths", len(r.Paths))
	case *WrongValue:
		e.wrongValue(r)
	case *Outside:
		e.need("types", len(r.Types))
	case *Lookup:
		e.lookup(r)
	case *Owner:
		e.need("types", len(r.Types))
	case *StandIn:
		e.standIn(r)
	case *Passing:
		e.need("in_use or not_visible", len(r.InUse)+len(r.NotVisible))
		e.errorTexts("in_use", r.InUse)
		e.errorTexts("not_visible", r.NotVisible)
	case *Silence:
		e.silence(r)
	case *Versioned:
		e.need("names", len(r.Names))
		e.need("versions", len(r.Versions))
	}
}

func (e *entry) hold(r *Hold) {
	r.Effect, r.Confidence = cmp.Or(r.Effect, Hard), cmp.Or(r.Confidence, Confirmed)
	if r.Holders == nil {
		r.Holders = Globs{anyType}
	}
	if r.Paths == nil || r.Effect == None && len(r.Paths) == 0 {
		r.Paths = Paths{Anywhere}
	}
	e.oneOf("effect", string(r.Effect), string(Hard), string(Soft), string(Detached), string(None))
	e.oneOf("confidence", string(r.Confidence), string(Confirmed), string(Inferred), string(Unconfirmed))
	e.need("held", len(r.Held))
	e.need("holders", len(r.Holders))
	e.need("paths", len(r.Paths))
	if r.Twins && len(r.Paths) < 2 {
		e.fail("twins", "twins needs two or more paths")
	}
}

func (e *entry) permissions(r *Permissions) {
	e.need("types", len(r.Types))
	e.need("group", len(r.Group))
	e.need("protocol", len(r.Protocol))
	e.need("peers", len(r.Peers))
	ways := min(len(r.Blocks)+len(r.DirectionFrom), 1) + min(len(r.Direction), 1)
	if ways != 1 {
		e.fail("", "this entry of permissions needs exactly one of direction, and blocks or direction_from")
	}
	if r.Duplicates != "" && r.Duplicates != AllowedDuplicates && r.Duplicates != UniqueDuplicates {
		e.fail("duplicates", "duplicates is allowed or unique, or is left out")
	}
}

func (e *entry) wrongValue(r *WrongValue) {
	e.need("types", len(r.Types))
	e.need("path", len(r.Path))
	e.need("matches, unless or refers", len(r.Matches)+len(r.Unless)+len(r.Refers))
	e.expression("matches", r.Matches)
	e.expression("unless", r.Unless)
	e.need("wants", len(r.Wants))
	e.need("given", len(r.Given))
	e.need("use or fix", len(r.Use)+len(r.Fix))
}

func (e *entry) silence(r *Silence) {
	r.Origin = fmt.Sprintf("%s:%d", e.file, e.line)
	e.need("finding", len(r.Finding))
	if diag.Code(r.Finding).Entry().AlwaysShown {
		e.fail("finding", "a %s cannot be silenced", r.Finding)
	}
	var silenceable []string
	for _, known := range diag.Catalogue {
		if !known.AlwaysShown {
			silenceable = append(silenceable, string(known.Code))
		}
	}
	e.oneOf("finding", r.Finding, silenceable...)
	e.need("address", len(r.Address))
	if err := checkTarget(r.Address); err != nil {
		e.fail("address", "%q is not the address of a module, a block or an instance: %v", shorten(r.Address), err)
	}
}

// fail records a mistake at the key's line, or at the entry's where the key is absent.
func (e *entry) fail(key, format string, args ...any) {
	if e.mistake == nil {
		e.mistake = mistakeAt(cmp.Or(e.lines[key], e.line), format, args...)
	}
}

func (e *entry) need(key string, length int) {
	if length == 0 {
		e.fail(key, "this entry of %s needs %s", e.section, key)
	}
}

func (e *entry) oneOf(key, value string, valid ...string) {
	if slices.Contains(valid, value) {
		return
	}
	if near := nearest(value, valid); len(near) > 0 {
		e.fail(key, "unknown %s %q; did you mean %s?", key, shorten(value), near[0])
	}
	e.fail(key, "unknown %s %q; use one of %s", key, shorten(value), strings.Join(valid, ", "))
}

func (e *entry) expression(key, text string) {
	_, err := regexp.Compile(text)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		e.fail(key, "%s is not a regular expression: %s in %q", key, bad.Code, shorten(bad.Expr))
	}
}

func (e *entry) errorTexts(key string, texts []string) {
	if slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		e.fail(key, "%s has an empty text, which every error would match", key)
	}
}

func checkTarget(address string) error {
	steps, err := addr.Split(address)
	if err != nil {
		return err
	}
	for len(steps) >= 2 && steps[0] == (addr.Step{Name: "module"}) {
		steps = steps[2:]
	}
	if len(steps) == 0 {
		return nil
	}
	if _, err := addr.Parse(address); err != nil {
		return errors.New("it must end in module.NAME or TYPE.NAME")
	}
	return nil
}
