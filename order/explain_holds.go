package order

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/words"
)

// holders is all the links of one kind to one held object.
type holders []infer.Link

func byHeld(links []infer.Link) []holders {
	slices.SortStableFunc(links, func(a, b infer.Link) int { return plan.Compare(a.Held, b.Held) })
	var groups []holders
	for i, link := range links {
		if i == 0 || link.Held != links[i-1].Held {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], link)
	}
	return groups
}

func (h holders) held() string { return h[0].Held.Name() }

func (h holders) objects() []*plan.Object {
	objects := make([]*plan.Object, len(h))
	for i, link := range h {
		objects[i] = link.Holder
	}
	return objects
}

func (h holders) names() string { return words.List(infer.Labels(h.objects())) }

func (h holders) attributes() string {
	var attributes []string
	for _, link := range h {
		if !slices.Contains(attributes, link.Attribute) {
			attributes = append(attributes, link.Attribute)
		}
	}
	return words.List(attributes)
}

// verb agrees with the number of holders.
func (h holders) verb(one, many string) string { return words.Pick(len(h), one, many) }

func (h holders) where(test func(infer.Link) bool) holders {
	return slices.DeleteFunc(slices.Clone(h), func(link infer.Link) bool { return !test(link) })
}

func (h holders) finding(code string, severity Severity) Finding {
	return Finding{Code: code, Severity: severity, Addresses: addresses(append([]*plan.Object{h[0].Held}, h.objects()...)...)}
}

// refusal says what the cloud does, as surely as the strongest link allows.
func (h holders) refusal() string {
	strongest := slices.MaxFunc(h, func(a, b infer.Link) int { return int(a.Strength - b.Strength) })
	switch {
	case strongest.Strength >= infer.Likely:
		return "The cloud refuses" + words.Aside(strongest.Error) + ", so the apply hangs or fails half done." + words.Sentence(strongest.Note)
	case strongest.Ruled:
		return "The cloud probably refuses" + words.Aside(strongest.Error) + "." + words.Sentence(strongest.Note)
	}
	return "No rule covers this link, but clouds mostly refuse such a delete."
}

// wrongOrders explains each held object that Terraform would not delete last.
func (s *solver) wrongOrders() []Finding {
	var links []infer.Link
	updated, reversed := map[*plan.Object]bool{}, map[*plan.Object]bool{}
	for _, h := range s.holds {
		if !h.ordered && s.enforces(h) {
			links = append(links, h.Link)
			updated[h.Held] = updated[h.Held] || h.byUpdate()
			reversed[h.Held] = reversed[h.Held] || s.own.Before(h.delete, h.release)
		}
	}
	var findings []Finding
	for _, h := range byHeld(links) {
		held, would := h[0].Held, "may"
		if reversed[held] {
			would = "would"
		}
		f := h.finding(unorderedDelete, Error)
		f.Message = fmt.Sprintf("Terraform %s delete %s while %s still %s it through %s. %s", would, h.held(), h.names(), h.verb("holds", "hold"), h.attributes(), h.refusal())
		f.Fix = fmt.Sprintf("Delete %s first, then %s. `tfunwind apply` does that.", h.names(), h.held())
		f.ConfigFix = fmt.Sprintf("Make two changes: remove %s and apply, then remove %s.", h.verb("the holder", "the holders"), h.held())
		if updated[held] {
			f.Code, f.ConfigFix = deleteBeforeDetach, s.configFix(held, h.attributes())
			f.Fix = fmt.Sprintf("Update %s first, and delete %s last. `tfunwind apply` does that.", h.verb("the holder", "the holders"), h.held())
			if held.Change.Replaces() {
				f.Fix = fmt.Sprintf("Create the new %s, update %s, and delete the old one last. `tfunwind apply` does that.", h.held(), h.verb("the holder", "the holders"))
			}
		}
		if s.untravelled[held] {
			f.Fix += " Its rules cannot move in step with it here, so traffic may stop for a moment."
		}
		findings = append(findings, f)
	}
	return findings
}

const createFirstBlock = "\n\nlifecycle {\n  create_before_destroy = true\n}"

// configFix mends a wrong order with no stages and no edit to the state.
func (s *solver) configFix(held *plan.Object, attributes string) string {
	if held.Change == plan.DeleteCreate {
		return fmt.Sprintf("Add this to %s. Old and new then exist together, so a unique name must be new too.%s", held.Block, createFirstBlock)
	}
	return fmt.Sprintf("Make two changes: keep %s but take it out of %s, and apply; then remove it.", held.Address, attributes)
}

// heldForGood explains each held object whose holders never let go.
func (s *solver) heldForGood() []obstacle {
	var obstacles []obstacle
	for _, h := range byHeld(s.unordered[stillHeld]) {
		obstacles = append(obstacles, obstacle{finding: h.stillHeld, deadlock: func() []graph.Edge { return s.holdEdges(h) }})
	}
	for _, h := range byHeld(s.unordered[nameCollision]) {
		obstacles = append(obstacles, obstacle{
			finding: func() Finding { return s.heldByName(h) },
			deadlock: func() []graph.Edge {
				held, edges := h[0].Held, s.holdEdges(h)
				if !held.Change.Replaces() {
					return edges
				}
				create := s.box(held, graph.Create)
				return append(edges,
					graph.Edge{From: s.box(held, graph.Delete), To: create, Kind: graph.Identity, Attribute: "name"},
					graph.Edge{From: create, To: edges[0].From, Kind: graph.Terraform, Reason: "needs the new one"})
			},
		})
	}
	return obstacles
}

