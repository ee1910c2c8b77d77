package diag

import (
	"slices"
	"testing"

	"github.com/tfunwind/tfunwind/internal/plan"
)

var group, first, second = &plan.Object{Address: "x.g"}, &plan.Object{Address: "x.vm[0]"}, &plan.Object{Address: "x.vm[1]"}

func heldTwice(code Code) Finding {
	return OfHolds(code, Holds{Links: Links{
		{Holder: first, Held: group, Attribute: "a", Strength: Guessed, Knowledge: Knowledge{Basis: ByNothing}},
		{Holder: second, Held: group, Attribute: "b", Strength: Hard, Knowledge: Knowledge{Basis: ByRule, Rule: "r"}},
	}})
}

func TestAFindingIsAsSureAsItsStrongestLink(t *testing.T) {
	if f := heldTwice(StillHeld); f.Rule != "r" || f.Attribute != "b" || f.Basis.Certainty() != Confirmed || !f.Blocks() || len(f.Related) != 2 {
		t.Errorf("got %+v", f)
	}
}

func TestACollisionIsNoSurerThanItsHold(t *testing.T) {
	c := Collision{Clash: Clash{Givers: []*plan.Object{group}, Takers: []*plan.Object{group}, Knowledge: Knowledge{Basis: ByRule}}}
	c.Waiting = Links{{Holder: first, Held: group, Knowledge: Knowledge{Basis: ByKind}}}
	if f := OfClash(NameCollision, c); f.Basis.Certainty() != Inferred || !slices.Equal(f.Related, []Ref{RefTo(first)}) || !c.OneObject() || c.Doubtful() {
		t.Errorf("got %+v", f)
	}
}

func TestAHolderInAnotherStackKeepsItsPlace(t *testing.T) {
	twin := &plan.Object{Address: group.Address, Stack: "other"}
	if f := New(StillHeld, Holds{}, group, twin, group); !slices.Equal(f.Related, []Ref{{Stack: "other", Address: "x.g"}}) {
		t.Errorf("got %+v", f.Related)
	}
}

func TestSortPutsTheGravestFirst(t *testing.T) {
	findings := []Finding{New(RuleChurn, Churn{}, group), New(PossibleHold, Holds{}, second), New(PossibleHold, Holds{}, first), New(IdentityRace, Collision{}, group), New(Cycle, Loop{}, second)}
	Sort(findings)
	var got []string
	for _, f := range findings {
		got = append(got, string(f.Code)+" "+f.Subject.Address)
	}
	if want := []string{"cycle x.vm[1]", "identity-race x.g", "possible-hold x.vm[0]", "possible-hold x.vm[1]", "rule-churn x.g"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestByHeld(t *testing.T) {
	groups := ByHeld([]Link{{Held: second, Attribute: "a"}, {Held: group}, {Held: second, Attribute: "a"}})
	if len(groups) != 2 || groups[0].Held() != group || len(groups[1]) != 2 || !slices.Equal(groups[1].Attributes(), []string{"a"}) {
		t.Errorf("got %+v", groups)
	}
}

func TestSift(t *testing.T) {
	for _, test := range []struct {
		finding Finding
		silence Silence
		// shown and hidden count holders.
		shown, hidden int
	}{
		{heldTwice(StillHeld), Silence{Code: StillHeld, Address: "x.g"}, 0, 2},
		{heldTwice(StillHeld), Silence{Code: StillHeld, Address: "x.vm"}, 0, 2},
		{heldTwice(StillHeld), Silence{Code: StillHeld, Address: "x.vm[1]"}, 1, 1},
		{heldTwice(StillHeld), Silence{Code: StillHeld, Address: "x.v"}, 2, 0},
		{heldTwice(StillHeld), Silence{Code: PossibleHold, Address: "x.g"}, 2, 0},
		{heldTwice(Cycle), Silence{Code: Cycle, Address: "x.g"}, 2, 0},
	} {
		holders := func(findings []Finding) (n int) {
			for _, f := range findings {
				n += len(f.Related)
			}
			return n
		}
		silences := []Silence{test.silence}
		shown, hidden := Sift([]Finding{test.finding}, silences)
		unused := len(UnusedSilences(silences, hidden)) > 0
		if holders(shown) != test.shown || holders(hidden) != test.hidden || unused != (test.hidden == 0) {
			t.Errorf("%+v shows %d holders and hides %d; unused: %v", test.silence, holders(shown), holders(hidden), unused)
		}
	}
}
