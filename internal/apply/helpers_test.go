package apply

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/order"
)

func init() { wait = func(ctx context.Context, _ time.Duration) error { return ctx.Err() } }

const (
	group, web, follower, bystander = "toy_group.app", "toy_server.web", "toy_server.follower", "toy_server.bystander"

	// Two groups may have one name.
	toyNames = "unique: [{types: toy_group, key: name, effect: none}]\n"
	toyRules = toyNames + "holds: [{held: toy_group, holders: toy_server, paths: group_ids}]"
)

// A change is a configuration before and after an edit, and the flags to apply it with.
type change struct {
	before, after configuration
	flags         engine.Flags
}

// with adds a block to both sides.
func (c change) with(address string, b block) change {
	c.before, c.after = maps.Clone(c.before), maps.Clone(c.after)
	c.before[address], c.after[address] = b, b
	return c
}

func (c change) given(name, value string) change {
	c.flags = c.flags.With(name, value)
	return c
}

func holding(groups ...string) block { return block{name: "web", groups: groups} }

var (
	attached = configuration{group: {name: "old"}, web: holding(group)}
	// removed needs two stages, renamed a park, and shrunk a mark in place.
	removed = change{before: attached, after: configuration{web: holding()}}.with(bystander, block{name: "bystander"})
	renamed = change{before: attached, after: configuration{group: {name: "new"}, web: holding(group)}}.with(bystander, block{name: "bystander"})
	shrunk  = change{
		before: configuration{group + "[0]": {name: "zero"}, group + "[1]": {name: "one"}, web: holding(group+"[0]", group+"[1]")},
		after:  configuration{group + "[0]": {name: "zero"}, web: holding(group + "[0]")},
	}
	triggered = removed.with(follower, block{name: "follower", trigger: web})
	lookalike = removed.with(follower, block{name: "follower", trigger: web, namedID: true})

	changes = map[string]change{
		"clear":          {before: attached, after: configuration{group: {name: "old"}, web: holding(), bystander: {name: "bystander"}}},
		"stages":         removed,
		"park":           renamed,
		"mark":           shrunk,
		"trigger":        triggered,
		"same id":        lookalike,
		"replace flag":   removed.given("replace", bystander),
		"requested park": change{before: attached, after: attached}.given("replace", group),
	}
)

// start applies a change's before side, and lays out its after side.
func start(t *testing.T, c change, seed uint64) *world {
	w := &world{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), config: c.after, workspace: "staging", rules: toyRules,
		state: state{lineage: "a-lineage", records: map[string]record{}}, cloud: map[string]values{},
	}
	if err := w.plainApply(c.before); err != nil {
		t.Fatal(err)
	}
	w.done = nil
	w.newMachine()
	return w
}

func (w *world) newMachine() { w.t.Setenv("TFUNWIND_STATE_DIR", w.t.TempDir()) }

// plainApply is a teammate's, which no fault strikes.
func (w *world) plainApply(config configuration) error {
	defer func(moment func(string) error) { w.moment = moment }(w.moment)
	w.moment = nil
	return w.apply(config, w.plan(config, nil))
}

var errKilled = errors.New("killed")

// An outcome is how a run ended, and all that it printed.
type outcome struct {
	err  error
	text string
}

// run applies unattended. A moment kills it by a panic with errKilled.
func (w *world) run(adjust func(*Options)) (o outcome) {
	var out strings.Builder
	options := Options{Engine: w, Planner: new(order.Planner), Commands: steps.Commands{Engine: []string{"fake"}}, Stdout: &out, Stderr: &out}
	if err := options.Planner.AddRules("toy", strings.NewReader(w.rules)); err != nil {
		w.t.Fatal(err)
	}
	adjust(&options)
	defer func() {
		if cause := recover(); cause == any(errKilled) {
			o = outcome{errKilled, out.String()}
		} else if cause != nil {
			panic(cause)
		}
		w.t.Log(o.text)
	}()
	if o.err = Apply(w.t.Context(), options); o.err != nil {
		out.WriteString(o.err.Error())
	}
	o.text = out.String()
	return o
}

func (c change) options(o *Options) { o.Flags = c.flags }

var resumeLine = regexp.MustCompile(`(?m)^  tfunwind apply .*--resume (\S+)`)

// resumes reads the last command that a run printed. It is nil if there is none.
func (o outcome) resumes() func(*Options) {
	lines := resumeLine.FindAllStringSubmatch(o.text, -1)
	if len(lines) == 0 {
		return nil
	}
	return func(options *Options) {
		options.Approved = &Approved{Approval: must(approval.ReadToken(lines[len(lines)-1][1])), Resumed: true}
	}
}

func (o outcome) want(t *testing.T, succeeds bool, mentions ...string) outcome {
	t.Helper()
	if (o.err == nil) != succeeds {
		t.Fatalf("the run ended with %v", o.err)
	}
	for _, mention := range mentions {
		if !strings.Contains(o.text, mention) {
			t.Errorf("the run does not say %q", mention)
		}
	}
	return o
}

// failAt strikes with a fault the first time that a moment's name starts so.
func (w *world) failAt(prefix string, fault func() error) {
	w.moment = func(name string) error {
		if !strings.HasPrefix(name, prefix) {
			return nil
		}
		w.moment = nil
		return fault()
	}
}

func kill() error { panic(errKilled) }

func fail() error { return failure("Error: quota") }

// effects lists what a plan is to do, as world.done would.
func effects(p *plan.Plan) []string {
	var list []string
	for _, o := range p.Objects {
		if o.Change.Deletes() {
			list = append(list, "delete "+o.ID())
		}
		if o.Change.Creates() {
			list = append(list, "create "+o.Address)
		} else if o.Change == plan.Update {
			list = append(list, "update "+o.Address)
		}
	}
	slices.Sort(list)
	return list
}

// wantDone checks that each approved operation took effect once and no other did, with none refused and none left.
func (w *world) wantDone(approved []string) {
	w.t.Helper()
	if got := slices.Sorted(slices.Values(w.done)); !slices.Equal(got, approved) || len(w.refused) > 0 {
		w.t.Errorf("done: %q\nwant: %q\nrefused: %q", got, approved, w.refused)
	}
	if left := effects(w.plan(w.config, nil)); len(left) > 0 || len(w.cloud) != len(w.state.records) {
		w.t.Errorf("a new plan has %q; the cloud has %d objects, and the state %d", left, len(w.cloud), len(w.state.records))
	}
}

func (w *world) marked() bool {
	text := string(w.state.encode())
	return strings.Contains(text, "tfunwind") || strings.Contains(text, "create_before_destroy")
}
