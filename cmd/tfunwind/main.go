// Command tfunwind finds the deletes in a Terraform or OpenTofu plan that a cloud would
// refuse, prints and draws a safe order, and carries it out.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/tfunwind/tfunwind/internal/crash"
	"github.com/tfunwind/tfunwind/internal/printable"
)

// version is stamped by the release build.
var version string

// exitCode ends a command that has said all there is to say.
type exitCode int

const (
	exitError   exitCode = 1
	exitStaged  exitCode = 2
	exitBlocked exitCode = 3
)

func (c exitCode) Error() string { return fmt.Sprintf("exit %d", int(c)) }

func main() {
	// Nearly all that is read stays in use, so collecting at the default pace frees little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150)
	}
	crash.BySignal()
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.exitCodeOf(func() error { return a.rootCommand().ExecuteContext(context.Background()) }))
}

// exitCodeOf runs a command, and says how it failed, if it did.
func (a *app) exitCodeOf(command func() error) int {
	err := crash.AsError(command)
	code := exitError
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		a.say("tfunwind: interrupted")
	case !errors.As(err, &code):
		a.say("tfunwind: " + err.Error())
	}
	return int(code)
}

// say writes a line to standard error, the one stream whose failure cannot be reported.
func (a *app) say(text string) { _, _ = fmt.Fprintln(a.stderr, printable.Lines(text)) }

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
