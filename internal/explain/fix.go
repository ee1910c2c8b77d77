package explain

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

// fixes has the prose of each kind of fix. $objects, $attributes, $block and $stack are the fix's own, and $subject is the finding's.
var fixes = map[diag.FixKind]string{
	diag.CreateFirst:        "Add this to $block. Old and new then exist together, so a unique name must be new too.",
	diag.DeleteFirst:        "Have $objects deleted first: turn off create_before_destroy on it, and on whatever passes that on to it. The rule is then missing for a moment.",
	diag.DetachFirst:        "Make two changes: keep $objects but take it out of $attributes, and apply; then remove it.",
	diag.RemoveHoldersFirst: "Make two changes: remove $objects and apply, then remove $subject.",
	diag.ChangeFirst:        "Make two changes: apply the one to $objects first.",
	diag.DependOn:           "Add this to $block, so that Terraform keeps the order.",
	diag.PassCreateFirst:    "Add this to $block. Terraform passes it on to all that $block depends on. Old and new then exist together, so a unique name must be new too.",
	diag.ShortenListFirst:   "These instances come from one list, in which entries shift. Make two changes: cut the list off before the first entry that shifts, and apply; then add the rest. With for_each, no entry would shift.",
	diag.ChangeModule:       "The mend is an edit to $block.",
	diag.AddDependency:      "Remove $objects in an earlier change. Or add this there and apply before the removal, so that Terraform keeps the order.",

	diag.Detach:             "Take it out of $attributes in $objects. If you have, look for ignore_changes or an id written out, and give the argument a new value: leaving it out keeps the old one.",
	diag.TargetHolders:      "The plan's targets leave out $objects: target that too.",
	diag.DetachBeforeForget: "Detach it before $objects leaves the state.",
	diag.ApplyOtherStack:    "The plan in $stack lets go of it: apply that first, then plan this again.",
	diag.DetachInOtherStack: "Take it out of $attributes in $objects, and apply that stack first.",
	diag.Keep:               "Or keep $objects.",
	diag.Repoint:            "Point $attributes at something that stays, or keep $objects.",
	diag.ReplaceTogether:    "Have $objects made again along with it, by replace_triggered_by or -replace. Or apply a second time, at once.",
	diag.ConfirmOrSilence:   "If that is a hold, detach or remove $objects in an earlier change. A rules file can confirm the hold, or silence this warning.",
	diag.DetachOutside:      "Detach or remove that where it is managed, and run this again.",
	diag.CheckByHand:        "Look in the cloud before you apply. A rules file can then silence this warning.",

	diag.Move:         "If this is one object at a new address, say so in the root module, and nothing is deleted.",
	diag.Rekey:        "Let `tfunwind apply` keep $objects, by giving it its new address in the state.",
	diag.MovedAlready: "The moved block given for $objects covers this too.",
	diag.Rename:       "Give $objects a new $attributes in this change.",
	diag.UsePrefix:    "Or let the provider choose one each time: replace its $attributes argument with the lines below.",
	diag.UseStandIn:   "Or keep the name and change no file: `tfunwind apply --stand-in` goes by way of a temporary object.",
	diag.FreeName:     "Make two changes: first give $objects a $attributes that is free, and apply.",
	diag.ImportObject: "Import the existing object as $objects.",
	diag.AllowRepeats: "If two of these can share it, say so in a rules file: a `unique` entry with effect: none.",

	diag.RemoveImport:     "Remove the import block once the import is applied.",
	diag.GiveSavedPlan:    "If it is no destroy provisioner, give tfunwind the saved plan, which shows that.",
	diag.RecordMoves:      "Record the moves first, which changes no object, then plan again.",
	diag.BreakCycle:       "Break the cycle in a change of its own: take the reference out of $attributes in $objects, and apply. Then plan this again.",
	diag.ApplyCreateFirst: "Apply the create_before_destroy of $objects in a change of its own, so that the state passes it on to what it depends on. Then plan this again.",
	diag.Validate:         "Run `terraform validate`, and mend the cycle that it reports.",

	diag.RulesFirst:     "Have the new rules created first, and any holder that moves wait for them.",
	diag.AddRuleFirst:   "Make two changes: add $objects beside what carries the traffic now, and apply; then make the rest of this change.",
	diag.AcceptGap:      "Apply when a short break does no harm. Or first allow that traffic by a rule that differs, such as a wider range, and take it out afterwards.",
	diag.ImportRule:     "Import the rule that exists, in place of creating it.",
	diag.SplitRule:      "Take what exists out of $objects, into a rule of its own, and import that.",
	diag.DropOverlap:    "Take the overlap out of $objects, or keep just one of the two.",
	diag.Forget:         "Let Terraform forget the rule, in place of deleting it.",
	diag.ForgetInstance: "Let Terraform forget the rule, in place of deleting it. A removed block cannot name one instance, so run this first.",
	diag.OneStyle:       "Use one style: move the inline $attributes entries into resources of their own, or the reverse. Until then, add this to $block.",
	diag.UseTwin:        "Give the attachment in $attributes, the form that is read back, or upgrade the provider to one that fills in both.",

	diag.Wait:          "Allow for the wait. `tfunwind apply --retries N` tries a refused delete again.",
	diag.FinishRun:     "Finish that run with `tfunwind apply`, on the new configuration. `tfunwind mark --undo` puts the object back, until its replacement exists.",
	diag.RemoveSilence: "Remove the entry, or mend its code or address. To keep it for other plans, silence unused-silence for that address.",
}

