package diag

import "github.com/tfunwind/tfunwind/internal/plan"

// Clash says that Takers need a unique name or permission that Givers have. Nearly always there
// is one of each, and they may be one object, replaced.
type Clash struct {
	// Givers give the name up by their delete or update, unless Release says otherwise.
	Givers, Takers []*plan.Object
	Release        Release
	// Attribute is the last part of the name, or the direction of the permissions.
	Attribute string
	// Either Name or Permissions says what is shared.
	Name        []NamePart
	Permissions []Permission
	// Silent says that the second create succeeds, and the old delete then removes both.
	Silent bool
	// Prefix is how the provider can be left to choose a fresh name.
	Prefix Prefix
	// Reserved is the rule's words for how long the name stays taken, where the Release is Delayed.
	Reserved string
	Knowledge
}

// Giver is the first of the givers.
func (c Clash) Giver() *plan.Object { return c.Givers[0] }

// Taker is the first of the takers.
func (c Clash) Taker() *plan.Object { return c.Takers[0] }

// OneObject reports whether the clash is between an object and its own replacement.
func (c Clash) OneObject() bool { return c.Pair() && c.Giver() == c.Taker() }

// Pair reports whether there is just one giver and one taker.
func (c Clash) Pair() bool { return len(c.Givers) == 1 && len(c.Takers) == 1 }

// Doubtful reports whether nothing says that the name must be unique, or that it need not be.
func (c Clash) Doubtful() bool { return c.Basis == ByNothing }

// Release says whether the plan frees a name.
type Release int

// The ways in which a name is freed, or is not.
const (
	// Freed by the giver's delete or update.
	Freed Release = iota
	// Stays with an object that the plan leaves in place.
	Stays
	// Forgotten objects leave the state, and stay in the cloud.
	Forgotten
	// Skipped deletes are never sent, because of a flag such as skip_destroy.
	Skipped
	// Delayed names stay taken for a time after the delete.
	Delayed
)

// NamePart is one attribute of a name.
type NamePart struct {
	Attribute string
	Value     Text
}

// Text is a value from a plan that has been checked for secrets.
type Text struct {
	// Plain is "" if the value is Secret.
	Plain  string
	Secret bool
}

// Prefix is an argument that makes the provider choose a name, with a value that it accepts.
type Prefix struct {
	Argument, Value string
	Limits          PrefixLimits
}

// Permission is what a firewall lets through for one peer on one range of ports.
type Permission struct {
	Direction string
	Inbound   bool
	// Protocol is "" for any. From and To are "" where it has no ports.
	Protocol, From, To, Peer string
	// Secret says that all but the direction is left out.
	Secret bool
}
