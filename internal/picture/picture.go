// Package picture draws a report.
//
// New decides what is shown: it folds like operations into boxes, selects the
// boxes that fit, and connects them. The writers only decide how that looks.
package picture

import (
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// The bounds of a view that does not ask for everything.
const (
	maxBoxes  = 60
	maxArrows = 200
	// maxMermaid leaves more than half of a GitHub comment for the text around the diagram.
	maxMermaid = 29_000
)

// Picture is the one model that every format draws.
type Picture struct {
	verdict order.Verdict
	title   string
	notes   []string
	columns []string // their headings, left to right
	lanes   []string // the stacks, top to bottom, if there are several
	boxes   []box
	arrows  []arrow
}

// A box stands for one operation, several like ones, or an object that does not change.
type box struct {
	id      string
	action  graph.Action
	heading string
	address string
	column  int
	lane    int
	focused bool
	// A junction is a dot to the right of its column, where many arrows meet and part.
	junction bool
}

// An arrow says that one box runs before another.
type arrow struct {
	from, to int
	class    class
	labels   []string
	twoWay   bool // two boxes of one column wait for each other
}

// class is how much an arrow stands out. Of two between the same boxes, the greater is drawn.
type class int

const (
	plain class = iota
	possible
	inferred
	deadlock
)

// New builds the picture of a report. A focus that is not empty narrows it
// to what that target covers, and all lifts the bounds on its size.
func New(r *order.Report, all bool, focus string) (*Picture, error) {
	n := newNetwork(r.ToRun())
	roles, err := n.roles(focus)
	if err != nil {
		return nil, err
	}
	f := fold(n, roles)
	if all {
		return compose(r, f, f.groups, focus), nil
	}
	ranked := rank(f, focus != "")
	for {
		p := compose(r, f, ranked, focus)
		if len(p.arrows) <= maxArrows && len(p.Mermaid()) <= maxMermaid {
			return p, nil
		}
		ranked = ranked[:len(ranked)*3/4]
	}
}

func compose(r *order.Report, f *folding, shown []*group, focus string) *Picture {
	p := &Picture{verdict: r.Verdict, title: title(r)}
	shown = inReadingOrder(shown)
	if focus != "" {
		p.notes = append(p.notes, "Focus: "+focus)
	}
	if left := len(f.groups) - len(shown); left > 0 {
		operations := words.Count(countOperations(f.groups)-countOperations(shown), "operation")
		p.notes = append(p.notes,
			fmt.Sprintf("Left out: %s of %s boxes (%s)", words.Number(left), words.Number(len(f.groups)), operations),
			"To see more, use --all or --focus ADDR")
	}
	p.addBoxes(f, shown)
	p.notes = append(p.notes, r.Caveats()...)
	p.connect(f.network, shown)
	p.reduce()
	p.bundle()
	return p
}

func title(r *order.Report) string {
	switch {
	case r.Rekeyed != nil:
		verdict := strings.ToUpper(string(r.Verdict[:1])) + string(r.Verdict[1:])
		return fmt.Sprintf("%s as it stands. After the re-keys in the state: %s", verdict, words.Count(len(r.Rekeyed.Operations), "operation"))
	case r.Verdict == order.Blocked:
		return "Blocked: no order succeeds"
	case len(r.Operations) == 0:
		return "Clear: the plan creates, updates and deletes nothing"
	}
	size := words.Count(len(r.Operations), "operation") + " in " + words.Count(r.Operations[len(r.Operations)-1].Wave, "wave")
	if r.Verdict == order.Staged {
		return "Staged: a plain apply fails or races. Safe order: " + size
	}
	return "Clear: no known conflict. " + size + warnings(r)
}

func warnings(r *order.Report) string {
	n := 0
	for _, f := range r.Findings {
		if f.Severity == order.Warning {
			n++
		}
	}
	if n == 0 {
		return ""
	}
	return ", with " + words.Count(n, "warning")
}
