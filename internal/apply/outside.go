package apply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/words"
)

// whoHolds says what may be behind a refused delete that no new order mends. It is "" if there is nothing to say.
func (r *Run) whoHolds(failure error, inUse bool, known *rules.File) string {
	refused := r.refused(failure)
	if suspects := r.lessons(refused); len(suspects) > 0 {
		return fmt.Sprintf("\n%s, and the plan does not change that. If this is the cause, let go there first. With this in %s, such a plan is blocked beforehand:\n\n%s\n",
			suspects[0], RulesFile, rulesOf(suspects[:1]))
	}
	if !inUse || len(refused) == 0 {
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
