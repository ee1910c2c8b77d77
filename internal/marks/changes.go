// Package marks edits the state so that Terraform keeps the safe order, and undoes such edits.
package marks

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Change is all that is done to one instance in the state. It holds no attribute value.
type Change struct {
	// Address is where the instance was, and MovedTo where it is now, if that differs.
	Address string `json:"address"`
	MovedTo string `json:"moved_to,omitempty"`
	// Replacement is where a parked instance's successor is created.
	Replacement string `json:"replacement,omitempty"`
	// Fingerprint is a hash of the id, to tell the instance from a later one at its address.
	Fingerprint string   `json:"fingerprint"`
	CreateFirst bool     `json:"set_create_before_destroy,omitempty"`
	Added       []string `json:"added_dependencies,omitempty"`
	Removed     []string `json:"removed_dependencies,omitempty"`
}

// Fingerprint is a short hash, by which an id can be recognised but not read.
func Fingerprint(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:8])
}

// Changes works out what the edits come to in a state, which must be the one that was planned.
func Changes(p *plan.Plan, edits plan.Edits, stored *plan.State) ([]Change, error) {
	current := map[string]*plan.Object{}
	for _, o := range stored.Objects {
		if o.Deposed == "" {
			current[o.Address] = o
		}
	}
	hidden := revealMoves(p, current)
	if err := checkMatch(p, stored, current); err != nil {
		return nil, err
	}
	parks := map[addr.Block]string{}
	for o, edit := range edits {
		if edit.ParkAs != nil {
			parks[o.Block] = string(edit.ParkAs.Block())
		}
	}
	carried := carriedModules(edits, stored)
	var changes []Change
	for _, o := range p.Objects {
		s, edit := current[o.StateAddress()], edits[o]
		if s == nil || o.Deposed != "" || o.At.Data || o.Before == "" {
			continue
		}
		change := Change{Address: s.Address, Fingerprint: Fingerprint(s.ID()), CreateFirst: edit.CreateFirst && !s.CreateFirst}
		if edit.ParkAs != nil {
			change.MovedTo, change.Replacement = edit.ParkAs.String(), o.Address
		} else if hidden[o] || o.Previous != "" && slices.ContainsFunc(carried, func(module string) bool { return addr.Covers(module, o.Address) }) {
			change.MovedTo = o.Address
		}
		change.Added, change.Removed = dependencyChanges(o, s, edit, parks)
		if change.MovedTo != "" || change.CreateFirst || len(change.Added)+len(change.Removed) > 0 {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// revealMoves gives a destroy plan's objects the previous addresses that it leaves out, and returns them.
// A targeted plan must cover every pending move, and in a destroy that would delete them too early.
func revealMoves(p *plan.Plan, current map[string]*plan.Object) map[*plan.Object]bool {
	moved := map[*plan.Object]bool{}
	if !p.Destroy() {
		return moved
	}
	strays := map[[2]string]string{}
	for address, s := range current {
		if o := p.Find(address, ""); s.ID() != "" && !s.At.Data && (o == nil || o.ID() != s.ID()) {
			strays[[2]string{s.At.Type, s.ID()}] = address
		}
	}
	for _, o := range p.Objects {
		if previous, ok := strays[[2]string{o.At.Type, o.ID()}]; ok && o.Deposed == "" && !o.At.Data {
			o.Previous, moved[o] = previous, true
		}
	}
	return moved
}

// carriedModules lists the module instances that a park creates ahead of a pending move. Terraform
// will not move a module onto one that exists, so the edit makes the rest of that move too.
func carriedModules(edits plan.Edits, stored *plan.State) []string {
	var modules []string
	for o, edit := range edits {
		if edit.ParkAs != nil && o.Previous != "" && o.At.Module != "" && !slices.Contains(modules, o.At.Module) &&
			!slices.ContainsFunc(stored.Objects, func(s *plan.Object) bool { return s.At.Module == o.At.Module }) {
			modules = append(modules, o.At.Module)
		}
	}
	return modules
}

func dependencyChanges(o, stored *plan.Object, edit plan.Edit, parks map[addr.Block]string) (added, removed []string) {
	wanted := slices.Clone(edit.Gains)
	for _, block := range o.DependsOn {
		// A parked object has no block from which a plan would add its new dependencies.
		if edit.ParkAs != nil && !slices.Contains(edit.Loses, block) {
			wanted = append(wanted, block)
		}
		// An object that does not change needs no order.
		if park, ok := parks[block]; ok && block != o.Block && o.Change != plan.NoOp {
			wanted = append(wanted, addr.Block(park))
		}
	}
	slices.Sort(wanted)
	for _, block := range slices.Compact(wanted) {
		if !slices.Contains(stored.DependsOn, block) {
			added = append(added, string(block))
		}
	}
	for _, block := range edit.Loses {
		if slices.Contains(stored.DependsOn, block) && !slices.Contains(wanted, block) {
			removed = append(removed, string(block))
		}
	}
	return added, removed
}

// Describe says what each change is, and then what the kinds of change among them mean.
func Describe(changes []Change) []string {
	var lines, meanings []string
	mean := func(meaning string) {
		if !slices.Contains(meanings, meaning) {
			meanings = append(meanings, meaning)
		}
	}
	for _, c := range changes {
		var steps []string
		if c.Replacement != "" {
			steps = append(steps, "park as "+c.MovedTo)
			mean("A parked object stays as it is in the cloud, and this run deletes it last. Until then prevent_destroy does not cover it, and the old configuration must not be applied.")
		} else if c.MovedTo != "" {
			steps = append(steps, "move to "+c.MovedTo+", as the plan does")
		}
		if c.CreateFirst {
			steps = append(steps, "set create_before_destroy")
			mean("create_before_destroy makes Terraform delete an object after what depends on it is updated.")
		}
		if len(c.Added) > 0 {
			steps = append(steps, "add a dependency on "+words.All(c.Added))
		}
		if len(c.Removed) > 0 {
			steps = append(steps, "drop the dependency on "+words.All(c.Removed))
		}
		if len(c.Added)+len(c.Removed) > 0 {
			mean("Dependencies in the state only order deletes. No attribute is changed.")
		}
		lines = append(lines, "  "+c.Address+": "+strings.Join(steps, "; "))
	}
	return append(lines, meanings...)
}
