// Package plantest writes small plans for tests.
package plantest

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Resource is one object of a plan. Its values are JSON with ' for ", and "?" for a value that is not known yet.
type Resource struct {
	address, actions, before, after string
	previous, deposed, reason       string
	forcing                         []string
	dependsOn, secret, login        []string
	refers                          map[string][]string
	constants                       map[string]string
	unconfigured, unplanned         bool
	provider                        string
	provisioner                     bool
}

// Keep is an object that does not change.
func Keep(address, values string) Resource {
	return Resource{address: address, actions: "no-op", before: values, after: values}
}

// Create is a new object.
func Create(address, after string) Resource {
	return Resource{address: address, actions: "create", after: after}
}

// Update changes an object. The after values are laid over the before values.
func Update(address, before, after string) Resource {
	return Resource{address: address, actions: "update", before: before, after: overlay(before, after)}
}

// Replace deletes an object, then creates it. The after values are laid over the before values, with an unknown id.
func Replace(address, before, after string) Resource {
	after = overlay(overlay(before, `{'id':'?','arn':'?','self_link':'?'}`), after)
	return Resource{address: address, actions: "delete,create", before: before, after: after, reason: "replace_because_cannot_update"}
}

// Delete removes an instance of a block that stays or, if the address has no key, a whole block.
func Delete(address, before string) Resource {
	r := Resource{address: address, actions: "delete", before: before, reason: "delete_because_each_key"}
	if !strings.HasSuffix(address, "]") {
		r.unconfigured, r.reason = true, "delete_because_no_resource_config"
	}
	return r
}

// Does sets the actions, as in "create,delete".
func (r Resource) Does(actions string) Resource { r.actions = actions; return r }

// Because sets the action reason.
func (r Resource) Because(reason string) Resource { r.reason = reason; return r }

// After records dependencies in the state.
func (r Resource) After(blocks ...string) Resource {
	r.dependsOn = append(slices.Clone(r.dependsOn), blocks...)
	return r
}

// Refers makes an attribute refer to a block of the same module, in the configuration and in the state.
func (r Resource) Refers(attribute, block string) Resource {
	refers := map[string][]string{attribute: append(slices.Clone(r.refers[attribute]), block+".id", block)}
	for name, references := range r.refers {
		if name != attribute {
			refers[name] = references
		}
	}
	if r.refers = refers; strings.HasPrefix(block, "local.") {
		return r
	}
	at, _ := addr.Parse(r.address)
	return r.After(addr.Join(addr.Static(at.Module), block))
}

// Picks is Refers for the one instance that has the object's own index.
func (r Resource) Picks(attribute, block string) Resource {
	r = r.Refers(attribute, block)
	r.refers[attribute] = []string{block, "count.index"}
	return r
}

// Forcing names the attributes that force a replace.
func (r Resource) Forcing(attributes ...string) Resource { r.forcing = attributes; return r }

// Sets gives an attribute a constant in the configuration.
func (r Resource) Sets(attribute, value string) Resource {
	r.constants = map[string]string{attribute: value}
	return r
}

// From gives the object a pending move.
func (r Resource) From(previous string) Resource { r.previous = previous; return r }

// Deposed makes it a deposed object.
func (r Resource) Deposed(key string) Resource { r.deposed = key; return r }

// Secret marks attributes sensitive.
func (r Resource) Secret(attributes ...string) Resource { r.secret = attributes; return r }

// Untargeted leaves the object out of the changes, as a targeted plan does.
func (r Resource) Untargeted() Resource { r.unplanned = true; return r }

// Provisioned gives the block a provisioner.
func (r Resource) Provisioned() Resource { r.provisioner = true; return r }

// Through gives the block a provider configuration, such as "helm" or "aws.west", that reads the references.
func (r Resource) Through(provider string, references ...string) Resource {
	r.provider, r.login = provider, references
	return r
}
