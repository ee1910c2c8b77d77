package approval

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Change is all that may be done to one object.
type Change struct {
	Address string `json:"address"`
	Deposed string `json:"deposed,omitempty"`
	// Operations are in the plan's order, so a replace may have its create first.
	Operations []Operation `json:"operations,omitempty"`
	MovedFrom  string      `json:"moved_from,omitempty"`
	// Import is what is imported, or nil.
	Import *Pattern `json:"import,omitempty"`
	// OldID is empty if there is no old object, or if its id is a secret.
	OldID Digest `json:"old_id,omitempty"`
	// Sets has each attribute that may be set. Was has the old values by which the change shows to have been made.
	Sets map[string]Pattern `json:"sets,omitempty"`
	Was  map[string]Digest  `json:"was,omitempty"`
	// Forced marks a replace that a new plan may lose, and that then needs a -replace flag.
	Forced bool `json:"forced,omitempty"`
	// Tentative marks a replace that re-keys may make needless, or shrink to an update.
	Tentative bool `json:"tentative,omitempty"`
	// SameID marks a replace whose new object may have the old one's id.
	SameID bool `json:"same_id,omitempty"`

	secrets []string
}

// Operation is one approved call of the engine's.
type Operation struct {
	ID     string       `json:"id"`
	Action graph.Action `json:"action"`
	// Stage counts from 1.
	Stage int `json:"stage,omitempty"`
	// Progress is set only in a resume command.
	Progress Progress `json:"progress,omitempty"`
}

// Progress is what was known of an operation when a resume command was printed.
type Progress string

// The kinds of progress. With none, the operation may or may not have run.
const (
	NotBegun Progress = "not-begun"
	Done     Progress = "done"
)

// Kind is the change as a plan spells it.
func (c *Change) Kind() plan.Change {
	var actions []string
	for _, op := range c.Operations {
		actions = append(actions, string(op.Action))
	}
	if len(actions) == 0 {
		return plan.NoOp
	}
	return plan.Change(strings.Join(actions, ","))
}

func (k key) change(p *plan.Plan, o *plan.Object, operations []Operation) Change {
	c := Change{Address: o.Address, Deposed: o.Deposed, Operations: operations, MovedFrom: o.Previous, Was: map[string]Digest{}}
	if o.Change.Creates() || o.Change == plan.Update {
		c.Sets, c.secrets = k.patterns(p, o)
	}
	if o.Before != "" {
		if c.OldID = k.text(o.ID()); o.Sensitive("id") || p.Reveals(o.ID()) {
			c.secrets = append(c.secrets, "id")
		}
	}
	if o.Import != nil {
		c.Import = &Pattern{digest: k.imported(o.Import)}
		if p.Reveals(o.Import.ID) || reveals(p, o.Import.Identity) {
			c.secrets = append(c.secrets, importName)
		}
	}
	telling := o.Forcing()
	if o.Change == plan.Update {
		telling = slices.Collect(maps.Keys(c.Sets))
	}
	for _, name := range telling {
		if c.Was[name] = k.value(o.Before.Get(name)); isSecret(p, o, name) {
			c.secrets = append(c.secrets, name)
		}
	}
	if o.Change.Replaces() {
		c.Forced, c.Tentative, c.SameID = MayBeLost(o), o.Tentative, idMayStay(o)
	}
	return c
}

// importName stands for the import among the names of secret attributes.
const importName = "(import)"

func (k key) imported(i *plan.Import) Digest { return k.text(i.ID + " " + canonical(i.Identity)) }

// MayBeLost reports whether a new plan may lack an object's replace. A trigger fires only in
// the plan that changes its source, and an unknown value may turn out to be the same.
func MayBeLost(o *plan.Object) bool {
	switch tfjson.ActionReason(o.Reason) {
	case tfjson.ActionReasonReplaceByTriggers, tfjson.ActionReasonReplaceByRequest:
		return true
	}
	return o.ReplacedForUnknowns() && !o.Tentative
}

// shortestName keeps a value such as "1" from seeming to be part of every id.
const shortestName = 4

// idMayStay reports whether the object has no id, or one that is built from what is configured.
func idMayStay(o *plan.Object) bool {
	id := o.ID()
	for _, value := range o.After.Members() {
		if text := value.Text(); text == id || len(text) >= shortestName && strings.Contains(id, text) {
			return true
		}
	}
	return id == ""
}

func (c Change) shareable() Change {
	c.Operations, c.Sets, c.Was = slices.Clone(c.Operations), withoutSecrets(c.Sets, c.secrets), maps.Clone(c.Was)
	for _, name := range c.secrets {
		delete(c.Was, name)
	}
	if slices.Contains(c.secrets, "id") && c.OldID != "" {
		c.OldID, c.SameID = "", c.Kind().Replaces()
	}
	if slices.Contains(c.secrets, importName) {
		c.Import = &Pattern{}
	}
	return c
}

func withoutSecrets(patterns map[string]Pattern, secrets []string) map[string]Pattern {
	patterns = maps.Clone(patterns)
	for _, name := range secrets {
		if _, ok := patterns[name]; ok {
			patterns[name] = Pattern{}
		}
	}
	return patterns
}

// isSecret also finds the sensitive values that a provider copies, unmarked, into other attributes.
func isSecret(p *plan.Plan, o *plan.Object, attribute string) bool {
	return o.Sensitive(attribute) || reveals(p, o.Before.Get(attribute)) || reveals(p, o.After.Get(attribute))
}

func reveals(p *plan.Plan, value rawjson.Value) bool {
	found := false
	value.Walk(func(_ []string, leaf rawjson.Value) { found = found || p.Reveals(leaf.Text()) })
	return found
}

// ID is the digest of an object's id.
func (a *Approval) ID(o *plan.Object) Digest { return a.key.text(o.ID()) }

// HasID reports whether an object has the id of the one whose change was approved.
func (a *Approval) HasID(c *Change, o *plan.Object) bool {
	return c.OldID == "" || c.OldID == a.ID(o)
}

// Shows reports whether an object, from a plan or a raw state, has lost one of the old values that the change does away with.
func (a *Approval) Shows(c *Change, o *plan.Object) bool {
	for name, was := range c.Was {
		if a.key.value(o.Before.Get(name)) != was && a.key.value(o.Stored(name)) != was {
			return true
		}
	}
	return false
}

// Imports reports whether the change allows an import.
func (a *Approval) Imports(c *Change, i *plan.Import) bool {
	return c.Import != nil && (c.Import.digest == "" || c.Import.digest == a.key.imported(i))
}

// Compare lists the attributes that a create or update sets without approval, and those that it sets to another value.
func (a *Approval) Compare(c *Change, o *plan.Object) (unapproved, different []string) {
	return a.key.compare(c.Sets, o)
}
