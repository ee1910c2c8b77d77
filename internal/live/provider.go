package live

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// provider is a provider configuration, and the module that declares it, where a data source can name it.
type provider struct {
	module, folder string
	// reference is the value for the provider argument, such as aws.west.
	reference string
}

func (r *reader) readState(ctx context.Context) error {
	_, state, err := r.engine.Pull(ctx)
	if err != nil || r.stored != nil && r.serial == state.Serial {
		return err
	}
	r.stored, r.serial, r.requests = map[[2]string][]*plan.Object{}, state.Serial, map[source]*request{}
	for _, o := range state.Objects {
		if key := [2]string{o.At.Type, o.ID()}; !o.At.Data {
			r.stored[key] = append(r.stored[key], o)
		}
	}
	return nil
}

// errElsewhere keeps another directory's account from answering that nothing holds an object which it has never seen.
var errElsewhere = errors.New("the state here does not have this object, so the plan is from another directory or workspace, or is out of date")

// providerOf goes by the state, which alone knows the provider of an object whose block is gone.
func (r *reader) providerOf(p *plan.Plan, o *plan.Object) (provider, error) {
	known := o.Provider
	if o.Before != "" {
		alike := r.stored[[2]string{o.At.Type, o.ID()}]
		if len(alike) == 0 {
			return provider{}, errElsewhere
		}
		// An id may be a name, which recurs under other providers.
		known = alike[max(0, slices.IndexFunc(alike, func(stored *plan.Object) bool { return stored.Address == o.StateAddress() }))].Provider
	} else if configured := p.ProvidersOf(o); len(configured) == 1 {
		known.Config = configured[0].Key
	}
	if known.Config == "" || known.Repeated && known.Instance == "" {
		return provider{}, errors.New("the plan does not show which provider configuration it has")
	}
	module, name, alias := splitKey(known.Config)
	// The state has the provider's own name, and a module may call it by another.
	for _, declared := range p.Config.ProvidersNamed(known.Source) {
		if m, local, a := splitKey(declared.Key); m == module && a == alias {
			name = local
		}
	}
	folder, installed := config.InstalledFolder(r.engine.Dir, module)
	if !installed {
		return provider{}, errors.New(module + ", which configures its provider, is not installed")
	}
	return provider{module, folder, strings.TrimSuffix(name+"."+alias, ".") + string(known.Instance)}, nil
}

// splitKey takes "module.db:aws.west" apart.
func splitKey(key string) (module, name, alias string) {
	if at := strings.LastIndexByte(key, ':'); at >= 0 {
		module, key = key[:at], key[at+1:]
	}
	name, alias, _ = strings.Cut(key, ".")
	return module, name, alias
}
