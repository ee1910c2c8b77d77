package planread

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// finish joins the parts of a plan or state with what is known beside it.
func (d *document) finish(beside Context) (*plan.Plan, error) {
	if d.errored.IsTrue() {
		return nil, errors.New("the plan is errored, so it is incomplete and cannot be applied; mend what `terraform plan` reported, and plan again")
	}
	p := d.plan
	p.Partial = d.complete == "false" || beside.Narrowed
	p.Workspace = beside.Workspace
	p.ByTerraform = d.seen["applyable"] // which only Terraform writes
	addObjects := d.addPrior
	if !d.seen["format_version"] {
		addObjects = d.addRawState
	}
	if err := addObjects(); err != nil {
		return nil, err
	}
	slices.SortFunc(p.Objects, plan.Compare)
	if strings.HasPrefix(p.Version, "0.12.") {
		resolveRelativeDependencies(p)
	}
	for name, variable := range d.variables.Members() {
		p.Variables[name] = variable.Get("value")
	}
	beside.Source.OpenTofu = !p.ByTerraform
	p.Config = config.New(d.config, beside.Source)
	d.addOutputs()
	d.addInvocations()
	for _, o := range p.Objects {
		o.Stack = beside.stack
		o.CreateFirst = o.Change == plan.CreateDelete || o.Deposed != "" || o.Parked()
		addConfiguredProvider(o, p.Config.Block(o.Block))
	}
	inferCreateFirst(p)
	if beside.State != nil {
		addState(p, beside.State)
	}
	return p, nil
}

func addConfiguredProvider(o *plan.Object, block *config.Block) {
	if block == nil {
		return
	}
	o.Provider.Config = block.ProviderKey
	if o.Provider.Repeated = block.Provider != nil && block.Provider.Repeated(); o.Provider.Repeated {
		o.Provider.Instance = block.ProviderInstance(o.At.Key)
	}
}

// addState adds what only a raw state shows: create_before_destroy on an object
// that is simply deleted, and the provider of one whose block is gone.
func addState(p *plan.Plan, state *plan.State) {
	type key struct{ address, deposed string }
	byKey := make(map[key]*plan.Object, len(state.Objects))
	for _, stored := range state.Objects {
		byKey[key{stored.Address, stored.Deposed}] = stored
	}
	for _, o := range p.Objects {
		// A saved plan's state has the moves applied, and a pulled one does not.
		stored := byKey[key{o.StateAddress(), o.Deposed}]
		if moved := byKey[key{o.Address, o.Deposed}]; moved != nil && moved.ID() == o.ID() {
			stored = moved
		}
		if stored == nil {
			continue
		}
		if o.Change == plan.Delete && o.Deposed == "" {
			o.CreateFirst = stored.CreateFirst
		}
		o.Provider.Source = cmp.Or(o.Provider.Source, stored.Provider.Source)
		if o.Provider.Config = cmp.Or(o.Provider.Config, stored.Provider.Config); stored.Provider.Repeated {
			o.Provider.Repeated, o.Provider.Instance = true, stored.Provider.Instance
		}
	}
	p.Lineage, p.Serial, p.KnowsLifecycle = state.Lineage, state.Serial, true
}

// inferCreateFirst finds the simple deletes that must be create_before_destroy, which plan JSON
// does not show: those that a create-first object depends on. Otherwise `plan` fails with a cycle.
func inferCreateFirst(p *plan.Plan) {
	spread := map[plan.Scope]bool{}
	for _, o := range p.Objects {
		current := p.Find(o.Address, "")
		if o.Change != plan.CreateDelete && (o.Deposed == "" || current == nil || current.Change != plan.Update) {
			continue
		}
		for _, block := range current.DependsOn {
			spread[o.ScopeOf(block)] = true
		}
	}
	for _, o := range p.Objects {
		if o.Change == plan.Delete && (spread[o.ScopeOf(o.Block)] || spread[plan.Scope{Block: o.Block}]) {
			o.CreateFirst = true
		}
	}
}
