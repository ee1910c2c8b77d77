package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Flag is one of the engine's flags.
type Flag struct {
	Name string
	// Value is "" for a switch that was given without one.
	Value string
	// From is the environment variable that gave the flag, or "".
	From string
}

// String is the flag as one argument.
func (f Flag) String() string {
	if f.Value == "" {
		return "-" + f.Name
	}
	return "-" + f.Name + "=" + f.Value
}

// Variable is the name of the variable that a -var flag sets, and "" for any other flag.
func (f Flag) Variable() string {
	if f.Name != "var" {
		return ""
	}
	name, _, _ := strings.Cut(f.Value, "=")
	return name
}

// Flags are the flags that the user gave for the engine, in their order, since the later wins.
type Flags []Flag

// Groups of flags, by what they do.
var (
	Variables = []string{"var", "var-file"}
	Targets   = []string{"target", "target-file"}
	Excludes  = []string{"exclude", "exclude-file"}
	Replaces  = []string{"replace"}

	locking = []string{"lock", "lock-timeout"}
	// running flags say how a command runs, and not what it does. Apply takes them along with a saved plan.
	running   = slices.Concat(locking, []string{"parallelism", "no-color", "compact-warnings", "consolidate-warnings", "consolidate-errors", "concise", "deprecation"})
	applyOnly = []string{"suppress-forget-errors"}
	pushOnly  = []string{"ignore-remote-version"}
)

// ForPlan keeps the flags that a plan takes.
func (flags Flags) ForPlan() Flags {
	return flags.notFrom(pushArguments).Except(slices.Concat(applyOnly, pushOnly)...)
}

// ForApply keeps the flags that the apply of a saved plan takes, but for the variables.
func (flags Flags) ForApply() Flags {
	return flags.notFrom(planArguments, pushArguments).Only(slices.Concat(running, applyOnly)...)
}

// ForPush keeps the flags that `state push` takes, and gives -lock-timeout apart.
func (flags Flags) ForPush() (kept Flags, lockTimeout time.Duration) {
	kept = append(flags.notFrom(planArguments).Only(locking...), flags.Only(pushOnly...)...)
	for _, f := range kept.Only("lock-timeout") {
		lockTimeout, _ = time.ParseDuration(f.Value) // the plan has reported a bad one
	}
	return kept.Except("lock-timeout"), lockTimeout
}

// Repeatable keeps the flags that mean the same when they are given again after --, where all commands get them.
func (flags Flags) Repeatable() Flags {
	return slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool {
		return (f.From == planArguments || f.From == pushArguments) && slices.Contains(running, f.Name)
	})
}

func (flags Flags) notFrom(variables ...string) Flags {
	return slices.DeleteFunc(slices.Clone(flags), func(f Flag) bool { return slices.Contains(variables, f.From) })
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
		flags = append(flags, Flag{Name: name, Value: value})
	}
	return flags
}

// Values lists what the flags of one name are set to.
func (flags Flags) Values(name string) []string {
	var values []string
	for _, f := range flags.Only(name) {
		values = append(values, f.Value)
	}
	return values
}

// On reports whether a switch is given, and not set to false.
func (flags Flags) On(name string) bool {
	on := false
	for _, value := range flags.Values(name) {
		on, _ = strconv.ParseBool(value)
		on = on || value == ""
	}
	return on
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

// ForState keeps the flags that reading and writing the state may need.
func (flags Flags) ForState() Flags {
	return flags.Only(slices.Concat(Variables, locking, pushOnly)...)
}
