package estate

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/forecast"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Backend says where a state is stored. The zero Backend is not known.
type Backend struct {
	Type, Workspace string
	// File is the absolute path of a local state, and Settings are those of any other backend.
	File     string
	Settings rawjson.Value
}

// locating are the settings that tell one state from another, in any backend. The rest say how to log in.
var locating = []string{
	"address", "bucket", "container_name", "key", "namespace", "organization", "path", "prefix", "schema_name", "secret_suffix", "storage_account_name", "workspaces",
}

// isReadBy reports whether a remote state data source, in a root module's directory, reads this state.
func (b Backend) isReadBy(source *plan.Object, dir string) bool {
	settings := source.Stored("config")
	kind, workspace := source.Before.Get("backend").Text(), cmp.Or(source.Before.Get("workspace").Text(), "default")
	if kind == "local" {
		file := cmp.Or(settings.Get("path").Text(), "terraform.tfstate")
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		return b.File == filepath.Clean(file)
	}
	located := false
	for _, name := range locating {
		theirs, ours := settings.Get(name).Leaves(), b.Settings.Get(name).Leaves()
		if len(theirs) > 0 && len(ours) > 0 && !slices.Equal(theirs, ours) {
			return false
		}
		located = located || len(theirs) > 0 && len(ours) > 0
	}
	return located && (kind == b.Type && workspace == b.Workspace || kind == "remote" && b.Type == "cloud")
}

func compareNames(a, b *Member) int { return strings.Compare(a.Name, b.Name) }

func (e *Estate) dependOn(m, upstream *Member) {
	if upstream != nil && upstream != m && !slices.Contains(m.Upstream, upstream) {
		m.Upstream = append(m.Upstream, upstream)
		e.reads.Add(upstream.node, m.node, struct{}{})
	}
}

// findDependencies links each stack to those whose outputs it reads. A directory says which those are. A plan file shows only values.
func (e *Estate) findDependencies() {
	exporters := map[string][]*Member{}
	for _, m := range e.Members {
		for _, output := range m.Plan.Outputs {
			for _, text := range output.Before.Leaves() {
				if list := exporters[text]; infer.TellingIn(m.Plan, text) && (len(list) == 0 || list[len(list)-1] != m) {
					exporters[text] = append(list, m)
				}
			}
		}
	}
	imports := map[*Member]map[string]bool{}
	for _, m := range e.Members {
		imports[m] = map[string]bool{}
		for _, value := range m.Plan.Variables {
			for _, text := range cmp.Or(rawjson.Of([]byte(value.Text())), value).Leaves() {
				imports[m][text] = true
			}
		}
		for _, o := range m.Plan.Objects {
			if o.At.Data && o.At.Type == forecast.RemoteState {
				e.readState(m, o, exporters)
			}
		}
	}
	for _, m := range e.Members {
		if m.Found != nil {
			for _, name := range slices.Concat(m.Found.Needs, m.Reads) {
				e.dependOn(m, e.byName[name])
			}
		} else {
			e.readVariables(m, exporters, imports)
		}
		slices.SortFunc(m.Upstream, compareNames)
	}
}

func (e *Estate) readState(m *Member, source *plan.Object, exporters map[string][]*Member) {
	var read []*Member
	if m.Found != nil {
		read = slices.DeleteFunc(slices.Clone(e.Members), func(other *Member) bool {
			return other.Found == nil || !other.Found.Backend.isReadBy(source, m.Found.Dir)
		})
	}
	if outputs := source.Stored("outputs"); len(read) != 1 {
		read = nil
		for _, text := range outputs.Leaves() {
			for _, other := range exporters[text] {
				if !slices.Contains(read, other) && other.publishes(outputs) && !m.isTwinOf(other) {
					read = append(read, other)
				}
			}
		}
	}
	for _, other := range read {
		if other != m {
			e.dependOn(m, other)
			m.readers[other] = append(m.readers[other], string(source.Block))
		}
	}
}

// publishes reports whether these are the outputs in the stack's state.
func (m *Member) publishes(outputs rawjson.Value) bool {
	read := outputs.Map()
	for name, output := range m.Plan.Outputs {
		if !rawjson.Equal(output.Before, read[name]) {
			return false
		}
		delete(read, name)
	}
	return len(read) == 0
}

// isTwinOf reports whether the other stack reads this very stack, and so only passes its outputs on.
func (m *Member) isTwinOf(other *Member) bool { return len(other.readers[m]) > 0 }

// readVariables takes a variable that has another stack's output for an input from that stack. Of two stacks
// that both pass a value on, nothing shows which is upstream.
func (e *Estate) readVariables(m *Member, exporters map[string][]*Member, imports map[*Member]map[string]bool) {
	var upstream []*Member
	for text := range imports[m] {
		passesOn := slices.Contains(exporters[text], m)
		for _, other := range exporters[text] {
			if !passesOn || !imports[other][text] {
				upstream = append(upstream, other)
			}
		}
	}
	slices.SortFunc(upstream, compareNames)
	for _, other := range slices.Compact(upstream) {
		e.dependOn(m, other)
	}
}

// Circle names stacks of which each reads the outputs of the one before it, with the first again at the end. It is nil if there are none.
func (e *Estate) Circle() []string {
	var names []string
	for _, n := range e.reads.Cycle() {
		names = append(names, e.Members[n].Name)
	}
	return names
}

// Groups numbers the stacks from 1, so that two have one number if a hold or a changing output ties them, be it through others.
func (e *Estate) Groups() map[*Member]int {
	ties := dag.New[struct{}](len(e.Members))
	tie := func(a, b dag.Node) {
		ties.Add(a, b, struct{}{})
		ties.Add(b, a, struct{}{})
	}
	for _, edge := range e.follows.Edges() {
		tie(edge.From, edge.To)
	}
	for _, edge := range slices.Concat(e.Edges, e.Gaps) {
		tie(edge.From.node, edge.To.node)
	}
	groups := map[*Member]int{}
	for i, component := range ties.Components() {
		for _, n := range component {
			groups[e.Members[n]] = i + 1
		}
	}
	return groups
}
