package approval

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Route says that an approval is for the first leg of a way through stand-ins, and what the second leg may do.
// That leg cannot be planned until the first is over.
type Route struct {
	StandIns []StandIn `json:"stand_ins"`
	// OpenTofu says that .tofu files count.
	OpenTofu bool `json:"opentofu,omitempty"`
	// Configuration is the user's own, without the override.
	Configuration Configuration `json:"configuration"`
	Returns       []Return      `json:"returns"`
}

// StandIn gives one instance a temporary name. None of its values is sensitive.
type StandIn struct {
	Address   string `json:"address"`
	Attribute string `json:"attribute"`
	Name      string `json:"name"`
	Temporary string `json:"temporary"`
	// Apart has values of other arguments, which tell the instance from those of the same name in other modules.
	Apart map[string]string `json:"apart,omitempty"`
}

// Return is all that the second leg may do to one object.
type Return struct {
	Address string `json:"address"`
	// Replace allows more than an update. It is set only where the object is one that the route itself has made.
	Replace bool `json:"replace,omitempty"`
	// Sets has the values that the user's own configuration gives it.
	Sets map[string]Pattern `json:"sets,omitempty"`
}

// NewRoute allows the objects at some addresses to go on, from what the first leg makes of them, to what the direct plan would.
func NewRoute(direct, first *plan.Plan, standIns []StandIn, addresses []string) *Route {
	k := key(first.Lineage)
	route := &Route{StandIns: standIns, OpenTofu: !direct.ByTerraform, Configuration: k.configuration(direct.Config).shareable(k != "")}
	for _, address := range addresses {
		final, interim := direct.Find(address, ""), first.Find(address, "")
		back := Return{Address: address, Replace: final.Change.Creates(), Sets: map[string]Pattern{}}
		values := planned{final.After, final.Unknown}.members()
		unsettled := rawjson.Differences(final.After, interim.After)
		for _, o := range []*plan.Object{final, interim} {
			for name, value := range set(o) {
				if back.Replace || value.unknown.AnyTrue() {
					unsettled = append(unsettled, name)
				}
			}
		}
		for _, name := range unsettled {
			back.Sets[name] = k.pattern(values[name])
			if isSecret(direct, final, name) || !values[name].unknown.AnyTrue() && interim.Unknown.Get(name).AnyTrue() {
				back.Sets[name] = Pattern{}
			}
		}
		if len(back.Sets) > 0 {
			route.Returns = append(route.Returns, back)
		}
	}
	return route
}

// SecondLegDiffers says how a plan of the user's own configuration goes beyond what is left of the route. The approval must be open.
func (a *Approval) SecondLegDiffers(p *plan.Plan) []string {
	own := *a
	own.Configuration = a.Route.Configuration
	problems := own.InputsDiffer(p)
	returns := map[string]Return{}
	for _, back := range a.Route.Returns {
		returns[back.Address] = back
	}
	for _, o := range p.Objects {
		if problem := a.beyond(returns, o); problem != "" {
			problems = append(problems, o.Name()+" "+problem)
		}
	}
	for _, call := range p.Invocations {
		if _, again := returns[call.Trigger]; !again || !slices.ContainsFunc(a.Invocations, func(i Invocation) bool { return i.Action == call.Address && i.Trigger == call.Trigger }) {
			problems = append(problems, call.Address+" would be invoked")
		}
	}
	for _, s := range a.Route.StandIns {
		if o := p.Find(s.Address, ""); o == nil || !strings.EqualFold(o.After.Get(s.Attribute).Text(), s.Name) {
			problems = append(problems, s.Address+" would not get its "+s.Attribute+" back")
		}
	}
	return problems
}

// beyond says what a plan does to an object that the second leg may not, or returns "".
func (a *Approval) beyond(returns map[string]Return, o *plan.Object) string {
	back, allowed := returns[o.Address]
	if o.Parked() {
		back, allowed = returns[o.Unparked()]
	}
	isStandIn := func(s StandIn) bool { return s.Address == back.Address }
	switch at := slices.IndexFunc(a.Route.StandIns, isStandIn); {
	case o.At.Data || o.Change == plan.NoOp && o.Previous == "" && o.Import == nil:
		return ""
	case !allowed || o.Previous != "" || o.Import != nil || o.Change.Forgets():
		return "would be changed"
	case o.Change != plan.Update && !back.Replace, o.Change == plan.Delete && o.Deposed == "" && !o.Parked():
		return "would be created or deleted"
	case at >= 0 && o.Change.Deletes() && !strings.EqualFold(o.Before.Get(a.Route.StandIns[at].Attribute).Text(), a.Route.StandIns[at].Temporary):
		return "would be deleted, and is no stand-in"
	case o.Change == plan.Delete:
		return ""
	}
	if wrong := slices.Concat(a.key.compare(back.Sets, o)); len(wrong) > 0 {
		return "would get another value for " + words.List(wrong)
	}
	return ""
}

// validate keeps a damaged token from putting anything but names into the configuration.
func (r *Route) validate() error {
	if len(r.StandIns) == 0 {
		return errors.New("its route has no stand-in")
	}
	for _, s := range r.StandIns {
		if _, err := addr.Parse(s.Address); err != nil {
			return err
		}
		for _, argument := range slices.AppendSeq([]string{s.Attribute}, maps.Keys(s.Apart)) {
			if !hclsyntax.ValidIdentifier(argument) {
				return fmt.Errorf("the stand-in for %s has a bad argument", s.Address)
			}
		}
	}
	return nil
}
