package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
	"github.com/tfunwind/tfunwind/internal/rules"
)

// Guests has, for one stack, the objects of other stacks that may bear on its plan, by the index of their stack.
type Guests map[int][]*plan.Object

// FindGuests gives each plan its guests: the objects that mention what it deletes, and the firewall rules
// of its groups. Every object is walked once, against one index, so the cost is linear in the number of stacks.
//
// A name means nothing outside its account or cluster. So it counts only between stacks that are known
// to be near, and never where the holder's own stack has an object of that name.
func FindGuests(plans []*plan.Plan, known *rules.File, near func(holder, held int) bool) []Guests {
	m := &matcher{World: Knowing(known), near: near, stackOf: map[*plan.Object]int{}, visits: make([]map[*plan.Object]bool, len(plans))}
	for i, p := range plans {
		m.visits[i] = map[*plan.Object]bool{}
		for _, o := range p.Objects {
			if !o.At.Data && m.about(o.At.Type).remote {
				m.objects, m.byType[o.At.Type], m.stackOf[o] = append(m.objects, o), append(m.byType[o.At.Type], o), i
			}
		}
	}
	m.types = slices.Sorted(maps.Keys(m.byType))
	m.findHolders()
	m.findFirewallRules()

	guests := make([]Guests, len(plans))
	for i, visitors := range m.visits {
		guests[i] = Guests{}
		for _, o := range slices.SortedFunc(maps.Keys(visitors), plan.Compare) {
			guests[i][m.stackOf[o]] = append(guests[i][m.stackOf[o]], o)
		}
	}
	return guests
}

// Knowing returns a world with no objects, which can answer questions about types.
func Knowing(known *rules.File) *World { return New(plan.New(), nil, known) }

// matcher is a world in which the objects of all stacks are the plan's own.
type matcher struct {
	*World
	near    func(holder, held int) bool
	stackOf map[*plan.Object]int
	// visits has the guests of each stack.
	visits []map[*plan.Object]bool
	// owning has the stacks with an object of a type that has a value at a path.
	owning memo[identifierKey, map[int]bool]
}

func (m *matcher) findHolders() {
	index := m.indexIdentifiers()
	if len(index.tables) == 0 {
		return
	}
	for _, holder := range m.objects {
		visit := func(_ []string, leaf rawjson.Value) {
			eachPiece(leaf.Text(), func(piece string, _ extent) {
				for _, table := range index.tables {
					for _, id := range table.find(piece) {
						m.consider(holder, id)
					}
				}
			})
		}
		holder.Before.Walk(visit)
		if holder.Change != plan.NoOp {
			_, is := m.touched(holder)
			is.Walk(visit)
		}
	}
}

func (m *matcher) consider(holder *plan.Object, id *identifier) {
	from := m.stackOf[holder]
	// The objects are in the order of their stacks.
	onlyOwn := m.stackOf[id.objects[0]] == from && m.stackOf[id.objects[len(id.objects)-1]] == from
	if onlyOwn || id.role == second || id.role == short {
		return
	}
	owners := m.owning.get(id.identifierKey, func() map[int]bool {
		owners := map[int]bool{}
		for _, o := range m.having(id.typ, id.by, id.value) {
			owners[m.stackOf[o]] = owners[m.stackOf[o]] || o.Before != "" && o.Import == nil
		}
		return owners
	})
	if owners[from] {
		return
	}
	for _, held := range id.objects {
		to := m.stackOf[held]
		global := len(owners) == 1 && (!m.isBare(held, id.by, id.value) && Telling(id.value) || id.value == ChosenID(held))
		if global || m.near(from, to) || m.sameAccount(holder, held) {
			m.visits[to][holder] = true
		}
	}
}

func (m *matcher) sameAccount(a, b *plan.Object) bool {
	account := m.place(latest(a)).account
	return account != "" && account == m.place(old(b)).account
}

// Telling reports whether a value is unlikely to recur in an unrelated environment, as names, ranges and versions do.
func Telling(value string) bool {
	digits, letters := 0, 0
	for _, c := range []byte(value) {
		if '0' <= c && c <= '9' {
			digits++
		} else if 'a' <= c|' ' && c|' ' <= 'z' {
			letters++
		}
	}
	const leastDigits, longNumber = 3, 12
	return looksUnique(value) && (digits >= leastDigits && letters > 0 || digits >= longNumber || strings.Count(value, "/") > 2)
}

