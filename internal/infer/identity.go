package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// These tell what an object is, wherever the state has it.

// Remote reports whether an object exists anywhere but in the state.
func (w *World) Remote(o *plan.Object) bool { return w.about(o.At.Type).remote }

// Exclusive reports whether the cloud refuses a second firewall rule for the same traffic.
func (w *World) Exclusive(o *plan.Object) bool {
	return w.traffic(o).Duplicates != rules.AllowedDuplicates
}

// Allows spells what a standalone firewall rule lets through, before or after the plan. It is "" for any other object.
func (w *World) Allows(o *plan.Object, after bool) string {
	if format := w.traffic(o); format == nil || len(format.Blocks) > 0 {
		return ""
	}
	var lines []string
	for _, p := range w.permissions(sideOf{o, after}) {
		lines = append(lines, fmt.Sprint(p))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
