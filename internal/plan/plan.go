// Package plan is the model of a Terraform or OpenTofu plan or state: objects and their changes.
package plan

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Plan is a plan, or a state read as a plan that changes nothing. Once it is read, nothing alters it.
type Plan struct {
	// Objects are sorted by address, the current object before its deposed ones.
	Objects []*Object
	Config  *config.Config
	// Version is the engine's.
	Version string
	// ByTerraform is set for Terraform 1.8 and later, whose graph has some edges that OpenTofu's lacks.
	ByTerraform bool
	// Variables are the root module's values.
	Variables map[string]rawjson.Value
	// Drifted has the addresses that changed outside Terraform.
	Drifted map[string]bool
	// Partial is set where a target or a deferral left objects out.
	Partial bool
	// Outputs are the root module's, by name.
	Outputs map[string]Output
	// Invocations are the calls of action blocks, in the plan's order.
	Invocations []Invocation
	// ChangesOutputs is set where an apply would write an output value.
	ChangesOutputs bool
	// Lineage and Serial name the state that was planned. Plan JSON leaves them out.
	Lineage string
	Serial  uint64
	// Workspace is the one that a saved plan was made in, or "" if that is not known.
	Workspace string
	// KnowsLifecycle is set where a raw state has told which objects are create_before_destroy.
	KnowsLifecycle bool

	byKey map[objectKey]*Object
	// secrets finds them when it is first called.
	secrets func() secrets
}

type objectKey struct{ address, deposed string }

// Change is what a plan does to one object, spelled as its list of actions.
type Change string

// The changes.
const (
	NoOp         Change = "no-op"
	Create       Change = "create"
	Read         Change = "read"
	Update       Change = "update"
	Delete       Change = "delete"
	Forget       Change = "forget"
	DeleteCreate Change = "delete,create"
	CreateDelete Change = "create,delete"
	ForgetCreate Change = "forget,create"
	CreateForget Change = "create,forget"
)

// Replaces reports whether the change is a delete and a create, in either order.
func (c Change) Replaces() bool { return c == DeleteCreate || c == CreateDelete }

// Deletes reports whether the old object is deleted.
func (c Change) Deletes() bool { return c == Delete || c.Replaces() }

// Forgets reports whether the old object leaves the state and stays in the cloud.
func (c Change) Forgets() bool { return c == Forget || c == ForgetCreate || c == CreateForget }

// Creates reports whether a new object is made.
func (c Change) Creates() bool {
	return c == Create || c.Replaces() || c == ForgetCreate || c == CreateForget
}

// Object is one resource instance, or one deposed object of it.
type Object struct {
	At      addr.Instance
	Address string
	Block   addr.Block
	Deposed string
	// Previous is the address before a pending move, or "".
	Previous string
	Change   Change
	// Reason is the plan's action_reason.
	Reason string
	// ReplacedFor lists the paths that force a replace.
	ReplacedFor rawjson.Value
	// Tentative marks a foreseen replace that may turn out to be an update, or no change at all. No plan that is read has one.
	Tentative bool
	// Import describes a pending import, or is nil.
	Import *Import
	// Identity and NewIdentity are the resource identities of the old and the new object, where the provider has them.
	Identity, NewIdentity rawjson.Value
	// Tainted is set if the old object's create did not finish, or the user tainted it.
	Tainted bool
	// Before and After are "" where there is no object. Unknown mirrors After, with
	// true for each value that is not known yet.
	Before, After, Unknown rawjson.Value
	// DependsOn is what the state records: whole blocks, transitive and sorted.
	DependsOn []addr.Block
	// CreateFirst is create_before_destroy, as far as the input shows it.
	CreateFirst bool
	Provider    Provider
	// Planned is false for an object that only the prior state lists.
	Planned bool
	// Stack is the file that an object of another stack came from.
	Stack string
	// Fed lists the attributes that are forecast to take a new value from another stack's output.
	Fed []string
	// SecretBefore and SecretAfter mirror Before and After, with true for each sensitive value.
	SecretBefore, SecretAfter rawjson.Value
}

// Name tells the object from all others in its plan.
func (o *Object) Name() string {
	if o.Deposed != "" {
		return o.Address + " (deposed " + o.Deposed + ")"
	}
	return o.Address
}

