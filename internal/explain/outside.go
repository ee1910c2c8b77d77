package explain

import (
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// namedOutsiders is more than other lists show, since no other place names these holders.
const namedOutsiders = 20

func plain(text diag.Text) string {
	if text.Secret {
		return plan.Hidden
	}
	return text.Plain
}

// outsiders names holders, with what is said of the owner of each.
func outsiders(holders []diag.Outsider, ofOwner string) string {
	var names []string
	for _, h := range holders[:min(len(holders), namedOutsiders)] {
		name := "the " + h.What + " " + plain(h.Name)
		if h.Count > 0 {
			name = words.Count(h.Count, h.What)
		}
		var remarks []string
		if description := plain(h.Description); description != "" {
			remarks = append(remarks, `"`+description+`"`)
		}
		if h.Owner != nil {
			remarks = append(remarks, fmt.Sprintf(ofOwner, Label(h.Owner)))
		}
		names = append(names, name+words.Aside(strings.Join(remarks, "; ")))
	}
	if more := len(holders) - len(names); more > 0 {
		names = append(names, words.Number(more)+" more")
	}
	return words.All(names)
}

func heldOutsideMessage(h diag.HeldOutside) string {
	return fmt.Sprintf("The plan deletes %s, but the cloud says that it is held by %s. No given state shows that, and no operation here ends it, so the apply would hang or fail half done.",
		Label(h.Held), outsiders(h.Holders, "part of %s"))
}

func unansweredMessage(subject string, u diag.Unanswered) string {
	if len(u.Doubtful) > 0 {
		return fmt.Sprintf("The plan deletes %s, and the cloud says that it is held by %s. The plan does not show whether that ends in time.", subject, outsiders(u.Doubtful, "perhaps by way of %s"))
	}
	return fmt.Sprintf("%s is not checked: the look-up of each %s failed.%s", subject, u.What, words.Sentence(plain(u.Failure)))
}

// OutsideHolders says what is left open about holders in no state, given the kinds that the cloud was asked for.
func OutsideHolders(oftenHeld, sought []string) string {
	text, options := "holders outside the state", " (see --also)"
	if len(sought) > 0 {
		text, options = "holders outside the state, apart from each "+words.All(sought)+" that the cloud was asked for", ""
	}
	switch {
	case len(oftenHeld) == 0:
		return text + options
	case len(sought) > 0:
		return text + "; they are common for " + words.List(oftenHeld) + ", and no look-up answered there"
	}
	return text + ", which are common for " + words.List(oftenHeld) + options
}

// OftenHeld heads the list of doomed objects that nobody has asked the cloud about.
func OftenHeld() string {
	return "These are deleted, and such objects are often held by something in no state. The delete would then fail late in the run.\n" +
		"--live asks the cloud before anything is changed."
}
