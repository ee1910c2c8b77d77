package engine

import (
	"encoding/json"
	"testing"
)

func FuzzDocument(f *testing.F) {
	const state = "{\n  \"lineage\": \"a\"\n}"
	for _, noise := range []string{"", "{a hook speaks}", `{"level":"info"}`, "Initializing the backend..."} {
		if got := Document([]byte(noise+"\n"+state+"\n"+noise), "lineage"); string(got) != state {
			f.Errorf("among %q, found %q", noise, got)
		}
		f.Add(noise + "\n" + state)
	}
	f.Fuzz(func(t *testing.T, printed string) {
		if found := Document([]byte(printed), "lineage"); found != nil && !json.Valid(found) {
			t.Errorf("found %q, which is no JSON", found)
		}
	})
}
