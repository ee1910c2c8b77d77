package forge

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"
)

const (
	pageSize    = 100
	maxResponse = 256 << 20
	timeout     = 2 * time.Minute
)

// api is a REST API that speaks JSON. GitHub's and GitLab's take tokens and number pages alike.
type api struct{ root, token string }

// refusal is an answer other than success.
type refusal struct {
	request, message string
	status           int
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s: %d %s %s", r.request, r.status, http.StatusText(r.status), r.message)
}

func refusedWith(err error, statuses ...int) bool {
	var r *refusal
	return errors.As(err, &r) && slices.Contains(statuses, r.status)
}

func (a api) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, a.root+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	// Go leaves this header out when it follows a redirect to another host, as artifact downloads have.
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	var failure *url.Error
	if errors.As(err, &failure) {
		err = failure.Err // its URL may be a download's, with a signature in it
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxResponse))
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		var said struct{ Message string }
		_ = json.Unmarshal(answer, &said) // without a message, the status has to do
		return nil, &refusal{method + " " + path, said.Message, response.StatusCode}
	}
	return answer, nil
}

func get[T any](ctx context.Context, a api, path string) (value T, err error) {
	answer, err := a.call(ctx, http.MethodGet, path, nil)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(answer, &value); err != nil {
		return value, fmt.Errorf("GET %s: %w", path, err)
	}
	return value, nil
}

// list gets every page of a list.
func list[T any](ctx context.Context, a api, path string) ([]T, error) {
	return listIn(ctx, a, path, url.Values{}, func(page []T) []T { return page })
}

// listIn is list for pages that wrap their items.
func listIn[Page, T any](ctx context.Context, a api, path string, query url.Values, items func(Page) []T) ([]T, error) {
	var all []T
	query.Set("per_page", strconv.Itoa(pageSize))
	for n := 1; ; n++ {
		query.Set("page", strconv.Itoa(n))
		page, err := get[Page](ctx, a, path+"?"+query.Encode())
		if err != nil {
			return nil, err
		}
		if all = append(all, items(page)...); len(items(page)) < pageSize {
			return all, nil
		}
	}
}

// archive reads a zip file in memory, so that its names never become paths on this machine.
func (a api) archive(ctx context.Context, path string) (fs.FS, error) {
	data, err := a.call(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("GET %s: %w", path, err)
	}
	return files, nil
}

// marker starts a stack's comment, unseen.
func marker(stack string) string { return "<!-- " + ArtifactName(stack) + " -->\n" }

func (a api) writeComment(ctx context.Context, method, path, stack, body string) error {
	comment, err := json.Marshal(map[string]string{"body": marker(stack) + body})
	if err != nil {
		return err
	}
	_, err = a.call(ctx, method, path, comment)
	return err
}

// readOnly turns a refusal for lack of rights into ErrReadOnly.
func readOnly(err error) error {
	if refusedWith(err, http.StatusForbidden) {
		return fmt.Errorf("%w (%w)", ErrReadOnly, err)
	}
	return err
}
