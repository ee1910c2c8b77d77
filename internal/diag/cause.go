package diag

import "github.com/tfunwind/tfunwind/internal/plan"

// Cause is a finding's evidence. It is one of the types that embed this file's marker.
type Cause interface{ isCause() }

type cause struct{}

func (cause) isCause() {}

// Holds is the cause of each finding about one held object and its holders.
type Holds struct {
	cause
	Links
	// Reversed says that Terraform's order is the wrong one, and not merely open.
	Reversed bool
	// TrafficStops says that the group's firewall rules cannot move in step with its holders.
	TrafficStops bool
	// Name is the name that the held object's successor takes too, or nil.
	Name *Clash
}

// Collision is the cause of each finding about a unique name.
type Collision struct {
	cause
	Clash
	// Overlap says that the new object must exist before the old one goes. Otherwise
	// their order is open, or the name is never freed.
	Overlap bool
	// Waiting has the holders that cannot let go of the old object until the new one exists.
	Waiting Links
}

// Step is one edge of a path between operations, which are named by their ids.
type Step struct {
	From, To string
	// Holder and Attribute are set where the edge is a hold.
	Holder    *plan.Object
	Attribute string
}

// Loop is a cycle among operations.
type Loop struct {
	cause
	Steps []Step
	// CreateFirst is the object whose new create_before_destroy closes the loop, or nil.
	CreateFirst *plan.Object
}

// ConfigurationLoop is a cycle among things that do not change, which only an edited plan has.
type ConfigurationLoop struct{ cause }

// Ban is why an object may not be marked in the state.
type Ban int

// The bans.
const (
	NoStateEdit Ban = iota + 1
	ImportFiresAgain
	DestroyProvisioner
	// AnyProvisioner is for plan JSON, which does not say when a provisioner runs.
	AnyProvisioner
	// ChangesType is a pending move to another type. The state still has the old type's attributes.
	ChangesType
)

// Unmarkable is an order that needs a mark which may not be made.
type Unmarkable struct {
	cause
	Object  *plan.Object
	Ban     Ban
	Waiting Links
}

// Unstageable is an order that no targets can keep, since they bring in too much.
type Unstageable struct {
	cause
	Step  Step
	First *plan.Object
	// Moves has the pending moves, where it is they that tie the two together.
	Moves []*plan.Object
}

// Parked is an object that an interrupted run left parked.
type Parked struct {
	cause
	Object     *plan.Object
	StagesOwed bool
}

// Duplicate is a firewall rule that adds what another allows.
type Duplicate struct {
	cause
	Taker, Owner *plan.Object
	Permissions  []Permission
	// Exists says that the owner has the permissions today, and does not add them too.
	Exists bool
	// Inline says that the owner is the group itself.
	Inline bool
	// Import is how to take over what exists, or nil if the taker allows more than that.
	Import *Import
}

// Import is the id by which an object that exists can be imported.
type Import struct {
	// ID is "" if only Lookup, a command, can find it. If it is Secret, it is the pattern to fill in.
	ID, Lookup string
	Secret     bool
}

// MovedInline is a standalone firewall rule whose delete revokes what its group now lists inline.
type MovedInline struct {
	cause
	Standalone, Group *plan.Object
	Permissions       []Permission
}

// Churn is firewall rules that are rewritten, with what that really changes.
type Churn struct {
	cause
	Added, Removed []Permission
}

// Mixed is a list that both a parent and standalone children manage.
type Mixed struct {
	cause
	Parent   *plan.Object
	Children []*plan.Object
}

// WrongValue is an argument that the provider reads back in another form.
type WrongValue struct {
	cause
	Object *plan.Object
	// Wants, Given and Advice are the rule's words, and Use is the argument that takes such values.
	Wants, Given, Advice, Use string
	Replaces                  bool
}

// Phantom is an update that attaches what Twin shows as attached.
type Phantom struct {
	cause
	Twin string
}

// Slow is holders that let go some time after their operation.
type Slow struct {
	cause
	// Delay is the rule's words.
	Delay string
}

// Unused is a silence that hides nothing.
type Unused struct {
	cause
	Silence Silence
}
