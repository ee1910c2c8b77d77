// Package marks edits the state so that Terraform keeps the safe order, and undoes such edits.
package marks

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/approval"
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
	DeleteFirst bool     `json:"clear_create_before_destroy,omitempty"`
	Added       []string `json:"added_dependencies,omitempty"`
	Removed     []string `json:"removed_dependencies,omitempty"`
}

// Fingerprint is a short hash, by which an id can be recognised but not read.
func Fingerprint(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:8])
}

// ErrOtherType says that an object cannot be parked, since a pending move changes its type.
var ErrOtherType = errors.New("a moved block changes its type, and only the engine can convert what is stored")

// Changes works out what the edits come to in a state, which must be the one that was planned.
func Changes(p *plan.Plan, edits plan.Edits, stored *plan.State) ([]Change, error) {
	storedAs := locate(p, stored)
	if err := checkMatch(p, stored, storedAs); err != nil {
		return nil, err
	}
	parks := map[addr.Block]string{}
	for o, edit := range edits {
		if edit.ParkAs != nil {
			parks[o.Block] = string(edit.ParkAs.Block())
		}
	}
	carried, inputs := carriedModules(edits, stored), inputsNote(p, stored.Lineage)
	var changes []Change
	for _, o := range p.Objects {
		s, edit := storedAs[o], edits[o]
		if s == nil {
			continue
		}
		change := Change{Address: s.Address, Fingerprint: Fingerprint(s.ID()), CreateFirst: edit.CreateFirst && !s.CreateFirst}
		change.Added, change.Removed = dependencyChanges(o, s, edit, parks)
		if edit.ParkAs != nil {
			change.MovedTo, change.Replacement = edit.ParkAs.String(), o.Address
			if change.Added = append(change.Added, inputs); approval.MayBeLost(o) {
				change.Added = append(change.Added, forcedNote)
			}
		} else if o.Previous != "" && slices.ContainsFunc(carried, func(module string) bool { return addr.Covers(module, o.Address) }) {
			change.MovedTo = o.Address
		}
		if change.MovedTo != "" && s.At.Type != o.At.Type {
			return nil, fmt.Errorf("%s cannot be moved in the state: %w", o.Address, ErrOtherType)
		} else if change.MovedTo != "" && s.Address != o.Address {
			change.Added = append(change.Added, originNote(s.Address))
		}
		if change.MovedTo != "" || change.CreateFirst || len(change.Added)+len(change.Removed) > 0 {
			changes = append(changes, change)
		}
	}
	return changes, nil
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
	wanted := slices.Clone(edit.AddsDependencies)
	for _, block := range o.DependsOn {
		// A parked object has no block from which a plan would add its new dependencies.
		if edit.ParkAs != nil && !slices.Contains(edit.DropsDependencies, block) {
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
	for _, block := range edit.DropsDependencies {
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
		} else if c.isRekey() {
			steps = append(steps, "re-key to "+c.MovedTo)
			mean("A re-keyed object stays as it is in the cloud, and only gets a new address. One with a tfunwind_old key has made way, and this run deletes it.")
		} else if c.MovedTo != "" {
			steps = append(steps, "move to "+c.MovedTo)
		}
		if c.CreateFirst {
			steps = append(steps, "set create_before_destroy")
			mean("create_before_destroy makes Terraform delete an object after what depends on it is updated.")
		}
		if c.DeleteFirst {
			steps = append(steps, "clear create_before_destroy")
		}
		added, removed := withoutNotes(c.Added), withoutNotes(c.Removed)
		if len(added) > 0 {
			steps = append(steps, "add a dependency on "+words.All(added))
		}
		if len(removed) > 0 {
			steps = append(steps, "drop the dependency on "+words.All(removed))
		}
		if len(added) < len(c.Added) {
			mean("An object that is moved gets a note among its dependencies, by which any machine can put it back.")
		}
		if len(added)+len(removed) > 0 {
			mean("Dependencies in the state only order deletes. No attribute is changed.")
		}
		lines = append(lines, "  "+c.Address+": "+strings.Join(steps, "; "))
	}
	return append(lines, meanings...)
}
