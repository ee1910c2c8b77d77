package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
)

// Failure is a command of the engine's that did not succeed.
type Failure struct {
	// Command names the command, without its flags, which may hold secrets.
	Command string
	// Output is its errors, from either stream.
	Output string
	Cause  error
	// fromRemote is the part of Output that came on standard output, as a remote run's errors do.
	fromRemote string
}

func (f *Failure) Error() string { return fmt.Sprintf("`%s` failed (%v)", f.Command, f.Cause) }

func (f *Failure) Unwrap() error { return f.Cause }

var (
	colours    = regexp.MustCompile("\x1b\\[[0-9;]*m")
	errorStart = regexp.MustCompile(`(?m)^[│ ]*Error: `)
)

func newFailure(command, stdout, stderr string, cause error) *Failure {
	f := &Failure{Command: command, Cause: cause}
	stdout = colours.ReplaceAllString(stdout, "")
	if at := errorStart.FindStringIndex(stdout); at != nil {
		f.fromRemote = stdout[at[0]:]
	}
	f.Output = colours.ReplaceAllString(stderr, "") + f.fromRemote
	return f
}

// Said reports whether the engine's errors have any of the phrases, however they were wrapped and coloured.
func (f *Failure) Said(phrases ...string) bool {
	text := strings.Join(strings.Fields(strings.ReplaceAll(colours.ReplaceAllString(f.Output, ""), "│", " ")), " ")
	return slices.ContainsFunc(phrases, func(phrase string) bool { return phrase != "" && strings.Contains(text, phrase) })
}

// Said reports whether an error is a Failure with any of the phrases.
func Said(err error, phrases ...string) bool {
	var failure *Failure
	return errors.As(err, &failure) && failure.Said(phrases...)
}

// withOutput is the error, with the engine's own words for where they were not shown.
func withOutput(err error) error {
	var failure *Failure
	if errors.As(err, &failure) && strings.TrimSpace(failure.Output) != "" {
		return fmt.Errorf("%w:\n%s", err, printable.Lines(strings.TrimSpace(failure.Output)))
	}
	return err
}

// FailureIn reads the errors in a log that has both of the engine's streams.
func FailureIn(log string) *Failure { return newFailure("", log, "", nil) }
