package standin

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/order"
)

// offered adds the stand-ins that a report's findings offer to those that are chosen already.
func offered(report *order.Report, chosen []diag.StandIn) []diag.StandIn {
	for _, f := range report.Details() {
		for _, fix := range f.Fixes {
			for _, s := range fix.StandIns {
				if !isChosen(chosen, s.Object) {
					chosen = append(chosen, s)
				}
			}
		}
	}
	return chosen
}

func isChosen(chosen []diag.StandIn, o *plan.Object) bool {
	return slices.ContainsFunc(chosen, func(s diag.StandIn) bool { return s.Object.Address == o.Address })
}

// single says how the override can pick out each of the chosen instances.
func (s source) single(direct *plan.Plan, chosen []diag.StandIn) ([]approval.StandIn, error) {
	standIns := make([]approval.StandIn, len(chosen))
	for i, c := range chosen {
		b, _ := s.blockOf(c.Object.At) // the override reports a module that is not installed
		twins := slices.DeleteFunc(slices.Clone(direct.Objects), func(o *plan.Object) bool {
			if o.At.Data || o.At.Type != b.typ || o.At.Name != b.name || o.At.Key != c.Object.At.Key ||
				!strings.EqualFold(o.After.Get(c.Attribute).Text(), c.Name) || isChosen(chosen, o) {
				return true
			}
			theirs, _ := s.blockOf(o.At)
			return theirs != b
		})
		standIns[i] = approval.StandIn{Address: c.Object.Address, Attribute: c.Attribute, Name: c.Name, Temporary: c.Temporary}
		if len(twins) > 0 {
			files, err := s.files(b)
			if err != nil {
				return nil, err
			}
			standIns[i].Apart = apart(direct, c.Object, twins, files)
		}
	}
	return standIns, nil
}

// apart finds written arguments whose values tell an object from its namesakes in other instances of its module.
func apart(p *plan.Plan, o *plan.Object, twins []*plan.Object, files []config.File) map[string]string {
	telling, values := map[string]string{}, o.After.Map()
	left := slices.Clone(twins)
	for _, argument := range slices.Sorted(maps.Keys(values)) {
		value := values[argument].Text()
		unfit := func(twin *plan.Object) bool { return twin.Unknown.Get(argument).AnyTrue() || twin.Sensitive(argument) }
		differs := func(twin *plan.Object) bool { return twin.After.Get(argument).Text() != value }
		if value == "" || p.Show(o, argument, value) != value || slices.ContainsFunc(twins, unfit) || !slices.ContainsFunc(left, differs) {
			continue
		}
		if _, written := config.WrittenArgument(files, o.At.Type, o.At.Name, argument); written {
			telling[argument], left = value, slices.DeleteFunc(left, differs)
		}
	}
	return telling
}

// obstacles lists what rules a route out, given the plan of its first leg.
func obstacles(direct, first *plan.Plan, standIns []approval.StandIn, noStateEdit bool) []string {
	var found []string
	attributes, renamed := map[string]string{}, map[string]bool{}
	for _, s := range standIns {
		o := first.Find(s.Address, "")
		if o == nil || !strings.EqualFold(o.After.Get(s.Attribute).Text(), s.Temporary) {
			found = append(found, explain.OverrideMisses(s.Address, s.Attribute))
			continue
		}
		// The way back is a rename at one address, which the first leg need not have been.
		block := first.Config.Block(o.Block)
		if !o.CreateFirst && !block.CreateFirst && (noStateEdit || first.Config.ProvisionsDestroy(o.At) || first.Config.Imports(o.At)) {
			found = append(found, explain.NoWayBack(s.Address))
		}
		attributes[o.At.Type], renamed[s.Address] = s.Attribute, true
	}
	doomed := map[[2]string]bool{}
	for _, o := range direct.Objects {
		if o.Change.Deletes() {
			doomed[[2]string{o.At.Type, o.ID()}] = true
		}
	}
	for _, o := range first.Objects {
		wanted, attribute := direct.Find(o.Address, o.Deposed), attributes[o.At.Type]
		switch {
		case o.At.Data || renamed[o.Address]:
		case attribute != "" && wanted != nil && slices.ContainsFunc(standIns, func(s approval.StandIn) bool {
			return o.After.Get(attribute).Text() == s.Temporary && wanted.After.Get(attribute).Text() != s.Temporary
		}):
			found = append(found, explain.OverrideReaches(o.Address))
		case o.Change.Deletes() && !doomed[[2]string{o.At.Type, o.ID()}]:
			found = append(found, explain.RenameReplaces(o.Address))
		}
	}
	for _, o := range triggeredOnTheWayBack(direct, first, standIns) {
		found = append(found, explain.RenameReplaces(o.Address))
	}
	return found
}

// triggeredOnTheWayBack lists the kept objects that only the second leg would replace.
// A create sets off no replace_triggered_by, but the second leg's change to that new object does.
func triggeredOnTheWayBack(direct, first *plan.Plan, standIns []approval.StandIn) []*plan.Object {
	created := map[string][]*plan.Object{}
	for _, address := range followers(direct, first, standIns) {
		if o := first.Find(address, ""); o.Change == plan.Create {
			created[string(o.Block)] = append(created[string(o.Block)], o)
		}
	}
	return slices.DeleteFunc(slices.Clone(first.Objects), func(o *plan.Object) bool {
		block := first.Config.Block(o.Block)
		if block == nil || o.Change != plan.NoOp && o.Change != plan.Update {
			return true
		}
		return !slices.ContainsFunc(first.Config.Triggers(block), func(trigger config.Use) bool {
			return slices.ContainsFunc(created[trigger.Symbol.Name], func(cause *plan.Object) bool {
				attribute := trigger.Attribute
				changes := attribute == "" || cause.Unknown.Get(attribute).AnyTrue() || cause.After.Get(attribute) != direct.Find(cause.Address, "").After.Get(attribute)
				return changes && cause.At.Module == o.At.Module && (trigger.Key == "" || trigger.Key == cause.At.Key)
			})
		})
	})
}

// followers lists the stand-ins, and the objects that take a value from one and that either plan changes.
func followers(direct, first *plan.Plan, standIns []approval.StandIn) []string {
	neededBy := map[*config.Symbol][]*config.Symbol{}
	var todo []*config.Symbol
	for _, symbol := range direct.Config.Symbols {
		for _, need := range symbol.Needs {
			neededBy[need.Symbol] = append(neededBy[need.Symbol], symbol)
		}
		if symbol.Opaque {
			todo = append(todo, symbol)
		}
	}
	for _, s := range standIns {
		if o := first.Find(s.Address, ""); o != nil {
			todo = append(todo, direct.Config.Symbol(string(o.Block)))
		}
	}
	follows := map[string]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		if symbol := todo[0]; !follows[symbol.Name] {
			follows[symbol.Name], todo = true, append(todo, neededBy[symbol]...)
		}
	}
	var addresses []string
	for _, o := range first.Objects {
		final := direct.Find(o.Address, "")
		if follows[string(o.Block)] && !o.At.Data && o.After.IsObject() && final != nil && (o.Change != plan.NoOp || final.Change != plan.NoOp) {
			addresses = append(addresses, o.Address)
		}
	}
	return addresses
}
