package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// editsDo says what the edits of each kind of fix come to.
var editsDo = map[diag.FixKind]string{
	diag.CreateFirst:     "the new object is created before the old one is deleted",
	diag.PassCreateFirst: "create_before_destroy spreads to it from its holder, since it lies in a downloaded module",
	diag.DeleteFirst:     "the old object is deleted first, and is missing for a moment",
	diag.RulesFirst:      "the new firewall rules are in force before the old ones go",
	diag.DependOn:        "a dependency keeps the order",
	diag.UsePrefix:       "the new object is created first, under a new name that the provider chooses. Check that nothing relies on the old name",
	diag.Move:            "the object moves to its new address",
	diag.MovedAlready:    "the object moves with its module",
	diag.ImportRule:      "the rule that exists is imported. Remove the import block once it is applied",
	diag.Forget:          "the rule leaves the state, and stays in the cloud",
	diag.RenameArgument:  "the value goes in the argument that takes it",
}

// Mended says what an edit does about a finding.
func Mended(f diag.Finding, fix diag.Fix) string {
	return fmt.Sprintf("Mends %s on %s: %s.", f.Code, Ref(f.Subject), editsDo[fix.Kind])
}

// Unmended says why no edit mends a finding, and what does.
func Unmended(u diag.Unmended) string {
	why := ""
	switch {
	case u.Obstacle != nil:
		why = " " + Obstacle(*u.Obstacle)
	case u.Harm != nil:
		why = fmt.Sprintf(" create_before_destroy would cause %s on %s.", u.Harm.Code, Ref(u.Harm.Subject))
	}
	parts := []string{fmt.Sprintf("No edit mends %s on %s.%s", u.Code, Ref(u.Subject), why)}
	if advice := Advice(u.Finding, false); advice != "" {
		parts = append(parts, "Fix: "+advice)
	}
	avoidsHarm := slices.ContainsFunc(u.Fixes, func(fix diag.Fix) bool { return len(fix.Postponed) > 0 })
	if advice := Advice(u.Finding, true); advice != "" && (u.Harm == nil || u.Harm.Code == diag.Cycle && avoidsHarm) {
		parts = append(parts, "With configuration only: "+advice)
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(parts, "\n"), "\n\n", "\n"), "\n", "\n  ")
}

// Obstacle says what keeps an edit from being made.
func Obstacle(o diag.Obstacle) string {
	return strings.NewReplacer("BLOCK", o.Block, "ARGUMENT", o.Argument).Replace(obstacles[o.Kind])
}

var obstacles = map[diag.ObstacleKind]string{
	diag.NoSource:        "BLOCK is not in the files here. Run this in the root module, or give --chdir.",
	diag.Outdated:        "BLOCK has changed since the plan was made. Plan again.",
	diag.NotConfigured:   "BLOCK is no longer in the configuration.",
	diag.Downloaded:      "BLOCK lies in a downloaded module.",
	diag.JSONSyntax:      "BLOCK is written in JSON, which a program usually generates. Make the edit there.",
	diag.NoArgument:      "BLOCK has no argument ARGUMENT to replace.",
	diag.ArgumentTaken:   "BLOCK sets ARGUMENT already, in a way that cannot be added to.",
	diag.StatementExists: "There is a ARGUMENT block for BLOCK already.",
	diag.NoImportID:      "The plan does not show an id by which to import BLOCK.",
}

// Reaches says that an edit also applies to objects that no finding is about.
func Reaches(block string, others []*plan.Object) string {
	return fmt.Sprintf("The edit to %s also reaches %s.", block, list(others))
}

// AddedReplaces warns of objects that are replaced only because of the edits. It names each one.
func AddedReplaces(objects []*plan.Object) string {
	text := fmt.Sprintf("WARNING: the edits add %s to the plan:", words.Count(len(objects), "replace"))
	for _, o := range objects {
		text += "\n  " + Label(o)
	}
	return text
}
