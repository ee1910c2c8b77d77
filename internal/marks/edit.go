package marks

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
)

func (s *state) apply(changes []Change) error {
	// All are found first, since a move may take an address that another gives up.
	instances := make([]*instance, len(changes))
	for n, c := range changes {
		if instances[n] = s.current[c.Address]; instances[n] == nil {
			return fmt.Errorf("the state has no %s; plan again", c.Address)
		} else if c.MovedTo != "" {
			delete(s.current, c.Address)
		}
	}
	for n, c := range changes {
		if c.CreateFirst || c.DeleteFirst {
			set(instances[n].fields, "create_before_destroy", c.CreateFirst)
		}
		instances[n].changeDependencies(c.Added, c.Removed)
		if err := s.moveTo(instances[n], c.MovedTo); err != nil {
			return err
		}
	}
	return nil
}

// ErrReplaced says that it is too late for an undo.
var ErrReplaced = errors.New("so the marks cannot be undone; finish the run instead")

// reversal gives the changes that undo what is left of these in the state.
func (s *state) reversal(changes []Change) ([]Change, error) {
	var back []Change
	for _, c := range changes {
		find := func(address string) *instance {
			if i := s.current[address]; i != nil && Fingerprint(i.get("attributes").Get("id").Text()) == c.Fingerprint {
				return i
			}
			return nil
		}
		i, undo := find(c.MovedTo), Change{Address: c.MovedTo, MovedTo: c.Address, Fingerprint: c.Fingerprint}
		if i == nil {
			i, undo = find(c.Address), Change{Address: c.Address, Fingerprint: c.Fingerprint}
		} else if s.current[c.Replacement] != nil {
			return nil, fmt.Errorf("the replacement of %s exists, %w", c.Address, ErrReplaced)
		}
		if i == nil {
			continue // deleted since, and its mark with it
		}
		has := i.get("dependencies").Texts()
		undo.DeleteFirst = c.CreateFirst && i.get("create_before_destroy").IsTrue()
		undo.Added = slices.DeleteFunc(slices.Clone(c.Removed), func(block string) bool { return slices.Contains(has, block) })
		undo.Removed = slices.DeleteFunc(slices.Clone(c.Added), func(block string) bool { return !slices.Contains(has, block) })
		if undo.MovedTo != "" || undo.DeleteFirst || len(undo.Added)+len(undo.Removed) > 0 {
			back = append(back, undo)
		}
	}
	leaving := map[string]bool{}
	for _, c := range back {
		leaving[c.Address] = c.MovedTo != ""
	}
	return back, checkFree(back, func(address string) bool { return s.current[address] != nil && !leaving[address] })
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
	} else if to.Type != i.in.at.Type {
		return fmt.Errorf("%s cannot be moved to %s, which has another type", i.address(), address)
	}
	s.move(i, to)
	return nil
}

func (i *instance) changeDependencies(add, remove []string) {
	before := i.get("dependencies").Texts()
	after := slices.DeleteFunc(slices.Concat(before, add), func(block string) bool { return slices.Contains(remove, block) })
	slices.Sort(before)
	slices.Sort(after)
	if after = slices.Compact(after); !slices.Equal(before, after) {
		set(i.fields, "dependencies", after)
	}
}
