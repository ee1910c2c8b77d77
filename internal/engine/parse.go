package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

const (
	allArguments   = "TF_CLI_ARGS"
	planArguments  = "TF_CLI_ARGS_plan"
	applyArguments = "TF_CLI_ARGS_apply"
	pushArguments  = "TF_CLI_ARGS_state_push"
)

// ArgumentVariables would reach the commands that tfunwind runs, where they could hide a -target,
// force a push or break `show`. So they are read once, and kept from the engine.
var ArgumentVariables = []string{allArguments, planArguments, applyArguments, pushArguments, "TF_CLI_ARGS_state_pull", "TF_CLI_ARGS_show"}

var valued = slices.Concat(Variables, Targets, Excludes, Replaces,
	[]string{"lock-timeout", "parallelism", "out", "state", "state-out", "backup", "generate-config-out", "deprecation", "invoke", "json-into"})

// ours are the flags that tfunwind sets or stands in for, with what to do about each.
var ours = map[string]string{
	"auto-approve":      "give tfunwind --auto-approve, before the --",
	"out":               "tfunwind keeps its plan files private; leave it out",
	"json":              "tfunwind shows the engine's own text; leave it out",
	"json-into":         "each stage would overwrite the file; leave it out",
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

// ParseFlags reads the flags in the environment, and then those given after "--". The engine
// puts a command's own variable before TF_CLI_ARGS, so the general one wins.
func ParseFlags(arguments []string, getenv func(string) string) (Flags, error) {
	var all Flags
	for _, name := range []string{planArguments, applyArguments, pushArguments, allArguments} {
		words, err := shellwords.Parse(getenv(name))
		if err != nil {
			return nil, fmt.Errorf("%s has an unbalanced quote or bracket; mend or unset it", name)
		}
		flags, err := parse(words, name, "in "+name)
		if err != nil {
			return nil, err
		}
		if name == pushArguments {
			flags = flags.Only(slices.Concat(locking, pushOnly)...)
		}
		// A pipeline sets these for its other commands too, so they are no mistake, and no consent.
		all = append(all, slices.DeleteFunc(flags, func(f Flag) bool { return ours[f.Name] != "" })...)
	}
	flags, err := parse(arguments, "", "after --")
	if err != nil {
		return nil, err
	}
	for i, f := range flags {
		if advice := ours[f.Name]; advice != "" {
			return nil, fmt.Errorf("-%s cannot be passed on to the engine: %s", f.Name, advice)
		}
		if f.Name == "var" && !strings.Contains(f.Value, "=") {
			if flags[i].Value, err = valueFor(f.Value, all, getenv); err != nil {
				return nil, err
			}
		}
	}
	return append(all, flags...).Except("input"), nil
}

var (
	variableName   = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)
	notInShellName = regexp.MustCompile(`\W`)
)

// VariableSource is the environment variable from which a -var flag with no value takes it.
func VariableSource(variable string) string {
	return "TF_VAR_" + notInShellName.ReplaceAllString(variable, "_")
}

// valueFor completes -var=NAME, which is how a printed command spells a variable.
func valueFor(variable string, inEnvironment Flags, getenv func(string) string) (string, error) {
	if !variableName.MatchString(variable) {
		return "", fmt.Errorf("a -var after -- is neither NAME=VALUE nor a NAME; check the quotes")
	}
	for _, f := range slices.Backward(inEnvironment) {
		if f.Variable() == variable {
			return f.Value, nil
		}
	}
	if value := cmp.Or(getenv("TF_VAR_"+variable), getenv(VariableSource(variable))); value != "" {
		return variable + "=" + value, nil
	}
	return "", fmt.Errorf("-var=%s has no value; set %s to it, or write -var=%[1]s=VALUE", variable, VariableSource(variable))
}

func parse(words []string, from, where string) (Flags, error) {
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
		flags = append(flags, Flag{name, value, from})
	}
	return flags, nil
}
