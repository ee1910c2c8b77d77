package planread

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

func (d *document) stateValues() error {
	return d.object(func(name string) error {
		switch name {
		case "root_module":
			return d.stateModule()
		case "outputs":
			return d.value(&d.storedOutputs)
		}
		return d.skip()
	})
}

func (d *document) stateModule() error {
	var module string
	var resources []*stateResource
	err := d.object(func(name string) error {
		switch name {
		case "address":
			return d.text(&module)
		case "child_modules":
			return d.list(d.stateModule)
		case "resources":
			return d.list(func() error {
				resources = append(resources, &stateResource{})
				return d.stateResource(resources[len(resources)-1])
			})
		}
		return d.skip()
	})
	if err != nil {
		return err
	}
	for _, r := range resources {
		if r.mode != ephemeralMode {
			r.address = r.fullAddress(module)
			d.prior = append(d.prior, r)
		}
	}
	return nil
}

// addPrior gives each change its recorded dependencies, and adds the objects that have no change.
func (d *document) addPrior() error {
	for _, r := range d.prior {
		o := d.plan.Find(r.address, r.deposed)
		if o == nil {
			var err error
			if o, err = newObject(r.address, r.deposed); err != nil {
				return fmt.Errorf("%w; %s", err, export)
			}
			o.Before, o.After, o.NewIdentity = r.values, r.values, r.identity
			o.Provider.Source = r.provider
			d.plan.Partial = d.plan.Partial || !o.At.Data
			if err := d.plan.Add(o); err != nil {
				return err
			}
		}
		o.DependsOn, o.SecretBefore = sortedBlocks(r.dependsOn), cmp.Or(o.SecretBefore, r.secret)
		o.Identity, o.Tainted = cmp.Or(o.Identity, r.identity), o.Tainted || r.tainted.IsTrue()
	}
	return nil
}

func (d *document) addRawState() error {
	objects, err := rawStateObjects(d.rawVersion, d.rawResources)
	for _, o := range objects {
		err = cmp.Or(err, d.plan.Add(o))
	}
	return err
}

type stateResource struct {
	address, deposed, mode, provider         string
	index, values, secret, identity, tainted rawjson.Value
	dependsOn                                []string
}

func (d *document) stateResource(r *stateResource) error {
	// The values are the bulk of a plan, and resource_changes usually had them already.
	known := func() bool {
		o := d.plan.Find(r.address, "")
		return o != nil && o.Before != "" && strings.HasPrefix(r.address, "module.") == (d.StackDepth() > rootResourceDepth)
	}
	return d.object(func(name string) error {
		switch name {
		case "address":
			return d.text(&r.address)
		case "deposed_key":
			return d.text(&r.deposed)
		case "mode":
			return d.text(&r.mode)
		case "provider_name":
			return d.text(&r.provider)
		case "identity":
			return d.value(&r.identity)
		case "tainted":
			return d.value(&r.tainted)
		case "index":
			return d.value(&r.index)
		case "depends_on":
			return d.texts(&r.dependsOn)
		case "values":
			if !known() {
				return d.value(&r.values)
			}
		case "sensitive_values":
			return d.mask(&r.secret)
		}
		return d.skip()
	})
}

// rootResourceDepth is the nesting of a resource in prior_state.values.root_module.resources.
const rootResourceDepth = 6

// fullAddress mends the addresses of Terraform 0.12, which lack the module and the key.
func (r *stateResource) fullAddress(module string) string {
	address := r.address
	if !strings.HasPrefix(address, "module.") {
		address = addr.Join(module, address)
	}
	if !strings.HasSuffix(address, "]") {
		address += string(KeyOf(r.index))
	}
	return address
}

// KeyOf spells the index of a state's instance as a key.
func KeyOf(index rawjson.Value) addr.Key {
	switch {
	case index.IsNull():
		return ""
	case index.IsString():
		return addr.StringKey(index.Text())
	}
	return addr.Key("[" + index + "]")
}

// resolveRelativeDependencies mends the records of early 0.12, which name a block, or a
// whole module, from within the object's own module.
func resolveRelativeDependencies(p *plan.Plan) {
	covered := map[string][]string{}
	listed := map[addr.Block]bool{}
	for _, o := range p.Objects {
		if listed[o.Block] {
			continue
		}
		listed[o.Block] = true
		block, _ := addr.Parse(string(o.Block))
		for _, container := range block.Containers() {
			covered[container] = append(covered[container], string(o.Block))
		}
	}
	for _, o := range p.Objects {
		var blocks []string
		for _, name := range o.DependsOn {
			// Later records are absolute, and name only blocks.
			if listed[name] {
				blocks = append(blocks, string(name))
			} else {
				blocks = append(blocks, covered[addr.Join(addr.Static(o.At.Module), string(name))]...)
			}
		}
		o.DependsOn = sortedBlocks(blocks)
	}
}
