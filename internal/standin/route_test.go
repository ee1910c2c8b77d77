package standin

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
)

type resources = []plantest.Resource

const (
	group, server = "aws_security_group.web", "aws_instance.web"
	web           = `{'id':'sg-0000000a','name':'web','vpc_id':'vpc-00000001'}`
)

var (
	replaced = plantest.Replace(group, web, `{}`)
	renamed  = plantest.Replace(group, web, `{'name':'web-tfunwind'}`)
	follower = plantest.Update(server, `{'id':'i-0000000a','vpc_security_group_ids':['sg-0000000a']}`, `{'vpc_security_group_ids':'?'}`).
			Refers("vpc_security_group_ids", group)
	forWeb = []approval.StandIn{{Address: group, Attribute: "name", Name: "web", Temporary: "web-tfunwind"}}
)

func TestWhatIsOffered(t *testing.T) {
	byName := func(held, holder, attribute string) resources {
		return resources{plantest.Replace(held, `{'id':'main','name':'main'}`, `{}`), plantest.Keep(holder, `{'id':'h','`+attribute+`':'main'}`).After(held)}
	}
	for name, tt := range map[string]struct {
		plan resources
		want string
	}{
		"a held group":           {resources{replaced, follower}, "web-tfunwind"},
		"a create-first group":   {resources{replaced.Does("create,delete")}, "web-tfunwind"},
		"a holder by name":       {byName("aws_db_parameter_group.p", "aws_db_instance.d", "parameter_group_name"), "main-tfunwind"},
		"a launch configuration": {byName("aws_launch_configuration.c", "aws_autoscaling_group.g", "launch_configuration"), "main-tfunwind"},
		"a name that is taken":   {resources{replaced, follower, plantest.Keep(group+"2", `{'id':'sg-0000000b','name':'web-tfunwind'}`)}, "web4b5e57-tfunwind"},
		"a free group":           {resources{replaced}, ""},
		"a secret name":          {resources{replaced.Secret("name"), follower}, ""},
		"a name that stays":      {resources{plantest.Keep(group, web), plantest.Create(group+"2", `{'name':'web','vpc_id':'vpc-00000001'}`)}, ""},
		"something with data":    {resources{plantest.Replace("aws_dynamodb_table.t", `{'id':'main','name':'main'}`, `{}`).Does("create,delete")}, ""},
	} {
		report, err := new(order.Planner).Order(graph.Build(plantest.Plan(t, tt.plan...)))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range offered(report, nil) {
			got = append(got, s.Temporary)
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestObstacles(t *testing.T) {
	const twin, database = "module.m.aws_security_group.web", "aws_db_instance.d"
	namesake := strings.ReplaceAll(web, "0a", "0b")
	direct := plantest.Plan(t, replaced, follower, plantest.Keep(twin, namesake), plantest.Keep(database, `{'id':'d'}`))
	for want, first := range map[string]resources{
		"":                                {renamed, follower},
		"did not change name":             {replaced, follower},
		twin + " would be renamed too":    {renamed, plantest.Replace(twin, namesake, `{'name':'web-tfunwind'}`)},
		"would replace " + database:       {renamed, plantest.Replace(database, `{'id':'d'}`, `{}`)},
		"would need " + group + " parked": {renamed.Provisioned()},
	} {
		got := obstacles(direct, plantest.Plan(t, first...), forWeb, false)
		if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyWhatDependsOnAStandInFollowsIt(t *testing.T) {
	others := resources{
		follower,
		plantest.Create("aws_eip.web", `{'instance':'?'}`).Refers("instance", server),
		plantest.Keep("aws_ssm_parameter.vpc", `{'id':'p'}`).Refers("value", group),
		plantest.Update("aws_s3_bucket.b", `{'id':'b'}`, `{'tags':'?'}`),
	}
	got := followers(plantest.Plan(t, append(resources{replaced}, others...)...), plantest.Plan(t, append(resources{renamed}, others...)...), forWeb)
	if want := []string{"aws_eip.web", server, group}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnfinishedFirstLegShowsInTheState(t *testing.T) {
	known, err := new(order.Planner).Rules([]string{"aws_security_group"})
	if err != nil {
		t.Fatal(err)
	}
	named := func(name string) string { return `{'id':'` + name + `','name':'` + name + `'}` }
	for name, tt := range map[string]struct {
		old, current string
		want         int
	}{"leg 1": {"web", "web-tfunwind", 1}, "leg 2": {"web-tfunwind", "web", 0}, "a plain rename": {"web", "shop", 0}} {
		p := plantest.Plan(t, plantest.Keep(group, named(tt.current)), plantest.Delete(group+plan.ParkSuffix, named(tt.old)))
		if got := unfinished(&plan.State{Objects: p.Objects}, known); len(got) != tt.want || tt.want > 0 && got[0].Address != group {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
