// Package forge talks to GitHub or GitLab from one of their pipelines. It keeps one comment for each
// stack on a pull request, and after the merge it fetches the files that the review left.
package forge

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// Forge is the service that runs this pipeline. GitLab's merge requests are called pull requests too.
type Forge interface {
	// OnDefaultBranch reports whether the pipeline runs for a push to the default branch.
	OnDefaultBranch() bool
	// Comment writes the stack's comment on the pipeline's pull request, over the earlier one if there is one.
	Comment(ctx context.Context, stack, body string) error
	// Annotates reports whether the job's log takes GitHub's workflow commands.
	Annotates() bool
	// Keep leaves a review's files where the action or the template makes an artifact of them.
	Keep(stack, verdict string, files Files) error
	// Reviewed returns the files of the stack's last review before the merge that made the pipeline's commit.
	Reviewed(ctx context.Context, stack string) (fs.FS, error)
	// PageLink is a sentence of Markdown that leads to the page that this job keeps.
	PageLink(stack string) string
}

// TokenVariable is the environment variable that has the API's token.
const TokenVariable = "TFUNWIND_TOKEN"

// The reasons for which a comment is not written that are no fault of the pipeline.
var (
	ErrNoPullRequest = errors.New("this pipeline is for no pull request")
	ErrSuperseded    = errors.New("the pull request has a newer commit")
	ErrReadOnly      = errors.New("the token may not write comments")
)

// FromEnvironment recognises the pipeline by its variables.
func FromEnvironment(getenv func(string) string) (Forge, error) {
	switch {
	case getenv("GITHUB_ACTIONS") == "true":
		return newGitHub(getenv)
	case getenv("GITLAB_CI") == "true":
		return newGitLab(getenv), nil
	}
	return nil, errors.New("this is neither GitHub Actions nor GitLab CI; elsewhere, use `tfunwind order`, `approve` and `apply`")
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_.]+`)

// ArtifactName is a stack's name in a form that is safe anywhere. The hash keeps a/b apart from a-b.
func ArtifactName(stack string) string {
	readable := strings.Trim(unsafeInName.ReplaceAllString(stack, "-"), "-")
	sum := sha256.Sum256([]byte(stack))
	return fmt.Sprintf("tfunwind-%.60s-%x", readable, sum[:4])
}

func notMerged(commit string) error {
	return fmt.Errorf("commit %.12s is not the merge of a pull request, so nobody reviewed its plan; "+
		"open a pull request, or run `tfunwind apply` by hand", commit)
}

func notReviewed(stack string, number int) error {
	return fmt.Errorf("pull request %d has no review of %s that ended before the merge, or its files have expired; "+
		"open a new pull request and let its check finish, or run `tfunwind apply` by hand", number, stack)
}
