package e2e

import "slices"

// A mutation edits a model at one block. It reports false, and does nothing, where it does not fit.
type mutation func(m *model, b *block) bool

// mutations lists an edit several times to make it likelier.
var mutations = []mutation{
	(*model).remove, (*model).remove, (*model).remove,
	(*model).swap, (*model).swap,
	(*model).rename, (*model).rename, (*model).rename,
	(*model).resize, (*model).resize,
	(*model).forceReplace, (*model).forceReplace,
	(*model).update,
	(*model).rewire,
	(*model).add,
	(*model).toggleCreateFirst,
	(*model).relabel, (*model).relabel,
	(*model).rekey,
	(*model).moveAcrossModules,
	(*model).relabelModule,
	(*model).resizeModule,
	(*model).forget,
	(*model).shiftPorts,
	(*model).shiftNames,
}

func (m *model) mutate(times int) {
	edits := m.mutations
	if edits == nil {
		edits = mutations
	}
	for times > 0 && len(m.blocks) > 0 {
		// Conflicts come from edits to what is in use, so those get most of them.
		b := pick(m.dice, filter(m.blocks, m.isUsed))
		if b == nil || m.percent(30) {
			b = pick(m.dice, m.blocks)
		}
		if pick(m.dice, edits)(m, b) {
			times--
		}
	}
}

func (m *model) isUsed(b *block) bool {
	return slices.ContainsFunc(m.blocks, func(other *block) bool { return other.isUsing(b) })
}

// remove drops the references to the block too, but now and then overlooks a pinned id.
func (m *model) remove(b *block) bool {
	m.blocks = filter(m.blocks, func(other *block) bool { return other != b })
	for _, other := range m.blocks {
		other.uses = filter(other.uses, func(u use) bool { return u.block != b || u.pinned != nil && m.percent(30) })
		if other.dependsOn == b {
			other.dependsOn = nil
		}
		if other.trigger == b {
			other.trigger = nil
		}
	}
	return true
}

// swap moves the block's users to a new block, and removes it.
func (m *model) swap(b *block) bool {
	fresh := m.insert(slices.Index(m.blocks, b), b.kind, b.module)
	for _, other := range m.blocks {
		for i, u := range other.uses {
			if u.block == b {
				other.uses[i].block, other.uses[i].pinned = fresh, nil
			}
		}
	}
	return m.remove(b)
}

func (m *model) rename(b *block) bool {
	b.name++
	return true
}

// shiftPorts drops a port from anywhere in the list, inserts one, or shuffles them.
func (m *model) shiftPorts(b *block) bool {
	if len(b.ports) < 2 {
		return false
	}
	switch at := m.IntN(len(b.ports)); m.IntN(3) {
	case 0:
		b.ports = slices.Delete(b.ports, at, at+1)
	case 1:
		b.ports = slices.Insert(b.ports, at, 9000+slices.Max(b.ports))
	default:
		m.Shuffle(len(b.ports), func(i, j int) { b.ports[i], b.ports[j] = b.ports[j], b.ports[i] })
	}
	return true
}

// shiftNames gives each instance the name of the next.
func (m *model) shiftNames(b *block) bool {
	if b.repeat.n < 2 {
		return false
	}
	b.shifted++
	return true
}

func (m *model) forceReplace(b *block) bool {
	b.forced++
	return true
}

func (m *model) update(b *block) bool {
	b.note++
	return true
}

func (m *model) resize(b *block) bool { return m.resizeRepeat(&b.repeat) }

func (m *model) resizeModule(b *block) bool { return m.resizeRepeat(&b.module.repeat) }

func (m *model) resizeRepeat(r *repeat) bool {
	switch {
	case r.by == "":
		return false
	case r.n == 0 || r.n < len(instanceKeys) && m.percent(25):
		r.n++
	default:
		r.n--
	}
	return true
}

func (m *model) rewire(b *block) bool {
	if len(b.uses) > 0 {
		b.uses = b.uses[1:]
	}
	m.addUse(b)
	return true
}

func (m *model) add(b *block) bool {
	m.insert(slices.Index(m.blocks, b)+1, pick(m.dice, m.kinds), b.module)
	return true
}

// toggleCreateFirst comes with a replace, as it does in practice.
func (m *model) toggleCreateFirst(b *block) bool {
	if !m.createFirst || b.kind == reader {
		return false
	}
	b.createFirst = !b.createFirst
	return m.rename(b) && m.forceReplace(b)
}

// relabel renames the block, with a moved block or without. Its objects keep their names.
func (m *model) relabel(b *block) bool {
	from := b.addresses()
	b.label += "x"
	if b.kind != reader && m.percent(60) {
		b.module.addMoves(from, b.addresses())
		m.maybeEdit(b)
	}
	return true
}

// rekey changes between count and for_each with no moved block. The objects keep their names.
func (m *model) rekey(b *block) bool {
	by := "count"
	if b.repeat.by == "count" {
		by = "for_each"
	}
	b.repeat = repeat{by: by, n: max(b.repeat.n, 1)}
	return true
}

func (m *model) moveAcrossModules(b *block) bool {
	at := slices.Index(m.blocks, b) + pick(m.dice, []int{-1, 1})
	if at < 0 || at >= len(m.blocks) || b.kind == reader {
		return false
	}
	to := m.blocks[at].module
	if to == b.module || to.repeat.by != "" || b.module.repeat.by != "" {
		return false
	}
	from := b.module.qualify(b.addresses())
	b.module = to
	m.modules[0].addMoves(from, to.qualify(b.addresses()))
	m.maybeEdit(b)
	return true
}

func (m *model) relabelModule(b *block) bool {
	if b.module.dir == "" {
		return false
	}
	from := b.module.call()
	b.module.label += "x"
	m.modules[0].addMoves([]string{from}, []string{b.module.call()})
	m.maybeEdit(b)
	return true
}

// maybeEdit follows a move, since a move alone is no operation.
func (m *model) maybeEdit(b *block) {
	if m.percent(60) {
		pick(m.dice, []mutation{(*model).rename, (*model).resize, (*model).rewire})(m, b)
	}
}

// forget is only for terraform_data: a forgotten toy would stay in the cloud, and hold.
func (m *model) forget(b *block) bool {
	if b.kind != datum {
		return false
	}
	b.module.forgets = append(b.module.forgets, b.address())
	return m.remove(b)
}

func (mod *module) addMoves(from, to []string) {
	for i := range from {
		mod.moves = append(mod.moves, move{from[i], to[i]})
	}
}

// planFlags now and then asks for a destroy, or for the replacement of one instance.
func (m *model) planFlags() []string {
	b := pick(m.dice, m.blocks)
	switch {
	case m.percent(7):
		return []string{"-destroy"}
	case m.percent(12) && b != nil && b.kind != reader:
		return []string{"-replace=" + b.firstInstance()}
	}
	return nil
}
