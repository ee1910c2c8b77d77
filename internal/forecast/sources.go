package forecast

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// RemoteState is the type of the data source by which one stack reads another's outputs.
const RemoteState = "terraform_remote_state"

// source is a shift that an expression may read.
type source struct {
	*Shift
	// sure says that the references lead to it, and named that they name this very output or variable.
	sure, named bool
}

func (s source) apply(p pending) (next pending, lost []string, follows bool) {
	if next, lost = s.rewrite(p, s.sure); len(lost) > 0 || !s.named {
		return next, lost, len(lost) > 0
	}
	next, follows = s.grow(p)
	return next, nil, follows
}

func readOf(name string) func(config.Input) bool {
	return func(read config.Input) bool { return read.Name == name }
}

func isVariable(name string) bool { return strings.HasPrefix(name, "var.") }

// sources lists the shifts behind an expression of an object, or of an output if that is nil.
func (f *forecaster) sources(reads config.Inputs, o *plan.Object) []source {
	var found []source
	for _, read := range reads.List {
		namesOutput := strings.Contains(read.Name, RemoteState) && len(read.Path) > 1
		for _, s := range f.reaching[read.Name] {
			if !namesOutput || read.Path[1] == s.Output {
				found = append(found, source{s, true, namesOutput || isVariable(read.Name)})
			}
		}
	}
	if !reads.Hidden {
		return found
	}
	// Where the references are hidden, the state still records the blocks behind them.
	for _, name := range slices.Sorted(maps.Keys(f.reaching)) {
		if o == nil || o.Before == "" || o.At.Data || isVariable(name) || slices.Contains(o.DependsOn, addr.Block(name)) {
			for _, s := range f.reaching[name] {
				found = append(found, source{Shift: s})
			}
		}
	}
	return found
}

// mayTouch searches an object's JSON text for the values that leave.
func (s *Shift) mayTouch(o *plan.Object) bool {
	return len(s.leaving) == 0 || slices.ContainsFunc(s.leaving, func(old string) bool {
		return strings.Contains(string(o.After), old) || strings.ContainsAny(old, escapedInJSON)
	})
}

const escapedInJSON = "\"\\<>&\n\t"

// readsOf says what an attribute reads. With guess set, a nested block that has no expression may be a dynamic one.
func (f *forecaster) readsOf(o *plan.Object, block *config.Block, attribute string, value rawjson.Value, guess bool) config.Inputs {
	switch {
	case block == nil:
		return config.Inputs{Hidden: guess && attribute != "id" && !f.hasFollowingChild(o)}
	case block.Ignores(attribute) && !o.Change.Creates():
		return config.Inputs{}
	case !block.Sets(attribute):
		nested := guess && !f.plan.Config.HasSource && value.IsList() && slices.ContainsFunc(value.List(), rawjson.Value.IsObject)
		return config.Inputs{Hidden: nested && !f.hasFollowingChild(o)}
	}
	key := blockAttribute{block, attribute}
	if _, known := f.reads[key]; !known {
		f.reads[key] = f.plan.Config.AttributeInputs(block, attribute)
	}
	return f.reads[key]
}

// hasFollowingChild reports whether an object that follows has this one's id, as a standalone firewall rule has its group's.
func (f *forecaster) hasFollowingChild(o *plan.Object) bool {
	for child := range f.changes {
		if child != o && o.ID() != "" && slices.Contains(child.DependsOn, o.Block) && slices.Contains(child.Before.Texts(), o.ID()) {
			return true
		}
	}
	return false
}

// Feed adds the shifts of an upstream stack that a variable's value comes from. Where the stack is
// not known to take that stack's outputs, only a value that cannot be there by chance shows it.
func (in Inputs) Feed(name string, value rawjson.Value, shifts []*Shift, declared bool) {
	for _, s := range shifts {
		if declared && s.before.IsNull() && s.Output == name && len(value.Leaves()) > 0 {
			// The output is new, so the variable has a mock value.
			mock := *s
			mock.leaving = value.Leaves()
			in["var."+name] = append(in["var."+name], &mock)
			continue
		}
		// A variable with no type gets a collection as its JSON text.
		same := rawjson.Equal(value, s.before) || value.IsString() && !s.before.IsNull() && rawjson.Equal(rawjson.Of([]byte(value.Text())), s.before) && !s.before.IsEmpty()
		sure := declared && (s.Output == name || !s.before.IsEmpty())
		if same && (sure || s.Output == name) || slices.ContainsFunc(value.Leaves(), func(text string) bool { return s.loses(text, false) }) {
			in["var."+name] = append(in["var."+name], s)
		}
	}
}
