package infer

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// mention is a place where one object's values have an identifier of a doomed object.
type mention struct {
	*identifier
	// path is the dotted path, and top its first step.
	path, top string
	how       extent
	proof     proof
	// rule is nil where none covers the mention. pathIndex is the place in its Paths.
	rule      *rules.Hold
	pathIndex int
}

// proof is why a mention is a link, and no coincidence. A greater one is surer.
type proof int

const (
	// needsWitness is a value that may match by chance. It counts only with a dependency or a reference.
	needsWitness proof = iota
	// distinctive is an id that no other value equals by chance.
	distinctive
	// knownLink is an attribute that is known to refer to the type.
	knownLink
	// rulePath is an attribute that a rule names.
	rulePath
)

// finder finds the mentions of doomed objects.
type finder struct {
	*World
	index     *identifierIndex
	pairRules memo[[2]string, []*rules.Hold]
	// recorded has each block's dependencies in the state, and inherited those that one of them has too.
	recorded  map[addr.Block][]addr.Block
	inherited memo[addr.Block, map[addr.Block]bool]
	// crowds indexes each long list of namesakes, which is known by its first element.
	crowds memo[**plan.Object, map[plan.Scope][]*plan.Object]
}

// position is one string or number among an object's values.
type position struct {
	holder *plan.Object
	steps  []string
	text   string
}

// mentions walks some or all of the values of one side of an object.
func (f *finder) mentions(s sideOf, values rawjson.Value) []mention {
	var found []mention
	var owned []*identifier
	values.Walk(func(steps []string, leaf rawjson.Value) {
		at := position{s.Object, steps, leaf.Text()}
		if at.text == "" || len(steps) == 0 || leaf == "true" || leaf == "false" {
			return
		}
		eachPiece(at.text, func(piece string, how extent) {
			for _, table := range f.index.tables {
				for _, id := range table.find(piece) {
					if how == whole && !s.after && f.isOwnID(at) && !slices.Contains(owned, id) {
						owned = append(owned, id)
						id.owners++
					}
					// What several objects have besides their own id is their parent's.
					if len(id.objects) == 1 && id.objects[0] == s.Object || len(id.objects) > 1 && id.role == second && !id.stored {
						continue
					}
					if m, ok := f.read(at, id, how); ok && (len(found) == 0 || found[len(found)-1] != m) {
						found = append(found, m)
					}
				}
			}
		})
	})
	return found
}

// read decides whether a match is a mention, how sure it is, and which rule covers it.
func (f *finder) read(at position, id *identifier, how extent) (mention, bool) {
	m := mention{identifier: id, top: at.steps[0], how: how}
	// Even where a rule gives the path, "web" is no part of "web servers".
	exact := id.role == primary || id.role != short && (how == whole || how == variable)
	incidental := f.isText(at) || f.isOwnID(at) || len(at.steps) == 1 && f.isOwnName(at)
	for _, rule := range f.rulesFor(id.typ, at.holder.At.Type) {
		stored := slices.Contains(f.rules.By(rule.By), id.by)
		index := slices.IndexFunc(rule.Paths, func(path rules.Path) bool { return path.Covers(at.steps) })
		if index < 0 {
			continue
		}
		namesPath := rule.Paths[index] != rules.Anywhere && stored && exact
		if m.rule == nil && (namesPath || rule.Effect == rules.None || !incidental && (rule.Paths[index] == rules.Anywhere || id.role != primary)) {
			m.rule, m.pathIndex = rule, index
		}
		if namesPath {
			// Within a query, a number may as well be a threshold.
			if m.proof = rulePath; how != whole && how != segment && isNumber(id.value) {
				m.proof, incidental = needsWitness, false
			}
			break
		}
		if m.rule == rule && stored && exact && isDistinctive(at, id, how) {
			m.proof = distinctive
		}
	}
	switch {
	case m.rule != nil && m.rule.Effect == rules.None:
		return m, false
	case m.proof == rulePath:
	case exact && how == whole && f.isKnownLink(at, id):
		m.proof = knownLink
	case incidental || id.role == other && m.proof == needsWitness:
		return m, false
	case id.role == primary && isDistinctive(at, id, how):
		m.proof = distinctive
	case at.holder.Stack != "" && m.proof == needsWitness && !slices.Contains(at.holder.Fed, m.top):
		return m, false // no dependency leads to another stack
	}
	m.path = strings.Join(at.steps, ".")
	return m, true
}

// isDistinctive reports whether a match is too unlikely to be chance. Any setting may equal a
// number, so a number counts only under a name that speaks of ids.
func isDistinctive(at position, id *identifier, how extent) bool {
	return how <= word && looksUnique(id.value) && (!isNumber(id.value) || namesAnID(at.steps[len(at.steps)-1]))
}

func namesAnID(attribute string) bool {
	last := attribute[strings.LastIndexByte(attribute, '_')+1:]
	return last == "id" || last == "ids"
}

func (f *finder) isKnownLink(at position, id *identifier) bool {
	return slices.ContainsFunc(f.about(at.holder.At.Type).links, func(link rules.KnownLink) bool {
		return link.Held == id.typ && (link.By == id.by || id.role <= own) && link.Path.Covers(at.steps)
	})
}

func (f *finder) isOwnID(at position) bool {
	return len(at.steps) == 1 && slices.Contains(f.rules.Identities, rules.Path(at.steps[0]))
}

func (f *finder) isOwnName(at position) bool {
	return f.about(at.holder.At.Type).isOwn(at.steps[0], f.rules.Names)
}

// isText reports whether a value only speaks of other objects, as a tag or a policy document does.
func (w *World) isText(at position) bool {
	if slices.ContainsFunc(at.steps, func(step string) bool { return w.textNames.get(step, func() bool { return w.rules.Text.Match(step) }) }) {
		return true
	}
	text := strings.TrimLeft(at.text, " \t\r\n")
	return (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && slices.ContainsFunc(at.steps, w.rules.Documents.Match)
}

func (f *finder) rulesFor(held, holder string) []*rules.Hold {
	return f.pairRules.get([2]string{held, holder}, func() []*rules.Hold {
		return slices.DeleteFunc(slices.Clone(f.about(held).holds), func(rule *rules.Hold) bool { return !rule.Holders.Match(holder) })
	})
}
