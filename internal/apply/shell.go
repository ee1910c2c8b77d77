package apply

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

func quoted(arguments ...string) []string {
	list := make([]string, len(arguments))
	for i, argument := range arguments {
		list[i] = words.Shell(argument)
	}
	return list
}

var notInShellName = regexp.MustCompile(`\W`)

// secretSource returns the environment variable that stands for a flag's value in what is
// printed, or "" if the value is no secret.
func (j *Job) secretSource(f engine.Flag) string {
	name, value, _ := strings.Cut(f.Value, "=")
	if f.Name != "var" {
		return ""
	}
	// An ephemeral variable shows in plan JSON only by lacking its value.
	planned, recorded := j.Plan.Variables[name]
	ephemeral := !recorded || !j.Plan.Config.HasSource && planned.IsString() && planned.Text() != value && value == j.lastValue(name)
	if ephemeral || j.Plan.Config.SecretVariable(name) || j.Plan.Reveals(value) {
		return "TF_VAR_" + notInShellName.ReplaceAllString(name, "_")
	}
	return ""
}

func (j *Job) lastValue(variable string) (value string) {
	for _, f := range j.Engine.Flags.Only("var") {
		if given, ok := strings.CutPrefix(f.Value, variable+"="); ok {
			value = given
		}
	}
	return value
}

// Secrets lists the environment variables from which printed commands take sensitive values.
func (j *Job) Secrets() []string {
	var names []string
	for _, f := range j.Engine.Flags {
		if name := j.secretSource(f); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Shell spells flags as shell words, with no secret in them.
func (j *Job) Shell(flags engine.Flags) []string {
	list := make([]string, len(flags))
	for i, f := range flags {
		list[i] = words.Shell(f.String())
		if source := j.secretSource(f); source != "" {
			name, _, _ := strings.Cut(f.Value, "=")
			list[i] = words.Shell("-var="+name+"=") + `"${` + source + `:?}"`
		}
	}
	return list
}

// engineCommand spells one of the engine's commands. The tail is in shell syntax already.
func (j *Job) engineCommand(command string, flags engine.Flags, tail string) []string {
	return slices.Concat(quoted(j.Engine.Prefix()...), []string{command}, j.Shell(flags), []string{tail})
}

// ownCommand spells a tfunwind command, whose head is in shell syntax already.
func (j *Job) ownCommand(flags engine.Flags, head ...string) []string {
	command := slices.Concat([]string{"tfunwind"}, head, quoted(j.Shared...))
	if len(flags) > 0 {
		command = slices.Concat(command, []string{"--"}, j.Shell(flags))
	}
	return command
}

// Resume is the command that finishes the job from the state alone, given the stages still to run.
func (j *Job) Resume(stages []order.Stage, options ...string) string {
	flags := slices.Concat(j.Engine.Flags.Except(selecting...), j.bounds())
	var owed []string
	for _, stage := range stages {
		flags = flags.With("replace", stage.Replace...)
		for _, address := range stage.Replace {
			owed = append(owed, marks.Fingerprint(j.Plan.Find(address, "").ID()))
		}
	}
	// A kill can come between a replace and the next printing of this command.
	if len(owed) > 0 {
		options = append(slices.Clone(options), "--owed", strings.Join(owed, ","))
	}
	return j.applyCommand(flags, options)
}

func (j *Job) applyCommand(flags engine.Flags, options []string) string {
	var environment []string
	if workspace := os.Getenv("TF_WORKSPACE"); workspace != "" {
		environment = append(environment, "TF_WORKSPACE="+words.Shell(workspace))
	}
	// Their flags are spelled out, and a -replace among them may be done.
	for _, name := range engine.ArgumentVariables {
		if os.Getenv(name) != "" {
			environment = append(environment, name+"=''")
		}
	}
	return strings.Join(append(environment, j.ownCommand(flags, append([]string{"apply"}, options...)...)...), " ")
}
