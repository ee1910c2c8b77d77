package explain

import "github.com/tfunwind/tfunwind/internal/words"

// InStack adds to a name the stack that it is in, if any.
func InStack(name, stack string) string {
	if stack == "" {
		return name
	}
	return name + " (in " + stack + ")"
}

// OutputEdge says why a change waits for one in another stack.
func OutputEdge(output string) string { return "it takes its new value from the output " + output }

// Step says what one stack does in one phase.
func Step(stack string, backward bool, operations int, publishes bool) string {
	var work []string
	if operations > 0 {
		work = append(work, "run "+words.Count(operations, "operation"))
	}
	if publishes {
		work = append(work, "publish the outputs")
	}
	switch {
	case len(work) == 0:
		return stack + ": no change"
	case backward:
		return stack + ", on the way back: " + words.All(work)
	}
	return stack + ": " + words.All(work)
}
