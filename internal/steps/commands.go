package steps

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/marks"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Commands spells commands as words for a POSIX shell. No word holds the value of a -var.
type Commands struct {
	// Engine is how each of the engine's command lines starts.
	Engine []string
	// Shared is the flags that all of tfunwind's commands take.
	Shared []string
	// Value, if set, spells what stands for a variable's value. By default that is its environment variable.
	Value func(variable string) string
}

// FromEnvironment spells a reference to the environment variable that holds a variable's value.
func FromEnvironment(variable string) string { return `"${` + engine.VariableSource(variable) + `:?}"` }

// Quoted makes one shell word of each argument.
func Quoted(arguments ...string) []string {
	list := make([]string, len(arguments))
	for i, argument := range arguments {
		list[i] = words.Shell(argument)
	}
	return list
}

// Flags spells the engine's flags.
func (c Commands) Flags(flags engine.Flags) []string {
	value := c.Value
	if value == nil {
		value = FromEnvironment
	}
	list := Quoted(flags.Arguments()...)
	for i, f := range flags {
		if name := f.Variable(); hasValue(f) {
			list[i] = words.Shell("-var="+name+"=") + value(name)
		}
	}
	return list
}

// hasValue reports whether a flag is a -var with something to hide.
func hasValue(f engine.Flag) bool { return f.Name == "var" && f.Value != f.Variable()+"=" }

// OfEngine spells one of the engine's commands. The tail is in shell syntax already.
func (c Commands) OfEngine(command string, flags engine.Flags, tail ...string) []string {
	return slices.Concat(Quoted(c.Engine...), []string{command}, c.Flags(flags), tail)
}

// Own spells a tfunwind command, whose head is in shell syntax already.
func (c Commands) Own(flags engine.Flags, head ...string) []string {
	return c.own(head, c.Flags(flags.Repeatable()))
}

func (c Commands) own(head, flags []string) []string {
	command := slices.Concat([]string{"tfunwind"}, head, Quoted(c.Shared...))
	if len(flags) > 0 {
		command = slices.Concat(command, []string{"--"}, flags)
	}
	return command
}

// Arguments spells the pace as tfunwind's flags.
func (p Pace) Arguments() []string {
	var arguments []string
	if p.Settle > 0 {
		arguments = append(arguments, "--settle", p.Settle.String())
	}
	if p.Retries > 0 {
		arguments = append(arguments, "--retries", strconv.Itoa(p.Retries))
	}
	return arguments
}

// TokenFile starts a --resume value that names a file, in place of a token.
const TokenFile = "@"

// Resume is the indented command that finishes a job under its approval, after a line on what it needs, if anything.
func (c Commands) Resume(j *Job, a *approval.Approval, lineage string, options ...string) (string, error) {
	if a.State.Workspace != "" {
		options = append([]string{"--workspace", words.Shell(a.State.Workspace)}, options...)
	}
	return c.ResumeUnder(a, lineage, j.ResumeFlags(), append(options, j.Arguments()...)...)
}

// Resumable is an approval of one stack or of several.
type Resumable interface {
	Token() string
	Write(io.Writer) error
}

// ResumeUnder is Resume for any approval. The lineage names the private file for one that is too large for a command line.
func (c Commands) ResumeUnder(a Resumable, lineage string, flags engine.Flags, options ...string) (string, error) {
	var needs []string
	token := a.Token()
	if len(token) > CommandBytes()*3/4 {
		var data bytes.Buffer
		file := marks.PrivateFile(lineage, "approval.json")
		if err := a.Write(&data); err != nil {
			return "", err
		}
		if err := marks.WritePrivate(file, data.Bytes()); err != nil {
			return "", err
		}
		token, needs = words.Shell(TokenFile+file), append(needs, "(On another machine, it needs a copy of "+file+".)")
	}
	return c.Apply(flags, needs, append(options, "--resume", token)...), nil
}

// Apply is an indented `tfunwind apply`, after the lines on what it needs. The options are in shell syntax already.
func (c Commands) Apply(flags engine.Flags, needs []string, options ...string) string {
	flags = flags.Repeatable()
	var sources []string
	for i, f := range flags {
		if name := f.Variable(); hasValue(f) {
			if flags[i].Value = name; !slices.Contains(sources, engine.VariableSource(name)) {
				sources = append(sources, engine.VariableSource(name))
			}
		}
	}
	if len(sources) > 0 {
		needs = append(needs, "(No -var value is printed. Set "+words.All(sources)+", or keep the same TF_CLI_ARGS variables.)")
	}
	head := append([]string{"apply"}, options...)
	return strings.Join(append(needs, "  "+strings.Join(c.own(head, Quoted(flags.Arguments()...)), " ")), "\n")
}
