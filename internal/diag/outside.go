package diag

import (
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
)

// Outsider is a holder that the cloud names, and that nothing in the given states lets go.
type Outsider struct {
	// What is the rule's word for such a thing.
	What              string
	Name, Description Text
	// Count is set in place of a name where the cloud only counts the holders.
	Count int
	// Owner is the object in a state that it belongs to, or may belong to. Most have none.
	Owner *plan.Object
}

// HeldOutside is a doomed object that the cloud says is held.
type HeldOutside struct {
	cause
	Held    *plan.Object
	Holders []Outsider
}

// Unanswered is a look-up that failed, or whose answer leaves a doubt.
type Unanswered struct {
	cause
	// What is the rule's word for what was sought.
	What string
	// Failure is in the engine's words. Without one, Doubtful has the holders that may or may not let go.
	Failure  Text
	Doubtful []Outsider
}

// Compare orders holders by name, since a cloud lists them in any order.
func (o Outsider) Compare(other Outsider) int { return strings.Compare(o.Name.Plain, other.Name.Plain) }
