// Package steps turns a safe order into one list of steps, which apply runs and script writes down.
package steps

import (
	"slices"
	"time"

	"github.com/tfunwind/tfunwind/internal/engine"
)

// Step is one thing to do: a Compare, Edit, Recheck, RecordMoves, Wait or Stage.
type Step interface{ step() }

// Compare plans as the user asked, and holds that plan against the approval.
type Compare struct{ Flags engine.Flags }

// Edit backs the state up, and makes the job's edits in it.
type Edit struct{}

// Recheck plans all that re-keys leave, and holds that against the approval. A first stage with targets would show only a part.
type Recheck struct{ Flags engine.Flags }

// RecordMoves has the engine write a destroy's pending moves to the state, if there are any.
// A targeted plan must cover every pending move, and in a destroy that would delete them too early.
type RecordMoves struct{ PlanFlags, ApplyFlags engine.Flags }

// Wait lets the cloud settle.
type Wait struct{ Duration time.Duration }

// Stage plans to a file, verifies it, and applies it.
type Stage struct {
	// Number counts from 1.
	Number, Of int
	// Operations has the IDs of what is to run.
	Operations []string
	// Flags are those of every plan, and Bounds are the stage's targets or the user's own.
	Flags, Bounds engine.Flags
	// Replace lists the addresses that need a -replace flag, for as long as they are owed.
	Replace    []string
	ApplyFlags engine.Flags
	// Planned is set if the plan of Compare serves for the first try.
	Planned bool
	// Shortcut, if set, is cheaper flags to try before PlanFlags.
	Shortcut engine.Flags
	// Retries is how often to try again after an error that may pass, and Backoff is the first wait.
	Retries int
	Backoff time.Duration
}

func (Compare) step()     {}
func (Edit) step()        {}
func (Recheck) step()     {}
func (RecordMoves) step() {}
func (Wait) step()        {}
func (Stage) step()       {}

// Last reports whether the stage must do all that is left.
func (s Stage) Last() bool { return s.Number == s.Of }

// Selection is the flags that choose what the stage runs.
func (s Stage) Selection() engine.Flags { return s.Bounds.With("replace", s.Replace...) }

// PlanFlags are all the flags of the stage's plan.
func (s Stage) PlanFlags() engine.Flags { return slices.Concat(s.Flags, s.Selection()) }

const (
	firstBackoff = 2 * time.Second
	// LongestBackoff is where the wait between tries stops doubling.
	LongestBackoff = 2 * time.Minute
)
