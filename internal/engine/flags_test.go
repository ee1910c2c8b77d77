package engine

import (
	"strings"
	"testing"
)

func TestParseFlags(t *testing.T) {
	environment := map[string]string{
		"TF_CLI_ARGS":       "-no-color -input=false",
		"TF_CLI_ARGS_plan":  `-var 'a=b c' -out=ci.tfplan -target='t.r["k"]'`,
		"TF_CLI_ARGS_apply": "-auto-approve -parallelism 3",
	}
	flags, err := ParseFlags([]string{"--var-file", "x.tfvars", "-destroy", "-var=a=-later"}, func(name string) string { return environment[name] })
	want := `-var=a=b c|-target=t.r["k"]|-parallelism=3|-no-color|-var-file=x.tfvars|-destroy|-var=a=-later`
	if got := strings.Join(flags.Arguments(), "|"); got != want || err != nil || !flags.Narrows() {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestBadFlags(t *testing.T) {
	for arguments, want := range map[string]string{
		"-var":              "needs a value",
		"-var a=two hush":   "word 3 after -- is not a flag",
		"-state=other":      "not supported",
		"-show-sensitive":   "never prints secrets",
		"-out=stage.tfplan": "cannot be passed on",
	} {
		_, err := ParseFlags(strings.Fields(arguments), func(string) string { return "" })
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v, want %q", arguments, err, want)
		}
	}
}
