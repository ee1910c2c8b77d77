package apply

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/words"
)

const scriptHead = `#!/bin/sh
# Written by tfunwind. Each stage is planned to a file, verified against the approved
# plan, then applied. The script stops at the first failure.
# shellcheck disable=SC1003,SC1112,SC2016 # all that is in single quotes is meant as text
set -eu
unset TF_CLI_ARGS TF_CLI_ARGS_plan TF_CLI_ARGS_apply # their flags are written out below
export TF_IN_AUTOMATION=1
`

const scriptTrap = `
work=$(mktemp -d) # private, since plan files hold secrets
%sfinish() {
  status=$?
  chmod 600 %s 2>/dev/null || true%s
  if [ "$status" -ne 0 ] && [ -f "$work/resume" ]; then
    echo 'To finish, once the cause is mended:' >&2
    cat "$work/resume" >&2
  fi
  rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' HUP INT TERM
`

// Script writes the steps as POSIX sh. It verifies against the approved plan in the named file.
func (j *Job) Script(approved string, settleFor time.Duration) string {
	var out strings.Builder
	line := func(parts ...string) { out.WriteString(wrap(parts) + "\n") }
	marked, stages := len(j.Report.Marks) > 0, j.Stages()
	variables := j.Engine.Flags.Only(slices.Concat(engine.Variables, engine.Locking)...)

	out.WriteString(scriptHead)
	line("approved=" + words.Shell(approved))
	var undoFlag, undo string
	if marked {
		undoFlag = "undo=no\n"
		undo = "\n  if [ \"$undo\" = yes ] && " + strings.Join(j.ownCommand(variables, "mark", "--undo"), " ") + "; then\n    rm -f \"$work/resume\"\n  fi"
	}
	fmt.Fprintf(&out, scriptTrap, undoFlag, strings.Join(quoted(j.Engine.Backups()...), " "), undo)

	const file, output = `"$work/tfplan"`, `-out="$work/tfplan"`
	verify := func(number int) {
		line(j.ownCommand(j.Engine.Flags, "verify", file, "--approved", `"$approved"`, "--stage", strconv.Itoa(number))...)
	}
	for _, s := range j.steps() {
		switch s.verb {
		case planAfresh:
			line("\necho '== comparing a fresh plan with the approved one'")
			line(j.engineCommand("plan", freshFlags(j.Engine), output+" >/dev/null")...)
		case compare, verifyStage:
			verify(s.number)
		case mark:
			line("\necho '== marking the state'")
			line(append(j.ownCommand(j.Engine.Flags, "mark", `"$approved"`), ">/dev/null")...)
			line("undo=yes # until something is applied")
		case settle:
			if settleFor > 0 {
				line("sleep", strconv.Itoa(int((settleFor+time.Second-1)/time.Second)))
			}
		case planStage:
			line(fmt.Sprintf("\necho '== stage %d of %d'", s.number, len(stages)))
			line(hereDocument(`cat >"$work/resume"`, "  "+j.Resume(stages[s.number-1:])))
			line(j.engineCommand("plan", j.planFlags(s.stage), output)...)
		case applyStage:
			if marked && s.number == 1 {
				line("undo=no")
			}
			line(j.engineCommand("apply", j.applyFlags(), file)...)
		}
	}
	if marked {
		line()
		line(j.ownCommand(variables, "mark", "--done")...)
	}
	return out.String()
}

// hereDocument feeds text to a command, with an end mark that the text does not hold.
func hereDocument(command, text string) string {
	end := "END"
	for strings.Contains(text, end) {
		end += "_"
	}
	return command + " <<'" + end + "'\n" + text + "\n" + end
}

const scriptWidth = 100

// wrap joins shell words, going on to a new line where one gets long.
func wrap(parts []string) string {
	var out strings.Builder
	column := 0
	for i, part := range parts {
		switch {
		case i == 0:
		case column+len(part) > scriptWidth:
			out.WriteString(" \\\n  ")
			column = 2
		default:
			out.WriteByte(' ')
		}
		out.WriteString(part)
		column += len(part) + 1
	}
	return out.String()
}
