package rollout

import (
	"fmt"
	"strings"
	"testing"
)

func TestTranscriptHidesSecretsThatItLearnsLater(t *testing.T) {
	var known secrets
	var out strings.Builder
	words := &transcript{secrets: &known}
	_, _ = fmt.Fprint(words, "note = \"pa\\\"ssword\"\nport = 5432\n")
	known.add(`{"password":"pa\"ssword","port":5432,"key":"first line\nsecond line"}`)
	words.release(&out)
	_, _ = fmt.Fprint(words, "  second")
	_, _ = fmt.Fprint(words, " line\n")
	if want := "note = \"(sensitive)\"\nport = 5432\n  (sensitive)\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