// ID is the old object's id attribute.
func (o *Object) ID() string { return o.Before.Get("id").Text() }

// Forcing lists the top-level attributes that force a replace.
func (o *Object) Forcing() []string {
	var names []string
	for _, path := range o.ReplacedFor.List() {
		if steps := path.Texts(); len(steps) > 0 {
			names = append(names, steps[0])
		}
	}
	return names
}

// ReplacedForUnknowns reports whether only values that are not known yet force a replace.
func (o *Object) ReplacedForUnknowns() bool {
	names := o.Forcing()
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !o.Unknown.Get(name).AnyTrue() })
}

// StateAddress is where the stored state has the object.
func (o *Object) StateAddress() string { return cmp.Or(o.Previous, o.Address) }

// ParkSuffix ends the name of a block that holds parked objects.
const ParkSuffix = "_tfunwind_old"

var parkedName = regexp.MustCompile(ParkSuffix + `\d*$`)

// Parked reports whether an earlier run parked the object and did not get to delete it.
func (o *Object) Parked() bool {
	return strings.Contains(o.At.Name, ParkSuffix) && parkedName.MatchString(o.At.Name) &&
		(o.Change == Delete || !o.Planned)
}

// Unparked is the address that a parked object had, or the address of any other.
func (o *Object) Unparked() string {
	at := o.At
	at.Name = parkedName.ReplaceAllString(at.Name, "")
	return at.String()
}

// Compare orders objects as Plan.Objects has them, with other stacks last.
func Compare(a, b *Object) int {
	return cmp.Or(strings.Compare(a.Stack, b.Stack), addr.Compare(a.Address, b.Address), strings.Compare(a.Deposed, b.Deposed))
}

// Find returns the object at an address, or nil.
func (p *Plan) Find(address, deposed string) *Object { return p.byKey[objectKey{address, deposed}] }

// Destroy reports whether this is a plan made with -destroy, which the JSON does not say.
func (p *Plan) Destroy() bool {
	unexplained := false
	for _, o := range p.Objects {
		if o.At.Data || !o.Planned {
			continue
		}
		if o.Change != Delete {
			return false
		}
		unexplained = unexplained || o.Reason == "" && o.Deposed == "" && p.Config.Block(o.Block) != nil
	}
	return unexplained
}

// Types lists the managed resource types, sorted.
func (p *Plan) Types() []string {
	types := []string{}
	for _, o := range p.Objects {
		if at, found := slices.BinarySearch(types, o.At.Type); !found && !o.At.Data {
			types = slices.Insert(types, at, o.At.Type)
		}
	}
	return types
}

// Supposing returns the plan as it would be if alter changed a copy of each object. It must not change an address.
func (p *Plan) Supposing(alter func(o *Object)) *Plan {
	twins := make([]*Object, len(p.Objects))
	for i, o := range p.Objects {
		twin := *o
		alter(&twin)
		twins[i] = &twin
	}
	return p.With(twins)
}

// With returns the plan as it would be with other objects, which must each have their own address.
func (p *Plan) With(objects []*Object) *Plan {
	other := *p
	other.Objects, other.Drifted, other.Outputs = slices.SortedFunc(slices.Values(objects), Compare), maps.Clone(p.Drifted), maps.Clone(p.Outputs)
	other.byKey = make(map[objectKey]*Object, len(objects))
	for _, o := range objects {
		other.byKey[objectKey{o.Address, o.Deposed}] = o
	}
	return &other
}

// New returns an empty plan for a reader to fill.
func New() *Plan {
	p := &Plan{
		Config:    config.New("", config.Source{}),
		Outputs:   map[string]Output{},
		Variables: map[string]rawjson.Value{},
		Drifted:   map[string]bool{},
		byKey:     map[objectKey]*Object{},
	}
	p.secrets = sync.OnceValue(func() secrets { return newSecrets(p.sensitiveTexts()) })
	return p
}

// Add adds an object while the plan is being read.
func (p *Plan) Add(o *Object) error {
	key := objectKey{o.Address, o.Deposed}
	if p.byKey[key] != nil {
		return fmt.Errorf("%s is listed twice, so the file was edited or merged; export it again", o.Name())
	}
	p.byKey[key] = o
	p.Objects = append(p.Objects, o)
	return nil
}
