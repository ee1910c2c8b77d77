package explain

import (
	"fmt"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

func holdsMessage(code diag.Code, h diag.Holds) string {
	held, holders, attributes := Label(h.Held()), list(h.Holders()), words.List(h.Attributes())
	verb := func(one, many string) string { return words.Pick(len(h.Links), one, many) }
	strongest, would := h.Strongest(), "may"
	if h.Reversed {
		would = "would"
	}
	switch {
	case strongest.Login:
		return fmt.Sprintf("Terraform %s delete %s before %s, whose %s logs in with it. %s could then no longer be reached.%s",
			would, held, holders, attributes, verb("That object", "Those objects"), words.Sentence(strongest.Note))
	case code == diag.StillHeld:
		return fmt.Sprintf("The plan deletes %s, but %s %s it through %s, and no operation here ends that. %s", held, holders, verb("holds", "hold"), attributes, refusal(strongest))
	case code == diag.NameCollision:
		return fmt.Sprintf("%s is made again under the same name, so %s of %s shows no change and goes on holding the old one. %s", held, attributes, holders, refusal(strongest))
	case code == diag.PossibleHold:
		way := "through"
		if strongest.By == "" {
			way = "by way of"
		}
		return fmt.Sprintf("%s may be deleted while %s still %s it, %s %s. %s%s", held, holders, verb("uses", "use"), way, attributes, doubt(strongest), sameName(h.Name))
	case code == diag.LostAttachment:
		return fmt.Sprintf("%s is made again under the same name, and the provider first detaches it from %s (%s). That shows no change, so the new one stays detached until the next apply.%s",
			held, holders, attributes, words.Sentence(strongest.Note))
	case code == diag.DanglingReference:
		effect := "The cloud allows that."
		if strongest.Strength == diag.Detached {
			effect = "The provider detaches it first."
		} else if strongest.Basis == diag.ByKind {
			effect = "Clouds mostly allow that."
		}
		return fmt.Sprintf("%s is deleted, and %s still %s to it through %s. %s%s", held, holders, verb("points", "point"), attributes, effect, words.Sentence(strongest.Note))
	}
	return fmt.Sprintf("Terraform %s delete %s while %s still %s it through %s. %s", would, held, holders, verb("holds", "hold"), attributes, refusal(strongest))
}

// refusal says what the cloud does, as surely as the link allows.
func refusal(link diag.Link) string {
	switch link.Basis.Certainty() {
	case diag.Confirmed:
		return "The cloud refuses" + words.Aside(link.Error) + ", so the apply hangs or fails half done." + words.Sentence(link.Note)
	case diag.Inferred:
		return "The cloud is likely to refuse" + words.Aside(link.Error) + ", and the apply then hangs or fails half done." + words.Sentence(link.Note)
	}
	if link.Basis == diag.ByNothing {
		return "No rule covers this link, but clouds mostly refuse such a delete."
	}
	return "The cloud may refuse" + words.Aside(link.Error) + "." + words.Sentence(link.Note)
}

func doubt(link diag.Link) string {
	if link.Basis == diag.ByNothing {
		return "No rule says whether the cloud then refuses the delete."
	}
	return "The cloud may refuse the delete" + words.Aside(link.Error) + "." + words.Sentence(link.Note)
}

func sameName(c *diag.Clash) string {
	if c == nil {
		return ""
	}
	return " The new object cannot safely come first, since it has " + shared(*c) + " too."
}
