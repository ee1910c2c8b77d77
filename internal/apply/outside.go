package apply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/verify"
	"github.com/tfunwind/tfunwind/internal/words"
)

// undeleted lists the objects whose delete a failed apply did not finish, and those of them that its errors name.
func (r *Run) undeleted(failure error) (all, named []*plan.Object) {
	for _, op := range r.Checker.Operations() {
		if op.Action == graph.Delete && op.Status == verify.Tried {
			o := r.Job.Plan.Find(op.Address, op.Deposed)
			if all = append(all, o); engine.Said(failure, o.ID(), o.Address) {
				named = append(named, o)
			}
		}
	}
	return all, named
}

// outsideHolders explains a delete that stays refused though every known holder has let go.
func (r *Run) outsideHolders(failure error, known *rules.File) string {
	refused, named := r.undeleted(failure)
	if len(named) > 0 {
		refused = named // the rest merely wait for these
	}
	if len(refused) == 0 {
		return ""
	}
	names := make([]string, len(refused))
	lookups := ""
	for i, o := range refused {
		names[i] = o.Address
		if command := r.lookup(o, known); command != "" && i < words.Few {
			lookups += "\nTo see what holds " + o.Address + ":\n  " + command
		}
	}
	return fmt.Sprintf("\nThe cloud still refuses to delete %s. The holder may be outside the state, such as a leftover network "+
		"interface or another stack's resource. If it is only slow to let go, --settle and --retries wait for it.%s", words.List(names), lookups)
}

func (r *Run) lookup(o *plan.Object, known *rules.File) string {
	at := slices.IndexFunc(known.Outside, func(rule rules.Outside) bool { return rule.Types.Match(o.At.Type) })
	if at < 0 {
		return ""
	}
	var pairs []string
	for _, attribute := range []string{"id", "arn", "name"} {
		value := r.Job.Plan.Show(o, attribute, o.Before.Get(attribute).Text())
		// The rule decides the quoting around the value, so one that needs quotes is left to the user.
		if words.Shell(value) != value {
			value = strings.ToUpper("the_" + attribute)
		}
		pairs = append(pairs, "{"+attribute+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(strings.TrimSpace(known.Outside[at].Lookup))
}
