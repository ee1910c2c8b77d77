package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// The tags that a heading can carry.
const (
	deposed = "deposed"
	marked  = "marked"
	parked  = "parked"
)

// addBoxes gives each group, in reading order, a box in the column of its wave.
func (p *Picture) addBoxes(f *folding, groups []*group) {
	d := newDescriber(f.report)
	for i, g := range groups {
		if i == 0 || g.wave != groups[i-1].wave {
			p.columns = append(p.columns, columnHeading(g.wave))
		}
		members := make([]order.Operation, len(g.members))
		for j, v := range g.members {
			members[j] = f.objects[v]
		}
		p.boxes = append(p.boxes, box{
			id:      members[0].ID,
			action:  g.action,
			heading: d.heading(members),
			address: pattern(members),
			column:  len(p.columns) - 1,
			lane:    p.laneOf(members[0].Stack),
			focused: g.role == focused,
		})
	}
	if d.used[marked] {
		p.notes = append(p.notes, marked+": an edit to the state makes Terraform delete it last")
	}
	if d.used[parked] {
		p.notes = append(p.notes, parked+": the old object moves to another address, and is deleted last")
	}
}

func columnHeading(wave int) string {
	if wave == 0 {
		return "No change"
	}
	return "Wave " + words.Number(wave)
}

// A describer writes the first line of each box.
type describer struct {
	stages map[string]int    // by operation ID; empty unless there are several
	marks  map[string]string // by address
	used   map[string]bool   // the tags written so far
}

func newDescriber(r *order.Report) describer {
	d := describer{map[string]int{}, map[string]string{}, map[string]bool{}}
	if len(r.Stages) > 1 {
		for i, stage := range r.Stages {
			for _, id := range stage.Operations {
				d.stages[id] = i + 1
			}
		}
	}
	for _, mark := range r.Marks {
		d.marks[order.Label(mark.Address, mark.Stack)] = marked
		if mark.ParkAs != "" {
			d.marks[order.Label(mark.Address, mark.Stack)] = parked
		}
	}
	return d
}

func (d describer) heading(members []order.Operation) string {
	first := members[0]
	parts := []string{actionName(first.Action)}
	if len(members) > 1 {
		parts[0] += " ×" + words.Number(len(members))
	}
	var stages []int
	tags := map[string]int{}
	for _, op := range members {
		if stage := d.stages[op.ID]; stage > 0 {
			stages = append(stages, stage)
		}
		if op.Deposed != "" {
			tags[deposed]++
		} else if op.Action == graph.Delete {
			tags[d.marks[order.Label(op.Address, op.Stack)]]++
		}
	}
	for _, tag := range []string{deposed, marked, parked} {
		switch n := tags[tag]; n {
		case 0:
			continue
		case len(members):
			if tag == deposed && n == 1 {
				tag += " " + first.Deposed
			}
			parts = append(parts, tag)
		default:
			parts = append(parts, words.Number(n)+" "+tag)
		}
		d.used[tag] = true
	}
	if len(stages) > 0 {
		if lo, hi := slices.Min(stages), slices.Max(stages); lo == hi {
			parts = append(parts, fmt.Sprintf("stage %d", lo))
		} else {
			parts = append(parts, fmt.Sprintf("stages %d-%d", lo, hi))
		}
	}
	return strings.Join(parts, " · ")
}

// pattern is the members' address, with [*] for each key in which they differ.
func pattern(members []order.Operation) string {
	steps, err := addr.Split(members[0].Address)
	if err != nil {
		return members[0].Address
	}
	for _, op := range members[1:] {
		others, _ := addr.Split(op.Address) // like addresses have the same steps
		for i := range min(len(steps), len(others)) {
			if others[i].Key != steps[i].Key {
				steps[i].Key = "[*]"
			}
		}
	}
	parts := make([]string, len(steps))
	for i, step := range steps {
		parts[i] = step.Name + string(step.Key)
	}
	return strings.Join(parts, ".")
}
