package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// typeFacts is what the rules say of one resource type.
type typeFacts struct {
	name string
	// remote is false for a type with no object in any cloud.
	remote   bool
	provider *rules.Provider
	// placePattern is the provider's, compiled.
	placePattern *regexp.Regexp
	// traffic says how to read its firewall rules. firewall is the same, if duplicates are judged by that too.
	traffic, firewall *rules.Permissions
	kinds             []*rules.Kind
	flags             []*rules.DeleteFlag
	// holds has the rules in which it is the held type, the most authoritative first.
	holds []*rules.Hold
	// links are the attributes by which it is known to refer to other types.
	links []rules.KnownLink
	// noun is the word that says what it is: "certificate" for oci_load_balancer_certificate.
	noun string
	// namePaths has the attributes that may be its name, as one block shows them.
	namePaths memo[addr.Block, rules.Paths]
}

func (w *World) about(typ string) *typeFacts {
	return w.typeFacts.get(typ, func() *typeFacts {
		known := w.rules
		t := &typeFacts{
			name: typ, noun: nounOf(typ), links: known.KnownLinks(typ), provider: &rules.Provider{},
			remote: !known.NeverHeld.Match(typ) || namedByRule(known, typ),
			kinds:  all(known.Kinds, func(k *rules.Kind) bool { return k.Types.Match(typ) && !k.Except.Match(typ) }),
			flags:  all(known.DeleteFlags, func(f *rules.DeleteFlag) bool { return f.Types.Match(typ) }),
			holds: slices.Concat(
				all(known.Holds, func(r *rules.Hold) bool { return r.Held.Match(typ) && !isDefaultFor(r) }),
				all(known.Holds, func(r *rules.Hold) bool { return r.Held.Match(typ) && isDefaultFor(r) })),
		}
		if providers := all(known.Providers, func(p *rules.Provider) bool { return p.Types.Match(typ) }); len(providers) > 0 {
			t.provider = providers[0]
		}
		if firewalls := all(known.Permissions, func(p *rules.Permissions) bool { return p.Types.Match(typ) }); len(firewalls) > 0 {
			if t.traffic = firewalls[0]; t.traffic.Duplicates == "" {
				t.firewall = t.traffic
			}
		}
		if t.provider.PlacePattern != "" {
			t.placePattern = regexp.MustCompile(t.provider.PlacePattern) // the loader has checked it
		}
		return t
	})
}

// all points to the entries that pass a test.
func all[T any](entries []T, test func(*T) bool) []*T {
	var found []*T
	for i := range entries {
		if test(&entries[i]) {
			found = append(found, &entries[i])
		}
	}
	return found
}

// isDefaultFor reports whether a rule is only the built-in default for its held types, which
// any rule about a particular holder outranks. A user's rule is never that.
func isDefaultFor(rule *rules.Hold) bool { return rule.Builtin && rule.TypeWide() }

// namedByRule reports whether a rule spells a type out, which outranks never_held.
func namedByRule(known *rules.File, typ string) bool {
	return slices.ContainsFunc(known.Holds, func(r rules.Hold) bool { return slices.Contains(r.Held, typ) || slices.Contains(r.Holders, typ) }) ||
		slices.ContainsFunc(known.Indirect, func(r rules.Indirect) bool { return slices.Contains(r.Held, typ) || slices.Contains(r.Holders, typ) }) ||
		slices.ContainsFunc(known.Unique, func(r rules.Unique) bool { return slices.Contains(r.Types, typ) })
}

var versionSuffix = regexp.MustCompile(`_v\d+$`)

func nounOf(typ string) string {
	typ = versionSuffix.ReplaceAllString(typ, "")
	return typ[strings.LastIndexByte(typ, '_')+1:]
}

// kind is the first of the type's kinds that answers a question, or nil.
func (t *typeFacts) kind(answers func(*rules.Kind) bool) *rules.Kind {
	if at := slices.IndexFunc(t.kinds, answers); at >= 0 {
		return t.kinds[at]
	}
	return nil
}

// isOwn reports whether an attribute is one of the words, bare or after the type's own noun:
// name and certificate_name are a certificate's own, and resource_group_name is not.
func (t *typeFacts) isOwn(attribute string, words rules.Globs) bool {
	if words.Match(attribute) {
		return true
	}
	at := strings.LastIndexByte(attribute, '_')
	return at > 0 && words.Match(attribute[at+1:]) && strings.HasSuffix(attribute[:at], t.noun) && strings.Contains(t.name, attribute[:at])
}

// deleteFlag is the flag that changes what deleting the object does, or nil.
func (w *World) deleteFlag(o *plan.Object) *rules.DeleteFlag {
	return w.flags.get(o, func() *rules.DeleteFlag {
		for _, flag := range w.about(o.At.Type).flags {
			if fulfils(o.Before, flag.When) {
				return flag
			}
		}
		return nil
	})
}

// vanishes reports whether this plan deletes the object in the cloud, and not only in the state.
func (w *World) vanishes(o *plan.Object) bool {
	if !doomed(o) {
		return false
	}
	flag := w.deleteFlag(o)
	return flag == nil || flag.Effect != rules.Kept
}

// UnknownTypes lists the deleted types that no rule names as held, sorted.
func (w *World) UnknownTypes() []string {
	return slices.DeleteFunc(slices.Clone(w.types), func(typ string) bool {
		// A rule for all of a provider's types is about its holders, and says nothing of this one.
		known := slices.ContainsFunc(w.about(typ).holds, func(rule *rules.Hold) bool { return !rule.Held.Match(rules.Prefix(typ) + "_") })
		return known || !slices.ContainsFunc(w.byType[typ], w.vanishes)
	})
}
