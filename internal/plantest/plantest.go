// Package plantest writes small plans for tests.
package plantest

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Resource is one object of a plan. Its values are JSON with ' for ", and "?" for a value that is not known yet.
type Resource struct {
	address, actions, before, after string
	previous, deposed, reason       string
	dependsOn, secret               []string
	refers                          map[string][]string
	constants                       map[string]string
	unconfigured, unplanned         bool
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

type object = map[string]any

func decode(text string) (value any) {
	if text != "" {
		if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &value); err != nil {
			panic("plantest: " + err.Error() + " in " + text)
		}
	}
	return value
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic("plantest: " + err.Error())
	}
	return string(text)
}

func overlay(under, over string) string {
	values := decode(under).(object)
	for name, value := range decode(over).(object) {
		values[name] = value
	}
	return encode(values)
}

// splitUnknown takes the "?" values out, and returns the mask that marks them.
func splitUnknown(value any) (known, mask any) {
	switch value := value.(type) {
	case object:
		knowns, masks := object{}, object{}
		for name, member := range value {
			if knowns[name], masks[name] = splitUnknown(member); member == "?" {
				delete(knowns, name)
			}
		}
		return knowns, masks
	case []any:
		knowns, masks := make([]any, len(value)), make([]any, len(value))
		for i, element := range value {
			knowns[i], masks[i] = splitUnknown(element)
		}
		return knowns, masks
	}
	if value == "?" {
		return nil, true
	}
	return value, false
}

// JSON writes the plan as `show -json` would, with the resources in the order given.
func (e Engine) JSON(resources ...Resource) string {
	var changes, prior []object
	root := object{}
	for _, r := range resources {
		secret := object{}
		for _, attribute := range r.secret {
			secret[attribute] = true
		}
		after, unknown := splitUnknown(decode(r.after))
		if !r.unplanned {
			changes = append(changes, object{
				"address": r.address, "previous_address": r.previous, "deposed": r.deposed, "action_reason": r.reason,
				"change": object{
					"actions": strings.Split(r.actions, ","), "before": decode(r.before), "after": after,
					"after_unknown": unknown, "before_sensitive": secret, "after_sensitive": secret,
				},
			})
		}
		if r.before != "" {
			prior = append(prior, object{"address": r.address, "deposed_key": r.deposed, "values": decode(r.before), "depends_on": r.dependsOn, "sensitive_values": secret})
		}
		if !r.unconfigured {
			r.configure(root)
		}
	}
	document := object{
		"format_version": "1.2", "terraform_version": "1.15.5", "errored": false, "resource_changes": changes,
		"prior_state":   object{"values": object{"root_module": object{"resources": prior}}},
		"configuration": object{"root_module": root},
	}
	if e == Terraform {
		document["applyable"] = true
	} else {
		document["terraform_version"] = "1.11.5"
	}
	return encode(document)
}

func (r Resource) configure(module object) {
	child := func(parent object, name string) object {
		if parent[name] == nil {
			parent[name] = object{}
		}
		return parent[name].(object)
	}
	at, err := addr.Parse(r.address)
	if err != nil {
		panic("plantest: " + err.Error())
	}
	steps, _ := addr.Split(at.Module)
	for i := 1; i < len(steps); i += 2 {
		module = child(child(child(module, "module_calls"), steps[i].Name), "module")
	}
	blocks, _ := module["resources"].([]object)
	found := slices.IndexFunc(blocks, func(b object) bool { return b["type"] == at.Type && b["name"] == at.Name })
	if found < 0 {
		found, blocks = len(blocks), append(blocks, object{"mode": "managed", "type": at.Type, "name": at.Name})
		module["resources"] = blocks
	}
	for attribute, references := range r.refers {
		child(blocks[found], "expressions")[attribute] = object{"references": references}
	}
	for attribute, value := range r.constants {
		child(blocks[found], "expressions")[attribute] = object{"constant_value": decode(value)}
	}
	if r.provisioner {
		blocks[found]["provisioners"] = []object{{"type": "local-exec"}}
	}
}

// Plan reads the resources as a plan of Terraform's.
func Plan(t testing.TB, resources ...Resource) *plan.Plan {
	t.Helper()
	return Terraform.Plan(t, resources...)
}
