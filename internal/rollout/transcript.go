package rollout

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// secrets are the values of all stacks' sensitive outputs. A stack that reads one no longer knows it for a secret, so its engine prints it.
type secrets struct {
	mu sync.Mutex
	// texts has the longest first, so that none is hidden only in part.
	texts []string
}

// shortestSecret keeps a value such as a port from hiding parts of every line.
const shortestSecret = 6

func (s *secrets) add(value rawjson.Value) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range value.Leaves() {
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			// The engine prints a string in quotes.
			for _, form := range []string{line, strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(line)} {
				if len(form) >= shortestSecret && !slices.Contains(s.texts, form) {
					s.texts = append(s.texts, form)
				}
			}
		}
	}
	slices.SortStableFunc(s.texts, func(a, b string) int { return len(b) - len(a) })
}

func (s *secrets) hide(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range s.texts {
		text = strings.ReplaceAll(text, secret, plan.Hidden)
	}
	return text
}

// transcript passes whole lines on without their secrets, and keeps them until it is released.
type transcript struct {
	secrets *secrets
	mu      sync.Mutex
	kept    bytes.Buffer
	to      io.Writer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept.Write(data)
	t.pass(bytes.LastIndexByte(t.kept.Bytes(), '\n') + 1)
	return len(data), nil
}

func (t *transcript) pass(size int) {
	if t.to != nil {
		_, _ = io.WriteString(t.to, t.secrets.hide(string(t.kept.Next(size)))) // a broken stream must not stop a run
	}
}

func (t *transcript) release(to io.Writer) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.to = to
	t.pass(t.kept.Len())
}

// discard drops what is kept, and keeps what follows.
func (t *transcript) discard() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.to = nil
	t.kept.Reset()
}
