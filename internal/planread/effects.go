package planread

import (
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

func importOf(importing rawjson.Value) *plan.Import {
	if importing == "" {
		return nil
	}
	return &plan.Import{ID: importing.Get("id").Text(), Identity: importing.Get("identity"), Unknown: importing.Get("unknown").IsTrue()}
}

// addOutputs adds the state's outputs as they stand, and then the plan's changes to them.
func (d *document) addOutputs() {
	p := d.plan
	for name, stored := range d.storedOutputs.Members() {
		value, secret := stored.Get("value"), stored.Get("sensitive")
		p.Outputs[name] = plan.Output{Change: plan.NoOp, Before: value, After: value, SecretBefore: secret, SecretAfter: secret}
	}
	for name, entry := range d.outputChanges.Members() {
		parts := entry.Map()
		change, err := changeOf(parts["actions"].Texts())
		if err != nil {
			change = plan.Update // whatever it is, it is written to the state alone
		}
		output := plan.Output{
			Change: change, Before: parts["before"], After: parts["after"], Unknown: parts["after_unknown"],
			SecretBefore: parts["before_sensitive"], SecretAfter: parts["after_sensitive"],
		}
		// Old plans mark an output only in the state and in the configuration.
		if p.Outputs[name].Sensitive() || p.Config.SecretOutput(name) {
			output.SecretBefore, output.SecretAfter = "true", "true"
		}
		p.Outputs[name] = output
		p.ChangesOutputs = p.ChangesOutputs || change != plan.NoOp
	}
}

func (d *document) addInvocations() {
	add := func(entry rawjson.Value, deferred bool) {
		parts := entry.Map()
		trigger := parts["lifecycle_action_trigger"]
		d.plan.Invocations = append(d.plan.Invocations, plan.Invocation{
			Address: parts["address"].Text(),
			Trigger: trigger.Get("triggering_resource_address").Text(), Event: trigger.Get("action_trigger_event").Text(),
			Arguments: parts["config_values"], Unknown: parts["config_unknown"], Secret: parts["config_sensitive"],
			Deferred: deferred,
		})
	}
	for _, entry := range d.invocations.Members() {
		add(entry, false)
	}
	for _, entry := range d.deferredInvocations.Members() {
		add(entry.Get("action_invocation"), true)
	}
}
