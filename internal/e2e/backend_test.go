package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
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

func (s *stateServer) refuseWrites() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readOnly = true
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
		states.refuseWrites()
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
