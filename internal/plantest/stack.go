package plantest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Stack is a plan with outputs and variables. Its values are written as a Resource's are.
type Stack struct {
	Resources []Resource
	Outputs   map[string]Output
	Variables map[string]string
}

// Output is an output of the root module. With no After it does not change.
type Output struct {
	Before, After string
	// From is a reference in its expression.
	From      string
	Sensitive bool
}

// RemoteState is the data source data.terraform_remote_state.NAME, which has read these outputs.
func RemoteState(name, outputs string) Resource {
	return Keep("data.terraform_remote_state."+name, `{'backend':'s3','outputs':`+outputs+`}`).Untargeted()
}

// Takes gives an attribute a reference as it is written, such as var.groups.
func (r Resource) Takes(attribute, reference string) Resource {
	refers := map[string][]string{attribute: {reference}}
	maps.Copy(refers, r.refers)
	if r.refers = refers; strings.HasPrefix(reference, "data.") {
		return r.After(strings.Join(strings.Split(reference, ".")[:3], "."))
	}
	return r
}

// JSON writes the plan as Terraform would.
func (s Stack) JSON() string {
	var document object
	if err := json.Unmarshal([]byte(Terraform.JSON(slices.Clone(s.Resources)...)), &document); err != nil {
		panic("plantest: " + err.Error())
	}
	changes, outputs, values, variables := object{}, object{}, object{}, object{}
	for name, output := range s.Outputs {
		action := "update"
		if output.After == "" {
			action, output.After = "no-op", output.Before
		}
		after, unknown := splitUnknown(decode(output.After))
		changes[name] = object{
			"actions": []string{action}, "before": decode(output.Before), "after": after, "after_unknown": unknown,
			"before_sensitive": output.Sensitive, "after_sensitive": output.Sensitive,
		}
		outputs[name] = object{"expression": object{"references": strings.Fields(output.From)}}
	}
	for name, value := range s.Variables {
		values[name], variables[name] = object{"value": decode(value)}, object{}
	}
	root := document["configuration"].(object)["root_module"].(object)
	document["output_changes"], document["variables"], root["outputs"], root["variables"] = changes, values, outputs, variables
	return encode(document)
}
