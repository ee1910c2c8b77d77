package order

import "github.com/tfunwind/tfunwind/internal/diag"

// The values of Finding.Code. docs/findings.md describes each.
const (
	CodeStillHeld          = string(diag.StillHeld)
	CodeNameCollision      = string(diag.NameCollision)
	CodeDuplicateRule      = string(diag.DuplicateRule)
	CodeCannotStage        = string(diag.CannotStage)
	CodeCycle              = string(diag.Cycle)
	CodeDeleteBeforeDetach = string(diag.DeleteBeforeDetach)
	CodeUnorderedDelete    = string(diag.UnorderedDelete)
	CodeIdentityRace       = string(diag.IdentityRace)
	CodeTrafficGap         = string(diag.TrafficGap)
	CodePossibleHold       = string(diag.PossibleHold)
	CodePossibleCollision  = string(diag.PossibleCollision)
	CodeDanglingReference  = string(diag.DanglingReference)
	CodeLostAttachment     = string(diag.LostAttachment)
	CodeMixedRules         = string(diag.MixedRules)
	CodeIDForName          = string(diag.IDForName)
	CodePhantomUpdate      = string(diag.PhantomUpdate)
	CodeParkedObject       = string(diag.ParkedObject)
	CodeUnusedSilence      = string(diag.UnusedSilence)
	CodeLookupFailed       = string(diag.LookupFailed)
	CodeRuleChurn          = string(diag.RuleChurn)
	CodeSlowRelease        = string(diag.SlowRelease)
	CodeSameObject         = string(diag.SameObject)
)
