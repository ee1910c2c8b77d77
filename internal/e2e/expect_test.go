package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The name may linger among dependencies, where the engine puts it for a depends_on of its module.
var parkedResource = regexp.MustCompile(`"name": ?"[^"]*_tfunwind_old`)

// wantDone checks that the plan was carried out safely, and that nothing is left to do.
func (w *world) wantDone(approved plan) {
	w.t.Helper()
	w.wantCalls(approved)
	if w.tf(append([]string{"plan", "-detailed-exitcode"}, approved.settledFlags()...)...).exit != 0 {
		w.t.Error("a new plan is not empty")
	}
	// A targeted plan would not show these.
	if parkedResource.MatchString(w.state()) {
		w.t.Errorf("the state still has a parked object:\n%s", w.state())
	}
}

// wantCalls checks that the cloud refused nothing, and made each approved change once and no other.
func (w *world) wantCalls(approved plan) {
	w.t.Helper()
	if refused := w.refusals(); len(refused) > 0 {
		w.t.Errorf("the cloud refused:\n%s", lines(refused))
	}
	var want, got []string
	for _, c := range approved.Changes {
		var after object
		must(w.t, json.Unmarshal(c.Change.After, &after))
		for _, action := range c.Change.Actions {
			if action != "no-op" {
				want = append(want, changeKey(action, object{ID: c.Change.Before.ID, Type: c.Type, Name: after.Name}))
			}
		}
	}
	for _, c := range w.calls() {
		if c.Refused == "" {
			got = append(got, changeKey(c.Action, c.object))
		}
	}
	if missing := without(want, got); len(missing) > 0 {
		w.t.Errorf("approved, but not done:\n%s", lines(missing))
	}
	if extra := without(got, want); len(extra) > 0 {
		w.t.Errorf("done twice, or not approved:\n%s", lines(extra))
	}
}

// changeKey names a change by what both the plan and the cloud know of it.
func changeKey(action string, o object) string {
	if action == "create" {
		return action + " " + o.Type + " " + o.Name
	}
	return action + " " + o.ID
}

// without removes one item from a for each item of b, and sorts the rest.
func without(a, b []string) []string {
	rest := slices.Sorted(slices.Values(a))
	for _, item := range b {
		if i, found := slices.BinarySearch(rest, item); found {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}

func (w *world) state() string {
	w.t.Helper()
	return w.tf("state", "pull").wantExit(0).stdout
}

// wantUntouched checks that the state is still this one, and that the cloud has had no call.
func (w *world) wantUntouched(state string) {
	w.t.Helper()
	if now := w.state(); now != state {
		w.t.Errorf("the state changed from\n%s\nto\n%s", state, now)
	}
	w.wantNoCalls()
}

func (w *world) wantNoCalls() {
	w.t.Helper()
	if calls := w.calls(); len(calls) > 0 {
		w.t.Errorf("the cloud was called:\n%s", lines(calls))
	}
}

// resources is the part of the state that an undo restores: the serial moves on.
func (w *world) resources() string {
	w.t.Helper()
	var state struct{ Resources []any }
	must(w.t, json.Unmarshal([]byte(w.state()), &state))
	text, err := json.MarshalIndent(state.Resources, "", "  ")
	must(w.t, err)
	return string(text)
}

func (w *world) wantResources(want string) {
	w.t.Helper()
	if got := w.resources(); got != want {
		w.t.Errorf("the state's resources are\n%s\nwant\n%s", got, want)
	}
}

// filesWith returns the modes of the files under dir that hold the text, by path.
func (w *world) filesWith(text, dir string) map[string]fs.FileMode {
	w.t.Helper()
	found := map[string]fs.FileMode{}
	must(w.t, filepath.WalkDir(w.path(dir), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(data), text) {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			found[path] = info.Mode()
		}
		return err
	}))
	return found
}
