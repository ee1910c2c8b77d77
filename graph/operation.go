package graph

// Action is what an operation does to its object.
type Action string

// The actions. A replace is two operations, a Create and a Delete.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	Read   Action = "read"
	Forget Action = "forget"
)

// Operation is one call that the engine makes for one object.
type Operation struct {
	// ID is the action and the address, then " (deposed KEY)" for a deposed object.
	ID      string `json:"id"`
	Address string `json:"address"`
	Action  Action `json:"action"`
	// Deposed is the key of a deposed object, or "".
	Deposed string `json:"deposed,omitempty"`
	// Stack is set in a report of several stacks, where the ID ends in " (in STACK)".
	Stack string `json:"stack,omitempty"`
}

// Kind says where an edge comes from.
type Kind string

// The kinds of edge. All but Terraform are inferred.
const (
	// Terraform is one of the engine's own edges, flipped or not.
	Terraform Kind = "terraform"
	// Detach puts a holder's update or delete before the delete of what it holds.
	Detach Kind = "detach"
	// Identity frees a unique name before another object takes it.
	Identity Kind = "identity"
	// Traffic keeps a group's rules in force while a holder moves between groups.
	Traffic Kind = "traffic"
	// Possible is a hold with no linking attribute. It is advice, and no stage enforces it.
	Possible Kind = "possible"
	// Output puts a change before one in another stack that takes its value from an output.
	Output Kind = "output"
)

// Edge says that From runs before To. An end that is no operation's ID is a
// join: it stands for a block or a no-op, so that N after M costs N+M edges.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind Kind   `json:"kind"`
	// Attribute is the path behind an inferred edge, without list indexes.
	Attribute string `json:"attribute"`
	// Reason is a short phrase for people. Its wording may change.
	Reason string `json:"reason"`
	// Stack is set in a report of several stacks, unless the edge leads from one to another.
	Stack string `json:"stack,omitempty"`
}
