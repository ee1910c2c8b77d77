package marks

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// fields is a JSON object whose values are kept as they are, so that an edit loses nothing it does not know.
type fields map[string]json.RawMessage

func (f fields) get(name string) rawjson.Value { return rawjson.Value(f[name]) }

// set stores a string, boolean, number or list of strings, or removes the field if that is empty.
func set[T string | bool | uint64 | []string](f fields, name string, value T) {
	f[name], _ = json.Marshal(value) // these types always encode
	if text := string(f[name]); text == `""` || text == "false" || text == "[]" || text == "null" {
		delete(f, name)
	}
}

// state is a raw state file, open for editing.
type state struct {
	top       fields
	resources []*resource
	byAddress map[string]*resource
	// current has the instances that are not deposed.
	current map[string]*instance
}

type resource struct {
	fields
	at        addr.Instance
	instances []*instance
}

type instance struct {
	fields
	in *resource
}

func (i *instance) address() addr.Instance {
	at := i.in.at
	at.Key = planread.KeyOf(i.get("index_key"))
	return at
}

// openState takes a state that planread.ParseState has accepted.
func openState(data []byte) (*state, error) {
	s := &state{byAddress: map[string]*resource{}, current: map[string]*instance{}}
	var resources []fields
	if err := json.Unmarshal(data, &s.top); err != nil {
		return nil, fmt.Errorf("cannot read the state: %w", err)
	}
	if err := json.Unmarshal(s.top["resources"], &resources); err != nil {
		return nil, fmt.Errorf("cannot read the state's resources: %w", err)
	}
	for _, entry := range resources {
		var instances []fields
		if err := json.Unmarshal(entry["instances"], &instances); err != nil {
			return nil, fmt.Errorf("cannot read the state's instances: %w", err)
		}
		r := s.addResource(entry, addr.Instance{
			Module: entry.get("module").Text(), Data: entry.get("mode").Text() == "data",
			Type: entry.get("type").Text(), Name: entry.get("name").Text(),
		})
		for _, i := range instances {
			s.place(&instance{fields: i}, r)
		}
	}
	return s, nil
}

func (s *state) addResource(entry fields, at addr.Instance) *resource {
	r := &resource{fields: entry, at: at}
	s.resources, s.byAddress[at.Resource()] = append(s.resources, r), r
	return r
}

func (s *state) place(i *instance, r *resource) {
	i.in, r.instances = r, append(r.instances, i)
	if i.get("deposed") == "" {
		s.current[i.address().String()] = i
	}
}

// move puts an instance at another address, with the same provider.
func (s *state) move(i *instance, to addr.Instance) {
	if was := i.address().String(); s.current[was] == i {
		delete(s.current, was)
	}
	from := i.in
	from.instances = slices.DeleteFunc(from.instances, func(other *instance) bool { return other == i })
	r := s.byAddress[to.Resource()]
	if r == nil {
		r = s.addResource(maps.Clone(from.fields), addr.Instance{Module: to.Module, Data: to.Data, Type: to.Type, Name: to.Name})
		set(r.fields, "module", to.Module)
		set(r.fields, "name", to.Name)
	}
	if delete(i.fields, "index_key"); to.Key != "" {
		i.fields["index_key"] = json.RawMessage(to.Key.JSON())
	}
	s.place(i, r)
}

// encode writes the state as the next in its lineage.
func (s *state) encode(serial uint64) ([]byte, error) {
	resources := []fields{}
	for _, r := range s.resources {
		instances := make([]fields, len(r.instances))
		for n, i := range r.instances {
			instances[n] = i.fields
		}
		if len(instances) == 0 && !r.get("instances").IsEmpty() {
			continue
		}
		var err error
		if r.fields["instances"], err = encode(instances); err != nil {
			return nil, err
		}
		resources = append(resources, r.fields)
	}
	var err error
	if s.top["resources"], err = encode(resources); err != nil {
		return nil, err
	}
	set(s.top, "serial", serial+1)
	return encode(s.top)
}

func encode[T fields | []fields](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
