package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/order"
)

// A gate is the mildest result that fails a check. It is the value of --fail-on.
type gate string

const (
	onWarning gate = "warning"
	onStaged  gate = "staged"
	onBlocked gate = "blocked"
)

var gates = []string{string(onBlocked), string(onStaged), string(onWarning)}

func (g *gate) String() string { return string(*g) }
func (g *gate) Type() string   { return "string" }

func (g *gate) Set(level string) error {
	if !slices.Contains(gates, level) {
		return fmt.Errorf("use one of %s", strings.Join(gates, ", "))
	}
	*g = gate(level)
	return nil
}

// exit is 0 for a report that passes.
func (g gate) exit(report *order.Report) exitCode {
	warns := slices.ContainsFunc(slices.Concat(report.Findings, report.ToRun().Findings), func(f order.Finding) bool { return f.Severity == order.Warning })
	switch {
	case g == onBlocked && report.ToRun().Verdict != order.Blocked: // apply runs it, if need be after re-keys
		return 0
	case report.Verdict == order.Blocked:
		return exitBlocked
	case report.Verdict == order.Staged, warns && g == onWarning:
		return exitStaged
	}
	return 0
}
