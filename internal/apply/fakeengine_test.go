package apply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// A world is an Engine with one state and a cloud that refuses to delete what is held.
type world struct {
	t         *testing.T
	random    *rand.Rand
	config    configuration
	state     state
	workspace string
	rules     string
	cloud     map[string]values
	created   int
	// done has each operation that took effect, and refused each that the cloud turned down.
	done, refused []string

	saved   *plan.Plan
	unsaved *state
	// plans has the flags of each plan.
	plans []engine.Flags
	// moment is called before and after each call, and before each operation. An error fails what is under way.
	moment func(name string) error
}

// Faults that a moment may return, beside any other error.
var (
	errTaints  = failure("the new object is still in use by its installer")
	errUnsaved = failure("the state is in errored.tfstate")
)

func failure(output string) error {
	return &engine.Failure{Command: "fake", Output: output, Cause: errors.New("exit status 1")}
}

func (w *world) at(name string) error {
	if w.moment == nil {
		return nil
	}
	return w.moment(name)
}

func (w *world) call(name string, do func() error) error {
	if err := w.at("before " + name); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	return w.at("after " + name)
}

func (w *world) Pull(context.Context) (raw []byte, parsed *plan.State, err error) {
	err = w.call("pull", func() error { raw, parsed = w.state.encode(), w.state.parsed(); return nil })
	if err != nil {
		return nil, nil, err
	}
	return raw, parsed, nil
}

func (w *world) Push(_ context.Context, edited []byte, original *plan.State) error {
	return w.call("push", func() error {
		if original.Serial != w.state.serial {
			return engine.ErrOvertaken
		}
		w.state = decodeState(w.t, edited)
		return nil
	})
}

func (w *world) Plan(_ context.Context, flags engine.Flags, _ string, _, _ io.Writer) (*plan.Plan, error) {
	err := w.call("plan", func() error { w.saved, w.plans = w.plan(w.config, flags), append(w.plans, flags); return nil })
	return w.saved, err
}

func (w *world) Apply(context.Context, engine.Flags, string, io.Writer, io.Writer) error {
	return w.call("apply", func() error {
		if w.saved.Serial != w.state.serial {
			return failure("Saved plan is stale")
		}
		return w.apply(w.config, w.saved)
	})
}

// apply runs the operations in any order that Terraform's graph allows, and stops at the first that fails.
func (w *world) apply(config configuration, p *plan.Plan) error {
	g, stored := graph.Build(p), w.state.clone()
	var todo []dag.Node
	for _, n := range w.random.Perm(len(g.Operations())) {
		todo = append(todo, dag.Node(n))
	}
	for len(todo) > 0 {
		next := slices.IndexFunc(todo, func(n dag.Node) bool {
			return !slices.ContainsFunc(todo, func(other dag.Node) bool { return other != n && g.Before(other, n) })
		})
		op, _ := g.At(todo[next])
		todo = slices.Delete(todo, next, next+1)
		fault := w.at("in " + op.ID)
		if fault == nil || errors.Is(fault, errUnsaved) || errors.Is(fault, errTaints) && op.Action == graph.Create {
			if err := w.perform(config, op, errors.Is(fault, errTaints)); err != nil {
				return err
			}
		} else if r := w.state.records[op.Address]; op.Action == graph.Update {
			// Terraform rewrites the dependencies even of an update that fails.
			r.Dependencies = config[op.Address].dependencies()
			w.state.records[op.Address] = r
			w.state.serial++
		}
		if errors.Is(fault, errUnsaved) {
			w.unsaved, w.state = new(w.state), stored
		}
		if fault != nil {
			return fault
		}
	}
	return nil
}

func (w *world) perform(config configuration, op graph.Operation, taints bool) error {
	b, r := config[op.Address], w.state.records[op.Address]
	if op.Action == graph.Delete {
		for _, other := range w.cloud {
			if slices.Contains(other.Groups, r.Attributes.ID) {
				w.refused = append(w.refused, op.ID)
				return failure(fmt.Sprintf("Error: %s is still in use", r.Attributes.ID))
			}
		}
		if r.Status == "" {
			w.done = append(w.done, "delete "+r.Attributes.ID)
		}
		delete(w.cloud, r.Attributes.ID)
		delete(w.state.records, op.Address)
		w.state.serial++
		return nil
	}
	r = record{Attributes: values{ID: r.Attributes.ID, Name: b.name}, Dependencies: b.dependencies()}
	if w.created++; op.Action == graph.Create {
		if r.Attributes.ID = fmt.Sprintf("toy-%08x", 0xa0000+w.created); b.namedID {
			r.Attributes.ID = b.name
		}
	}
	for _, group := range b.groups {
		r.Attributes.Groups = append(r.Attributes.Groups, w.state.records[group].Attributes.ID)
	}
	if taints {
		r.Status = "tainted"
	} else {
		w.done = append(w.done, op.ID)
	}
	w.cloud[r.Attributes.ID], w.state.records[op.Address] = r.Attributes, r
	w.state.serial++
	return nil
}

func (w *world) Unsaved() *engine.Unsaved {
	if w.unsaved == nil {
		return nil
	}
	return &engine.Unsaved{File: engine.UnsavedName, State: w.unsaved.parsed()}
}

func (w *world) Keepable(pulled []byte) []byte    { return pulled }
func (w *world) Rewrites(string) ([]string, bool) { return nil, true }
func (w *world) Workspace() string                { return w.workspace }
func (w *world) Encrypts() bool                   { return false }
func (w *world) Remote() bool                     { return false }
