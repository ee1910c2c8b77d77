// Package script writes a job's steps as POSIX sh.
package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Script is a job, with what it takes to write it down.
type Script struct {
	*steps.Job
	Commands steps.Commands
	// Approved names the file of the job's plan, against which each stage is verified. Saved says that it is no JSON.
	Approved string
	Saved    bool
	// Backups are the engine's own copies of the state, which the script makes private.
	Backups []string
	// Unsaved is where the engine leaves a state that it cannot store.
	Unsaved string

	out strings.Builder
}

const head = `#!/bin/sh
# Written by tfunwind. Each stage is planned to a file, verified against the approved
# plan, then applied. The script stops at the first failure that it may not retry.
# shellcheck disable=SC1003,SC1112,SC2016 # all that is in single quotes is meant as text
set -eu
`

const trap = `
work=$(mktemp -d) # private, since plan files hold secrets
%sfinish() {
  status=$?
  chmod 600 %s 2>/dev/null || true
  if [ "$status" -ne 0 ] && [ -s "$work/resume" ]; then
    if [ -e %[3]s ]; then
      printf 'First store the state that the engine could not, from %%s, with "state push".\n' %[3]s >&2%s
    fi
    echo 'To finish, once the cause is mended:' >&2
    cat "$work/resume" >&2
  fi
  rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' HUP INT TERM
`

const (
	planFile = `"$work/tfplan"`
	approved = `"$approved"`
)

// String is the script's text.
func (s *Script) String() string {
	s.out.Reset()
	s.out.WriteString(head)
	s.line("unset", strings.Join(engine.ArgumentVariables, " "))
	s.line("export TF_IN_AUTOMATION=1")
	s.line("approved=" + words.Shell(s.Approved))
	s.readVariables()
	marked, stateFlags := s.EditsState(), s.Flags.ForState()
	var undoFlag, undo string
	if marked {
		undoFlag = "undo=no\n"
		undo = "\n    elif [ \"$undo\" = yes ]; then\n      " + strings.Join(s.Commands.Own(stateFlags, "mark", "--undo"), " ") + " || true"
	}
	fmt.Fprintf(&s.out, trap, undoFlag, strings.Join(steps.Quoted(s.Backups...), " "), words.Shell(s.Unsaved), undo)
	for _, step := range s.Steps() {
		switch step := step.(type) {
		case steps.Compare:
			s.line("\necho '== comparing a fresh plan with the approved one'")
			s.line(s.Commands.OfEngine("plan", step.Flags, "-out="+planFile, ">/dev/null")...)
			s.line(s.verify("--stage", "0")...)
			s.line(append(s.Commands.Own(s.Flags, slices.Concat([]string{"step", "resume", approved}, s.Arguments())...), `>"$work/resume"`)...)
			s.line("echo 'If this script is cut short from here on, finish it with:'")
			s.line(`cat "$work/resume"`)
		case steps.Edit:
			s.line("\necho '== marking the state'")
			s.describeRekeys()
			s.line(append(s.Commands.Own(s.Flags, "mark", approved, "--marks-only", "--rekey"), ">/dev/null")...)
			s.line("undo=yes # until a stage has succeeded")
		case steps.Recheck:
			s.line("\necho '== planning what the re-keys leave'")
			s.line(s.Commands.OfEngine("plan", step.Flags, "-out="+planFile, ">/dev/null")...)
			s.line(s.verify("--rest")...)
		case steps.RecordMoves:
			s.line("\nmoves=$(" + strings.Join(s.Commands.Own(s.Flags, "step", "moves", approved), " ") + ")")
			s.line(`if [ "$moves" = pending ]; then`)
			s.line("  echo '== recording the pending moves'")
			s.indented(s.Commands.OfEngine("plan", step.PlanFlags, "-out="+planFile, ">/dev/null")...)
			s.indented(s.verify()...)
			s.indented(s.Commands.OfEngine("apply", step.ApplyFlags, planFile)...)
			s.line("fi")
		case steps.Wait:
			s.line("sleep", seconds(step.Duration))
		case steps.Stage:
			s.stage(step)
			if marked && step.Number == 1 {
				s.line("undo=no")
			}
		}
	}
	if marked {
		s.line()
		s.line(s.Commands.Own(stateFlags, "mark", "--done")...)
	}
	return s.out.String()
}

func (s *Script) describeRekeys() {
	if !s.Rekeys() {
		return
	}
	for _, k := range s.Whole.Rekeys {
		s.line("# Re-key: " + printable.Line(explain.Rekey(k.From, k.To, k.Deleted)) + ".")
	}
}

func (s *Script) verify(options ...string) []string {
	return s.Commands.Own(s.Flags, slices.Concat([]string{"verify", planFile, "--approved", approved}, options)...)
}

func (s *Script) stage(stage steps.Stage) {
	number := strconv.Itoa(stage.Number)
	s.line(fmt.Sprintf("\necho '== stage %d of %d'", stage.Number, stage.Of))
	if !stage.Planned {
		s.line(s.Commands.OfEngine("plan", stage.PlanFlags(), "-out="+planFile)...)
		s.line(s.verify("--stage", number)...)
	}
	apply := s.Commands.OfEngine("apply", stage.ApplyFlags, planFile)
	if stage.Retries == 0 {
		s.line(apply...)
		return
	}
	s.line("retries="+strconv.Itoa(stage.Retries), "backoff="+seconds(stage.Backoff))
	s.line("while :; do")
	s.line(`  rm -f "$work/applied"`)
	// Were tee to die of an interrupt, the engine would die of the broken pipe, with the state unsaved.
	s.indented(slices.Concat([]string{"{"}, apply, []string{`&& : >"$work/applied"; } 2>&1 |`})...)
	s.line(`    (trap '' HUP INT TERM && tee "$work/log")`)
	s.line(`  if [ -e "$work/applied" ]; then break; fi`)
	s.line(`  [ "$retries" -gt 0 ] && [ ! -e`, words.Shell(s.Unsaved), "] || exit 1")
	s.indented(append(s.Commands.Own(s.Flags, "step", "passing", approved), `<"$work/log"`)...)
	s.line(`  echo "That error may pass. Trying stage`, number, `again in ${backoff}s."`)
	s.line(`  sleep "$backoff"`)
	s.line(fmt.Sprintf("  retries=$((retries - 1)) backoff=$((backoff * 2 > %[1]s ? %[1]s : backoff * 2))", seconds(max(steps.LongestBackoff, stage.Backoff))))
	again := s.Commands.OfEngine("plan", slices.Concat(stage.Flags, stage.Bounds), "-out="+planFile)
	if len(stage.Replace) > 0 {
		s.line("  owed=$(" + strings.Join(s.Commands.Own(s.Flags, "step", "replaces", approved, number), " ") + ")")
		s.line(`  eval "set -- $owed"`)
		again = append(again, `"$@"`)
	}
	s.indented(again...)
	s.indented(s.verify("--stage", number, "--retry")...)
	s.line("done")
}

func seconds(d time.Duration) string { return strconv.Itoa(int((d + time.Second - 1) / time.Second)) }

const width = 100

// line joins shell words, going on to a new line where one gets long.
func (s *Script) line(parts ...string) {
	column := 0
	for i, part := range parts {
		switch {
		case i == 0:
		case column+len(part) > width:
			s.out.WriteString(" \\\n    ")
			column = 4
		default:
			s.out.WriteByte(' ')
		}
		s.out.WriteString(part)
		column += len(part) + 1
	}
	s.out.WriteByte('\n')
}

func (s *Script) indented(parts ...string) {
	s.out.WriteString("  ")
	s.line(parts...)
}
