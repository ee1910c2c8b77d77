package plantest

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
)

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
	root, providers := object{}, object{}
	for _, r := range resources {
		secret := object{}
		for _, attribute := range r.secret {
			secret[attribute] = true
		}
		source := ""
		if name, _, _ := strings.Cut(r.provider, "."); name != "" {
			source = "example.com/providers/" + name
			providers[r.provider] = object{"full_name": source, "expressions": object{"host": object{"references": r.login}}}
		}
		after, unknown := splitUnknown(decode(r.after))
		if !r.unplanned {
			changes = append(changes, object{
				"address": r.address, "previous_address": r.previous, "deposed": r.deposed, "action_reason": r.reason, "provider_name": source,
				"change": object{
					"actions": strings.Split(r.actions, ","), "before": decode(r.before), "after": after,
					"replace_paths": slices.Collect(slices.Chunk(r.forcing, 1)), "after_unknown": unknown, "before_sensitive": secret, "after_sensitive": secret,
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
		"configuration": object{"root_module": root, "provider_config": providers},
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
	mode := "managed"
	if at.Data {
		mode = "data"
	}
	found := slices.IndexFunc(blocks, func(b object) bool { return b["mode"] == mode && b["type"] == at.Type && b["name"] == at.Name })
	if found < 0 {
		found, blocks = len(blocks), append(blocks, object{"mode": mode, "provider_config_key": r.provider, "type": at.Type, "name": at.Name})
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
