package forge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// What ci/gitlab.yml calls the job that reviews, before the stack's name, and the folder that the job keeps.
const (
	gitLabJob    = "tfunwind review "
	gitLabFolder = "tfunwind-review"
)

type gitLab struct {
	api
	// project and request are paths in the API. The request is "" if the pipeline has none.
	project, request                 string
	commit, branch, jobURL, checkout string
	onDefaultBranch                  bool
}

type gitLabRequest struct {
	IID          int
	SHA          string
	TargetBranch string    `json:"target_branch"`
	MergedAt     time.Time `json:"merged_at"`
	MergeCommit  string    `json:"merge_commit_sha"`
	SquashCommit string    `json:"squash_commit_sha"`
}

type gitLabUser struct{ ID int64 }

type gitLabNote struct {
	ID     int64
	Body   string
	Author gitLabUser
}

type gitLabPipeline struct {
	ID      int64
	Project int64 `json:"project_id"`
	Ref     string
}

type gitLabJobRun struct {
	ID         int64
	Name       string
	FinishedAt time.Time `json:"finished_at"`
}

func newGitLab(getenv func(string) string) Forge {
	g := &gitLab{
		api:     api{getenv("CI_API_V4_URL"), getenv(TokenVariable)},
		project: "/projects/" + getenv("CI_PROJECT_ID"),
		// A pipeline for the merged result runs on a commit of its own.
		commit:   cmp.Or(getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"), getenv("CI_COMMIT_SHA")),
		branch:   getenv("CI_COMMIT_BRANCH"),
		jobURL:   getenv("CI_JOB_URL"),
		checkout: getenv("CI_PROJECT_DIR"),
	}
	g.onDefaultBranch = getenv("CI_PIPELINE_SOURCE") == "push" && g.branch == getenv("CI_DEFAULT_BRANCH")
	if iid := getenv("CI_MERGE_REQUEST_IID"); iid != "" {
		g.request = "/projects/" + getenv("CI_MERGE_REQUEST_PROJECT_ID") + "/merge_requests/" + iid
	}
	return g
}

func (g *gitLab) OnDefaultBranch() bool { return g.onDefaultBranch }

func (g *gitLab) Annotates() bool { return false }

func (g *gitLab) Keep(_, _ string, files Files) error {
	return files.writeTo(filepath.Join(g.checkout, gitLabFolder))
}

func (g *gitLab) PageLink(string) string {
	return fmt.Sprintf("To explore the plan, open [`%s`](%s/artifacts/file/%s/%[1]s).", PageFile, g.jobURL, gitLabFolder)
}

func (g *gitLab) Comment(ctx context.Context, stack, body string) error {
	if g.request == "" {
		return ErrNoPullRequest
	} else if g.token == "" { // as in a fork's pipeline, which gets none of the project's variables
		return fmt.Errorf("%w (%s is not set)", ErrReadOnly, TokenVariable)
	}
	now, err := get[gitLabRequest](ctx, g.api, g.request)
	if err != nil {
		return err
	} else if now.SHA != g.commit {
		return ErrSuperseded
	}
	me, err := get[gitLabUser](ctx, g.api, "/user")
	if err != nil {
		return err
	}
	notes, err := list[gitLabNote](ctx, g.api, g.request+"/notes")
	if err != nil {
		return err
	}
	for _, note := range notes {
		if note.Author == me && strings.HasPrefix(note.Body, marker(stack)) {
			return readOnly(g.writeComment(ctx, http.MethodPut, fmt.Sprintf("%s/notes/%d", g.request, note.ID), stack, body))
		}
	}
	return readOnly(g.writeComment(ctx, http.MethodPost, g.request+"/notes", stack, body))
}

func (g *gitLab) Reviewed(ctx context.Context, stack string) (fs.FS, error) {
	if g.token == "" {
		return nil, fmt.Errorf("%s is not set; make it a CI/CD variable, with a token that has the api scope", TokenVariable)
	}
	requests, err := list[gitLabRequest](ctx, g.api, g.project+"/repository/commits/"+g.commit+"/merge_requests")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(requests, func(r gitLabRequest) bool {
		// A fast-forward merge makes no commit of its own.
		return !r.MergedAt.IsZero() && cmp.Or(r.MergeCommit, r.SquashCommit, r.SHA) == g.commit && r.TargetBranch == g.branch
	})
	if at < 0 {
		return nil, notMerged(g.commit)
	}
	request := requests[at]
	pipelines, err := list[gitLabPipeline](ctx, g.api, fmt.Sprintf("%s/merge_requests/%d/pipelines", g.project, request.IID))
	if err != nil {
		return nil, err
	}
	// The others are a branch's pipelines, or a merge train's, which nobody reviews.
	ref := fmt.Sprintf("refs/merge-requests/%d/", request.IID)
	pipelines = slices.DeleteFunc(pipelines, func(p gitLabPipeline) bool { return p.Ref != ref+"head" && p.Ref != ref+"merge" })
	if len(pipelines) == 0 {
		return nil, notReviewed(stack, request.IID)
	}
	last := slices.MaxFunc(pipelines, func(a, b gitLabPipeline) int { return cmp.Compare(a.ID, b.ID) })
	jobs, err := list[gitLabJobRun](ctx, g.api, fmt.Sprintf("/projects/%d/pipelines/%d/jobs", last.Project, last.ID))
	if err != nil {
		return nil, err
	}
	at = slices.IndexFunc(jobs, func(j gitLabJobRun) bool {
		return j.Name == gitLabJob+stack && !j.FinishedAt.IsZero() && !j.FinishedAt.After(request.MergedAt)
	})
	if at < 0 {
		return nil, notReviewed(stack, request.IID)
	}
	files, err := g.archive(ctx, fmt.Sprintf("/projects/%d/jobs/%d/artifacts", last.Project, jobs[at].ID))
	if refusedWith(err, http.StatusNotFound) {
		return nil, notReviewed(stack, request.IID)
	} else if err != nil {
		return nil, err
	}
	return fs.Sub(files, gitLabFolder)
}
