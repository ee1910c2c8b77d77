// Package rules holds what is known about each cloud: the format of a rules
// file, its loader, and the built-in rules.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// MaxBytes is the size of the largest rules file.
const MaxBytes = 4 << 20

// Parse reads a rules file and fills in its defaults. It reports the first mistake as "name:LINE: cause".
func Parse(name string, data []byte) (*File, error) {
	f := new(File)
	root, err := document(data)
	if root != nil {
		d := decoder{fileName: name, budget: 2 * MaxBytes, ids: map[string]int{}}
		err = d.file(root, f)
	}
	if m, ok := errors.AsType[*mistake](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, m.line, printable.Line(m.cause))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f.assignIDs()
	return f, nil
}

// Prefix is the provider's part of a resource type: the text before the first underscore.
func Prefix(resourceType string) string {
	prefix, _, _ := strings.Cut(resourceType, "_")
	return prefix
}

// Override puts the user's entries in front of f's in every section, where they outrank them.
func (f *File) Override(user *File) {
	f.Providers = slices.Concat(user.Providers, f.Providers)
	f.NeverHeld = slices.Concat(user.NeverHeld, f.NeverHeld)
	f.Text = slices.Concat(user.Text, f.Text)
	f.Documents = slices.Concat(user.Documents, f.Documents)
	// The first identity is an object's id, so that one list grows at its end.
	f.Identities = slices.Concat(f.Identities, user.Identities)
	f.Identifiers = slices.Concat(user.Identifiers, f.Identifiers)
	f.NotIdentifiers = slices.Concat(user.NotIdentifiers, f.NotIdentifiers)
	f.Names = slices.Concat(user.Names, f.Names)
	f.Scopes = slices.Concat(user.Scopes, f.Scopes)
	f.Ranges = slices.Concat(user.Ranges, f.Ranges)
	f.Inbound = slices.Concat(user.Inbound, f.Inbound)
	f.Protocols = slices.Concat(user.Protocols, f.Protocols)
	f.Kinds = slices.Concat(user.Kinds, f.Kinds)
	f.DeleteFlags = slices.Concat(user.DeleteFlags, f.DeleteFlags)
	f.Logins = slices.Concat(user.Logins, f.Logins)
	f.WithoutBuiltin = slices.Concat(user.WithoutBuiltin, f.WithoutBuiltin)
	f.Holds = slices.Concat(user.Holds, f.Holds)
	f.Indirect = slices.Concat(user.Indirect, f.Indirect)
	f.Unique = slices.Concat(user.Unique, f.Unique)
	f.Slow = slices.Concat(user.Slow, f.Slow)
	f.Inline = slices.Concat(user.Inline, f.Inline)
	f.Permissions = slices.Concat(user.Permissions, f.Permissions)
	f.Travel = slices.Concat(user.Travel, f.Travel)
	f.WrongValues = slices.Concat(user.WrongValues, f.WrongValues)
	f.Outside = slices.Concat(user.Outside, f.Outside)
	f.Lookups = slices.Concat(user.Lookups, f.Lookups)
	f.StandIns = slices.Concat(user.StandIns, f.StandIns)
	f.Passing = slices.Concat(user.Passing, f.Passing)
	f.Silence = slices.Concat(user.Silence, f.Silence)
	f.Versioned = slices.Concat(user.Versioned, f.Versioned)
}
