package steps

import "github.com/tfunwind/tfunwind/internal/rules"

// PassingErrors lists the phrases of errors that may pass with time: those that say
// that something is still in use, and then all of them.
func PassingErrors(known *rules.File) (inUse, all []string) {
	for _, passing := range known.Passing {
		inUse, all = append(inUse, passing.InUse...), append(all, passing.NotVisible...)
	}
	return inUse, append(all, inUse...)
}
