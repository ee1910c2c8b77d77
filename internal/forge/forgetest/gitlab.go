package forgetest

import "net/http"

// GitLabEnv is the environment of a job for an event: merge_request_event for Head, or any other for MergeCommit.
func (s *Server) GitLabEnv(event string) map[string]string {
	env := map[string]string{
		"GITLAB_CI": "true", "CI_API_V4_URL": s.URL + "/api/v4", "CI_PROJECT_ID": "5", "CI_JOB_URL": s.URL + "/acme/estate/-/jobs/9",
		"CI_PIPELINE_SOURCE": event, "CI_DEFAULT_BRANCH": "main",
	}
	if event == "merge_request_event" {
		env["CI_COMMIT_SHA"], env["CI_MERGE_REQUEST_IID"], env["CI_MERGE_REQUEST_PROJECT_ID"] = Head, "7", "5"
	} else {
		env["CI_COMMIT_SHA"], env["CI_COMMIT_BRANCH"] = MergeCommit, "main"
	}
	return env
}

func (s *Server) serveGitLab(mux *http.ServeMux) {
	const project = " /api/v4/projects/5"
	const request = project + "/merge_requests/7"
	mux.Handle("GET /api/v4/user", s.answer(func(*http.Request) any { return object{"id": Me} }))
	mux.Handle("GET"+request, s.answer(func(*http.Request) any { return object{"iid": 7, "sha": s.Head, "merged_at": nil} }))
	mux.Handle("GET"+request+"/notes", s.answer(func(r *http.Request) any {
		return page(r, s.Comments, func(id int, c Comment) object {
			return object{"id": id, "body": c.Body, "author": object{"id": c.Author}}
		})
	}))
	mux.HandleFunc("POST"+request+"/notes", s.writeComment)
	mux.HandleFunc("PUT"+request+"/notes/{id}", s.writeComment)

	mux.Handle("GET"+project+"/repository/commits/{commit}/merge_requests", s.answer(func(r *http.Request) any {
		if commit := r.PathValue("commit"); commit != MergeCommit && commit != s.Head {
			return []object{}
		}
		return []object{{
			"iid": 7, "sha": s.Head, "target_branch": "main", "merged_at": MergedAt, "merge_commit_sha": MergeCommit, "squash_commit_sha": nil,
		}}
	}))
	// Each run has a pipeline of its own. The list also has the pipelines of branches.
	mux.Handle("GET"+request+"/pipelines", s.answer(func(r *http.Request) any {
		return page(r, s.Runs, func(id int, run Run) object {
			ref := run.Branch
			if run.Branch == Branch {
				ref = "refs/merge-requests/7/head"
			}
			return object{"id": id, "project_id": 5, "ref": ref, "sha": run.Commit}
		})
	}))
	mux.Handle("GET"+project+"/pipelines/{id}/jobs", s.answer(func(r *http.Request) any {
		run := s.Runs[index(r)]
		return []object{{"id": 0, "name": "lint", "finished_at": nil}, {"id": index(r) + 1, "name": run.Job, "finished_at": run.Ended}}
	}))
	mux.HandleFunc("GET"+project+"/jobs/{id}/artifacts", s.download)
}
