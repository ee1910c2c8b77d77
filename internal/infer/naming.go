package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// naming is one way in which objects can compete for a name or a range: a rule, or one made from what the plan shows.
type naming struct {
	*rules.Unique
	// family keeps apart the types that a rule matches by wildcard.
	family string
	basis  diag.Basis
	kind   *rules.Kind
}

// inferred reports whether no rule is behind it. Every attribute that says where an object lives must then agree.
func (n naming) inferred() bool { return n.basis != diag.ByRule }

// namings lists the ways in which the objects of a type compete, the surest first.
func (w *World) namings(typ string) []naming {
	var found []naming
	sample := slices.IndexFunc(w.byType[typ], func(o *plan.Object) bool { return o.Before != "" })
	names, ruledNames := w.uniqueRule(typ, func(u *rules.Unique) bool { return u.Overlap == "" && u.AloneIf == nil })
	ranges, ruledRanges := w.uniqueRule(typ, func(u *rules.Unique) bool { return u.Overlap != "" })
	alone, _ := w.uniqueRule(typ, func(u *rules.Unique) bool { return u.AloneIf != nil })
	for _, n := range []naming{names, ranges, alone} {
		if n.Unique != nil && n.Effect != rules.None {
			found = append(found, n)
		}
	}
	if sample < 0 || w.about(typ).firewall != nil {
		return found
	}
	// A rule for many types says nothing of one that lacks its key.
	if !ruledNames || names.family != "" && names.Effect != rules.None && len(w.claims(names, old(w.byType[typ][sample]))) == 0 {
		found = append(found, w.inferNames(w.byType[typ][sample])...)
	}
	if !ruledRanges && (!ruledNames || names.Effect != rules.None) {
		found = append(found, w.inferRanges(w.byType[typ][sample])...)
	}
	return found
}

// uniqueRule finds the type's rule of one sort. One that names the type outranks a wildcard.
func (w *World) uniqueRule(typ string, ofSort func(*rules.Unique) bool) (naming, bool) {
	matching := all(w.rules.Unique, func(u *rules.Unique) bool { return ofSort(u) && u.Types.Match(typ) })
	if at := slices.IndexFunc(matching, func(u *rules.Unique) bool { return slices.Contains(u.Types, typ) }); at >= 0 {
		return naming{Unique: matching[at], basis: diag.ByRule}, true
	}
	if len(matching) > 0 {
		return naming{Unique: matching[0], family: typ, basis: diag.ByRule}, true
	}
	return naming{}, false
}

// inferNames works out from one object what identifies the objects of its type.
func (w *World) inferNames(sample *plan.Object) []naming {
	var found []naming
	facts, name := w.about(sample.At.Type), w.ownName(old(sample))
	kind := facts.kind(func(k *rules.Kind) bool { return k.Names != "" })
	repeats := kind != nil && kind.Names == rules.RepeatedNames
	add := func(key rules.Paths, basis diag.Basis) {
		// An id that spells the name in another case shows that case does not count.
		fold := name.value != "" && endsInPiece(sample.ID(), name.value) && !strings.HasSuffix(sample.ID(), name.value)
		found = append(found, naming{&rules.Unique{Key: key, WithinID: true, Fold: fold}, sample.At.Type, basis, kind})
	}
	identity := w.identityKey(sample)
	if len(identity) > 0 {
		add(identity, diag.ByIdentity)
	}
	switch byName := (rules.Paths{name.path}); {
	case name.path == "":
		if len(identity) > 0 || repeats {
			break
		}
		if key := w.keyInID(sample); len(key) > 0 {
			add(key, diag.ByID)
		} else if rule := w.allArguments(sample.At.Type); rule != nil && kind != nil {
			found = append(found, naming{rule, sample.At.Type, diag.ByKind, kind})
		} else if rule != nil {
			found = append(found, naming{rule, sample.At.Type, diag.ByNothing, nil})
		}
	case slices.Contains(identity, name.path):
	case w.idEndsIn(sample, name.path):
		add(byName, diag.ByID)
	case kind != nil && kind.Names == rules.UniqueNames:
		add(byName, diag.ByKind)
	case !repeats:
		add(byName, diag.ByNothing)
	}
	return found
}

// idEndsIn reports whether an object's id is built from an attribute, which shows that its value is unique.
func (w *World) idEndsIn(o *plan.Object, attribute rules.Path) bool {
	name := valueAt(o.Before, attribute)
	return slices.ContainsFunc(w.rules.Identities, func(id rules.Path) bool { return endsInPiece(valueAt(o.Before, id), name) })
}

