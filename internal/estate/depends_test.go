package estate

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

func TestBackendIsReadBy(t *testing.T) {
	s3 := Backend{Type: "s3", Workspace: "default", Settings: `{"bucket":"states","key":"net","profile":"ci","prefix":null}`}
	cloud := Backend{Type: "cloud", Workspace: "net", Settings: `{"organization":"acme","workspaces":{"name":"net","tags":null}}`}
	local := Backend{File: filepath.FromSlash("/live/net/terraform.tfstate")}
	for _, test := range []struct {
		backend Backend
		source  string
		want    bool
	}{
		{s3, `{'backend':'s3','config':{'bucket':'states','key':'net','profile':'reader'}}`, true},
		{s3, `{'backend':'s3','config':{'bucket':'states','key':'dns'}}`, false},
		{s3, `{'backend':'s3','config':{'bucket':'states','key':'net'},'workspace':'dev'}`, false},
		{s3, `{'backend':'s3','config':{'region':'eu-west-1'}}`, false},
		{cloud, `{'backend':'remote','config':{'organization':'acme','workspaces':{'name':'net'}}}`, true},
		{cloud, `{'backend':'remote','config':{'organization':'acme','workspaces':{'name':'dns'}}}`, false},
		{local, `{'backend':'local','config':{'path':'../net/terraform.tfstate'}}`, true},
		{local, `{'backend':'local','config':{'path':'../dns/terraform.tfstate'}}`, false},
	} {
		source := &plan.Object{Before: rawjson.Value(strings.ReplaceAll(test.source, "'", `"`))}
		if got := test.backend.isReadBy(source, filepath.FromSlash("/live/app")); got != test.want {
			t.Errorf("%s: %v, want %v", test.source, got, test.want)
		}
	}
}
