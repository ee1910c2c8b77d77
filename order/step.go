package order

import (
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/explain"
)

// Stack is one root module's part in a report of several.
type Stack struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// DependsOn names the stacks whose outputs it reads, or whose objects it holds.
	DependsOn []string `json:"depends_on"`
}

// Phase says when a stack's step runs.
type Phase string

// The phases.
const (
	// Forward steps run upstream first. They create, update and publish outputs.
	Forward Phase = "forward"
	// Backward steps run downstream first. They have the deletes that wait for other stacks.
	Backward Phase = "backward"
)

// Step is what one stack does in one phase.
type Step struct {
	// Number counts from 1. After lists the earlier steps that must have succeeded.
	Number int    `json:"number"`
	Stack  string `json:"stack"`
	Phase  Phase  `json:"phase"`
	After  []int  `json:"after"`
	// Stages counts from 1 in the report's stages, and Operations lists operation IDs.
	Stages     []int    `json:"stages"`
	Operations []string `json:"operations"`
	// Publishes says that the step gives the stack's outputs their new values.
	Publishes bool `json:"publishes"`
}

// Idle reports whether the step is expected to change nothing.
func (s Step) Idle() bool { return len(s.Operations) == 0 && !s.Publishes }

// String says in a line what the step does.
func (s Step) String() string {
	return explain.Step(s.Stack, s.Phase == Backward, len(s.Operations), s.Publishes)
}

// Announcement is a change that can only be planned once another stack has applied. Its operations are among the report's.
type Announcement struct {
	Stack   string `json:"stack"`
	Address string `json:"address"`
	// Attributes take new values from these Outputs of the stacks in From.
	Attributes []string `json:"attributes"`
	From       []string `json:"from"`
	Outputs    []string `json:"outputs"`
	// MayReplace says that the provider may replace the object for it.
	MayReplace bool `json:"may_replace"`
	// Message says all that to a person.
	Message string `json:"message"`
}

// Label names an address, or an operation's ID, within a stack, as a report of several stacks does.
func Label(name, stack string) string { return explain.InStack(name, stack) }

// Unlabel undoes Label. The stack is "" for a name that has none.
func Unlabel(label string) (name, stack string) {
	const opening = " (in "
	if at := strings.LastIndex(label, opening); at >= 0 && strings.HasSuffix(label, ")") {
		return label[:at], label[at+len(opening) : len(label)-1]
	}
	return label, ""
}

// Covers reports whether a target covers an address in a stack, as -target would. A target that Label has not put in one stack is for all.
func Covers(target, address, stack string) bool {
	target, only := Unlabel(target)
	return addr.Covers(target, address) && (only == "" || only == stack)
}
