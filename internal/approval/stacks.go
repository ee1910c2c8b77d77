package approval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Stacks is one approval for several stacks, each bound to its own state.
type Stacks struct {
	Version int                  `json:"tfunwind_stacks_approval"`
	Stacks  map[string]*Approval `json:"stacks"`
	// Destroyed names the stacks of which a destroy has left nothing. They may no longer open, since the outputs that they read are gone.
	Destroyed []string `json:"destroyed,omitempty"`
	// Steps are those of the report, in its order.
	Steps []Step `json:"steps,omitempty"`
}

// Step is what a job needs in order to run one step alone.
type Step struct {
	Stack    string `json:"stack"`
	Backward bool   `json:"backward,omitempty"`
	// Group is shared by the stacks that must be planned together.
	Group int `json:"group"`
}

// Write writes the shareable form.
func (s *Stacks) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s.shareable())
}

func (s *Stacks) shareable() *Stacks {
	shared := &Stacks{Version: version, Stacks: map[string]*Approval{}, Destroyed: s.Destroyed, Steps: s.Steps}
	for name, a := range s.Stacks {
		shared.Stacks[name] = a.Shareable()
	}
	return shared
}

// Token is the shareable form as one word, for a resume command, which works out its own order.
func (s *Stacks) Token() string {
	shared := s.shareable()
	shared.Steps = nil
	for _, a := range shared.Stacks {
		a.Order, a.Stages = nil, 0
	}
	return pack(shared)
}

// ReadStacks reads what Write wrote. Each approval must then be opened.
func ReadStacks(r io.Reader) (*Stacks, error) {
	s := new(Stacks)
	err := json.NewDecoder(io.LimitReader(decoded(r), maxBytes)).Decode(s)
	switch {
	case s.Version > version:
		return nil, fmt.Errorf("the approval has version %d, and this tfunwind reads version %d; upgrade tfunwind", s.Version, version)
	case s.Version == 0 || len(s.Stacks) == 0:
		return nil, errors.New("this is no whole approval of several stacks; make one with `tfunwind approve --stacks DIR`")
	}
	for _, a := range s.Stacks {
		if a == nil {
			a = new(Approval)
		}
		if err == nil {
			err = a.validate()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the approval is damaged (%w); make it again with `tfunwind approve --stacks DIR`", err)
	}
	return s, nil
}

// ReadStacksToken reads what Token wrote.
func ReadStacksToken(token string) (*Stacks, error) {
	data, err := unpack(token)
	if err != nil {
		return nil, err
	}
	return ReadStacks(data)
}
