package main

import (
	"fmt"
	"slices"
)

// openPorts lists each server with each port that a rule of one of its groups opens.
func (c *cloud) openPorts() []string {
	var open []string
	for _, r := range c.Objects {
		for _, s := range c.Objects {
			if r.Port != 0 && s.Type == serverType && slices.Contains(s.Holds, r.Parent) {
				open = append(open, fmt.Sprintf("%s port %d", s.ID, r.Port))
			}
		}
	}
	slices.Sort(open)
	return slices.Compact(open)
}

// traffic is what one call did to the open ports.
type traffic struct {
	Opened []string `json:"opened,omitempty"`
	Closed []string `json:"closed,omitempty"`
}

func trafficBetween(before, after []string) traffic {
	only := func(these, others []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(port string) bool { return slices.Contains(others, port) })
	}
	return traffic{Opened: only(after, before), Closed: only(before, after)}
}
