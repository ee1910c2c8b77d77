package approval

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Configuration has digests of a plan's configuration.
type Configuration struct {
	// Whole is that of the plan JSON's account, which leaves out locals and lifecycle settings.
	Whole Digest `json:"whole"`
	// Files come from a saved plan. Blocks serve only to name a difference where there are no files.
	Files  map[string]Digest `json:"files,omitempty"`
	Blocks map[string]Digest `json:"blocks,omitempty"`
}

func (k key) configuration(c *config.Config) Configuration {
	digests := Configuration{Whole: k.value(c.JSON()), Files: map[string]Digest{}, Blocks: map[string]Digest{}}
	for _, symbol := range c.Symbols {
		if symbol.Block != nil {
			digests.Blocks[symbol.Name] = k.value(symbol.Block.Expressions())
		}
	}
	if c.HasSource {
		for _, file := range c.Files() {
			// A checkout on Windows has other line ends.
			digests.Files[strings.TrimSpace(file.Module+" "+file.Name)] = k.text(strings.ReplaceAll(string(file.Data), "\r\n", "\n"))
		}
	}
	return digests
}

// shareable drops the blocks where files do their work, or where no key guards a constant in one from guessing.
func (c Configuration) shareable(keyed bool) Configuration {
	if len(c.Files) > 0 || !keyed {
		c.Blocks = nil
	}
	return c
}

func (a *Approval) addInputs(p *plan.Plan) {
	a.Configuration, a.Variables = a.key.configuration(p.Config), map[string]Digest{}
	shown := shownTexts(p, a.State.Keyed)
	for name, value := range p.Variables {
		secret := p.Config.SecretVariable(name)
		if secret && p.Config.OnlyForProviders(name) {
			a.Variables[name] = "" // credentials may rotate between the approval and the apply
			continue
		}
		a.Variables[name] = a.key.variable(value)
		// With no key, a value that nobody marked could be guessed too, so it must be one that the plan shows anyway.
		value.Walk(func(_ []string, leaf rawjson.Value) { secret = secret || !a.State.Keyed && !shown[leaf.Text()] })
		if secret || reveals(p, value) {
			a.secretVariables = append(a.secretVariables, name)
		}
	}
}

func shownTexts(p *plan.Plan, keyed bool) map[string]bool {
	shown := map[string]bool{"true": true, "false": true}
	for _, o := range p.Objects {
		if !keyed && o.Change != plan.NoOp {
			o.After.Walk(func(_ []string, leaf rawjson.Value) { shown[leaf.Text()] = true })
		}
	}
	return shown
}

// variable allows for a value from the command line being a string where a file gives a number or a boolean.
func (k key) variable(value rawjson.Value) Digest {
	if text := value.Text(); text != "" {
		return k.text(text)
	}
	return k.value(value)
}

// InputsDiffer says how a plan's state, configuration and variables differ from the approved ones.
func (a *Approval) InputsDiffer(p *plan.Plan) []string {
	var problems []string
	if !a.IsFor(p.Lineage) {
		problems = append(problems, "the state is not the approved one: check the workspace and the backend")
	}
	now := a.key.configuration(p.Config)
	where := differing(a.Configuration.Files, now.Files)
	if len(where) == 0 && now.Whole != a.Configuration.Whole {
		if where = differing(a.Configuration.Blocks, now.Blocks); len(where) == 0 {
			problems = append(problems, "the configuration is not the approved one")
		}
	}
	if len(where) > 0 {
		problems = append(problems, "the configuration is not the approved one: it differs in "+words.List(where))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Variables)) {
		if value, ok := p.Variables[name]; ok && a.Variables[name] != "" && a.Variables[name] != a.key.variable(value) {
			problems = append(problems, "the variable "+name+" does not have its approved value")
		}
	}
	return problems
}

// differing lists the names whose digests differ, if both sides have any.
func differing(a, b map[string]Digest) []string {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return a[name] == b[name] })
}

// Inputs is one digest of a plan's configuration and variables, keyed with a lineage. It leaves out sensitive values.
func Inputs(p *plan.Plan, lineage string) Digest {
	k := key(lineage)
	text := canonical(p.Config.JSON())
	for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
		if !p.Config.SecretVariable(name) {
			text += " " + string(k.variable(p.Variables[name]))
		}
	}
	return k.text(text)
}
