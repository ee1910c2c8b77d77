package engine

import (
	"strings"
	"testing"
	"time"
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
		"-var=token":        "set TF_VAR_token",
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

func TestFlagsKeepTheirScope(t *testing.T) {
	environment := map[string]string{
		"TF_CLI_ARGS_plan":       "-lock=false -var=a=1",
		"TF_CLI_ARGS_apply":      "-parallelism=3 -lock-timeout=1m",
		"TF_CLI_ARGS_state_push": "-force -lock-timeout=5s",
		"TF_VAR_b_c":             "2",
	}
	flags, err := ParseFlags([]string{"-ignore-remote-version", "-var=a", "-var=b-c"}, func(name string) string { return environment[name] })
	if err != nil {
		t.Fatal(err)
	}
	push, timeout := flags.ForPush()
	for want, got := range map[string]Flags{
		"-lock=false -var=a=1 -parallelism=3 -lock-timeout=1m -var=a=1 -var=b-c=2": flags.ForPlan(),
		"-parallelism=3 -lock-timeout=1m":                                          flags.ForApply(),
		"-ignore-remote-version":                                                   push,
		"-lock-timeout=1m":                                                         flags.Repeatable().Only(locking...),
	} {
		if got := strings.Join(got.Arguments(), " "); got != want || timeout != 5*time.Second {
			t.Errorf("got %s and %s, want %s", got, timeout, want)
		}
	}
}
