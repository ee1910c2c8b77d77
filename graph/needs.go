package graph

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// needs is the configuration's dependencies, filled in from the state where plan JSON
// hides a reference in a local or a dynamic block.
type needs struct {
	config *config.Config
	// hidden has the state's dependencies that the configuration very likely still has.
	hidden map[*config.Symbol][]*config.Symbol
	// doubtful has those that it more likely had, and lost.
	doubtful map[*config.Symbol][]*config.Symbol
	// doomed has each block with a delete, and whether one of them is no half of a replace.
	doomed map[addr.Block]bool
}

func findNeeds(p *plan.Plan) *needs {
	n := &needs{
		config:   p.Config,
		hidden:   map[*config.Symbol][]*config.Symbol{},
		doubtful: map[*config.Symbol][]*config.Symbol{},
		doomed:   map[addr.Block]bool{},
	}
	changing := map[addr.Block]bool{}
	for _, o := range p.Objects {
		if o.Change != plan.NoOp {
			changing[o.Block] = true
		}
		if o.Change.Deletes() {
			n.doomed[o.Block] = n.doomed[o.Block] || o.Change == plan.Delete
		}
	}
	if !p.Config.HasSource {
		n.fillFromState(p, changing)
	}
	return n
}

func (n *needs) fillFromState(p *plan.Plan, changing map[addr.Block]bool) {
	visible := n.config.ReferenceGraph()
	var opaque []dag.Node
	for _, symbol := range n.config.Symbols {
		if symbol.Opaque {
			opaque = append(opaque, dag.Node(symbol.Index))
		}
	}
	behindLocal := visible.Downstream(opaque)
	// settled has the pairs that need no second look, and doubted those that are listed as doubtful.
	settled, doubted := map[[2]*config.Block]bool{}, map[[2]*config.Block]bool{}
	for _, o := range p.Objects {
		block := n.config.Block(o.Block)
		if block == nil || o.Change == plan.Delete || o.Change == plan.Forget {
			continue
		}
		for _, name := range o.DependsOn {
			other := n.config.Block(name)
			pair := [2]*config.Block{block, other}
			if other == nil || !changing[name] || settled[pair] {
				continue
			}
			from, to := dag.Node(other.Index), dag.Node(block.Index)
			switch {
			case visible.Reaches(from, to) || visible.Reaches(to, from):
				settled[pair] = true
			// A no-op's record is the configuration's. Any other is the old and the new together.
			case o.Change == plan.NoOp && o.Planned || behindLocal[to] || fedByDynamicBlock(o, block):
				n.hidden[block.Symbol] = append(n.hidden[block.Symbol], other.Symbol)
				visible.Add(from, to, struct{}{})
			case n.doomed[name] && !doubted[pair]:
				doubted[pair] = true
				n.doubtful[block.Symbol] = append(n.doubtful[block.Symbol], other.Symbol)
			}
		}
	}
}

// fedByDynamicBlock reports whether nested blocks are unknown though nothing visible sets them.
// In a new object any computed list is, so there only a value inside a block counts.
func fedByDynamicBlock(o *plan.Object, block *config.Block) bool {
	for name, unknown := range o.Unknown.Members() {
		inside := unknown.IsList() && unknown.AnyTrue()
		whole := unknown.IsTrue() && o.Change == plan.Update && slices.ContainsFunc(o.Before.Get(name).List(), rawjson.Value.IsObject)
		if (inside || whole) && len(block.References(name)) == 0 {
			return true
		}
	}
	return false
}

// Brings lists the symbols that a -target on this one may bring in directly. It errs towards too many.
func (g *Graph) Brings(symbol *config.Symbol) []*config.Symbol {
	brought := slices.Concat(g.needs.hidden[symbol], g.needs.doubtful[symbol])
	for _, need := range symbol.Needs {
		brought = append(brought, need.Symbol)
	}
	return brought
}
