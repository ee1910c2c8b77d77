package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// object and call mirror the files that testdata/provider writes.
type object struct {
	ID, Type, Name, Parent string
	Holds                  []string
}

type call struct {
	object
	Action, Refused string
	Injected        bool
	Opened, Closed  []string
	Port            int
}

func (c call) String() string {
	text := fmt.Sprintf("%s %s %q %s %v", c.Action, c.Type, c.Name, c.ID, c.Holds)
	if c.Refused != "" {
		text += " REFUSED " + c.Refused
	}
	return text
}

func (w *world) cloudFile(name string) []byte {
	w.t.Helper()
	data, err := os.ReadFile(w.path("cloud", name))
	if !errors.Is(err, fs.ErrNotExist) {
		must(w.t, err)
	}
	return data
}

// objects returns what exists in the cloud, by id.
func (w *world) objects() map[string]object {
	w.t.Helper()
	var cloud struct{ Objects map[string]object }
	if data := w.cloudFile("objects.json"); data != nil {
		must(w.t, json.Unmarshal(data, &cloud))
	}
	return cloud.Objects
}

// groupIDs returns the ids of the groups whose names start with prefix, sorted.
func (w *world) groupIDs(prefix string) []string {
	var ids []string
	for id, o := range w.objects() {
		if o.Type == "toy_group" && strings.HasPrefix(o.Name, prefix) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// calls returns the cloud's log since forgetCalls.
func (w *world) calls() []call {
	w.t.Helper()
	var calls []call
	for line := range bytes.Lines(w.cloudFile("calls.jsonl")) {
		var c call
		must(w.t, json.Unmarshal(line, &c))
		calls = append(calls, c)
	}
	return calls
}

func (w *world) forgetCalls() {
	w.t.Helper()
	must(w.t, os.RemoveAll(w.path("cloud", "calls.jsonl")))
}

// refusals returns the calls that the cloud refused of its own accord.
func (w *world) refusals() []call {
	return slices.DeleteFunc(w.calls(), func(c call) bool { return c.Refused == "" || c.Injected })
}

// inject starts one of the faults that testdata/provider/faults.go lists, and returns what ends it.
func (w *world) inject(fault, content string) (end func()) {
	w.t.Helper()
	path := w.path("cloud", fault)
	must(w.t, os.WriteFile(path, []byte(content), 0o600))
	return func() { must(w.t, os.Remove(path)) }
}

// await reports whether a blocked call gives this sign before the context ends.
func (w *world) await(ctx context.Context, sign string) bool {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(w.path("cloud", sign)); err == nil {
			return true
		}
	}
	w.t.Errorf("the blocked call was never %s", sign)
	return false
}
