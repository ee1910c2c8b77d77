package forge

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tfunwind/tfunwind/internal/forge/forgetest"
)

// A pipeline is a mock of one service, and the environments of its two jobs.
type pipeline struct {
	*forgetest.Server
	t             *testing.T
	review, merge map[string]string
}

func onBoth(t *testing.T, test func(t *testing.T, p pipeline)) {
	t.Run("GitHub", func(t *testing.T) {
		s := forgetest.New(t)
		test(t, pipeline{s, t, s.GitHubEnv("pull_request"), s.GitHubEnv("push")})
	})
	t.Run("GitLab", func(t *testing.T) {
		s := forgetest.New(t)
		test(t, pipeline{s, t, s.GitLabEnv("merge_request_event"), s.GitLabEnv("push")})
	})
}

func (p pipeline) in(env map[string]string) Forge {
	if _, ok := env[TokenVariable]; !ok {
		env[TokenVariable] = forgetest.Token
	}
	forge, err := FromEnvironment(func(name string) string { return env[name] })
	if err != nil {
		p.t.Fatal(err)
	}
	return forge
}

func TestEachStackKeepsOneComment(t *testing.T) {
	onBoth(t, func(t *testing.T, p pipeline) {
		// Someone has pasted the comment, and the thread is longer than a page.
		others := slices.Repeat([]forgetest.Comment{{Author: 2, Body: marker("a/b") + "pasted"}}, pageSize+5)
		p.Comments = slices.Clone(others)
		for _, c := range [][2]string{{"a/b", "first"}, {"a-b", "other"}, {"a/b", "second"}} {
			if err := p.in(p.review).Comment(t.Context(), c[0], c[1]); err != nil {
				t.Fatal(err)
			}
		}
		want := append(others,
			forgetest.Comment{Author: forgetest.Me, Body: marker("a/b") + "second"},
			forgetest.Comment{Author: forgetest.Me, Body: marker("a-b") + "other"})
		if !slices.Equal(p.Comments, want) {
			t.Errorf("the thread ends in %v", p.Comments[len(others)-1:])
		}
	})
}

func TestCommentsThatAreNotWritten(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(p *pipeline)
		want    string
		excused error
	}{
		"read-only token": {func(p *pipeline) { p.ReadOnly = true }, "403", ErrReadOnly},
		"newer commit":    {func(p *pipeline) { p.Head = "4444" }, "newer commit", ErrSuperseded},
		"push":            {func(p *pipeline) { p.review = p.merge }, "no pull request", ErrNoPullRequest},
		"wrong token":     {func(p *pipeline) { p.review[TokenVariable] = "expired-token" }, "401 Unauthorized Bad credentials", nil},
		"outage":          {func(p *pipeline) { p.Broken = true }, "502", nil},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, p pipeline) {
				c.prepare(&p)
				err := p.in(p.review).Comment(t.Context(), "app", "text")
				if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "-token") || len(p.Comments) > 0 {
					t.Fatalf("got %v and %v, want an error with %q and no token", err, p.Comments, c.want)
				}
				for _, excuse := range []error{ErrReadOnly, ErrSuperseded, ErrNoPullRequest} {
					if errors.Is(err, excuse) != errors.Is(c.excused, excuse) {
						t.Errorf("got %v, want the excuse %v", err, c.excused)
					}
				}
			})
		})
	}
}

func TestAForkOnGitLabHasNoToken(t *testing.T) {
	env := forgetest.New(t).GitLabEnv("merge_request_event")
	if err := newGitLab(func(name string) string { return env[name] }).Comment(t.Context(), "app", ""); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
}

func TestReviewedIsTheLastReviewBeforeTheMerge(t *testing.T) {
	run := func(approval string, minutes time.Duration, change func(*forgetest.Run)) forgetest.Run {
		file := &fstest.MapFile{Data: []byte(approval)}
		r := forgetest.Run{
			Commit: forgetest.Head, Branch: forgetest.Branch, Job: gitLabJob + "app", Artifact: ArtifactName("app"),
			Files: fstest.MapFS{ApprovalFile: file, gitLabFolder + "/" + ApprovalFile: file}, Ended: forgetest.MergedAt.Add(minutes * time.Minute),
		}
		if change != nil {
			change(&r)
		}
		return r
	}
	const none = "has no review of app"
	for name, c := range map[string]struct {
		runs []forgetest.Run
		want string
	}{
		"run twice":      {[]forgetest.Run{run("old", -9, nil), run("new", -5, nil)}, "new"},
		"earlier commit": {[]forgetest.Run{run("old", -9, func(r *forgetest.Run) { r.Commit = "0000" }), run("new", -5, nil)}, "new"},
		"another branch": {[]forgetest.Run{run("ours", -9, nil), run("theirs", -5, func(r *forgetest.Run) { r.Branch = "copy" })}, "ours"},
		"never run":      {nil, none},
		"ended too late": {[]forgetest.Run{run("unseen", 1, nil)}, none},
		"another stack":  {[]forgetest.Run{run("db", -5, func(r *forgetest.Run) { r.Job, r.Artifact = gitLabJob+"db", ArtifactName("db") })}, none},
		"expired":        {[]forgetest.Run{run("old", -9, nil), run("new", -5, func(r *forgetest.Run) { r.Expired = true })}, none},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, p pipeline) {
				p.Runs = c.runs
				files, err := p.in(p.merge).Reviewed(t.Context(), "app")
				if err != nil {
					if c.want != none || !strings.Contains(err.Error(), none) {
						t.Errorf("got %v, want %q", err, c.want)
					}
				} else if got, err := fs.ReadFile(files, ApprovalFile); string(got) != c.want {
					t.Errorf("got %q (%v), want %q", got, err, c.want)
				}
			})
		})
	}
}

func TestOnlyTheMergeIsApplied(t *testing.T) {
	for name, c := range map[string]struct{ commit, branch string }{
		"direct push":                  {"5555", "main"},
		"a commit of the pull request": {forgetest.Head, "main"},
		"the merge, on another branch": {forgetest.MergeCommit, "copy"},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, p pipeline) {
				p.merge["GITHUB_SHA"], p.merge["CI_COMMIT_SHA"] = c.commit, c.commit
				p.merge["GITHUB_REF_NAME"], p.merge["CI_COMMIT_BRANCH"] = c.branch, c.branch
				if _, err := p.in(p.merge).Reviewed(t.Context(), "app"); err == nil || !strings.Contains(err.Error(), "is not the merge") {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}

func TestOnlyAPushIsOnTheDefaultBranch(t *testing.T) {
	onBoth(t, func(t *testing.T, p pipeline) {
		if !p.in(p.merge).OnDefaultBranch() {
			t.Error("the merge is not on the default branch")
		}
		for _, env := range []map[string]string{p.review, p.GitHubEnv("schedule"), p.GitHubEnv("pull_request_target"), p.GitLabEnv("schedule")} {
			if p.in(env).OnDefaultBranch() {
				t.Errorf("this would apply: %v", env)
			}
		}
	})
}

func FuzzArtifactName(f *testing.F) {
	for _, name := range []string{"envs/prod", ".", "a --> b\nverdict=clear", "日本", strings.Repeat("x", 300)} {
		f.Add(name)
	}
	safe := regexp.MustCompile(`\Atfunwind-[\w.-]{0,60}-[0-9a-f]{8}\z`)
	f.Fuzz(func(t *testing.T, stack string) {
		if name := ArtifactName(stack); !safe.MatchString(name) || name == ArtifactName(stack+"/") {
			t.Errorf("%q is named %q", stack, name)
		}
	})
}
