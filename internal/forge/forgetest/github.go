package forgetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

// GitHubEnv is the environment of a workflow run for an event: pull_request for Head, or any other for MergeCommit.
func (s *Server) GitHubEnv(event string) map[string]string {
	file := filepath.Join(s.t.TempDir(), "event.json")
	payload, err := json.Marshal(object{"ref": "refs/heads/main", "repository": object{"default_branch": "main"}, "pull_request": gitHubPull(Head, nil)})
	if err == nil {
		err = os.WriteFile(file, payload, 0o600)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	env := map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_API_URL": s.URL, "GITHUB_SERVER_URL": s.URL, "GITHUB_REPOSITORY": "acme/estate",
		"GITHUB_RUN_ID": "9", "GITHUB_EVENT_NAME": event, "GITHUB_EVENT_PATH": file, "GITHUB_SHA": MergeCommit, "GITHUB_REF_NAME": "main",
	}
	if event == "pull_request" {
		env["GITHUB_SHA"], env["GITHUB_REF_NAME"] = "3333333333333333333333333333333333333333", "7/merge"
	}
	return env
}

func gitHubPull(head string, mergedAt any) object {
	return object{
		"number": 7, "merged_at": mergedAt, "merge_commit_sha": MergeCommit,
		"head": object{"sha": head, "ref": Branch, "repo": object{"id": 5}},
		"base": object{"ref": "main", "repo": object{"id": 5}},
	}
}

func (s *Server) serveGitHub(mux *http.ServeMux) {
	const repository = " /repos/acme/estate"
	mux.HandleFunc("GET /user", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusForbidden, "Resource not accessible by integration")
	})
	mux.Handle("GET"+repository+"/pulls/7", s.answer(func(*http.Request) any { return gitHubPull(s.Head, nil) }))
	mux.Handle("GET"+repository+"/issues/7/comments", s.answer(func(r *http.Request) any {
		return page(r, s.Comments, func(id int, c Comment) object {
			user := object{"login": fmt.Sprint("user-", c.Author), "type": "User"}
			if c.Author == Me {
				user = object{"login": "github-actions[bot]", "type": "Bot"}
			}
			return object{"id": id, "body": c.Body, "user": user}
		})
	}))
	mux.HandleFunc("POST"+repository+"/issues/7/comments", s.writeComment)
	mux.HandleFunc("PATCH"+repository+"/issues/comments/{id}", s.writeComment)

	mux.Handle("GET"+repository+"/commits/{commit}/pulls", s.answer(func(r *http.Request) any {
		if commit := r.PathValue("commit"); commit != MergeCommit && commit != s.Head {
			return []object{}
		}
		return []object{gitHubPull(s.Head, MergedAt)}
	}))
	mux.Handle("GET"+repository+"/actions/runs", s.answer(func(r *http.Request) any {
		return object{"workflow_runs": page(r, s.Runs, func(id int, run Run) object {
			if run.Commit != r.FormValue("head_sha") {
				return nil
			}
			return object{"id": id, "head_branch": run.Branch, "head_repository": object{"id": 5}}
		})}
	}))
	mux.Handle("GET"+repository+"/actions/runs/{id}/artifacts", s.answer(func(r *http.Request) any {
		return object{"artifacts": page(r, s.Runs, func(id int, run Run) object {
			if id-1 != index(r) || run.Artifact != r.FormValue("name") {
				return nil
			}
			return object{"id": id, "expired": run.Expired, "created_at": run.Ended}
		})}
	}))
	mux.HandleFunc("GET"+repository+"/actions/artifacts/{id}/zip", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/storage/"+r.PathValue("id"), http.StatusFound)
	})
	mux.HandleFunc("GET /storage/{id}", s.download)
}
