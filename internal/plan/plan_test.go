package plan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const values = `{'id':'x'}`

func TestChanges(t *testing.T) {
	for change, want := range map[plan.Change][4]bool{
		// replaces, deletes, forgets, creates
		plan.NoOp: {}, plan.Update: {}, plan.Read: {},
		plan.Create:       {false, false, false, true},
		plan.Delete:       {false, true, false, false},
		plan.Forget:       {false, false, true, false},
		plan.DeleteCreate: {true, true, false, true},
		plan.CreateDelete: {true, true, false, true},
		plan.ForgetCreate: {false, false, true, true},
		plan.CreateForget: {false, false, true, true},
	} {
		if got := [4]bool{change.Replaces(), change.Deletes(), change.Forgets(), change.Creates()}; got != want {
			t.Errorf("%s: got %v", change, got)
		}
	}
}

func TestObjectsAreSorted(t *testing.T) {
	p := plantest.Plan(t, plantest.Keep("u.a[10]", values), plantest.Delete("u.a[2]", values).Deposed("1"), plantest.Keep("u.a[2]", values),
		plantest.Keep("t.b", values).From("t.old"), plantest.Keep("data.v.c", values))
	var names []string
	for _, o := range p.Objects {
		names = append(names, o.Name())
	}
	if want := []string{"data.v.c", "t.b", "u.a[2]", "u.a[2] (deposed 1)", "u.a[10]"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
	if types := p.Types(); !slices.Equal(types, []string{"t", "u"}) {
		t.Errorf("the types are %q", types)
	}
	if o := p.Find("t.b", ""); o.StateAddress() != "t.old" || o.ID() != "x" || p.Find("t.b", "1") != nil {
		t.Errorf("found %+v", o)
	}
}

func TestDestroy(t *testing.T) {
	configured := plantest.Delete("t.a[0]", values)
	for name, c := range map[string]struct {
		plan []plantest.Resource
		want bool
	}{
		"a configured block goes for no reason": {[]plantest.Resource{configured.Because(""), plantest.Keep("data.t.b", values)}, true},
		"its count fell":                        {[]plantest.Resource{configured}, false},
		"its block is gone":                     {[]plantest.Resource{plantest.Delete("t.a", values).Because("")}, false},
		"it is deposed":                         {[]plantest.Resource{configured.Because("").Deposed("1")}, false},
		"something stays":                       {[]plantest.Resource{configured.Because(""), plantest.Keep("t.b", values)}, false},
		"something is not targeted":             {[]plantest.Resource{configured.Because(""), plantest.Keep("t.b", values).Untargeted()}, true},
	} {
		if got := plantest.Plan(t, c.plan...).Destroy(); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestParked(t *testing.T) {
	p := plantest.Plan(t, plantest.Delete("module.m.t.a_tfunwind_old2[1]", values), plantest.Keep("t.b_tfunwind_old", values), plantest.Delete("t.c_tfunwind_older", values))
	for i, want := range []bool{true, false, false} {
		if o := p.Objects[i]; o.Parked() != want {
			t.Errorf("%s: parked is not %t", o.Address, want)
		}
	}
	if got := p.Objects[0].Unparked(); got != "module.m.t.a[1]" {
		t.Errorf("it was %s", got)
	}
}

func TestScopes(t *testing.T) {
	o := plantest.Plan(t, plantest.Keep("module.m[1].t.a", values)).Objects[0]
	for block, module := range map[addr.Block]string{"module.m.t.b": "module.m[1]", "module.m.module.n.t.b": "", "module.mm.t.b": "", "t.b": ""} {
		want := plan.Scope{Block: block, Module: module}
		if got := o.ScopeOf(block); got != want || !slices.Equal(o.Scopes(block), slices.Compact([]plan.Scope{{Block: block}, want})) {
			t.Errorf("%s: got %v of %v", block, got, o.Scopes(block))
		}
	}
}

func TestStoredUnwrapsAValueOfNoFixedType(t *testing.T) {
	o := &plan.Object{Before: `{"input":{"value":"a","type":"string"},"tags":{"value":"a","type":"b","team":"c"}}`}
	if o.Stored("input") != `"a"` || o.Stored("tags") != o.Before.Get("tags") {
		t.Errorf("got %s and %s", o.Stored("input"), o.Stored("tags"))
	}
}

func TestImportsAreEqual(t *testing.T) {
	imports := []*plan.Import{nil, {ID: "a"}, {ID: "b"}, {Unknown: true}, {Identity: `{"name":"a"}`}, {Identity: `{"name":"b"}`}}
	for i, a := range imports {
		for j, b := range imports {
			if a.Equal(b) != (i == j) {
				t.Errorf("%v and %v", a, b)
			}
		}
	}
}

func TestCompareAccounts(t *testing.T) {
	object := func(address, config string, instance addr.Key) *plan.Object {
		return &plan.Object{Address: address, Provider: plan.Provider{Config: config, Repeated: config == "aws.each", Instance: instance}}
	}
	for _, c := range []struct {
		a, b *plan.Object
		want plan.Account
	}{
		{object("t.a", "google", ""), object("t.b", "google-beta", ""), plan.SameAccount},
		{object("t.a", "aws", ""), object("t.b", "aws.west", ""), plan.OtherAccount},
		{object("t.a", "aws", ""), object("t.b", "module.m:aws", ""), plan.OtherAccount},
		{object("t.a", "aws", ""), object("t.b", "", ""), plan.AccountNotKnown},
		{object("t.a", "aws", ""), &plan.Object{Stack: "other", Provider: plan.Provider{Config: "aws.west"}}, plan.AccountNotKnown},
		{object(`t.a["x"]`, "aws", ""), object(`t.a["y"]`, "aws", ""), plan.SameAccount},
		{object(`t.a["x"]`, "aws.each", `["p"]`), object(`t.a["y"]`, "aws.each", `["p"]`), plan.SameAccount},
		{object(`t.a["x"]`, "aws.each", `["p"]`), object(`t.b["x"]`, "aws.each", `["q"]`), plan.OtherAccount},
		{object(`t.a["x"]`, "aws.each", `["x"]`), object(`t.a["y"]`, "aws.each", ""), plan.ProbablyOtherAccount},
		{object(`module.m["x"].t.a["1"]`, "aws.each", ""), object(`t.b["x"]`, "aws.each", ""), plan.AccountNotKnown},
		{object(`t.a["x"]`, "aws.each", ""), object("t.b[0]", "aws.each", ""), plan.AccountNotKnown},
	} {
		got := plan.CompareAccounts(c.a, c.b)
		if got != c.want || plan.CompareAccounts(c.b, c.a) != got || got.MayBeSame() != (c.want <= plan.AccountNotKnown) {
			t.Errorf("%+v and %+v: got %d, want %d", c.a.Provider, c.b.Provider, got, c.want)
		}
	}
}

func TestProvidersOf(t *testing.T) {
	p := plantest.Plan(t, plantest.Keep("t.a", values).Through("aws.west"), plantest.Delete("t.b", values).Through("aws"), plantest.Delete("t.c", values).Through("helm"))
	for i, want := range []string{"aws.west", "aws aws.west", "helm"} {
		var keys []string
		for _, provider := range p.ProvidersOf(p.Objects[i]) {
			keys = append(keys, provider.Key)
		}
		if strings.Join(keys, " ") != want || !strings.HasPrefix(want, p.Objects[i].Provider.Name()) {
			t.Errorf("%s: got %q", p.Objects[i].Address, keys)
		}
	}
}

func TestSecrets(t *testing.T) {
	p := plan.New()
	o := &plan.Object{
		Before: `{"name":"plain","password":"hunter2","users":[{"key":"open"},{"key":"closed"}]}`, SecretBefore: `{"password":true,"users":[{},{"key":true}]}`,
		After: `{"pin":12,"on":true}`, SecretAfter: "true",
	}
	p.Objects = []*plan.Object{o}
	p.Outputs["url"] = plan.Output{Before: `"old-url"`, After: `"new-url"`, SecretAfter: "true"}
	p.Invocations = []plan.Invocation{{Arguments: `{"token":"bearer"}`, Secret: `{"token":true}`}}
	for text, want := range map[string]bool{
		"db:hunter2@host": true, "closed": true, "12": true, "new-url": true, "bearer": true,
		"hunter": false, "plain": false, "open": false, "sg-123": false, "true": false, "old-url": false, "": false,
	} {
		if p.Reveals(text) != want {
			t.Errorf("Reveals(%q) is not %t", text, want)
		}
	}
	marked := &plan.Object{SecretBefore: o.SecretBefore}
	if p.Show(marked, "users", "open") != plan.Hidden || p.Show(marked, "name", "hunter2") != plan.Hidden || p.Show(marked, "name", "plain") != "plain" {
		t.Error("Show gives a secret away, or hides a plain value")
	}
}

func withSecrets(secrets []string) *plan.Plan {
	p := plan.New()
	p.Outputs["all"] = plan.Output{After: rawjson.Value(`["` + strings.Join(secrets, `","`) + `"]`), SecretAfter: "true"}
	return p
}

// TestRevealsFindsEverySecret holds the search against the plain one, on texts that share many prefixes.
func TestRevealsFindsEverySecret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(longest int) string { return fmt.Sprintf("%016b", random.IntN(1<<16))[:1+random.IntN(longest)] }
	for range 200 {
		secrets := []string{word(7), word(7), word(7), word(7), word(7)}
		p := withSecrets(secrets)
		for range 30 {
			text := word(10)
			want := slices.ContainsFunc(secrets, func(s string) bool { return s == text || len(s) >= 4 && strings.Contains(text, s) })
			if p.Reveals(text) != want {
				t.Fatalf("%s with the secrets %q: want %t", text, secrets, want)
			}
		}
	}
}

// BenchmarkReveals asks n questions of n secrets.
func BenchmarkReveals(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			secrets := make([]string, n)
			for i := range secrets {
				secrets[i] = fmt.Sprintf("arn:aws:secret:%d:x", i)
			}
			for b.Loop() {
				p := withSecrets(secrets)
				for i := range n {
					p.Reveals(fmt.Sprintf("arn:aws:secret:%d:y", i))
				}
			}
		})
	}
}