// identityKey lists the attributes that the provider says identify the type, without those that only place it.
func (w *World) identityKey(sample *plan.Object) rules.Paths {
	facts := w.about(sample.At.Type)
	key := slices.Clone(w.rules.KnownIdentity(sample.At.Type))
	if sample.Identity.IsObject() {
		key = nil
		for attribute := range sample.Identity.Members() {
			key = append(key, rules.Path(attribute))
		}
	}
	// An identity that has the id in it is the cloud's choice, and no two objects share it.
	if slices.ContainsFunc(key, func(path rules.Path) bool { return slices.Contains(w.rules.Identities, path) }) {
		return nil
	}
	key = slices.DeleteFunc(key, func(path rules.Path) bool {
		return slices.Contains(facts.provider.Scope, path) || valueAt(sample.Before, path) == ""
	})
	if named := slices.DeleteFunc(slices.Clone(key), func(path rules.Path) bool { return w.isScope(facts, string(path)) }); len(named) > 0 {
		return named
	}
	return key
}

// allArguments is the identity of last resort, for a type with no name whose objects the plan both deletes and
// creates: two that are configured alike are one thing. It goes by the arguments of the first that is created.
func (w *World) allArguments(typ string) *rules.Unique {
	objects := w.byType[typ]
	created := slices.IndexFunc(objects, func(o *plan.Object) bool { return changed(o) && o.Change == plan.Create })
	if created < 0 || !slices.ContainsFunc(objects, func(o *plan.Object) bool { return doomed(o) && o.Change == plan.Delete }) {
		return nil
	}
	rule, o := &rules.Unique{}, objects[created]
	for _, values := range []rawjson.Value{o.After, o.Unknown} {
		for attribute, member := range values.Members() {
			switch path := rules.Path(attribute); {
			case w.rules.Text.Match(attribute) || slices.Contains(rule.Key, path) || slices.Contains(rule.Within, path):
			case member.IsString() && member.Text() != "" && len(rule.Key) < mostKeyParts && len(member) < longestHandle:
				rule.Key = append(rule.Key, path)
			default:
				rule.Within = append(rule.Within, path)
			}
		}
	}
	if len(rule.Key) == 0 {
		return nil
	}
	return rule
}

// mostKeyParts keeps a message short.
const mostKeyParts = 3

// keyInID lists the attributes that an id is built from: one of the object's own, such as
// its path, or several and nothing else, as a membership's is.
func (w *World) keyInID(sample *plan.Object) rules.Paths {
	var key rules.Paths
	id := sample.ID()
	rest := id
	for attribute, member := range sample.Before.Members() {
		if member.Text() == id && w.roleOf(w.about(sample.At.Type), attribute) == own {
			return rules.Paths{rules.Path(attribute)}
		}
		if value := member.Text(); value != "" && value != id && hasPiece(rest, value) {
			key, rest = append(key, rules.Path(attribute)), strings.Replace(rest, value, "", 1)
		}
	}
	if len(key) < 2 || strings.Trim(rest, idSeparators) != "" {
		return nil
	}
	return key
}

// hasPiece reports whether a value stands in an id, between separators or at an end.
func hasPiece(id, value string) bool {
	before, after, found := strings.Cut(id, value)
	return found && (before == "" || strings.ContainsAny(before[len(before)-1:], idSeparators)) && (after == "" || strings.ContainsAny(after[:1], idSeparators))
}

func (w *World) inferRanges(sample *plan.Object) []naming {
	kind, basis := w.about(sample.At.Type).kind(func(k *rules.Kind) bool { return k.ExclusiveRange }), diag.ByKind
	if kind == nil {
		basis = diag.ByNothing
	}
	for attribute := range sample.Before.Members() {
		if path := rules.Path(attribute); w.rules.Ranges.Match(attribute) && len(rangesAt(old(sample), path)) > 0 {
			return []naming{{&rules.Unique{Overlap: path, WithinID: true}, sample.At.Type, basis, kind}}
		}
	}
	return nil
}

type attributeValue struct {
	path  rules.Path
	value string
}

// ownName is the name that the user gave an object, or the zero value. The rules list the likeliest first.
func (w *World) ownName(s sideOf) attributeValue {
	facts := w.about(s.At.Type)
	paths := facts.namePaths.get(s.Block, func() (paths rules.Paths) {
		for _, word := range w.rules.Names {
			for attribute := range latest(s.Object).value().Members() {
				if facts.isOwn(attribute, rules.Globs{word}) && !w.rules.NotIdentifiers.Match(attribute) {
					paths = append(paths, rules.Path(attribute))
				}
			}
		}
		return paths
	})
	for _, path := range paths {
		if value := s.value().Get(string(path)).Text(); value != "" {
			return attributeValue{path, value}
		}
	}
	return attributeValue{}
}

// isScope reports whether an attribute says where an object lives, and not what it is called.
func (w *World) isScope(facts *typeFacts, attribute string) bool {
	return w.rules.Scopes.Match(attribute) && !facts.isOwn(attribute, w.rules.Identifiers) && !w.rules.NotIdentifiers.Match(attribute)
}
