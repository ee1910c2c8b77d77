package marks

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rekey"
	"github.com/tfunwind/tfunwind/internal/words"
)

// rekeyPrefix comes before the address that a re-keyed object had. The next apply that covers the object clears the note.
const rekeyPrefix = notePrefix + "was_"

// WithRekeys is Changes for a plan's re-keys, and for the edits that its smaller plan needs, all as one edit.
func WithRekeys(rekeys *rekey.Result, edits plan.Edits, stored *plan.State) ([]Change, error) {
	storedAs := locate(rekeys.Given, stored)
	if err := checkMatch(rekeys.Given, stored, storedAs); err != nil {
		return nil, err
	}
	var changes []Change
	moved, changeAt := map[*plan.Object]*plan.Object{}, map[string]int{}
	for _, move := range rekeys.Moves {
		s, foreseen := storedAs[move.Object], rekeys.Smaller.Find(move.To.String(), "")
		change := Change{Address: s.Address, MovedTo: foreseen.Address, Fingerprint: Fingerprint(s.ID())}
		if earlier, now := note(s, rekeyPrefix), rekeyPrefix+hex.EncodeToString([]byte(s.Address)); earlier == "" {
			change.Added = []string{now}
		} else if earlier != now {
			change.Added, change.Removed = []string{now}, []string{earlier}
		}
		twin := *s
		twin.At, twin.Address, twin.Block = foreseen.At, foreseen.Address, foreseen.Block
		// The engine orders the delete of an object with no configuration by the state alone, so that must be as foreseen.
		if move.Reason == rekey.InTheWay {
			change.CreateFirst, change.DeleteFirst = foreseen.CreateFirst && !s.CreateFirst, s.CreateFirst && !foreseen.CreateFirst
			twin.CreateFirst = foreseen.CreateFirst
		}
		moved[s], changeAt[twin.Address], changes = &twin, len(changes), append(changes, change)
	}
	after := &plan.State{Lineage: stored.Lineage, Serial: stored.Serial}
	for _, s := range stored.Objects {
		if moved[s] != nil {
			s = moved[s]
		}
		after.Objects = append(after.Objects, s)
	}
	marks, err := Changes(rekeys.Smaller, edits, after)
	for _, mark := range marks {
		if at, ok := changeAt[mark.Address]; ok {
			changes[at] = changes[at].then(mark)
		} else {
			changes = append(changes, mark)
		}
	}
	return changes, err
}

// then joins a re-key with a mark that is made on the object at its new address.
func (c Change) then(mark Change) Change {
	if mark.MovedTo != "" {
		c.MovedTo, c.Replacement = mark.MovedTo, mark.Replacement
	}
	if mark.CreateFirst {
		c.CreateFirst, c.DeleteFirst = !c.DeleteFirst, false
	}
	c.Added, c.Removed = append(c.Added, mark.Added...), append(c.Removed, mark.Removed...)
	return c
}

func (c Change) isRekey() bool { return slices.ContainsFunc(c.Added, isRekeyNote) }

func isRekeyNote(block string) bool { return strings.HasPrefix(block, rekeyPrefix) }

// unkeying works out, from the state alone, the changes that take re-keys back. They go all together, or not at all.
func unkeying(stored *plan.State) ([]Change, error) {
	var changes []Change
	stays := map[string]bool{}
	for _, o := range stored.Objects {
		written := note(o, rekeyPrefix)
		was, err := hex.DecodeString(strings.TrimPrefix(written, rekeyPrefix))
		if _, invalid := addr.Parse(string(was)); o.Deposed == "" && err == nil && invalid == nil {
			changes = append(changes, Change{Address: o.Address, MovedTo: string(was), Fingerprint: Fingerprint(o.ID()), Removed: []string{written}})
		} else if o.Deposed == "" {
			stays[o.Address] = true
		}
	}
	return changes, checkFree(changes, func(address string) bool { return stays[address] })
}

// checkFree refuses an undo that needs an address which a new object has taken.
func checkFree(back []Change, taken func(address string) bool) error {
	var addresses []string
	for _, c := range back {
		if c.MovedTo != "" && taken(c.MovedTo) {
			addresses = append(addresses, c.MovedTo)
		}
	}
	if len(addresses) > 0 {
		return fmt.Errorf("another object is at %s by now, %w", words.List(addresses), ErrReplaced)
	}
	return nil
}
