package page

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/printable"
)

// mostChildren is how many boxes one box may unfold into. More are gathered into ranges.
const mostChildren = 10

// A level is a kind of group.
type level string

const (
	stackLevel  level = "stack"
	moduleLevel level = "module"
	blockLevel  level = "block"
	rangeLevel  level = "range"
)

// A branch of the tree by which operations fold. One with no level is a leaf: an operation.
type branch struct {
	level     level
	name      string
	operation int
	children  []*branch
	byName    map[string]*branch
}

func (b *branch) child(level level, name string) *branch {
	if b.byName == nil {
		b.byName = map[string]*branch{}
	}
	if b.byName[name] == nil {
		b.byName[name] = &branch{level: level, name: name}
		b.children = append(b.children, b.byName[name])
	}
	return b.byName[name]
}

// add files an operation under its stack, each of its modules, and its block.
func (b *branch) add(operation int, stack string, at addr.Instance) {
	if stack != "" {
		b = b.child(stackLevel, stack)
	}
	steps, _ := addr.Split(at.Module) // the root module has none
	module := ""
	for i := 1; i < len(steps); i += 2 {
		module = addr.Join(module, "module."+steps[i].Name)
		if b = b.child(moduleLevel, module); steps[i].Key != "" {
			module += string(steps[i].Key)
			b = b.child(moduleLevel, module)
		}
	}
	b = b.child(blockLevel, at.Resource())
	b.children = append(b.children, &branch{name: at.String(), operation: operation})
}

// addGroup lists a group and all below it, and tells each operation its group.
func (d *data) addGroup(g group, children []*branch) {
	g.Name, g.Last = printable.Line(g.Name), printable.Line(g.Last)
	index := len(d.Groups)
	d.Groups = append(d.Groups, g)
	if g.Level != rangeLevel {
		slices.SortStableFunc(children, func(a, b *branch) int { return cmp.Or(addr.Compare(a.name, b.name), a.operation-b.operation) })
	}
	size := 1
	for size*mostChildren < len(children) {
		size *= mostChildren
	}
	for run := range slices.Chunk(children, size) {
		switch first := run[0]; {
		case len(run) > 1:
			d.addGroup(group{rangeLevel, first.name, run[len(run)-1].name, index}, run)
		case first.level != "":
			d.addGroup(group{first.level, first.name, "", index}, first.children)
		default:
			d.Operations[first.operation].Group = index
		}
	}
}
