package rekey

import (
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// project lists the moves, and foresees the plan that the engine will make after them.
// It returns nil if a pending move that they entail is one that only the engine can make.
func (m *matcher) project() *Result {
	r := &Result{Given: m.plan}
	var objects []*plan.Object
	kept, touched, newHome := m.keptBlocks(), map[string]bool{}, map[*plan.Object]*plan.Object{}
	for o, p := range m.pairs {
		newHome[p.old], touched[moveUnit(o)], touched[moveUnit(p.old)] = o, true, true
	}
	for _, o := range m.plan.Objects {
		p, home := m.pairs[o], newHome[o]
		switch {
		case p != nil:
			objects = append(objects, p.result())
		case home == nil:
			objects = append(objects, m.unpaired(o, kept))
		case o.After != "":
			objects = append(objects, m.vacated(o))
		}
		switch previous, _ := addr.Parse(o.StateAddress()); {
		case o.At.Data:
		case o.Previous != "" && touched[moveUnit(o)] && (o.Deposed != "" || previous.Type != o.At.Type):
			return nil
		case home != nil && home != o:
			r.Moves = append(r.Moves, Move{o, home.At, Wanted})
		case home == nil && p != nil && o.Before != "":
			aside := m.setAside(o)
			objects, r.Moves = append(objects, aside), append(r.Moves, Move{o, aside.At, InTheWay})
		case o.Previous != "" && touched[moveUnit(o)]:
			objects[len(objects)-1].Previous, r.Moves = "", append(r.Moves, Move{o, o.At, Pending})
		}
	}
	r.Smaller = m.plan.With(objects)
	for _, move := range r.Moves {
		if m.plan.Drifted[move.Object.Address] {
			r.Smaller.Drifted[move.To.String()] = true
		}
	}
	return r
}

// moveUnit is the most that one moved block can bring to an object's address: its outermost module, or its resource.
func moveUnit(o *plan.Object) string { return o.At.Containers()[0] }

// result is the old object at the address that asked for it.
func (p *pair) result() *plan.Object {
	o, wished := *p.old, p.planned()
	o.At, o.Address, o.Block, o.Provider = wished.At, wished.Address, wished.Block, wished.Provider
	o.Previous, o.Reason, o.ReplacedFor, o.CreateFirst = "", "", "", false
	o.Change, o.After, o.Unknown, o.SecretAfter, o.NewIdentity = plan.NoOp, o.Before, "", o.SecretBefore, o.Identity
	if len(p.differs) == 0 {
		return &o
	}
	o.DependsOn = slices.Compact(slices.Sorted(slices.Values(slices.Concat(o.DependsOn, wished.DependsOn))))
	values, unknown := o.Before.Map(), wished.Unknown.Map()
	for _, name := range p.differs {
		values[name] = p.values[name]
	}
	if o.SecretAfter = wished.SecretAfter; p.inPlace {
		delete(unknown, "id")
		o.Change, o.After, o.Unknown = plan.Update, rawjson.Object(values), rawjson.Object(unknown)
	} else {
		o.Change, o.After, o.Unknown, o.Tentative = plan.DeleteCreate, wished.After, wished.Unknown, true
	}
	return &o
}

// unpaired is a change that is left. A replace for values that were not known may prove needless, once their source stays.
func (m *matcher) unpaired(o *plan.Object, kept map[addr.Block]bool) *plan.Object {
	copied := *o
	if !o.Change.Creates() {
		return &copied
	}
	left := m.wishOf(o).planned()
	left.Tentative = o.Change.Replaces() && o.ReplacedForUnknowns() && tfjson.ActionReason(o.Reason) == tfjson.ActionReasonReplaceBecauseCannotUpdate &&
		slices.ContainsFunc(o.DependsOn, func(block addr.Block) bool { return kept[block] })
	return left
}

// vacated is the create at an address whose old object has moved away.
func (m *matcher) vacated(o *plan.Object) *plan.Object {
	fresh := m.wishOf(o).planned()
	values, unknown := fresh.After.Map(), fresh.Unknown.Map()
	for name := range values {
		if m.isCarriedOver(o, name) {
			delete(values, name)
			unknown[name] = "true"
		}
	}
	return &plan.Object{
		At: o.At, Address: o.Address, Block: o.Block, Change: plan.Create, Provider: o.Provider, Planned: true,
		After: rawjson.Object(values), Unknown: rawjson.Object(unknown), SecretAfter: o.SecretAfter,
	}
}

// setAside is the delete of an object that is in the way. It stays in its block, under a key that no configuration has.
func (m *matcher) setAside(o *plan.Object) *plan.Object {
	aside := *o
	name := strings.TrimSuffix("tfunwind_old_"+rawjson.Value(o.At.Key.JSON()).Text(), "_")
	aside.At.Key = addr.StringKey(name)
	for n := 2; m.plan.Find(aside.At.String(), "") != nil; n++ {
		aside.At.Key = addr.StringKey(name + " " + strconv.Itoa(n))
	}
	aside.Address, aside.Previous, aside.Change, aside.Reason = aside.At.String(), "", plan.Delete, string(tfjson.ActionReasonDeleteBecauseEachKey)
	aside.After, aside.Unknown, aside.SecretAfter, aside.ReplacedFor, aside.NewIdentity = "", "", "", "", ""
	return &aside
}
