// Package approval says what a reviewed plan allows, in a form that can be kept and passed around.
//
// It holds no value, only digests. They are keyed with the state's lineage, which it does not hold
// either, so that no guess can be tested against it. Shareable also drops all that is sensitive.
package approval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// Approval is all that one plan may do to one state.
type Approval struct {
	Version int   `json:"tfunwind_approval"`
	State   State `json:"state"`
	// Destroy is set for a plan made with -destroy.
	Destroy       bool          `json:"destroy,omitempty"`
	Configuration Configuration `json:"configuration"`
	// Variables has an empty digest for a value that is not held to.
	Variables   map[string]Digest `json:"variables,omitempty"`
	Changes     []Change          `json:"changes,omitempty"`
	Invocations []Invocation      `json:"invocations,omitempty"`
	// Announced are those of the changes that follow from other stacks.
	Announced []Announced `json:"announced,omitempty"`
	// Rekeys come first, and Changes are what they leave.
	Rekeys []order.Rekey `json:"rekeys,omitempty"`
	// Stages counts the stages, and Order is the safe order.
	Stages int    `json:"stages,omitempty"`
	Order  []Edge `json:"order,omitempty"`
	// Route is set only in the resume command of `apply --stand-in`.
	Route *Route `json:"route,omitempty"`

	key             key
	secretVariables []string
}

// State names the state that an approval is for.
type State struct {
	// Lineage is empty if there was no state, or none within reach.
	Lineage   Digest `json:"lineage,omitempty"`
	Workspace string `json:"workspace,omitempty"`
	Serial    uint64 `json:"serial,omitempty"`
	// Unsaved is the serial of a state that the engine could not store, and without which a resume must not go on.
	Unsaved uint64 `json:"unsaved_serial,omitempty"`
	// Keyed says that all digests are keyed with the lineage.
	Keyed bool `json:"keyed,omitempty"`
}

// Origin is where a plan was made, as far as that is known.
type Origin struct {
	Lineage, Workspace string
	Serial             uint64
}

// Edge says that From runs before To. An end that is no operation's ID joins several edges.
type Edge struct {
	From string     `json:"from"`
	To   string     `json:"to"`
	Kind graph.Kind `json:"kind"`
}

// New approves a plan that is run in these stages, in the order of these edges.
func New(p *plan.Plan, origin Origin, stages []order.Stage, edges []graph.Edge) *Approval {
	a := &Approval{Version: version, Destroy: p.Destroy(), Stages: len(stages), key: key(origin.Lineage)}
	a.State = State{Workspace: origin.Workspace, Keyed: origin.Lineage != ""}
	a.Bind(origin.Lineage, origin.Serial)
	a.addInputs(p)
	stageOf := map[string]int{}
	for i, stage := range stages {
		for _, id := range stage.Operations {
			stageOf[id] = i + 1
		}
	}
	operations := map[*plan.Object][]Operation{}
	for _, op := range graph.Build(p).Operations() {
		o := p.Find(op.Address, op.Deposed)
		operations[o] = append(operations[o], Operation{ID: op.ID, Action: op.Action, Stage: stageOf[op.ID]})
	}
	for _, o := range p.Objects {
		if !o.At.Data && (o.Change != plan.NoOp || o.Previous != "" || o.Import != nil) {
			a.Changes = append(a.Changes, a.key.change(p, o, operations[o]))
		}
	}
	for _, call := range p.Invocations {
		a.Invocations = append(a.Invocations, a.key.invocation(p, call))
	}
	for _, e := range edges {
		if e.Kind != graph.Possible {
			a.Order = append(a.Order, Edge{e.From, e.To, e.Kind})
		}
	}
	return a
}

// Bind ties an approval to the state as it is now. One for a first apply had no state until then.
func (a *Approval) Bind(lineage string, serial uint64) {
	if lineage != "" {
		a.State.Lineage, a.State.Serial = key(lineage).text("lineage"), serial
	}
}

