package mend

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/patch"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// Mender mends the configuration in one directory.
type Mender struct {
	// Dir is the root module's directory.
	Dir   string
	Judge Judge
	// Plan makes a fresh plan of the files as they are.
	Plan func() (*plan.Plan, error)
}

// Result is the edits, and what comes of them.
type Result struct {
	Choice
	// Changes has each file once, by path.
	Changes []patch.Change
	Reaches []Reach
	// AddedReplaces has the objects that are replaced only because of the edits.
	AddedReplaces []*plan.Object
	// Final is the plan of the files as Write left them.
	Final *plan.Plan
}

// Preview returns the edits for a plan's findings, as far as they can be foreseen, and writes nothing.
func (m Mender) Preview(p *plan.Plan) (*Result, error) {
	switch changed, err := p.Config.ChangedIn(m.Dir); {
	case err != nil:
		return nil, err
	case changed != "":
		return nil, fmt.Errorf("%s is not as it was when the plan was made; plan again, or give the plan's directory with --chdir", changed)
	}
	choice, err := Choose(p, m.Judge)
	if err != nil {
		return nil, err
	}
	for _, left := range choice.Left {
		if o := left.Obstacle; o != nil && (o.Kind == diag.NoSource || o.Kind == diag.Outdated) {
			return nil, errors.New(explain.Obstacle(*o))
		}
	}
	edits := editsOf(choice.Mends)
	changes, obstacle := patch.Make(p.Config, edits)
	if obstacle != nil {
		return nil, fmt.Errorf("two edits conflict: %s", explain.Obstacle(*obstacle))
	}
	return &Result{Choice: choice, Changes: changes, Reaches: reachOf(p, edits), AddedReplaces: renamedBy(p, edits)}, nil
}

// mostRounds is how often Write edits and plans again. Only an edit that uncovers a finding needs a second round.
const mostRounds = 5

// Write edits the files and plans again, until no edit is left to make. If that fails, or leaves
// blocked a plan that was not, the files are as they were.
func (m Mender) Write(p *plan.Plan) (*Result, error) {
	first, err := m.Preview(p)
	if err != nil {
		return nil, err
	}
	done, err := m.writeRounds(p, first)
	if err != nil && len(done.Changes) > 0 {
		if undoErr := patch.Undo(m.Dir, done.Changes); undoErr != nil {
			return nil, errors.Join(err, undoErr)
		}
		return nil, fmt.Errorf("%w\nThe edits were taken back. Without --write, tfunwind prints them", err)
	} else if err != nil {
		return nil, err
	}
	blocks := func(left diag.Unmended) bool { return left.Blocks() }
	wasBlocked := slices.ContainsFunc(first.Left, blocks) || slices.ContainsFunc(first.Mends, func(m Mend) bool { return m.Finding.Blocks() })
	if at := slices.IndexFunc(done.Left, blocks); at >= 0 && !wasBlocked {
		undone := &Result{Choice: Choice{Left: first.Left}, Final: p}
		for _, mend := range first.Mends {
			undone.Left = append(undone.Left, diag.Unmended{Finding: mend.Finding, Harm: &done.Left[at].Finding})
		}
		return undone, patch.Undo(m.Dir, done.Changes)
	}
	done.AddedReplaces = addedDeletes(p, done.Final)
	return done, nil
}

// writeRounds returns what it has written, even with an error.
func (m Mender) writeRounds(p *plan.Plan, round *Result) (*Result, error) {
	done := &Result{Final: p}
	for number := 1; len(round.Changes) > 0; number++ {
		if number > mostRounds {
			return done, errors.New("the edits keep calling for more edits")
		}
		if err := patch.Write(m.Dir, round.Changes); err != nil {
			return done, err
		}
		done.Changes = merge(done.Changes, round.Changes)
		done.Mends, done.Reaches = append(done.Mends, round.Mends...), append(done.Reaches, round.Reaches...)
		var err error
		if done.Final, err = m.Plan(); err != nil {
			return done, fmt.Errorf("planning again: %w", err)
		}
		if round, err = m.Preview(done.Final); err != nil {
			return done, err
		}
	}
	// An edit that did not help is not reported as a mend.
	done.Left = round.Left
	stays := map[findingKey]bool{}
	for _, left := range done.Left {
		stays[keyOf(left.Finding)] = true
	}
	done.Mends = slices.DeleteFunc(done.Mends, func(m Mend) bool { return stays[keyOf(m.Finding)] })
	return done, nil
}

// merge adds later changes to earlier ones.
func merge(earlier, later []patch.Change) []patch.Change {
	for _, change := range later {
		at, found := slices.BinarySearchFunc(earlier, change.Path, func(c patch.Change, path string) int { return strings.Compare(c.Path, path) })
		if found {
			earlier[at].After = change.After
		} else {
			earlier = slices.Insert(earlier, at, change)
		}
	}
	return earlier
}
