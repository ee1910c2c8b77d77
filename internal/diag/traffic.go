package diag

import "github.com/tfunwind/tfunwind/internal/plan"

// Gap is traffic that holders are allowed before and after a plan, and would not be in between.
type Gap struct {
	cause
	// Old has the firewall rules that carry it before, and New those that do after. A group stands for its inline rules.
	Old, New []*plan.Object
	Holders  []*plan.Object
	Traffic  []Permission
	// Moving says that the holders go from one group to another.
	Moving bool
	// Unavoidable says that no order keeps the traffic flowing.
	Unavoidable bool
}

// Same is an object that is deleted, and another that is created with the same values.
type Same struct {
	cause
	Old, New *plan.Object
}