func (s *solver) holdEdges(h holders) []graph.Edge {
	var edges []graph.Edge
	for _, link := range h[:min(len(h), words.Few)] {
		edges = append(edges, graph.Edge{
			From: s.box(link.Holder, graph.Update, graph.Create), To: s.box(link.Held, graph.Delete), Kind: graph.Detach, Attribute: link.Attribute,
		})
	}
	return edges
}

func (h holders) stillHeld() Finding {
	f := h.finding(stillHeld, Error)
	f.Message = fmt.Sprintf("The plan deletes %s, but %s %s it through %s, and no operation here ends that. %s",
		h.held(), h.names(), h.verb("holds", "hold"), h.attributes(), h.refusal())
	var fixes []string
	advise := func(format string, test func(infer.Link) bool) {
		if some := h.where(test); len(some) > 0 {
			fixes = append(fixes, strings.NewReplacer("HOLDERS", some.names(), "ATTRIBUTES", some.attributes(), "FILE", some[0].Holder.Stack).Replace(format))
		}
	}
	ours := func(link infer.Link) bool { return link.Holder.Stack == "" }
	advise("Take it out of ATTRIBUTES in HOLDERS. If you have, look for ignore_changes or an id written out, and give the argument a new value: leaving it out keeps the old one.",
		func(link infer.Link) bool { return ours(link) && link.Holder.Planned && !link.Holder.Change.Forgets() })
	advise("The plan's targets leave out HOLDERS: target that too.", func(link infer.Link) bool { return ours(link) && !link.Holder.Planned })
	advise("Detach it before HOLDERS leaves the state.", func(link infer.Link) bool { return ours(link) && link.Holder.Change.Forgets() })
	advise("The plan in FILE lets go of it: apply that first, then plan this again.", func(link infer.Link) bool { return !ours(link) && !link.Kept })
	advise("Take it out of ATTRIBUTES in HOLDERS, and apply that stack first.", func(link infer.Link) bool { return !ours(link) && link.Kept })
	f.Fix = strings.Join(fixes, " ") + " Or keep " + h.held() + "."
	return f
}

func (s *solver) heldByName(h holders) Finding {
	f := h.finding(nameCollision, Error)
	f.Message = fmt.Sprintf("%s is made again under the same name, so %s of %s shows no change and goes on holding the old one. %s",
		h.held(), h.attributes(), h.names(), h.refusal())
	c := infer.Clash{Giver: h[0].Held, Taker: h[0].Held, Attribute: "name"}
	if at := slices.IndexFunc(s.clashes, func(c clash) bool { return c.Giver == h[0].Held }); at >= 0 {
		c = s.clashes[at].Clash
	}
	f.Fix = s.collisionFix(c)
	return f
}

func (s *solver) possibleHolds() []Finding {
	links := slices.Clone(s.unordered[possibleHold])
	for _, h := range s.holds {
		if !h.ordered && !s.enforces(h) && !s.silenced(possibleHold, h.Held, h.Holder) {
			links = append(links, h.Link)
		}
	}
	var findings []Finding
	for _, h := range byHeld(links) {
		f := h.finding(possibleHold, Warning)
		way, doubt := "through", "No rule says whether the cloud then refuses the delete."
		if h[0].Strength == infer.Indirect {
			way = "by way of"
		}
		if h[0].Ruled {
			doubt = "The cloud may refuse the delete" + words.Aside(h[0].Error) + "." + words.Sentence(h[0].Note)
		}
		f.Message = fmt.Sprintf("%s may be deleted while %s still %s it, %s %s. %s", h.held(), h.names(), h.verb("uses", "use"), way, h.attributes(), doubt)
		f.Fix = fmt.Sprintf("If that is a hold, detach or remove %s in an earlier change. A rules file (--rules) can confirm the hold, or silence this warning.", h.verb("the holder", "the holders"))
		if first := h[0]; first.Strength == infer.Indirect && !first.Kept && first.Holder.At.Module == first.Held.At.Module {
			f.Fix = fmt.Sprintf("Remove %s in an earlier change. Or add this to %s and apply before the removal, so that Terraform keeps the order.\n\ndepends_on = [%s.%s]",
				h.names(), h.verb("it", "each"), first.Held.At.Type, first.Held.At.Name)
		}
		findings = append(findings, f)
	}
	return findings
}

func (s *solver) danglingReferences() []Finding {
	var findings []Finding
	for _, h := range byHeld(s.unordered[danglingReference]) {
		f := h.finding(danglingReference, Note)
		effect := "The provider detaches it first." + words.Sentence(h[0].Note)
		if soft := h.where(func(link infer.Link) bool { return link.Strength == infer.Soft }); len(soft) > 0 {
			f.Severity, effect = Warning, "The cloud allows that."+words.Sentence(soft[0].Note)
		}
		f.Message = fmt.Sprintf("%s is deleted, and %s still %s to it through %s. %s", h.held(), h.names(), h.verb("points", "point"), h.attributes(), effect)
		f.Fix = fmt.Sprintf("Point %s at something that stays, or keep %s.", h.attributes(), h.held())
		findings = append(findings, f)
	}
	return findings
}
