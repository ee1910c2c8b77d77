package apply

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/plantest"
)

// A block is one configured instance. A new name replaces it, and new groups update it.
type block struct {
	name   string
	groups []string
	// pinned has ids that are written out.
	pinned []string
	// trigger is the address whose update replaces this one.
	trigger string
	// namedID makes the name the id, so that old and new look alike.
	namedID bool
}

type configuration map[string]block

func (b block) needs() []string {
	return slices.DeleteFunc(append(slices.Clone(b.groups), b.trigger), func(address string) bool { return address == "" })
}

func (b block) dependencies() []string {
	var blocks []string
	for _, address := range b.needs() {
		blocks = append(blocks, addr.Static(address))
	}
	return slices.Compact(blocks)
}

// A planner works out one plan as Terraform would.
type planner struct {
	config configuration
	state  state
	flags  engine.Flags
}

// targeted follows Terraform: a target brings in every instance of the configured blocks that it needs.
func (p planner) targeted(address string) bool {
	targets := p.flags.Values("target")
	for i := 0; i < len(targets); i++ {
		for configured, b := range p.config {
			if addr.Covers(targets[i], configured) {
				targets = append(targets, b.dependencies()...)
			}
		}
	}
	return len(targets) == 0 || slices.ContainsFunc(targets, func(target string) bool { return addr.Covers(target, address) })
}

// wanted gives a block's values, with "?" for what is not known yet.
func (p planner) wanted(address string) values {
	b := p.config[address]
	v := values{ID: "?", Name: b.name, Groups: slices.Clone(b.pinned)}
	for _, group := range b.groups {
		id := p.state.records[group].Attributes.ID
		if change, _ := p.change(group); change.Creates() {
			id = "?"
		}
		v.Groups = append(v.Groups, id)
	}
	return v
}

func (p planner) change(address string) (change plan.Change, reason string) {
	b, configured := p.config[address]
	r, stored := p.state.records[address]
	switch {
	case !configured:
		return plan.Delete, ""
	case !stored:
		return plan.Create, ""
	case r.Status == "tainted":
		return plan.DeleteCreate, "replace_because_tainted"
	case r.Attributes.Name != b.name:
		return plan.DeleteCreate, "replace_because_cannot_update"
	case slices.Contains(p.flags.Values("replace"), address):
		return plan.DeleteCreate, "replace_by_request"
	}
	if b.trigger != "" {
		if source, _ := p.change(b.trigger); source == plan.Update {
			return plan.DeleteCreate, "replace_by_triggers"
		}
	}
	if !slices.Equal(p.wanted(address).Groups, r.Attributes.Groups) {
		return plan.Update, ""
	}
	return plan.NoOp, ""
}

func text(v values) string { return string(must(json.Marshal(v))) }

func (p planner) resource(address string) plantest.Resource {
	r := p.state.records[address]
	before, wanted := text(r.Attributes), p.wanted(address)
	var resource plantest.Resource
	switch change, reason := p.change(address); change {
	case plan.Delete:
		resource = plantest.Delete(address, before)
	case plan.Create:
		resource = plantest.Create(address, text(wanted))
	case plan.DeleteCreate:
		resource = plantest.Update(address, before, text(wanted)).Does(string(change)).Because(reason)
	case plan.Update:
		wanted.ID = r.Attributes.ID
		resource = plantest.Update(address, before, text(wanted))
	default:
		resource = plantest.Keep(address, before)
	}
	if b, configured := p.config[address]; configured {
		resource = resource.Sets("name", "'"+b.name+"'")
		for _, dependency := range b.dependencies() {
			resource = resource.Refers("group_ids", dependency)
		}
	}
	if !p.targeted(address) {
		resource = resource.Untargeted()
	}
	return resource.After(r.Dependencies...)
}

func (w *world) plan(config configuration, flags engine.Flags) *plan.Plan {
	p := planner{config, w.state, flags}
	addresses := slices.AppendSeq(slices.Collect(maps.Keys(config)), maps.Keys(w.state.records))
	slices.SortFunc(addresses, strings.Compare)
	var resources []plantest.Resource
	for _, address := range slices.Compact(addresses) {
		resources = append(resources, p.resource(address))
	}
	return plantest.Terraform.PlanWith(w.t, planread.Context{State: w.state.parsed(), Narrowed: flags.Narrows()}, resources...)
}
