package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// Flag is one of the engine's flags.
type Flag struct {
	Name string
	// Value is "" for a switch that was given without one.
	Value string
}

// String is the flag as one argument.
func (f Flag) String() string {
	if f.Value == "" {
		return "-" + f.Name
	}
	return "-" + f.Name + "=" + f.Value
}

// Flags are the flags that the user gave for the engine, in their order, which matters for variables.
type Flags []Flag

// Groups of flags, by what they do.
var (
	Variables = []string{"var", "var-file"}
	Targets   = []string{"target", "target-file"}
	Excludes  = []string{"exclude", "exclude-file"}
	Replaces  = []string{"replace"}
	Locking   = []string{"lock", "lock-timeout"}
	// Running flags are the ones that apply takes along with a saved plan.
	Running = slices.Concat(Locking, []string{"parallelism", "no-color", "compact-warnings", "consolidate-warnings", "consolidate-errors", "concise"})

	valued = slices.Concat(Variables, Targets, Excludes, Replaces,
		[]string{"lock-timeout", "parallelism", "out", "state", "state-out", "backup", "generate-config-out", "deprecation"})
)

// ours are the flags that tfunwind sets or stands in for, with what to do about each.
var ours = map[string]string{
	"auto-approve":      "give tfunwind --auto-approve, before the --",
	"out":               "tfunwind keeps its plan files private; leave it out",
	"json":              "tfunwind shows the engine's own text; leave it out",
	"detailed-exitcode": "`tfunwind check` gives exit codes; leave it out",
	"chdir":             "give tfunwind --chdir, before the --",
}

// refused are the flags that would take a step outside what tfunwind checks, or print secrets.
var refused = map[string]string{
	"state":               "set the path in a local backend block",
	"state-out":           "set the path in a local backend block",
	"backup":              "tfunwind makes its own backup; leave it out",
	"generate-config-out": "generate the configuration first, with the engine alone",
	"show-sensitive":      "tfunwind never prints secrets; leave it out",
}

// ArgumentVariables are the environment variables whose flags tfunwind takes over.
var ArgumentVariables = []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_CLI_ARGS_apply"}

// ParseFlags reads the flags in the environment, and then those given after "--".
func ParseFlags(arguments []string, getenv func(string) string) (Flags, error) {
	var all Flags
	for _, name := range ArgumentVariables {
		words, err := shellwords.Parse(getenv(name))
		if err != nil {
			return nil, fmt.Errorf("%s has an unbalanced quote or bracket; mend or unset it", name)
		}
		flags, err := parse(words, "in "+name)
		if err != nil {
			return nil, err
		}
		// A pipeline sets these for its other commands too, so they are no mistake, and no consent.
		all = append(all, slices.DeleteFunc(flags, func(f Flag) bool { return ours[f.Name] != "" })...)
	}
	flags, err := parse(arguments, "after --")
	if err != nil {
		return nil, err
	}
	for _, f := range flags {
		if advice := ours[f.Name]; advice != "" {
			return nil, fmt.Errorf("-%s cannot be passed on to the engine: %s", f.Name, advice)
		}
	}
	return append(all, flags...).Except("input"), nil
}

func parse(words []string, where string) (Flags, error) {
	var flags Flags
	for i := 0; i < len(words); i++ {
		if !strings.HasPrefix(words[i], "-") {
			// The word itself may be part of a secret that lost its quotes.
			return nil, fmt.Errorf("word %d %s is not a flag; check the quotes, and give the plan before the --", i+1, where)
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(words[i], "-"), "=")
		if !hasValue && slices.Contains(valued, name) {
			if i++; i == len(words) {
				return nil, fmt.Errorf("-%s %s needs a value", name, where)
			}
			value = words[i]
		}
		if advice := refused[name]; advice != "" {
			return nil, fmt.Errorf("-%s %s is not supported: %s", name, where, advice)
		}
		flags = append(flags, Flag{name, value})
	}
	return flags, nil
}

// Only keeps the named flags.
func (flags Flags) Only(names ...string) Flags {
	return slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool { return !slices.Contains(names, f.Name) })
}

// Except drops the named flags.
func (flags Flags) Except(names ...string) Flags {
	return slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool { return slices.Contains(names, f.Name) })
}

// With adds one flag for each value.
func (flags Flags) With(name string, values ...string) Flags {
	flags = slices.Clone(flags)
	for _, value := range values {
		flags = append(flags, Flag{name, value})
	}
	return flags
}

// Narrows reports whether the flags leave part of the configuration out of a plan.
func (flags Flags) Narrows() bool { return len(flags.Only(slices.Concat(Targets, Excludes)...)) > 0 }

// Arguments spells the flags for a command line.
func (flags Flags) Arguments() []string {
	arguments := make([]string, len(flags))
	for i, f := range flags {
		arguments[i] = f.String()
	}
	return arguments
}
