package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

type action string

const (
	create action = "create"
	update action = "update"
	remove action = "delete"
)

type object struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Name string `json:"name"`
	// Holds lists the ids that cannot be deleted while this object has them.
	Holds []string `json:"holds,omitempty"`
	// Parent is the id of the object that takes this one with it.
	Parent string `json:"parent,omitempty"`
	// Port is the one that a rule opens, or 0.
	Port       int64           `json:"port,omitempty"`
	Attributes json.RawMessage `json:"attributes,omitempty"`
}

type cloud struct {
	Created int               `json:"created"`
	Objects map[string]object `json:"objects"`
}

// request makes one call. It is judged when it starts and again when it takes effect, so
// that a call which does not wait for another loses the race, and not only now and then.
func request(ctx context.Context, act action, o object) (object, error) {
	waitWhileBlocked(ctx, act, o)
	err := withCloud(func(c *cloud) error {
		if err := injectedFault(act, o); err != nil {
			return logCall(call{Action: act, object: o, Injected: true}, err)
		}
		return c.admit(act, o)
	})
	if err != nil {
		return o, err
	}
	time.Sleep(latency(act, o))
	err = withCloud(func(c *cloud) error {
		if err := c.admit(act, o); err != nil {
			return err
		}
		open := c.openPorts()
		o = c.perform(act, o)
		if err := c.save(); err != nil {
			return err
		}
		return logCall(call{Action: act, object: o, traffic: trafficBetween(open, c.openPorts())}, nil)
	})
	return o, err
}

// latency makes the harmful order the likely one: names and holds are given
// up slowly, while rules go at once and arrive late.
func latency(act action, o object) time.Duration {
	const slow = 40 * time.Millisecond
	switch {
	case o.Type == ruleType && act == create:
		return 2 * slow
	case o.Type == ruleType || act == create:
		return 0
	}
	return slow
}

// admit logs and returns the refusal of a call, if there is one.
func (c *cloud) admit(act action, o object) error {
	if err := c.refusal(act, o); err != nil {
		return logCall(call{Action: act, object: o}, err)
	}
	return nil
}

func (c *cloud) refusal(act action, o object) error {
	if act == remove {
		for _, other := range c.Objects {
			if slices.Contains(other.Holds, o.ID) {
				return inUse(o)
			}
		}
		return nil
	}
	for _, id := range append([]string{o.ID, o.Parent}, o.Holds...) {
		if _, found := c.Objects[id]; id != "" && !found {
			return fmt.Errorf("NotFound: %s does not exist", id)
		}
	}
	for _, other := range c.Objects {
		if o.Type == groupType && other.Type == groupType && other.Name == o.Name && other.ID != o.ID {
			return fmt.Errorf("AlreadyExists: %s has the name %s", other.ID, o.Name)
		}
		if o.Port != 0 && other.Port == o.Port && other.Parent == o.Parent && other.ID != o.ID {
			return fmt.Errorf("DuplicateRule: %s opens port %d", other.ID, o.Port)
		}
	}
	return nil
}

func inUse(o object) error {
	return fmt.Errorf("DependencyViolation: %s is still in use", o.ID)
}

func (c *cloud) perform(act action, o object) object {
	switch act {
	case create:
		c.Created++
		o.ID = fmt.Sprintf("%s-0%.6x", idPrefix[o.Type], sha256.Sum256(fmt.Append(nil, c.Created)))
		c.Objects[o.ID] = o
	case update:
		c.Objects[o.ID] = o
	case remove:
		maps.DeleteFunc(c.Objects, func(id string, other object) bool { return id == o.ID || other.Parent == o.ID })
	}
	return o
}

func lookUp(id string) (o object, found bool, err error) {
	err = withCloud(func(c *cloud) error {
		o, found = c.Objects[id]
		return nil
	})
	return o, found, err
}
