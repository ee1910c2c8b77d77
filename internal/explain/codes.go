package explain

import (
	"cmp"

	"github.com/tfunwind/tfunwind/internal/diag"
)

type codeText struct{ title, help string }

var codes = map[diag.Code]codeText{
	diag.StillHeld:     {"An object is deleted while its holder keeps it", "Give the holder's argument a new value, or keep the object."},
	diag.NameCollision: {"Two objects need one unique name at the same time", "Use a new name in the same change, or let the provider choose one."},
	diag.DuplicateRule: {"A firewall rule adds what another allows already", "Import the rule that exists, or take the overlap out."},
	diag.CannotStage:   {"A safe order exists, but tfunwind may not enforce it", "Use the finding's fix in configuration, or split the change."},
	diag.Cycle:         {"Each operation on a path must come before the next", "Take one of the references out in a change of its own."},

	diag.DeleteBeforeDetach: {"An object is deleted before its holder lets go", "Use `tfunwind apply`, or detach in one change and delete in the next."},
	diag.UnorderedDelete:    {"A holder and what it holds are deleted in no set order", "Use `tfunwind apply`, or remove the holder in an earlier change."},
	diag.IdentityRace:       {"A unique name is taken before it is surely free", "Add a moved block if it is one object, or use `tfunwind apply`."},
	diag.TrafficGap:         {"Traffic that stays allowed stops during the apply", "Use `tfunwind apply`, or add the new rule in one change and remove the old one in the next."},

	diag.PossibleHold:      {"A link may make the cloud refuse a delete", "Detach in an earlier change, or confirm or silence the link with a rule."},
	diag.PossibleCollision: {"Two objects may not be able to share a name", "Add a moved block if it is one object, or use a new name."},
	diag.DanglingReference: {"An object will point at something deleted", "Point it elsewhere, or keep the object."},
	diag.LostAttachment:    {"A replace under one name drops an attachment", "Replace the attachment along with the object, or apply twice."},
	diag.MixedRules:        {"An inline list and standalone resources fight", "Use one style. Until then, ignore changes to the inline list."},
	diag.IDForName:         {"A value is read back in another form", "Give the form that the provider reads back."},
	diag.PhantomUpdate:     {"An update attaches what is attached already", "Give the attachment in the form that is read back."},
	diag.ParkedObject:      {"An interrupted run left an object parked", "Finish the run with `tfunwind apply`, or take it back with `tfunwind mark --undo`."},
	diag.UnusedSilence:     {"A silence entry matches nothing", "Remove the entry, or mend its code or address."},
	diag.LookupFailed:      {"The cloud was asked who holds an object, and did not answer", "Mend the cause and run again, or look by hand."},

	diag.RuleChurn:   {"Firewall rules are rewritten, though little or nothing changes", "Review the note in place of the diff."},
	diag.SameObject:  {"An object is made anew, though only its address changes", "Add a moved block, or use `tfunwind apply`, which keeps the object."},
	diag.SlowRelease: {"A holder lets go minutes after its operation", "Allow for the wait, with `--settle` or `--retries`."},
}

// Title says in a line what a code means.
func Title(code diag.Code) string { return cmp.Or(codes[code].title, string(code)) }

// Help says in a sentence or two what to do about a code's findings.
func Help(code diag.Code) string { return codes[code].help }

// Basis says why a finding is as sure as it is.
func Basis(k diag.Knowledge) string {
	switch k.Basis {
	case diag.ByRule:
		return "The rule " + k.Rule + " says so."
	case diag.ByCloud:
		return "The cloud says so."
	case diag.ByInferredRule:
		return "The rule " + k.Rule + " covers it, but no source shows this very case."
	case diag.ByUnconfirmedRule:
		return "The rule " + k.Rule + " covers it, and has no source."
	case diag.ByAPI:
		return "No rule covers it, but the API's delete call for this type has an in-use error."
	case diag.ByIdentity:
		return "No rule covers it, but the provider identifies this type by those attributes."
	case diag.ByID:
		return "The id is built from those values, so they are unique."
	case diag.ByKind:
		return "No rule covers it, so it goes by the kind of thing: " + k.Kind + "."
	case diag.ByNothing:
		return "The plan shows it, but nothing is known of how this type behaves."
	}
	return "The plan itself shows it."
}
