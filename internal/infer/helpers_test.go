package infer_test

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rules"
)

type resources = []plantest.Resource

var (
	keep    = plantest.Keep
	create  = plantest.Create
	update  = plantest.Update
	replace = plantest.Replace
	remove  = plantest.Delete
)

// example is a plan, and what is inferred from it, with "; " between the items.
type example struct {
	name  string
	plan  resources
	want  string
	rules string
}

func (e example) world(t *testing.T) *infer.World {
	t.Helper()
	p := plantest.Plan(t, e.plan...)
	known, err := rules.Builtin(p.Types(), nil)
	if err != nil {
		t.Fatal(err)
	}
	own, err := rules.Parse("rules.yaml", []byte(e.rules))
	if err != nil {
		t.Fatal(err)
	}
	known.Override(own)
	return infer.New(p, nil, known)
}

func check(t *testing.T, spell func(*infer.World) []string, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if got := strings.Join(spell(e.world(t)), "; "); got != e.want {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

// flags appends the name of each flag that is set.
func flags(text string, named ...flag) string {
	for _, f := range named {
		if f.set {
			text += " " + f.name
		}
	}
	return text
}

type flag struct {
	name string
	set  bool
}
