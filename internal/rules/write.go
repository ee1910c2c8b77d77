package rules

import "fmt"

// WriteHold spells a rules file with one confirmed hold. Each list of the rule must have one member.
func WriteHold(rule Hold) string {
	// A Go string literal is a YAML one too.
	return fmt.Sprintf("holds:\n  - held: %q\n    by: %q\n    holders: %q\n    paths: %q\n", rule.Held[0], rule.By[0], rule.Holders[0], rule.Paths[0])
}
