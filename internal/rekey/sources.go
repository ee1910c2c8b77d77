package rekey

import (
	"strings"
	"sync"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// sources finds the instances behind a reference, and what old objects took from them.
type sources struct {
	config *config.Config
	steady func() bool
	// index is made on first use, since most plans resolve nothing.
	index    func() objectIndex
	readings map[attributeOf]config.Reading
	holdings map[attributeOf]*holdings
}

// attributeOf is an attribute of a block, or of a type.
type attributeOf struct{ owner, attribute string }

type objectIndex struct {
	// remaining has the instances that exist after the plan.
	remaining map[selection][]*plan.Object
	// old has the objects that exist before it, by block and by type.
	old map[string][]*plan.Object
}

// selection is the instances of a block whose keys start with these. If last is set, it is their own key.
type selection struct {
	block addr.Block
	keys  string
	last  addr.Key
}

func newSources(p *plan.Plan) sources {
	return sources{
		config: p.Config, steady: sync.OnceValue(p.Config.Steady), index: sync.OnceValue(func() objectIndex { return indexObjects(p) }),
		readings: map[attributeOf]config.Reading{}, holdings: map[attributeOf]*holdings{},
	}
}

func indexObjects(p *plan.Plan) objectIndex {
	index := objectIndex{map[selection][]*plan.Object{}, map[string][]*plan.Object{}}
	for _, o := range p.Objects {
		if o.Before != "" && o.Change != plan.NoOp {
			index.old[string(o.Block)], index.old[o.At.Type] = append(index.old[string(o.Block)], o), append(index.old[o.At.Type], o)
		}
		if o.Change == plan.Delete || o.Change == plan.Forget {
			continue
		}
		for _, keys := range keyPrefixes(o.Address) {
			all, one := selection{o.Block, keys, ""}, selection{o.Block, keys, o.At.Key}
			if index.remaining[all] = append(index.remaining[all], o); one != all {
				index.remaining[one] = append(index.remaining[one], o)
			}
		}
	}
	return index
}

// keyPrefixes spells none of an address's keys, then the first, then the first two, and so on.
func keyPrefixes(address string) []string {
	prefixes := []string{""}
	if !strings.Contains(address, "[") {
		return prefixes
	}
	steps, _ := addr.Split(address) // it was parsed when it was read
	for _, step := range steps {
		if step.Key != "" {
			prefixes = append(prefixes, prefixes[len(prefixes)-1]+string(step.Key))
		}
	}
	return prefixes
}

// sharedKeys counts the keys of the module instances that an object has in common with a block.
func sharedKeys(o *plan.Object, block addr.Block) int {
	steps, _ := addr.Split(o.At.Module)
	path, shared := "", 0
	for _, step := range steps {
		if path += step.Name + "."; !strings.HasPrefix(string(block), path) {
			break
		}
		if step.Key != "" {
			shared++
		}
	}
	return shared
}

func (s sources) reading(block *config.Block, attribute string) config.Reading {
	key := attributeOf{block.Name, attribute}
	if _, known := s.readings[key]; !known {
		s.readings[key] = s.config.Reads(block, attribute)
	}
	return s.readings[key]
}

// fewInstances is how many an argument may choose from, beyond what any old value of it has.
const fewInstances = 16

// instancesRead lists what an object's argument reads. Where it picks by its own key, that is taken to
// be the instance with the same key, and parallel is set. It reports false if there is no telling.
func (s sources) instancesRead(o *plan.Object, reading config.Reading, held *holdings) (reads []read, parallel, ok bool) {
	prefixes := keyPrefixes(o.Address)
	for _, use := range reading.Uses {
		block := addr.Block(use.Symbol.Name)
		shared := sharedKeys(o, block)
		instances := s.index().remaining[selection{block, prefixes[shared], use.Key}]
		if len(instances) > 1 && reading.Indexed && shared+1 < len(prefixes) {
			if twins := s.index().remaining[selection{block, prefixes[shared+1], use.Key}]; len(twins) > 0 {
				instances, parallel = twins, true
			}
		}
		if len(instances) > held.most+fewInstances {
			return nil, false, false
		}
		for _, instance := range instances {
			reads = append(reads, read{instance, use.Attribute})
		}
	}
	return reads, parallel, true
}

// holdings is what some old objects have in one attribute.
type holdings struct {
	values map[holding]bool
	// nested says that the attribute is a list or a block, and most counts the values in the largest.
	nested bool
	most   int
}

// holding is a value, in an object whose keys start with these.
type holding struct {
	value rawjson.Value
	keys  string
}

// heldAt goes by the old objects of a change's block or, if that is new, by those of its type.
func (s sources) heldAt(o *plan.Object, attribute string) *holdings {
	key := attributeOf{string(o.Block), attribute}
	if len(s.index().old[key.owner]) == 0 {
		key.owner = o.At.Type
	}
	if s.holdings[key] != nil {
		return s.holdings[key]
	}
	held := &holdings{values: map[holding]bool{}}
	for _, old := range s.index().old[key.owner] {
		value := old.Before.Get(attribute)
		contents := leaves(value)
		held.nested, held.most = held.nested || value.IsList() || value.IsObject(), max(held.most, len(contents))
		for _, keys := range keyPrefixes(old.Address) {
			for _, leaf := range contents {
				held.values[holding{leaf, keys}] = true
			}
		}
	}
	s.holdings[key] = held
	return held
}

// among lists the values of an old object's attributes that are held: by its own twin, if parallel is set.
func (h *holdings) among(old *plan.Object, attributes []string, parallel bool) []rawjson.Value {
	keys := ""
	if prefixes := keyPrefixes(old.Address); parallel {
		keys = prefixes[len(prefixes)-1]
	}
	var found []rawjson.Value
	for _, name := range attributes {
		for _, leaf := range leaves(old.Before.Get(name)) {
			if h.values[holding{leaf, keys}] {
				found = append(found, leaf)
			}
		}
	}
	return found
}
