package e2e

import (
	"fmt"
	"slices"
)

// A model is a random configuration. A block refers only to earlier blocks, and the
// blocks of a child module are neighbours, so no edit can make a cycle of references.
type model struct {
	dice
	flavour
	// modules has the root, then its children.
	modules []*module
	blocks  []*block
	lastID  int
}

// A flavour says what a model is made of.
type flavour struct {
	// kinds lists a kind several times to make it likelier. Every model starts with the first.
	kinds  []kind
	routes []route
	// triggers allows replace_triggered_by, and createFirst allows create_before_destroy.
	triggers, createFirst bool
	// firewalls is the percentage of groups that have rules.
	firewalls int
	// mutations take the place of the usual ones, if there are any.
	mutations []mutation
}

type kind string

const (
	group  kind = "toy_group"
	server kind = "toy_server"
	datum  kind = "terraform_data"
	reader kind = "data.terraform_remote_state"
)

type module struct {
	// dir is "" for the root.
	dir, label string
	repeat     repeat
	moves      []move
	forgets    []string
}

type move struct{ from, to string }

// A repeat is a count or a for_each of n instances. The zero value is neither.
type repeat struct {
	by string
	n  int
}

type block struct {
	id     int
	kind   kind
	module *module
	label  string
	repeat repeat
	// Raising name or forced replaces a toy group, and raising note updates it.
	name, forced, note int
	uses               []use
	dependsOn, trigger *block
	createFirst        bool
	// ports has a rule each in the first instance of a group. If there are any, every instance also opens 443.
	ports []int
	// shifted is added to the number in each instance's name, as when a list loses its first entries.
	shifted int
}

// A use is a reference to all instances of a block, or to the first.
type use struct {
	block     *block
	firstOnly bool
	route     route
	// pinned ids are written in place of the reference, so the engine sees no dependency.
	pinned []string
}

type route int

const (
	direct route = iota
	throughLocal
	throughDynamicBlock
)

func newModel(d dice, f flavour) *model {
	root := &module{}
	m := &model{dice: d, flavour: f, modules: []*module{root}}
	in := root
	for i := range 3 + d.IntN(5) {
		if d.percent(30) {
			in = root
			if d.percent(65) {
				label := fmt.Sprint("m", len(m.modules))
				in = &module{dir: label, label: label, repeat: m.randomRepeat(2)}
				m.modules = append(m.modules, in)
			}
		}
		k := pick(d, f.kinds)
		if i == 0 {
			k = f.kinds[0]
		}
		m.insert(i, k, in)
	}
	return m
}

func (m *model) randomRepeat(most int) repeat {
	if m.percent(50) {
		return repeat{}
	}
	return repeat{by: pick(m.dice, []string{"count", "for_each"}), n: 1 + m.IntN(most)}
}

// insert adds a random block at a position.
func (m *model) insert(at int, k kind, in *module) *block {
	m.lastID++
	b := &block{
		id: m.lastID, kind: k, module: in, label: fmt.Sprint("b", m.lastID), repeat: m.randomRepeat(3),
		createFirst: m.createFirst && k != reader && m.percent(15),
	}
	if k == group && m.percent(m.firewalls) {
		b.ports = []int{22, 80, 8080}
	}
	m.blocks = slices.Insert(m.blocks, at, b)
	if k != group || m.percent(35) {
		for range 1 + m.IntN(2) {
			m.addUse(b)
		}
	}
	if m.percent(15) {
		b.dependsOn = pick(m.dice, m.earlier(b))
	}
	if m.triggers && k != group && m.percent(20) {
		b.trigger = pick(m.dice, m.earlier(b))
	}
	return b
}

func (m *model) earlier(b *block) []*block { return m.blocks[:slices.Index(m.blocks, b)] }

func (m *model) addUse(b *block) {
	target := pick(m.dice, filter(m.earlier(b), func(e *block) bool { return e.kind != server && !b.isUsing(e) }))
	if target != nil {
		b.uses = append(b.uses, use{block: target, firstOnly: m.percent(25), route: pick(m.dice, m.routes)})
	}
}

func (b *block) isUsing(target *block) bool {
	return slices.ContainsFunc(b.uses, func(u use) bool { return u.block == target })
}

// namePrefix starts the name of each of the block's objects, whatever its address.
func (b *block) namePrefix() string { return fmt.Sprintf("n%d.", b.id) }

// pin turns some references into the ids that they have now.
func (m *model) pin(idsByPrefix func(string) []string) {
	for _, b := range m.blocks {
		for i, u := range b.uses {
			if m.percent(50) {
				b.uses[i].pinned = idsByPrefix(u.block.namePrefix())
			}
		}
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
