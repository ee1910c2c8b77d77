package plan

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// State is a raw state file, as `state pull` prints it.
type State struct {
	Lineage string
	Serial  uint64
	Objects []*Object
}

// ParseState reads a raw state file.
func ParseState(data []byte) (*State, error) {
	state := ValueOf(data).Map()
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
	return &State{Lineage: state["lineage"].Text(), Serial: serial, Objects: objects}, nil
}

func rawStateObjects(version, resources Value) ([]*Object, error) {
	if version != "4" {
		return nil, fmt.Errorf("the state has version %.10q, and tfunwind reads version 4 (Terraform 0.12 and later)", version.Text())
	}
	var objects []*Object
	for _, entry := range resources.Members() {
		resource := entry.Map()
		at := addr.Instance{
			Module: resource["module"].Text(),
			Data:   resource["mode"].Text() == string(tfjson.DataResourceMode),
			Type:   resource["type"].Text(),
			Name:   resource["name"].Text(),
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
			o.DependsOn = sortedBlocks(instance["dependencies"].Texts())
			o.CreateFirst = instance["create_before_destroy"].IsTrue()
			if !instance["sensitive_attributes"].IsEmpty() {
				o.secretBefore = maskOfPaths(instance["sensitive_attributes"])
			}
			objects = append(objects, o)
		}
	}
	return objects, nil
}

// Stored returns a top-level attribute of an object from a raw state, which wraps a value
// of no fixed type, as the plan would show it.
func (o *Object) Stored(attribute string) Value {
	value := o.Before.Get(attribute)
	if members := value.Map(); len(members) == 2 && members["type"] != "" && members["value"] != "" {
		return members["value"]
	}
	return value
}

// maskOfPaths marks each top-level attribute that has a sensitive path in it.
func maskOfPaths(paths Value) Value {
	mask := Value("{")
	for _, path := range paths.Members() {
		if steps := path.List(); len(steps) > 0 && steps[0].Get("value").IsString() {
			mask += steps[0].Get("value") + ":true,"
		}
	}
	return mask + `"":false}`
}

var stateProvider = regexp.MustCompile(`^(?:(.+)\.)?provider\["(?:.*/)?([^/"]+)"\](\.[\w-]+)?`)

// providerOfState spells a state's provider as the JSON configuration does: "aws.west", or "module.db:aws".
func providerOfState(address string) string {
	parts := stateProvider.FindStringSubmatch(address)
	switch {
	case parts == nil:
		return ""
	case parts[1] != "":
		return parts[1] + ":" + parts[2] + parts[3]
	}
	return parts[2] + parts[3]
}

// AddState adds what only a raw state shows: create_before_destroy on an object
// that is simply deleted, and the provider of one whose block is gone.
func (p *Plan) AddState(state *State) {
	stored := make(map[objectKey]*Object, len(state.Objects))
	for _, s := range state.Objects {
		stored[objectKey{s.Address, s.Deposed}] = s
	}
	for _, o := range p.Objects {
		// A saved plan's state has the moves applied, and a pulled one does not.
		s := stored[objectKey{o.StateAddress(), o.Deposed}]
		if moved := stored[objectKey{o.Address, o.Deposed}]; moved != nil && moved.ID() == o.ID() {
			s = moved
		}
		if s == nil {
			continue
		}
		if o.Change == Delete && o.Deposed == "" {
			o.CreateFirst = s.CreateFirst
		}
		if o.Provider == "" {
			o.Provider = s.Provider
		}
	}
	p.Lineage, p.Serial, p.KnowsLifecycle = state.Lineage, state.Serial, true
}
