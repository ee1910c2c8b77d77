package plan

import "github.com/tfunwind/tfunwind/internal/addr"

// Edits are changes to what the state records of a plan's objects.
type Edits map[*Object]Edit

// Edit is the change to one object's record. The zero Edit changes nothing.
type Edit struct {
	// CreateFirst sets create_before_destroy.
	CreateFirst bool
	// ParkAs moves the old object to a block that is not configured. Whatever
	// depends on its old block gains a dependency on that one.
	ParkAs *addr.Instance
	// AddsDependencies and DropsDependencies change the recorded dependencies.
	AddsDependencies, DropsDependencies []addr.Block
	// Apart is no edit to the state: it says that stages keep this delete from the
	// creates and updates that Terraform would order it against.
	Apart bool
}
