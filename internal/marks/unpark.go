package marks

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Unparking works out, from the state alone, the changes that put parked objects back.
// It also lists those that must stay, since their replacement exists.
func Unparking(stored *plan.State) (changes []Change, replaced []string) {
	taken := map[string]bool{}
	for _, o := range stored.Objects {
		taken[o.Address] = taken[o.Address] || o.Deposed == ""
	}
	// emptied has the blocks of parked objects, and says whether all of them leave.
	emptied, leaving := map[addr.Block]bool{}, map[*plan.Object]bool{}
	for _, o := range stored.Objects {
		if !o.Parked() || o.Deposed != "" {
			continue
		}
		if leaving[o] = !taken[o.Unparked()] && !taken[origin(o)]; leaving[o] {
			taken[origin(o)] = true
		} else {
			replaced = append(replaced, o.Unparked())
		}
		all, seen := emptied[o.Block]
		emptied[o.Block] = leaving[o] && (all || !seen)
	}
	if len(leaving) == len(replaced) {
		return nil, replaced
	}
	for _, o := range stored.Objects {
		// What moved along with a parked object's module goes back only if all of that does.
		carried := !o.Parked() && len(replaced) == 0 && !taken[origin(o)]
		change := Change{Address: o.Address, Fingerprint: Fingerprint(o.ID()), DeleteFirst: leaving[o] && o.CreateFirst}
		if leaving[o] || carried {
			change.MovedTo = origin(o)
		}
		for _, block := range o.DependsOn {
			if emptied[block] || change.MovedTo != "" && strings.HasPrefix(string(block), notePrefix) && !isRekeyNote(string(block)) {
				change.Removed = append(change.Removed, string(block))
			}
		}
		if o.Deposed == "" && (change.MovedTo != "" || len(change.Removed) > 0) {
			changes = append(changes, change)
		}
	}
	return changes, replaced
}

// MayBeUnwanted reports whether a plan deletes a parked object that its configuration may no longer
// replace, as after a revert. Only the engine can tell, once the object is back at its address.
func MayBeUnwanted(p *plan.Plan) bool {
	parks := slices.DeleteFunc(slices.Clone(p.Objects), func(o *plan.Object) bool { return !o.Parked() || !o.Planned })
	if len(parks) == 0 || p.Destroy() {
		return false
	}
	inputs := inputsNote(p, p.Lineage)
	return slices.ContainsFunc(parks, func(o *plan.Object) bool {
		successor := p.Find(o.Unparked(), "")
		if successor == nil {
			successor = p.Find(origin(o), "")
		}
		switch parkedFor := note(o, inputsPrefix); {
		case successor != nil && successor.Before != "":
			return false
		case parkedFor != "" && parkedFor != inputs:
			return true
		}
		return successor != nil && (preventsDestroy(p.Config, successor.Block) || note(o, forcedNote) == "" && looksLike(successor, o))
	})
}

// looksLike reports whether a create has no known value that the old object lacks. Providers store zero values for what is not set.
func looksLike(create, old *plan.Object) bool {
	isZero := func(v rawjson.Value) bool { return v.IsEmpty() || v == `""` || v == "0" || v == "false" }
	return !slices.ContainsFunc(rawjson.Differences(create.After, old.Before), func(name string) bool {
		return !create.Unknown.Get(name).AnyTrue() && (!isZero(create.After.Get(name)) || !isZero(old.Before.Get(name)))
	})
}

func preventsDestroy(c *config.Config, block addr.Block) bool {
	for _, declaration := range c.Declarations(string(block)) {
		for _, lifecycle := range config.NestedBlocks(declaration.Body, "lifecycle") {
			if argument := config.Argument(lifecycle.Body, "prevent_destroy"); argument != nil {
				value, problems := argument.Expr.Value(nil)
				return problems.HasErrors() || !value.RawEquals(cty.False)
			}
		}
	}
	return false
}
