package explain

import (
	"fmt"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

func gapMessage(g diag.Gap) string {
	allowed := fmt.Sprintf("%s %s allowed %s both before and after this plan", list(g.Holders), words.Pick(len(g.Holders), "is", "are"), words.List(Permissions(g.Traffic)))
	cause := fmt.Sprintf("%s may stop allowing that before %s starts to", list(g.Old), list(g.New))
	switch {
	case g.Moving:
		cause = fmt.Sprintf("%s may move between groups before the new rules exist (%s), or after the old ones are gone (%s)",
			words.Pick(len(g.Holders), "it", "they"), list(g.New), list(g.Old))
	case g.Old[0] == g.New[0]:
		cause = list(g.Old) + " is deleted before it is created again"
	}
	if g.Unavoidable {
		return allowed + ", but " + cause + ". No order that tfunwind can enforce avoids that, so the traffic stops in between."
	}
	return allowed + ", but " + cause + ". Under a plain apply the traffic stops in between."
}

func applyGap(g diag.Gap) string {
	if g.Moving {
		return "Put the new rules in force first, then move " + words.Pick(len(g.Holders), "the holder", "the holders") + ", and delete the old rules last. `tfunwind apply` does that."
	}
	return "Put the new rule in force before the old one goes. `tfunwind apply` does that."
}
