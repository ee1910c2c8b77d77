package approval

import (
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/plantest"
)

func TestTheSecondLeg(t *testing.T) {
	const group, server, database = "a_group.g", "a_server.s", "a_database.d"
	named := func(name string) string { return `{'id':'g-1','name':'` + name + `','zone':'b'}` }
	const holding = `{'id':'s-1','groups':['g-1'],'size':'small'}`
	follower := plantest.Update(server, holding, `{'groups':'?'}`)
	byName := func(before, after string) plantest.Resource {
		return plantest.Update(database, `{'id':'d-1','group':'`+before+`'}`, `{'group':'`+after+`'}`)
	}
	direct := plantest.Plan(t, plantest.Replace(group, named("web"), `{}`), follower, plantest.Keep(database, `{'id':'d-1','group':'web'}`))
	first := plantest.Plan(t, plantest.Replace(group, named("web"), `{'name':'web-x'}`), follower, byName("web", "web-x"))
	whole := New(first, Origin{}, nil, nil)
	whole.Route = NewRoute(direct, first, []StandIn{{Address: group, Attribute: "name", Name: "web", Temporary: "web-x"}}, []string{database, group, server})
	approved, err := ReadToken(whole.Token())
	if err != nil {
		t.Fatal(err)
	}
	back, home := plantest.Replace(group, named("web-x"), `{'name':'web'}`), byName("web-x", "web")
	for want, second := range map[string][]plantest.Resource{
		"": {back, follower, home},
		"a_server.s would get another value for size":    {back, plantest.Update(server, holding, `{'groups':'?','size':'large'}`), home},
		"a_database.d would get another value for group": {back, follower, byName("web-x", "other")},
		"a_group.g would get another value for zone":     {plantest.Replace(group, named("web-x"), `{'name':'web','zone':'c'}`), follower, home},
		"a_server.s would be created or deleted":         {back, plantest.Replace(server, holding, `{}`), home},
		"a_group.g would be deleted, and is no stand-in": {plantest.Replace(group, named("web"), `{}`), follower, home},
		"a_group.g would not get its name back":          {plantest.Keep(group, named("web-x")), follower, home},
		"a_disk.d would be changed":                      {back, follower, home, plantest.Delete("a_disk.d", `{'id':'d'}`)},
	} {
		if got := strings.Join(approved.SecondLegDiffers(plantest.Plan(t, second...)), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	whole.Route.StandIns[0].Attribute = "name = 1\nother"
	if _, err := ReadToken(whole.Token()); err == nil {
		t.Error("a token with text in place of an argument was read")
	}
}