// ChosenID is the object's id if the cloud chose that, as a kind and a serial, and "" if it is made from a name.
func ChosenID(o *plan.Object) string {
	id, repeats := o.ID(), 0
	if !strings.Contains(id, "-") || strings.ContainsAny(id, idSeparators) {
		return ""
	}
	o.Before.Walk(func(_ []string, leaf rawjson.Value) {
		if leaf.Text() == id {
			repeats++
		}
	})
	if repeats > 1 {
		return ""
	}
	return id
}

// TellingIn reports whether a value is Telling, or is the ChosenID of one of a plan's objects.
func TellingIn(p *plan.Plan, value string) bool {
	return Telling(value) || strings.Contains(value, "-") && slices.ContainsFunc(p.Objects, func(o *plan.Object) bool {
		return !o.At.Data && strings.Contains(string(o.Before), value) && ChosenID(o) == value
	})
}

// findFirewallRules shows each stack that changes a group's rules what the other stacks have in that group.
func (m *matcher) findFirewallRules() {
	byGroup := map[string][]*plan.Object{}
	for _, o := range slices.Concat(m.firewallObjects(true), m.firewallObjects(false)) {
		if group := valueAt(latest(o).value(), m.firewall(o).Group); Telling(group) {
			byGroup[group] = append(byGroup[group], o)
		}
	}
	for _, objects := range byGroup {
		isGroup := func(o *plan.Object) bool { return len(m.firewall(o).Blocks) > 0 }
		if len(objects) > 1 && isGroup(objects[1]) {
			continue // two plans of one state
		}
		hosts := map[int]bool{}
		for _, o := range objects {
			if isGroup(o) || o.Change != plan.NoOp {
				hosts[m.stackOf[o]] = true
			}
		}
		for host := range hosts {
			for _, o := range objects {
				if m.stackOf[o] != host {
					m.visits[host][o] = true
				}
			}
		}
	}
}

// Remade reports whether a new value in a top-level attribute is expected to replace the object: the attribute
// says what the object lies within, or the object is only a firewall rule or a tie between two others.
func (w *World) Remade(o *plan.Object, attribute string) bool {
	names := func(path rules.Path) bool { return path.Top() == attribute }
	tie := w.about(o.At.Type).kind(func(k *rules.Kind) bool { return k.Names == rules.UniqueNames }) != nil && w.ownName(old(o)).value == ""
	return tie ||
		slices.ContainsFunc(w.rules.Travel, func(t rules.Travel) bool { return t.Rules.Match(o.At.Type) && slices.ContainsFunc(t.Paths, names) }) ||
		slices.ContainsFunc(w.rules.Unique, func(u rules.Unique) bool {
			return slices.Contains(u.Types, o.At.Type) && slices.ContainsFunc(u.Within, names)
		})
}

// Crossing is the move of holders away from a doomed group, of which some part lies in another stack.
type Crossing struct {
	Group *plan.Object
	// Movers leave the group and keep running. Rules are the group's firewall rules that any stack deletes.
	Movers, Rules []*plan.Object
}

// Crossings finds the crossings among links whose holders let go.
func (w *World) Crossings(links []diag.Link) []Crossing {
	var crossings []Crossing
	for _, links := range diag.ByHeld(links) {
		c := Crossing{Group: links.Held()}
		travels := all(w.rules.Travel, func(t *rules.Travel) bool { return t.Groups.Match(c.Group.At.Type) })
		for _, holder := range links.Holders() {
			isRule := w.firewall(holder) != nil || slices.ContainsFunc(travels, func(t *rules.Travel) bool { return t.Rules.Match(holder.At.Type) })
			if !isRule && (holder.Change == plan.Update || holder.Change == plan.CreateDelete) {
				c.Movers = append(c.Movers, holder)
			}
		}
		for _, travel := range travels {
			c.Rules = append(c.Rules, w.rulesOf(travel, c.Group)...)
		}
		slices.SortFunc(c.Rules, plan.Compare)
		c.Rules = slices.DeleteFunc(slices.Compact(c.Rules), func(o *plan.Object) bool { return !o.Change.Deletes() })
		if len(c.Movers) > 0 && len(c.Rules) > 0 && slices.ContainsFunc(slices.Concat(c.Movers, c.Rules), func(o *plan.Object) bool { return o.Stack != "" }) {
			crossings = append(crossings, c)
		}
	}
	return crossings
}

// rulesOf lists the firewall rules that name a group, before or after the plan.
func (w *World) rulesOf(travel *rules.Travel, group *plan.Object) []*plan.Object {
	var found []*plan.Object
	for _, typ := range w.typesLike(travel.Rules) {
		for _, path := range travel.Paths {
			for _, by := range w.rules.By(travel.By) {
				found = append(found, w.having(typ, path, valueAt(group.Before, by))...)
			}
		}
	}
	return found
}
