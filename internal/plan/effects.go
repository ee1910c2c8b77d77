package plan

import "github.com/tfunwind/tfunwind/internal/rawjson"

// Import is an existing object that the plan takes into the state.
type Import struct {
	// ID or Identity names the object, unless Unknown says that neither is known yet.
	ID       string
	Identity rawjson.Value
	Unknown  bool
}

// Equal reports whether two imports, either of which may be nil, name one object.
func (i *Import) Equal(other *Import) bool {
	if i == nil || other == nil {
		return i == other
	}
	return i.ID == other.ID && i.Unknown == other.Unknown && rawjson.Equal(i.Identity, other.Identity)
}

// Output is an output value of the root module, and what the plan does to it.
type Output struct {
	Change Change
	// Unknown mirrors After, and the masks mirror Before and After, as those of an Object do.
	Before, After, Unknown    rawjson.Value
	SecretBefore, SecretAfter rawjson.Value
}

// Sensitive reports whether any part of the value is.
func (o Output) Sensitive() bool { return o.SecretBefore.AnyTrue() || o.SecretAfter.AnyTrue() }

// Invocation is one planned call of an action block.
type Invocation struct {
	// Address is the action's, such as "action.aws_lambda_invoke.warm".
	Address string
	// Trigger is the resource instance whose change calls it, and Event says when, as the plan
	// spells it, such as "AfterCreate". Both are "" for a call by -invoke.
	Trigger, Event string
	// Unknown and Secret mirror Arguments.
	Arguments, Unknown, Secret rawjson.Value
	// Deferred is set if the call waits for a later plan.
	Deferred bool
}