// Open checks that a state is the approved one, and takes from it the key without which nothing
// else can be compared. The lineage is "" if there is no state.
func (a *Approval) Open(lineage, workspace string) error {
	switch {
	case a.State.Workspace != "" && workspace != a.State.Workspace:
		return fmt.Errorf("the approval is for the workspace %s, and this is %s", a.State.Workspace, workspace)
	case a.State.Lineage != "" && lineage == "":
		return fmt.Errorf("the approval is for a state that exists, and there is none here: check the workspace and the backend")
	case !a.IsFor(lineage):
		return fmt.Errorf("the state is not the approved one, since its lineage differs: check the workspace and the backend")
	}
	if a.State.Keyed {
		a.key = key(lineage)
	}
	return nil
}

// IsFor reports whether nothing says that a lineage is another state's.
func (a *Approval) IsFor(lineage string) bool {
	return a.State.Lineage == "" || lineage == "" || a.State.Lineage == key(lineage).text("lineage")
}

// Shareable returns a copy that is fit to leave the process. Sensitive values are no longer
// held to, and of the order there is only what Terraform does not keep by itself.
func (a *Approval) Shareable() *Approval {
	shared := *a
	shared.Configuration = a.Configuration.shareable(a.State.Keyed)
	shared.Variables = map[string]Digest{}
	for name, digest := range a.Variables {
		if shared.Variables[name] = digest; slices.Contains(a.secretVariables, name) {
			shared.Variables[name] = ""
		}
	}
	shared.Changes, shared.Invocations, shared.Order = nil, nil, nil
	for _, c := range a.Changes {
		shared.Changes = append(shared.Changes, c.shareable())
	}
	for _, call := range a.Invocations {
		call.Arguments = withoutSecrets(call.Arguments, call.secrets)
		shared.Invocations = append(shared.Invocations, call)
	}
	names := map[string]string{}
	for _, c := range a.Changes {
		for _, op := range c.Operations {
			names[op.ID] = op.ID
		}
	}
	name := func(end string) string {
		if names[end] == "" {
			names[end] = fmt.Sprint("join ", len(names))
		}
		return names[end]
	}
	for _, e := range a.Order {
		if e.Kind != graph.Terraform {
			shared.Order = append(shared.Order, Edge{name(e.From), name(e.To), e.Kind})
		}
	}
	return &shared
}

// Invocation is an approved call of an action block.
type Invocation struct {
	Action    string             `json:"action"`
	Trigger   string             `json:"trigger,omitempty"`
	Event     string             `json:"event,omitempty"`
	Arguments map[string]Pattern `json:"arguments,omitempty"`

	secrets []string
}

func (k key) invocation(p *plan.Plan, call plan.Invocation) Invocation {
	made := &plan.Object{Change: plan.Create, After: call.Arguments, Unknown: call.Unknown, SecretAfter: call.Secret}
	approved := Invocation{Action: call.Address, Trigger: call.Trigger, Event: call.Event}
	approved.Arguments, approved.secrets = k.patterns(p, made)
	return approved
}

// Calls reports whether a planned call is this one, with the approved arguments.
func (a *Approval) Calls(approved Invocation, call plan.Invocation) bool {
	made := &plan.Object{Change: plan.Create, After: call.Arguments, Unknown: call.Unknown}
	unapproved, different := a.key.compare(approved.Arguments, made)
	return approved.Action == call.Address && approved.Trigger == call.Trigger && approved.Event == call.Event && len(unapproved)+len(different) == 0
}

// On reports whether an operation is the one that triggers the call.
func (i Invocation) On(address string, action graph.Action) bool {
	event := map[graph.Action]string{graph.Create: "create", graph.Update: "update", graph.Delete: "destroy"}[action]
	return i.Trigger == address && event != "" && strings.HasSuffix(strings.ToLower(i.Event), event)
}
