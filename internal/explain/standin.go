package explain

import "strings"

// Route follows the report of a route's first leg, and says what else is approved with it. Nothing is cut from its lists.
func Route(renames, returns []string) string {
	return "That is leg 1 of 2. Old and new cannot share a name, so a stand-in goes between them:\n  " + strings.Join(renames, "\n  ") +
		"\nLeg 2 follows with no further question, in the same safe order. It gives your configuration's own values to these, and changes nothing else:\n  " +
		strings.Join(returns, "\n  ")
}

// SecondLeg says what the way back may do to one object.
func SecondLeg(address string, standIn, replace bool) string {
	switch {
	case standIn:
		return "replace " + address
	case replace:
		return "replace or update " + address + ", which leg 1 makes, where it uses the stand-in"
	}
	return "update " + address + ", where it uses the stand-in"
}

// NoStandIn says why --stand-in has done nothing for a blocked plan.
func NoStandIn() string {
	return "--stand-in does not apply. It needs a name-collision over a name that the plan frees, that is not sensitive or under ignore_changes, " +
		"and whose type a `stand_ins` rule allows."
}

// OverrideMisses is for an override that has no effect.
func OverrideMisses(address, attribute string) string {
	return "An override file did not change " + attribute + " of " + address + "."
}

// OverrideReaches is for an override that cannot single its instance out.
func OverrideReaches(address string) string {
	return address + " would be renamed too: it has the same block and name, and no argument tells the two apart."
}

// RenameReplaces is for an object that a rename would cost its life.
func RenameReplaces(address string) string {
	return "The temporary name would replace " + address + ", which your plan keeps."
}

// NoWayBack is for a stand-in that could not be renamed again.
func NoWayBack(address string) string {
	return "The way back would need " + address + " parked in the state, which --no-state-edit, a destroy provisioner or an import block rules out."
}
