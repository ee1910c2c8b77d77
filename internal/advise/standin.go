package advise

import (
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/infer"
)

// standIn offers a stand-in for a name that the plan frees, but not in time.
func standIn(world *infer.World, f diag.Finding) []diag.Fix {
	var clash *diag.Clash
	switch cause := f.Cause.(type) {
	case diag.Collision:
		clash = &cause.Clash
	case diag.Holds:
		clash = cause.Name
	}
	if f.Code != diag.NameCollision || clash == nil || clash.Release != diag.Freed {
		return nil
	}
	fix := diag.Fix{Kind: diag.UseStandIn, Objects: clash.Takers}
	for _, taker := range clash.Takers {
		found, allowed := world.StandIn(taker)
		if !allowed || !clash.Names(found.Attribute) {
			return nil
		}
		fix.StandIns = append(fix.StandIns, found)
	}
	return []diag.Fix{fix}
}
