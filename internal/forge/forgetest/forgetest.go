// Package forgetest is a GitHub and a GitLab on loopback, with one project and one pull request.
package forgetest

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

// What the project and its pull request are.
const (
	Token       = "the-token"
	Head        = "1111111111111111111111111111111111111111"
	MergeCommit = "2222222222222222222222222222222222222222"
	Branch      = "change"
	// Me is the author of the comments that Token writes.
	Me = 1
)

// MergedAt is when the pull request was merged.
var MergedAt = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// Server has the state of both services. Change it only between requests.
type Server struct {
	URL string
	// Head is the pull request's last commit.
	Head     string
	ReadOnly bool
	// Broken makes every request fail.
	Broken   bool
	Comments []Comment
	Runs     []Run

	t  testing.TB
	mu sync.Mutex
}

// Comment is one on the pull request.
type Comment struct {
	Author int
	Body   string
}

// Run is a finished job of a pipeline for a pull request, with its one artifact.
type Run struct {
	Commit, Branch string
	// Job is the name that GitLab knows it by, and Artifact the one that GitHub does.
	Job, Artifact string
	Files         fs.FS
	Ended         time.Time
	Expired       bool
}

type object = map[string]any

// New starts a server that lasts as long as the test.
func New(t testing.TB) *Server {
	s := &Server{Head: Head, t: t}
	mux := http.NewServeMux()
	s.serveGitHub(mux)
	s.serveGitLab(mux)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case s.Broken:
			refuse(w, http.StatusBadGateway, "Server Error")
		case r.Header.Get("Authorization") != "Bearer "+Token:
			refuse(w, http.StatusUnauthorized, "Bad credentials")
		case s.ReadOnly && r.Method != http.MethodGet:
			refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		default:
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"message": message}) // the client reports a broken answer
}

// answer makes a handler of a function from request to JSON.
func (s *Server) answer(value func(r *http.Request) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := json.NewEncoder(w).Encode(value(r)); err != nil {
			s.t.Error(err)
		}
	}
}

// page spells the items that the request asks for. An item's id is its place in the list, from 1.
func page[T any](r *http.Request, items []T, spell func(id int, item T) object) []object {
	all := []object{}
	for i, item := range items {
		if spelled := spell(i+1, item); spelled != nil {
			all = append(all, spelled)
		}
	}
	n, _ := strconv.Atoi(r.FormValue("page"))
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	return all[min((n-1)*size, len(all)):min(n*size, len(all))]
}

func index(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id"))
	return id - 1
}

// writeComment adds a comment, or edits the one that the path names.
func (s *Server) writeComment(w http.ResponseWriter, r *http.Request) {
	const mostCharacters = 65536
	var sent struct{ Body string }
	switch err := json.NewDecoder(r.Body).Decode(&sent); {
	case err != nil || len([]rune(sent.Body)) > mostCharacters:
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed")
	case r.PathValue("id") == "":
		s.Comments = append(s.Comments, Comment{Me, sent.Body})
		w.WriteHeader(http.StatusCreated)
	default:
		s.Comments[index(r)].Body = sent.Body
	}
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	run := s.Runs[index(r)]
	if run.Expired {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	archive := zip.NewWriter(w)
	if err := archive.AddFS(run.Files); err != nil {
		s.t.Error(err)
	}
	if err := archive.Close(); err != nil {
		s.t.Error(err)
	}
}