func TestCopiesLeaveThePlanAlone(t *testing.T) {
	p := plantest.Plan(t, plantest.Replace("t.a", values, `{}`), plantest.Keep("t.b", values))
	supposed := p.Supposing(func(o *plan.Object) { o.CreateFirst = true })
	excerpt := p.Excerpt("other", p.Objects[1:])
	if !supposed.Find("t.a", "").CreateFirst || excerpt.Find("t.a", "") != nil || excerpt.Find("t.b", "").Stack != "other" {
		t.Error("a copy lacks its change")
	}
	if p.Find("t.a", "").CreateFirst || p.Find("t.b", "").Stack != "" {
		t.Error("the plan was altered")
	}
}

func TestStacksShareSecrets(t *testing.T) {
	own := plan.New()
	shared := plan.ShareSecrets([]*plan.Plan{withSecrets([]string{"hunter2"}), own})
	if !shared[1].Reveals("hunter2") || own.Reveals("hunter2") {
		t.Error("only the shared copy should know the other stack's secret")
	}
}

func TestReplacedForUnknowns(t *testing.T) {
	for paths, want := range map[rawjson.Value]bool{"": false, `[["vpc",0]]`: true, `[["vpc"],["name"]]`: false} {
		if o := (&plan.Object{ReplacedFor: paths, Unknown: `{"vpc":[true]}`}); o.ReplacedForUnknowns() != want {
			t.Errorf("%s: want %t", paths, want)
		}
	}
}
