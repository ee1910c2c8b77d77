package order

import (
	"fmt"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// races explains each name that one address gives up and another takes, in no set order.
func (s *solver) races() []Finding {
	var findings []Finding
	for _, c := range s.clashes {
		if c.ordered || c.neverGiven || c.Giver == c.Taker {
			continue
		}
		f := Finding{
			Code: identityRace, Severity: Error, Addresses: addresses(c.Giver, c.Taker),
			Message: fmt.Sprintf("%s gives up %s and %s takes it, in no set order. If the second goes first, %s",
				c.Giver.Name(), c.What, c.Taker.Name(), outcome(c.Clash)),
			Fix:       fmt.Sprintf("Let %s go first. `tfunwind apply` does that.", c.Giver.Name()),
			ConfigFix: fmt.Sprintf("Make two changes: apply the one to %s first.", c.Giver.Name()),
		}
		if block, ok := movedBlock(c.Clash); ok {
			f.Fix, f.ConfigFix = "If this is one object at a new address, say so, and nothing is deleted. Otherwise `tfunwind apply` deletes first."+block, ""
		}
		findings = append(findings, f)
	}
	return findings
}

func outcome(c infer.Clash) string {
	if c.Silent {
		return "the create succeeds, and the old delete then removes what both stand for, with no error." + words.Sentence(c.Note)
	}
	return "the cloud refuses it" + words.Aside(c.Error) + "." + words.Sentence(c.Note)
}

// movedBlock writes the block that turns a delete and a create into a move, for the root module.
func movedBlock(c infer.Clash) (string, bool) {
	possible := c.Same && c.Giver.Address != c.Taker.Address && c.Giver.Deposed == "" && !c.Giver.Parked() &&
		c.Giver.Change == plan.Delete && c.Taker.Change == plan.Create
	return fmt.Sprintf("\n\nmoved {\n  from = %s\n  to   = %s\n}", c.Giver.Address, c.Taker.Address), possible
}

// collision explains a name that old and new would need at the same time.
func (s *solver) collision(c clash, safe *graph.Graph) obstacle {
	finding := func() Finding {
		old, fresh := c.Giver.Name(), c.Taker.Name()
		if c.Giver == c.Taker {
			old, fresh = "the old one", "The new "+fresh
		}
		f := Finding{Code: nameCollision, Severity: Error, Fix: s.collisionFix(c.Clash)}
		objects, why := []*plan.Object{c.Giver, c.Taker}, "of the dependencies between them"
		switch waiting := s.waitingHolders(c, safe); {
		case c.neverGiven:
			why = "the old one is only forgotten"
		case len(waiting) > 0:
			objects = append(objects, waiting.objects()...)
			why = fmt.Sprintf("%s must move from one to the other (%s)", waiting.names(), waiting.attributes())
		case c.Giver.CreateFirst:
			why = "of create_before_destroy"
		}
		f.Addresses = addresses(objects...)
		f.Message = fmt.Sprintf("%s must exist before %s goes, because %s. Both have %s, so %s", fresh, old, why, c.What, outcome(c.Clash))
		return f
	}
	deadlock := func() []graph.Edge {
		edge := graph.Edge{
			From: s.box(c.Giver, graph.Delete, graph.Update, graph.Forget), To: s.box(c.Taker, graph.Create, graph.Update),
			Kind: graph.Identity, Attribute: "same " + c.Attribute,
		}
		if c.neverGiven {
			return []graph.Edge{edge}
		}
		return append(safe.Chain(c.take, c.give), edge)
	}
	return obstacle{[]*plan.Object{c.Giver, c.Taker}, finding, deadlock}
}

// waitingHolders lists the holders of the old object that cannot let go until the new one exists.
func (s *solver) waitingHolders(c clash, safe *graph.Graph) holders {
	var waiting holders
	for _, h := range s.holdsOf(c.Giver) {
		if s.enforces(h) && safe.Before(c.take, h.release) {
			waiting = append(waiting, h.Link)
		}
	}
	return waiting
}

func (s *solver) collisionFix(c infer.Clash) string {
	if c.Giver.Change.Forgets() {
		return fmt.Sprintf("Import the existing object as %s, or give that another %s.", c.Taker.Address, c.Attribute)
	}
	if block, ok := movedBlock(c); ok {
		return fmt.Sprintf("If this is one object at a new address, say so, and nothing is deleted. Otherwise give %s another %s.%s", c.Taker.Address, c.Attribute, block)
	}
	if c.Giver.Change == plan.Update {
		return fmt.Sprintf("Make two changes: first give %s a %s that is free, and apply.", c.Giver.Address, c.Attribute)
	}
	if c.Prefix == "" {
		return fmt.Sprintf("Give %s a new %s in this change, or remove it and what uses it in an earlier one.", c.Taker.Address, c.Attribute)
	}
	prefix := c.Taker.At.Name
	if name := c.Taker.After.Get(c.Attribute).Text(); name != "" && s.world.Show(c.Taker, c.Attribute, name) == name {
		prefix = name
	}
	return fmt.Sprintf("Give %s a new %s in this change. Or let the provider choose one each time: replace its %s argument with this.\n\n%s = %s%s",
		c.Taker.Address, c.Attribute, c.Attribute, c.Prefix, addr.Quote(prefix+"-"), createFirstBlock)
}
