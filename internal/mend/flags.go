package mend

import (
	"encoding/json"
	"os"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// FlagsToRepeat returns the flags that make a plan again, as far as it shows them, and then the
// user's own, which win. The plan's variables go in a private file, whose name must end in .json.
func FlagsToRepeat(p *plan.Plan, own engine.Flags, variablesFile string) (engine.Flags, error) {
	variables := map[string]json.RawMessage{}
	for name, value := range p.Variables {
		if !value.IsNull() { // an ephemeral one is null, and must come from the user again
			variables[name] = json.RawMessage(value)
		}
	}
	var flags engine.Flags
	if len(variables) > 0 {
		text, err := json.Marshal(variables)
		if err == nil {
			err = os.WriteFile(variablesFile, text, 0o600)
		}
		if err != nil {
			return nil, err
		}
		flags = flags.With("var-file", variablesFile)
	}
	for _, o := range p.Objects {
		if o.Reason == string(tfjson.ActionReasonReplaceByRequest) && !slices.Contains(own.Values("replace"), o.Address) {
			flags = flags.With("replace", o.Address)
		}
	}
	if p.Destroy() && !own.On("destroy") {
		flags = append(flags, engine.Flag{Name: "destroy"})
	}
	return append(flags, own...), nil
}
