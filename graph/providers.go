package graph

import (
	"cmp"
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// A provider may be configured from a resource, as Helm's is from a cluster. Then all that uses
// the provider waits for that resource's create or update, and deletes do too. The state wants
// the opposite, since the release depends on the cluster:
//
//	update cluster -> provider -> delete release -> update cluster
//
// The engine breaks such a cycle by leaving out the last edge, which it does only between two providers.

// awaitProviders makes each delete wait for its provider's configuration. It returns
// the joins of the providers that have to wait for a change themselves.
func (r references) awaitProviders() []dag.Node {
	var providers []dag.Node
	users := map[dag.Node][]dag.Node{}
	for n, o := range r.objects {
		if found := r.plan.ProvidersOf(o); r.removes(dag.Node(n)) && len(found) == 1 && len(found[0].Needs) > 0 {
			join := r.waitOf(found[0].Symbol, everyModule)
			if users[join] == nil {
				providers = append(providers, join)
			}
			users[join] = append(users[join], dag.Node(n))
		}
	}
	if len(providers) == 0 {
		return nil
	}
	waits := r.links.Downstream(r.nodes())
	providers = slices.DeleteFunc(providers, func(join dag.Node) bool { return !waits[join] })
	for _, join := range providers {
		for _, n := range users[join] {
			r.links.Add(join, n, because(providerWaits))
		}
	}
	return providers
}

// recordedEdge is the edge from a delete to a group that its object depends on, before any flip.
// So the group's class is changes, reads or earlyDeletes.
type recordedEdge struct {
	from dag.Node
	to   group
}

// findDroppedEdges finds the edges between providers that would close a cycle. The engine
// decides that before create_before_destroy flips anything, so a trial graph does the same.
func (ops *operations) findDroppedEdges(waitingProviders []dag.Node) map[recordedEdge]bool {
	if len(waitingProviders) == 0 {
		return nil
	}
	trial := newRecords(ops.withReferences(), nil, withoutFlips)
	trial.orderReplaces()
	trial.orderChanges()
	crossing := trial.orderDeletesWithinProviders()

	// An edge that closes a cycle through a provider all by itself is always dropped.
	dropped := map[recordedEdge]bool{}
	for _, provider := range waitingProviders {
		before, after := trial.links.Upstream([]dag.Node{provider}), trial.links.Downstream([]dag.Node{provider})
		for edge, target := range crossing {
			if after[edge.from] && before[target] {
				dropped[edge] = true
			}
		}
	}

	// Where it takes several, the engine drops whichever it meets last, so none can be relied on.
	for edge, target := range crossing {
		if !dropped[edge] {
			trial.links.Add(edge.from, target, label{})
		}
	}
	componentOf := make([]int, trial.links.Len())
	for i, component := range trial.links.Components() {
		for _, n := range component {
			componentOf[n] = i
		}
	}
	for edge, target := range crossing {
		if componentOf[edge.from] == componentOf[target] {
			dropped[edge] = true
		}
	}
	return dropped
}

// orderDeletesWithinProviders adds the edges of unflipped deletes that stay within one
// provider. It returns the others, each with the node that it would lead to.
func (r *records) orderDeletesWithinProviders() map[recordedEdge]dag.Node {
	crossing := map[recordedEdge]dag.Node{}
	for _, n := range r.nodes() {
		if !r.removes(n) {
			continue
		}
		for _, on := range r.dependencies(n) {
			for _, class := range []class{changes, reads, earlyDeletes} {
				to := group{on, class}
				switch target, exists := r.sideOf(to, ahead); {
				case !exists:
				case r.providerKey(r.objects[n]) == r.providerKey(r.objects[r.members[to][0]]):
					r.links.Add(n, target, label{})
				default:
					crossing[recordedEdge{n, to}] = target
				}
			}
		}
	}
	return crossing
}

// providerKey is the same for two objects of one provider configuration.
func (ops *operations) providerKey(o *plan.Object) string {
	if found := ops.plan.ProvidersOf(o); len(found) == 1 {
		return found[0].Key
	}
	return cmp.Or(o.Provider.Config, o.Provider.Name())
}
