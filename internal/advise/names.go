package advise

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

func (a *adviser) forCollision(f diag.Finding, c diag.Collision) []diag.Fix {
	code := f.Code
	giver, taker := c.Giver(), c.Taker()
	moves := a.move(c.Clash)
	rename := diag.Fix{Kind: diag.Rename, Objects: c.Takers, Attributes: []string{c.Attribute}}
	switch {
	case code == diag.IdentityRace && len(moves) > 0:
		return append(moves, only(diag.Apply)...)
	case code == diag.IdentityRace:
		fix, ok := a.takeInOrder(c.Clash)
		if !ok {
			fix = changeFirst(f, c.Givers...)
		}
		fix.InsteadOfApply = true
		return append(only(diag.Apply), fix)
	case code == diag.DuplicateRule:
		return []diag.Fix{withEdits(diag.DeleteFirst, giver, setCreateFirst(giver, "false"))}
	case c.Release == diag.Forgotten || c.Release == diag.Skipped && len(moves) == 0 && !c.OneObject():
		return append(only(diag.ImportObject, taker), rename)
	case c.Release == diag.Freed && giver.Change == plan.Update:
		return []diag.Fix{{Kind: diag.FreeName, Objects: c.Givers, Attributes: []string{c.Attribute}}}
	}
	fixes := slices.Concat(moves, []diag.Fix{rename})
	if c.Prefix.Argument != "" && len(moves) == 0 && c.Release != diag.Stays {
		prefix := diag.Edit{
			Kind: diag.SetArgument, Address: taker.Address, Argument: c.Prefix.Argument, Replaces: c.Attribute,
			Value: addr.Quote(c.Prefix.Value), Prefix: limitsFor(c.Clash),
		}
		fix := withEdits(diag.UsePrefix, taker, prefix, setCreateFirst(taker, "true"))
		fix.Attributes = rename.Attributes
		fixes = append(fixes, fix)
	}
	if c.Basis.Certainty() != diag.Confirmed && c.Release == diag.Freed {
		fixes = append(fixes, only(diag.AllowRepeats, taker)...)
	}
	return fixes
}

// roomyPrefix is a limit that no name of an ordinary length comes near.
const roomyPrefix = 100

// limitsFor keeps the limits that a prefix computed from this name has to mind.
func limitsFor(c diag.Clash) *diag.PrefixLimits {
	limits := c.Prefix.Limits
	name := ""
	if len(c.Name) > 0 {
		name = c.Name[len(c.Name)-1].Value.Plain
	}
	if limits.Longest >= roomyPrefix && 2*len(name) < limits.Longest {
		limits.Longest = 0
	}
	if !strings.HasSuffix(name, limits.Strip) {
		limits.Strip = ""
	}
	limits.Plain = name != "" && !strings.HasPrefix(name, strings.TrimSuffix(c.Prefix.Value, "-"))
	return &limits
}

// move advises the moved block that turns a delete and a create into one object, where one can.
func (a *adviser) move(c diag.Clash) []diag.Fix {
	giver, taker := c.Giver(), c.Taker()
	if !c.Pair() || giver.At.Type != taker.At.Type || giver.Address == taker.Address || giver.Deposed != "" || giver.Parked() ||
		giver.Change != plan.Delete || taker.Change != plan.Create {
		return nil
	}
	ends := a.widestMove(giver, taker)
	if first := a.moved[ends]; first != nil {
		return only(diag.MovedAlready, first)
	}
	a.moved[ends] = giver
	// The engine refuses two moves to one address, so a new one joins a chain at its start.
	return []diag.Fix{withEdits(diag.Move, giver, diag.Edit{Kind: diag.AddMoved, From: ends[0], Address: a.plan.Config.FirstAddress(ends[1])})}
}

// widestMove is the two modules, where one is the other renamed, and else the two addresses.
func (a *adviser) widestMove(giver, taker *plan.Object) [2]string {
	if a.wholeModules == nil {
		a.wholeModules = map[string]plan.Change{}
		for _, o := range a.plan.Objects {
			for _, container := range o.At.Containers() {
				if change, seen := a.wholeModules[container]; !o.At.Data && (!seen || change == o.Change) {
					a.wholeModules[container] = o.Change
				} else if !o.At.Data {
					a.wholeModules[container] = plan.Update
				}
			}
		}
	}
	// Only modules count, so the resource and its instance are left out.
	modules := func(o *plan.Object) []string {
		return slices.DeleteFunc(o.At.Containers(), func(container string) bool { return len(container) > len(o.At.Module) })
	}
	for _, from := range modules(giver) {
		for _, to := range modules(taker) {
			if giver.Address[len(from):] == taker.Address[len(to):] && a.wholeModules[from] == plan.Delete && a.wholeModules[to] == plan.Create {
				return [2]string{from, to}
			}
		}
	}
	return [2]string{giver.Address, taker.Address}
}
