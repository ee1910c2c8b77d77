package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
)

// A stateServer is the far end of the http backend.
type stateServer struct {
	mu               sync.Mutex
	state            []byte
	locked, readOnly bool
}

func (s *stateServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body, err := io.ReadAll(r.Body)
	switch {
	case err != nil:
		w.WriteHeader(http.StatusBadRequest)
	case r.Method == "LOCK" && s.locked:
		w.WriteHeader(http.StatusLocked)
	case r.Method == "LOCK" || r.Method == "UNLOCK":
		s.locked = r.Method == "LOCK"
	case r.Method == http.MethodPost && s.readOnly:
		w.WriteHeader(http.StatusForbidden)
	case r.Method == http.MethodPost:
		s.state = body
	case s.state == nil:
		w.WriteHeader(http.StatusNotFound)
	default:
		_, _ = w.Write(s.state) // the engine reports a short reply
	}
}

func (s *stateServer) refuseWrites(refuse bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readOnly = refuse
}

func (s *stateServer) isLocked() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.locked
}

func startRemote(t *testing.T, engine string, c change) (*world, *stateServer) {
	t.Helper()
	states := new(stateServer)
	server := httptest.NewServer(states)
	t.Cleanup(server.Close)
	return start(t, engine, c.with("backend.tf", fmt.Sprintf(`
terraform {
  backend "http" {
    address        = %[1]q
    lock_address   = %[1]q
    unlock_address = %[1]q
  }
}`, server.URL))), states
}

func TestHTTPBackend(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w, _ := startRemote(t, engine, renamed)
		approved := w.plan()
		w.apply().wantExit(0)
		w.wantDone(approved)
	})
}

func TestBackendThatRefusesWrites(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w, states := startRemote(t, engine, renamed)
		state := w.state()
		states.refuseWrites(true)
		w.apply().wantFailure().wantMention("403")
		w.wantUntouched(state)
	})
}

func TestTeammateWritesBetweenPullAndPush(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w, _ := startRemote(t, engine, renamed)
		// A new output takes the very serial that the marks were to have.
		teammate := w.clone(t)
		teammate.write(files{"main.tf": renamed.before + `output "theirs" { value = 1 }`})
		w.wrapEngine(fmt.Sprintf(`if is push && [ ! -e "$notes/theirs" ]; then
  (cd %s && "$engine" apply -auto-approve >&2 && "$engine" state pull >"$notes/theirs") </dev/null
fi`, shellWords([]string{teammate.path("config")})), "")

		w.apply().wantFailure()
		w.wantUntouched(w.note("theirs"))
	})
}

// The engine compares no serials when it pushes over an empty state.
func TestTeammateEmptiesTheStateBeforeThePush(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w, _ := startRemote(t, engine, renamed)
		w.wrapEngine(`if is push && [ ! -e "$notes/theirs" ]; then
  ("$engine" destroy -auto-approve >&2 && "$engine" state pull >"$notes/theirs") </dev/null
fi`, "")
		w.apply().wantFailure().wantMention("someone else has written")
		w.forgetCalls()
		w.wantUntouched(w.note("theirs"))
	})
}

func TestUnsavedStateComesFirst(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w, states := startRemote(t, engine, change{before: harmless.before, after: harmless.before + `resource "toy_group" "more" { name = "more" }`})
		approved := w.plan()
		states.refuseWrites(true)
		failed := w.apply().wantExit(1)
		failed.wantMention("== ran 1 of 1")
		states.refuseWrites(false)

		w.apply().wantExit(1).wantMention("errored.tfstate")
		elsewhere := w.clone(t)
		must(t, os.Remove(elsewhere.path("config", "errored.tfstate")))
		elsewhere.sh("-c", failed.resumeCommand()).wantExit(1).wantMention("errored.tfstate")

		w.sh("-c", regexp.MustCompile(`(?m)^  .* state push errored.tfstate$`).FindString(failed.stderr)).wantExit(0)
		w.resume(failed)
		w.wantDone(approved)
	})
}

func TestKillLeavesNoLockAndNoPlan(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		w, states := startRemote(t, engine, removed)
		approved := w.plan()
		// The wrapper's parent is the tfunwind that the test started.
		w.wrapEngine(`if is -target=toy_server.web && mkdir "$notes/killed"; then kill -KILL "$PPID"; fi`,
			`if [ -e "$notes/killed" ]; then : >"$TOY_CLOUD/ended"; fi`)
		killed := w.apply().wantFailure()
		ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
		defer cancel()
		w.await(ctx, "ended")
		plans := func() []string { found, _ := filepath.Glob(w.path("tmp", "tfunwind-*", "tfplan")); return found }
		if states.isLocked() || len(plans()) != 1 {
			t.Fatalf("locked: %t, with the plans %v", states.isLocked(), plans())
		}
		w.resume(killed)
		if w.wantDone(approved); len(plans()) > 0 {
			t.Errorf("%v was not swept", plans())
		}
	})
}
