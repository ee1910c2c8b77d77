package plan

import (
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// Scope is the objects that a recorded dependency stands for: a block, in one module instance or in all.
type Scope struct {
	Block addr.Block
	// Module is "" for every instance.
	Module string
}

// ScopeOf is what the object's dependency on a block means. Two instances of one module
// get no edges between them, so a block of its own module counts only in its own instance.
func (o *Object) ScopeOf(block addr.Block) Scope {
	if module := addr.Static(o.At.Module); module != o.At.Module {
		if local, inside := strings.CutPrefix(string(block), module+"."); inside && !strings.HasPrefix(local, "module.") {
			return Scope{block, o.At.Module}
		}
	}
	return Scope{Block: block}
}

// Scopes lists the scopes that include the object, if it lies in the block: its own, or the one it is parked in.
func (o *Object) Scopes(block addr.Block) []Scope {
	if own := o.ScopeOf(block); own.Module != "" {
		return []Scope{{Block: block}, own}
	}
	return []Scope{{Block: block}}
}

// ByScope indexes the wanted objects under each recorded dependency that stands for them.
func ByScope(objects []*Object, wanted func(*Object) bool) map[Scope][]*Object {
	index := map[Scope][]*Object{}
	for _, o := range objects {
		if wanted(o) {
			for _, scope := range o.Scopes(o.Block) {
				index[scope] = append(index[scope], o)
			}
		}
	}
	return index
}
