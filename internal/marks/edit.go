package marks

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
)

func (s *state) apply(changes []Change) error {
	// All are found first, since a move may take an address that another gives up.
	instances := make([]*instance, len(changes))
	for n, c := range changes {
		if instances[n] = s.current[c.Address]; c.MovedTo != "" {
			delete(s.current, c.Address)
		}
	}
	for n, c := range changes {
		if c.CreateFirst {
			set(instances[n].fields, "create_before_destroy", true)
		}
		instances[n].changeDependencies(c.Added, c.Removed)
		if err := s.moveTo(instances[n], c.MovedTo); err != nil {
			return err
		}
	}
	return nil
}

// revert undoes what is left of the changes, and reports whether there was anything.
func (s *state) revert(changes []Change) (bool, error) {
	reverted := false
	for _, c := range slices.Backward(changes) {
		find := func(address string) *instance {
			if i := s.current[address]; i != nil && Fingerprint(i.get("attributes").Get("id").Text()) == c.Fingerprint {
				return i
			}
			return nil
		}
		i := find(c.Address)
		if moved := find(c.MovedTo); moved != nil {
			if s.current[c.Address] != nil || s.current[c.Replacement] != nil {
				return false, fmt.Errorf("the replacement of %s exists, so the marks cannot be undone; finish with `tfunwind apply`", c.Address)
			}
			if err := s.moveTo(moved, c.Address); err != nil {
				return false, err
			}
			i, reverted = moved, true
		}
		if i == nil {
			continue // deleted since, and its mark with it
		}
		if c.CreateFirst && i.get("create_before_destroy").IsTrue() {
			set(i.fields, "create_before_destroy", false)
			reverted = true
		}
		reverted = i.changeDependencies(c.Removed, c.Added) || reverted
	}
	return reverted, nil
}

func (s *state) moveTo(i *instance, address string) error {
	if address == "" {
		return nil
	}
	to, err := addr.Parse(address)
	if err != nil {
		return err
	}
	if s.current[address] != nil {
		return fmt.Errorf("the state already has %s; plan again", address)
	}
	s.move(i, to)
	return nil
}

func (i *instance) changeDependencies(add, remove []string) bool {
	before := i.get("dependencies").Texts()
	after := slices.DeleteFunc(slices.Concat(before, add), func(block string) bool { return slices.Contains(remove, block) })
	slices.Sort(before)
	slices.Sort(after)
	if after = slices.Compact(after); slices.Equal(before, after) {
		return false
	}
	set(i.fields, "dependencies", after)
	return true
}
