package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// shared says what two objects compete for, as in `the name "web"`.
func shared(c diag.Clash) string {
	if len(c.Permissions) > 0 {
		return "the rule for " + words.List(Permissions(c.Permissions))
	}
	parts := make([]string, len(c.Name))
	for i, part := range c.Name {
		if parts[i] = part.Attribute + " " + addr.Quote(part.Value.Plain); part.Value.Secret {
			parts[i] = part.Attribute + " " + plan.Hidden
		}
	}
	return "the " + words.All(parts)
}

// outcome completes "so …", for a name that is taken while it is in use.
func outcome(c diag.Clash) string {
	switch {
	case c.Silent && c.Release == diag.Stays:
		return "both will manage one thing, and deleting either removes it." + words.Sentence(c.Note)
	case c.Silent:
		return "the create succeeds, and the old delete then removes what both stand for, with no error." + words.Sentence(c.Note)
	case c.Doubtful():
		return "the create may be refused. No rule says whether two of these can share that."
	case c.Rule == "" || c.Basis == diag.ByKind:
		return "the cloud is likely to refuse it, or to take both for one object."
	}
	return "the cloud refuses it" + words.Aside(c.Error) + "." + words.Sentence(c.Note)
}

func collisionMessage(c diag.Collision) string {
	old, fresh := list(c.Givers), list(c.Takers)
	if c.OneObject() {
		old, fresh = "the old one", "The new "+fresh
	}
	takes := fmt.Sprintf("%s %s %s", fresh, words.Pick(len(c.Takers), "takes", "take"), shared(c.Clash))
	switch {
	case c.Release == diag.Stays:
		return fmt.Sprintf("%s, which %s has and keeps, so %s", takes, old, outcome(c.Clash))
	case c.Release == diag.Forgotten:
		return fmt.Sprintf("%s, but %s is only forgotten and keeps it, so %s", takes, old, outcome(c.Clash))
	case c.Release == diag.Skipped:
		return fmt.Sprintf("%s, but %s is set to stay in the cloud when it is destroyed, and keeps it. So %s", takes, old, outcome(c.Clash))
	case c.Release == diag.Delayed:
		return fmt.Sprintf("%s from %s, but that stays taken %s, so %s", takes, old, c.Reserved, outcome(c.Clash))
	case !c.Overlap:
		return fmt.Sprintf("%s %s up %s and %s %s it, in no set order. If the second goes first, %s",
			old, words.Pick(len(c.Givers), "gives", "give"), shared(c.Clash), fresh, words.Pick(len(c.Takers), "takes", "take"), outcome(c.Clash))
	}
	why := "of the dependencies between them"
	if len(c.Waiting) > 0 {
		why = fmt.Sprintf("%s must move from one to the other (%s)", list(c.Waiting.Holders()), words.List(c.Waiting.Attributes()))
	} else if c.Giver().CreateFirst {
		why = "of create_before_destroy"
	}
	return fmt.Sprintf("%s must exist before %s goes, because %s. Both have %s, so %s", fresh, old, why, shared(c.Clash), outcome(c.Clash))
}

// Permissions words each permission, as in "ingress tcp 443 from 10.0.0.0/8".
func Permissions(permissions []diag.Permission) []string {
	described := make([]string, len(permissions))
	for i, p := range permissions {
		traffic, way := cmp.Or(p.Protocol, "port"), " to "
		switch {
		case p.Protocol == "" && (p.From == "" || p.From == "-1"):
			traffic = "of any protocol"
		case p.From == "-1" && p.To == "-1":
		case p.From != p.To:
			traffic += " " + p.From + "-" + p.To
		case p.From != "":
			traffic += " " + p.From
		}
		if p.Inbound {
			way = " from "
		}
		if described[i] = p.Direction + " " + traffic + way + p.Peer; p.Secret {
			described[i] = p.Direction + " " + plan.Hidden
		}
	}
	return described
}

func duplicateMessage(d diag.Duplicate) string {
	taker, owner, what := Label(d.Taker), Label(d.Owner), words.List(Permissions(d.Permissions))
	if !d.Exists {
		return fmt.Sprintf("%s and %s both add %s, so the cloud refuses the second as a duplicate.", taker, owner, what)
	}
	message := fmt.Sprintf("%s adds %s, which %s has already, so the cloud refuses it as a duplicate.", taker, what, owner)
	if d.Inline {
		message += " Taking out an inline block revokes nothing, and a rule that never reached the state stays too."
	}
	return message
}

func churnMessage(subject string, c diag.Churn) string {
	var real []string
	if len(c.Added) > 0 {
		real = append(real, "adds "+words.All(Permissions(c.Added)))
	}
	if len(c.Removed) > 0 {
		real = append(real, "removes "+words.All(Permissions(c.Removed)))
	}
	if len(real) == 0 {
		return fmt.Sprintf("The rules of %s are only reordered, regrouped or described anew. What they allow stays the same.", subject)
	}
	return fmt.Sprintf("The plan rewrites whole rules of %s. In effect it only %s.", subject, strings.Join(real, ", and "))
}
