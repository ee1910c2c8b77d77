package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
)

// A script holds no -var value. It reads each from the approved plan when it runs, or else from the environment.

// inPlan reports whether a variable's value can be read from the approved plan.
func (s *Script) inPlan(variable string) bool {
	if _, err := Variable(s.Plan, variable); err != nil {
		return false
	}
	// An ephemeral variable shows in plan JSON only by lacking its value.
	if planned := s.Plan.Variables[variable]; !s.Plan.Config.HasSource && planned.IsString() && planned.Text() != s.given(variable) {
		return false
	}
	neededToOpen := slices.ContainsFunc(s.Plan.Config.Declarations("var."+variable), func(d config.Declaration) bool { return config.Argument(d.Body, "const") != nil })
	return !s.Saved || !s.Encrypted && !neededToOpen
}

// given is the last value that a -var flag gives a variable.
func (s *Script) given(variable string) (value string) {
	for _, f := range s.Flags {
		if f.Variable() == variable {
			value = strings.TrimPrefix(f.Value, variable+"=")
		}
	}
	return value
}

func (s *Script) variables() []string {
	var names []string
	for _, f := range s.Flags {
		if name := f.Variable(); name != "" && f.Value != name+"=" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Needs lists the environment variables that must be set before the script runs.
func (s *Script) Needs() []string {
	var needed []string
	for _, name := range s.variables() {
		if !s.inPlan(name) {
			needed = append(needed, engine.VariableSource(name))
		}
	}
	return needed
}

func (s *Script) readVariables() {
	read := slices.DeleteFunc(s.variables(), func(name string) bool { return !s.inPlan(name) })
	toOpen := slices.DeleteFunc(s.Flags.Only(engine.Variables...), func(f engine.Flag) bool { return slices.Contains(read, f.Variable()) })
	s.Commands.Value = func(variable string) string {
		if at := slices.Index(read, variable); at >= 0 {
			return fmt.Sprintf(`"${value%d%%.}"`, at+1)
		}
		return steps.FromEnvironment(variable)
	}
	for i, name := range read {
		// The full stop keeps the shell from dropping line breaks at the end.
		command := s.Commands.Own(toOpen, "step", "variable", approved, words.Shell(name))
		s.line(fmt.Sprintf("value%d=$(%s && echo .)", i+1, strings.Join(command, " ")))
	}
}

// Variable spells a plan's value of a variable as a -var flag takes it. It refuses a secret.
func Variable(p *plan.Plan, name string) (string, error) {
	value, recorded := p.Variables[name]
	secret := p.Config.SecretVariable(name)
	value.Walk(func(_ []string, leaf rawjson.Value) { secret = secret || p.Reveals(leaf.Text()) })
	switch {
	case !recorded || secret:
		return "", fmt.Errorf("the variable %s is sensitive, or not in the plan", name)
	case value.IsString():
		return value.Text(), nil
	}
	// JSON is an HCL expression, but for the templates in its strings.
	return strings.NewReplacer("${", "$${", "%{", "%%{").Replace(string(value)), nil
}
