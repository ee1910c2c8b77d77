package planread

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// ParseState reads a raw state file.
func ParseState(data []byte) (*plan.State, error) {
	state := rawjson.Of(data).Map()
	if len(state) == 0 {
		return nil, errors.New("the state is not JSON; check what `state pull` prints")
	}
	objects, err := rawStateObjects(state["version"], state["resources"])
	if err != nil {
		return nil, err
	}
	serial, err := strconv.ParseUint(state["serial"].Text(), 10, 64)
	if err != nil {
		return nil, errors.New("the state has no serial; check what `state pull` prints")
	}
	return &plan.State{Lineage: state["lineage"].Text(), Serial: serial, Objects: objects}, nil
}

func rawStateObjects(version, resources rawjson.Value) ([]*plan.Object, error) {
	if version != "4" {
		return nil, fmt.Errorf("the state has version %.10q, and tfunwind reads version 4 (Terraform 0.12 and later)", version.Text())
	}
	var objects []*plan.Object
	for _, entry := range resources.Members() {
		resource := entry.Map()
		at := addr.Instance{
			Module: resource["module"].Text(),
			Data:   resource["mode"].Text() == string(tfjson.DataResourceMode),
			Type:   resource["type"].Text(),
			Name:   resource["name"].Text(),
		}
		if resource["mode"].Text() == ephemeralMode {
			continue
		}
		provider := providerOfState(resource["provider"].Text())
		for _, entry := range resource["instances"].Members() {
			instance := entry.Map()
			at.Key = KeyOf(instance["index_key"])
			o, err := newObject(at.String(), instance["deposed"].Text())
			if err != nil {
				return nil, fmt.Errorf("in the state, %w", err)
			}
			o.Before, o.After, o.Provider = instance["attributes"], instance["attributes"], provider
			if own := instance["provider_instance"]; own != "" {
				o.Provider = providerOfState(own.Text())
			}
			o.Identity, o.NewIdentity = instance["identity"], instance["identity"]
			o.Tainted = instance["status"].Text() == "tainted"
			o.DependsOn = sortedBlocks(instance["dependencies"].Texts())
			o.CreateFirst = instance["create_before_destroy"].IsTrue()
			if !instance["sensitive_attributes"].IsEmpty() {
				o.SecretBefore = maskOfPaths(instance["sensitive_attributes"])
			}
			objects = append(objects, o)
		}
	}
	return objects, nil
}

// maskOfPaths marks each top-level attribute that has a sensitive path in it.
func maskOfPaths(paths rawjson.Value) rawjson.Value {
	marked := map[string]bool{}
	for _, path := range paths.Members() {
		if steps := path.List(); len(steps) > 0 && steps[0].Get("value").IsString() {
			marked[steps[0].Get("value").Text()] = true
		}
	}
	mask, _ := json.Marshal(marked) // such a map always encodes
	return rawjson.Value(mask)
}

// stateProvider matches MODULE.provider["HOST/NAMESPACE/NAME"].ALIAS["KEY"], of which only the middle is always there.
var stateProvider = regexp.MustCompile(`^(?:(.+?)\.)?provider\["([^"]+)"\](\.[\w-]+)?(\[.+\])?`)

// providerOfState spells a state's provider as the JSON configuration does: "aws.west", or "module.db:aws".
func providerOfState(address string) plan.Provider {
	parts := stateProvider.FindStringSubmatch(address)
	if parts == nil {
		return plan.Provider{}
	}
	module, alias := parts[1], parts[3]
	provider := plan.Provider{Source: parts[2], Repeated: parts[4] != "", Instance: addr.Key(parts[4])}
	if provider.Config = provider.Name() + alias; module != "" {
		provider.Config = module + ":" + provider.Config
	}
	return provider
}

func newObject(address, deposed string) (*plan.Object, error) {
	at, err := addr.Parse(address)
	if err != nil {
		return nil, err
	}
	return &plan.Object{At: at, Address: address, Block: at.Block(), Deposed: deposed, Change: plan.NoOp}, nil
}

func sortedBlocks(names []string) []addr.Block {
	blocks := make([]addr.Block, len(names))
	for i, name := range names {
		blocks[i] = addr.Block(addr.Static(name))
	}
	slices.Sort(blocks)
	return slices.Compact(blocks)
}
