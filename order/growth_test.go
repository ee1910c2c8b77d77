package order_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// shape writes a plan in which n objects have something in common, so that comparing each with each would show.
type shape struct {
	verdict order.Verdict
	plan    func(n int) resources
}

func times(n int, some func(i int) resources) resources {
	var plan resources
	for i := range n {
		plan = append(plan, some(i)...)
	}
	return plan
}

func groupID(i int) string { return fmt.Sprintf("sg-%08d", i) }

func at(block string, i int) string { return fmt.Sprintf("%s[%d]", block, i) }

func groupIDs(n int, quote string) string {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = quote + groupID(i) + quote
	}
	return "[" + strings.Join(ids, ",") + "]"
}

func removedGroups(n int) resources {
	return times(n, func(i int) resources { return resources{remove(at(sg, i), `{'id':'`+groupID(i)+`'}`)} })
}

var shapes = map[string]shape{
	"one key": {order.Staged, func(n int) resources {
		const attachment = `'role':'r','policy_arn':'arn:aws:iam::aws:policy/P'}`
		return times(n, func(i int) resources {
			return resources{
				remove(at("aws_iam_role_policy_attachment.a", i), fmt.Sprintf(`{'id':'r-%d',%s`, i, attachment)),
				create(at("aws_iam_role_policy_attachment.b", i), `{'id':'?',`+attachment),
			}
		})
	}},
	"one name, unknown VPC": {order.Blocked, func(n int) resources {
		return times(n, func(i int) resources {
			module := at("module.m", i) + "."
			return resources{
				replace(module+sg, fmt.Sprintf(`{'id':'%s','name':'web','vpc_id':'vpc-%08d'}`, groupID(i), i), `{'vpc_id':'?'}`),
				update(module+server, `{'id':'i','security_groups':['web'],'vpc_security_group_ids':['`+groupID(i)+`']}`, moveOn).Refers("vpc_security_group_ids", sg),
			}
		})
	}},
	"one name, many parents": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			values := fmt.Sprintf(`'name':'s','resource_group_name':'r%d','virtual_network_name':'v'}`, i)
			return resources{
				remove(at("azurerm_subnet.a", i), fmt.Sprintf(`{'id':'/subscriptions/1/resourceGroups/r%d/providers/N/virtualNetworks/v/subnets/s',%s`, i, values)),
				create(at("azurerm_subnet.b", i), "{"+values),
			}
		})
	}},
	"ranges in one network": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			values := fmt.Sprintf(`'vpc_id':'v','cidr_block':'10.%d.%d.0/24'}`, i/256, i%256)
			return resources{remove(at("aws_subnet.a", i), fmt.Sprintf(`{'id':'subnet-%08d',%s`, i, values)), create(at("aws_subnet.b", i), "{"+values)}
		})
	}},
	"one policy": {order.Clear, func(n int) resources {
		return append(removedGroups(n), keep("aws_iam_policy.p", `{'id':'p','policy':'{\'Resource\':`+groupIDs(n, `\'`)+`}'}`))
	}},
	"one string": {order.Staged, func(n int) resources {
		return append(removedGroups(n), update("acme_service.s", `{'id':'s','settings':'`+groupIDs(n, "")+`'}`, `{'settings':''}`).After(sg))
	}},
	"one holder": {order.Staged, func(n int) resources {
		return append(removedGroups(n), update(server, `{'id':'i','vpc_security_group_ids':`+groupIDs(n, "'")+`}`, letGo).After(sg))
	}},
	"one group's peers": {order.Staged, func(n int) resources {
		return append(removedGroups(n), update("aws_security_group.db",
			`{'id':'sg-99999999','ingress':[{'protocol':'tcp','from_port':1,'to_port':1,'security_groups':`+groupIDs(n, "'")+`}]}`, `{'ingress':[]}`).After(sg))
	}},
	"names on any provider": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			module := at("module.m", i) + "."
			return resources{
				remove(module+"acme_pool.p", `{'name':'web'}`),
				update(module+"acme_service.s", `{'name':'s','pool':'web'}`, `{'pool':null}`).After("module.m.acme_pool.p"),
			}
		})
	}},
	"a chain of renames": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			group := replace(fmt.Sprint(sg, i), fmt.Sprintf(`{'id':'%s','name':'g%d','vpc_id':'v','ingress':[{'security_groups':['%s']}]}`, groupID(i), i, groupID(i-1)),
				fmt.Sprintf(`{'name':'h%d','ingress':'?'}`, i))
			if i > 0 {
				group = group.Refers("ingress", fmt.Sprint(sg, i-1))
			}
			if i < n-1 {
				return resources{group}
			}
			return resources{group, update(server, `{'id':'i','vpc_security_group_ids':['`+groupID(i)+`']}`, moveOn).Refers("vpc_security_group_ids", fmt.Sprint(sg, i))}
		})
	}},
	"a chain of names": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			return resources{replace(at(sg, i), fmt.Sprintf(`{'id':'%s','name':'g%d','vpc_id':'v'}`, groupID(i), i), fmt.Sprintf(`{'name':'g%d'}`, i+1))}
		})
	}},
	"renames in modules": {order.Staged, func(n int) resources {
		return times(n, func(i int) resources {
			module := at("module.m", i) + "."
			return resources{
				replace(module+sg, fmt.Sprintf(`{'id':'%s','name':'g%d','vpc_id':'v'}`, groupID(i), i), fmt.Sprintf(`{'name':'h%d'}`, i)),
				replace(module+"aws_security_group_rule.r", `{'id':'r','security_group_id':'`+groupID(i)+`'}`, `{'security_group_id':'?'}`).Refers("security_group_id", sg),
				update(module+server, `{'id':'i','vpc_security_group_ids':['`+groupID(i)+`']}`, moveOn).Refers("vpc_security_group_ids", sg),
			}
		})
	}},
}

// judge takes a plan from its text to its report, and returns the bytes that this allocated.
func (s shape) judge(tb testing.TB, text string) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g, err := graph.Load(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	r, err := new(order.Planner).Order(g)
	if err != nil {
		tb.Fatal(err)
	}
	if err := render.JSON(io.Discard, r); err != nil || r.Verdict != s.verdict {
		tb.Fatalf("got %s (%v), want %s", r.Verdict, err, s.verdict)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Memory, unlike time, is the same on every run.
func TestMemoryGrowsLinearly(t *testing.T) {
	for name, s := range shapes {
		small := s.judge(t, plantest.JSON(s.plan(60)...))
		if large := s.judge(t, plantest.JSON(s.plan(600)...)); large > 12*small {
			t.Errorf("%s: %d bytes at 60, and %d at 600", name, small, large)
		}
	}
}
