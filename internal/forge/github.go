package forge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type gitHub struct {
	api
	// repository is a path in the API.
	repository, commit, branch, runURL string
	// The runner gives each step a folder for files, and a file each for its outputs and its summary.
	temporary, outputs, summary string
	// pull is the pipeline's pull request as it was when the run began. Its number is 0 if there is none.
	pull            gitHubPull
	onDefaultBranch bool
}

type gitHubPull struct {
	Number     int
	Head, Base struct {
		SHA, Ref string
		Repo     gitHubRepository
	}
	MergedAt    time.Time `json:"merged_at"`
	MergeCommit string    `json:"merge_commit_sha"`
}

type gitHubRepository struct{ ID int64 }

type gitHubUser struct{ Login, Type string }

type gitHubComment struct {
	ID   int64
	Body string
	User gitHubUser
}

type gitHubRun struct {
	ID             int64
	HeadBranch     string           `json:"head_branch"`
	HeadRepository gitHubRepository `json:"head_repository"`
}

type gitHubArtifact struct {
	ID        int64
	Expired   bool
	CreatedAt time.Time `json:"created_at"`
}

func newGitHub(getenv func(string) string) (Forge, error) {
	g := &gitHub{
		api:        api{getenv("GITHUB_API_URL"), getenv(TokenVariable)},
		repository: "/repos/" + getenv("GITHUB_REPOSITORY"),
		commit:     getenv("GITHUB_SHA"),
		branch:     getenv("GITHUB_REF_NAME"),
		runURL:     getenv("GITHUB_SERVER_URL") + "/" + getenv("GITHUB_REPOSITORY") + "/actions/runs/" + getenv("GITHUB_RUN_ID"),
		temporary:  getenv("RUNNER_TEMP"),
		outputs:    getenv("GITHUB_OUTPUT"),
		summary:    getenv("GITHUB_STEP_SUMMARY"),
	}
	var event struct {
		Ref        string
		Pull       gitHubPull `json:"pull_request"`
		Repository struct {
			DefaultBranch string `json:"default_branch"`
		}
	}
	data, err := os.ReadFile(getenv("GITHUB_EVENT_PATH"))
	if err == nil {
		err = json.Unmarshal(data, &event)
	}
	if err != nil {
		return nil, fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	switch getenv("GITHUB_EVENT_NAME") {
	case "pull_request": // other events name a pull request too, but what they check out is not its code
		g.pull = event.Pull
	case "push":
		g.onDefaultBranch = event.Ref == "refs/heads/"+event.Repository.DefaultBranch
	}
	return g, nil
}

func (g *gitHub) OnDefaultBranch() bool { return g.onDefaultBranch }

func (g *gitHub) Annotates() bool { return true }

func (g *gitHub) Keep(stack, verdict string, files Files) error {
	folder := filepath.Join(g.temporary, ArtifactName(stack))
	if err := files.writeTo(folder); err != nil {
		return err
	}
	outputs := fmt.Sprintf("verdict=%s\nartifact=%s\nfiles=%s\n", verdict, ArtifactName(stack), folder)
	return errors.Join(appendTo(g.summary, files[CommentFile].String()), appendTo(g.outputs, outputs))
}

func (g *gitHub) PageLink(stack string) string {
	return fmt.Sprintf("To explore the plan, open `%s` from [the artifact `%s`](%s#artifacts).", PageFile, ArtifactName(stack), g.runURL)
}

func (g *gitHub) Comment(ctx context.Context, stack, body string) error {
	if g.pull.Number == 0 {
		return ErrNoPullRequest
	}
	now, err := get[gitHubPull](ctx, g.api, fmt.Sprintf("%s/pulls/%d", g.repository, g.pull.Number))
	if err != nil {
		return readOnly(err)
	} else if now.Head.SHA != g.pull.Head.SHA {
		return ErrSuperseded
	}
	// A workflow's or an app's token may not ask who it is. It comments as a bot.
	me, err := get[gitHubUser](ctx, g.api, "/user")
	if err != nil && !refusedWith(err, http.StatusForbidden) {
		return err
	}
	thread := fmt.Sprintf("%s/issues/%d/comments", g.repository, g.pull.Number)
	comments, err := list[gitHubComment](ctx, g.api, thread)
	if err != nil {
		return readOnly(err)
	}
	for _, c := range comments {
		mine := c.User.Login == me.Login || me.Login == "" && c.User.Type == "Bot"
		if mine && strings.HasPrefix(c.Body, marker(stack)) {
			return readOnly(g.writeComment(ctx, http.MethodPatch, fmt.Sprintf("%s/issues/comments/%d", g.repository, c.ID), stack, body))
		}
	}
	return readOnly(g.writeComment(ctx, http.MethodPost, thread, stack, body))
}

func (g *gitHub) Reviewed(ctx context.Context, stack string) (fs.FS, error) {
	pulls, err := list[gitHubPull](ctx, g.api, g.repository+"/commits/"+g.commit+"/pulls")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(pulls, func(p gitHubPull) bool {
		return !p.MergedAt.IsZero() && p.MergeCommit == g.commit && p.Base.Ref == g.branch
	})
	if at < 0 {
		return nil, notMerged(g.commit)
	}
	artifacts, err := g.artifacts(ctx, pulls[at], ArtifactName(stack))
	if err != nil {
		return nil, err
	}
	// What a run made after the merge, nobody had seen when they merged.
	artifacts = slices.DeleteFunc(artifacts, func(a gitHubArtifact) bool { return a.CreatedAt.After(pulls[at].MergedAt) })
	slices.SortFunc(artifacts, func(a, b gitHubArtifact) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if len(artifacts) == 0 || artifacts[0].Expired {
		return nil, notReviewed(stack, pulls[at].Number)
	}
	return g.archive(ctx, fmt.Sprintf("%s/actions/artifacts/%d/zip", g.repository, artifacts[0].ID))
}

// artifacts lists those of one name from the runs for a pull request's last commit.
func (g *gitHub) artifacts(ctx context.Context, pull gitHubPull, name string) ([]gitHubArtifact, error) {
	type page struct {
		Runs      []gitHubRun `json:"workflow_runs"`
		Artifacts []gitHubArtifact
	}
	query := url.Values{"event": {"pull_request"}, "head_sha": {pull.Head.SHA}}
	runs, err := listIn(ctx, g.api, g.repository+"/actions/runs", query, func(p page) []gitHubRun { return p.Runs })
	if err != nil {
		return nil, err
	}
	var all []gitHubArtifact
	for _, run := range runs {
		if run.HeadBranch != pull.Head.Ref || run.HeadRepository != pull.Head.Repo {
			continue // another pull request has the same commit
		}
		path := fmt.Sprintf("%s/actions/runs/%d/artifacts", g.repository, run.ID)
		found, err := listIn(ctx, g.api, path, url.Values{"name": {name}}, func(p page) []gitHubArtifact { return p.Artifacts })
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}