// Fix words one of a finding's fixes.
func Fix(f diag.Finding, fix diag.Fix) string {
	prose := particularFix(f, fix)
	if prose == "" {
		prose = generalFix(f, fix)
	}
	return prose + otherBlocks(fix) + postponed(fix) + place(fix)
}

func postponed(fix diag.Fix) string {
	if len(fix.Postponed) == 0 {
		return ""
	}
	blocks := words.Some(len(fix.Postponed), func(i int) string { return string(fix.Postponed[i]) })
	return fmt.Sprintf(" Leave %s unchanged until that is applied: a delete there in the same change would close a cycle.", blocks)
}

func generalFix(f diag.Finding, fix diag.Fix) string {
	return os.Expand(fixes[fix.Kind], func(name string) string {
		switch name {
		case "objects":
			return list(fix.Objects)
		case "attributes":
			return cmp.Or(words.List(fix.Attributes), "what holds it")
		case "block":
			return string(fix.Objects[0].Block)
		case "stack":
			return fix.Objects[0].Stack
		}
		return Ref(f.Subject)
	})
}

// particularFix words the fixes that depend on the finding's cause, and returns "" for the rest.
func particularFix(f diag.Finding, fix diag.Fix) string {
	switch cause := f.Cause.(type) {
	case diag.Holds:
		if fix.Kind == diag.Apply {
			return applyHolds(f.Code, cause)
		}
	case diag.Collision:
		if fix.Kind == diag.Apply {
			return fmt.Sprintf("Let %s go first. `tfunwind apply` does that.", list(cause.Givers))
		}
	case diag.Gap:
		if fix.Kind == diag.Apply {
			return applyGap(cause)
		}
	case diag.Loop:
		if fix.Kind == diag.BreakCycle && len(fix.Objects) == 0 {
			return "Break the cycle: remove one of these references in a change of its own, and apply that first."
		}
	case diag.Duplicate:
		switch {
		case !cause.Exists:
			return "Take the overlap out of one of them."
		case fix.Kind == diag.ImportRule && cause.Import.ID != "" && cause.Import.Secret:
			return fixes[fix.Kind] + " Fill in the id, which has sensitive values."
		case fix.Kind == diag.ImportRule && cause.Import.ID == "" && cause.Import.Lookup != "":
			return fixes[fix.Kind] + " Find its id with: " + cause.Import.Lookup
		}
	case diag.Mixed:
		if f.Attribute == "" {
			return fmt.Sprintf("Keep one of the two: fold %s into %s, or replace that with resources that each own one entry.", list(cause.Children), Label(cause.Parent))
		}
	case diag.WrongValue:
		if fix.Kind == diag.ChangeModule {
			return fmt.Sprintf("Give %s %s, or have the module set %s in its place.", f.Attribute, cause.Wants, cause.Use)
		}
		if fix.Kind == diag.ChangeValue {
			return strings.TrimSpace(words.Sentence(cause.Advice))
		}
		return fmt.Sprintf("Rename the argument %s to %s.", f.Attribute, cause.Use)
	}
	return ""
}

func applyHolds(code diag.Code, h diag.Holds) string {
	held, holders := Label(h.Held()), words.Pick(len(h.Links), "the holder", "the holders")
	prose := fmt.Sprintf("Update %s first, and delete %s last.", holders, held)
	if code == diag.UnorderedDelete {
		prose = fmt.Sprintf("Delete %s first, then %s.", list(h.Holders()), held)
	} else if h.Held().Change.Replaces() {
		prose = fmt.Sprintf("Create the new %s, update %s, and delete the old one last.", held, holders)
	}
	if h.Links[0].Holder.Stack != "" {
		return prose + " `tfunwind apply --stacks` does that."
	}
	prose += " `tfunwind apply` does that."
	if h.TrafficStops {
		prose += " Its rules cannot move in step with it here, so traffic may stop for a moment."
	}
	return prose
}

// Advice is a finding's fixes as one text: their prose, then a blank line and any text to paste.
// It has those that do without `tfunwind apply`, or else all the others.
func Advice(f diag.Finding, insteadOfApply bool) string {
	var prose, pasted []string
	for _, fix := range f.Fixes {
		if fix.InsteadOfApply != insteadOfApply {
			continue
		}
		sentence := Fix(f, fix)
		if len(prose) > 0 && isAlternative(fix.Kind) {
			sentence = "Otherwise " + strings.ToLower(sentence[:1]) + sentence[1:]
		}
		prose = append(prose, sentence)
		if snippet := Snippet(f, fix); snippet != "" {
			pasted = append(pasted, snippet)
		}
	}
	if len(prose) == 0 {
		return ""
	}
	return strings.Join(append([]string{strings.Join(prose, " ")}, pasted...), "\n\n")
}

func isAlternative(kind diag.FixKind) bool {
	return kind == diag.Apply || kind == diag.Rekey || kind == diag.Rename || kind == diag.CreateFirst || kind == diag.DetachFirst
}
