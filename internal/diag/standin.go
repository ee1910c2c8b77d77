package diag

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/plan"
)

// StandIn is a new object that can go by a temporary name until its own is free.
type StandIn struct {
	Object *plan.Object
	// Attribute has the Name.
	Attribute, Name, Temporary string
}

// Names reports whether an attribute is a part of the name.
func (c Clash) Names(attribute string) bool {
	return slices.ContainsFunc(c.Name, func(part NamePart) bool { return part.Attribute == attribute })
}
