package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/tfunwind/tfunwind/internal/forge"
	"github.com/tfunwind/tfunwind/internal/forge/forgetest"
	"github.com/tfunwind/tfunwind/internal/words"
)

// A pipeline runs the shell step of action.yml, or the script of ci/gitlab.yml, against a mock of the service.
// The repository is the world's root, and the stack is its folder "config".
type pipeline struct {
	*world
	service *forgetest.Server
	inputs  map[string]string
}

func newPipeline(t *testing.T, engine string, c change) pipeline {
	must(t, buildProduct())
	w := start(t, engine, c)
	must(t, os.Mkdir(w.path(".git"), 0o700))
	flags := "--engine " + words.Shell(engine) + " --rules " + words.Shell(rulesPath())
	return pipeline{w, forgetest.New(t), map[string]string{"directory": "config", "flags": flags}}
}

// job runs a script in a fresh checkout, which has not been initialised.
func (p pipeline) job(script string, env map[string]string) result {
	must(p.t, os.RemoveAll(p.path("config", ".terraform")))
	cmd := p.command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir = p.root
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return p.run(cmd)
}

type input struct{ Default string }

// withInputs fills the inputs into a value, as the service does.
func (p pipeline) withInputs(value string, declared map[string]input) string {
	reference := regexp.MustCompile(`\$[{\[]{2} inputs\.([\w-]+) [}\]]{2}`)
	return reference.ReplaceAllStringFunc(value, func(found string) string {
		name := reference.FindStringSubmatch(found)[1]
		if given, ok := p.inputs[name]; ok {
			return given
		}
		return strings.ReplaceAll(declared[name].Default, "${{ github.token }}", forgetest.Token)
	})
}

// onGitHub runs the action for an event, and keeps the artifact that it names. It also returns the job's summary.
func (p pipeline) onGitHub(event string) (r result, summary string) {
	var action struct {
		Inputs map[string]input
		Runs   struct {
			Steps []struct {
				ID, Run string
				Env     map[string]string
			}
		}
	}
	must(p.t, yaml.Unmarshal(p.read(filepath.Join(checkout, "action.yml")), &action))
	env, temp := p.service.GitHubEnv(event), p.t.TempDir()
	env["RUNNER_TEMP"], env["GITHUB_OUTPUT"], env["GITHUB_STEP_SUMMARY"] = temp, filepath.Join(temp, "output"), filepath.Join(temp, "summary")
	must(p.t, os.WriteFile(env["GITHUB_OUTPUT"], nil, 0o600))
	must(p.t, os.WriteFile(env["GITHUB_STEP_SUMMARY"], nil, 0o600))
	for _, step := range action.Runs.Steps {
		if step.ID == "run" {
			for name, value := range step.Env {
				env[name] = p.withInputs(value, action.Inputs)
			}
			r = p.job(step.Run, env)
		}
	}
	outputs := map[string]string{}
	for line := range strings.Lines(string(p.read(env["GITHUB_OUTPUT"]))) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		outputs[name] = value
	}
	if outputs["files"] != "" {
		p.keep(forgetest.Run{Artifact: outputs["artifact"], Files: os.DirFS(outputs["files"])})
	}
	return r, string(p.read(env["GITHUB_STEP_SUMMARY"]))
}

// onGitLab runs the template's job for a mode, and keeps its artifacts.
func (p pipeline) onGitLab(mode, event string) result {
	var header struct {
		Spec struct{ Inputs map[string]input }
	}
	var jobs map[string]struct {
		Extends   string
		Script    []string
		Variables map[string]struct{ Value string }
		Artifacts struct{ Paths []string }
	}
	documents := yaml.NewDecoder(strings.NewReader(string(p.read(filepath.Join(checkout, "ci", "gitlab.yml")))))
	must(p.t, documents.Decode(&header))
	must(p.t, documents.Decode(&jobs))
	name := "tfunwind " + mode + " $[[ inputs.name ]]"
	job, env := jobs[name], p.service.GitLabEnv(event)
	base := jobs[job.Extends]
	maps.Copy(base.Variables, job.Variables)
	for name, variable := range base.Variables {
		env[name] = p.withInputs(variable.Value, header.Spec.Inputs)
	}
	env[forge.TokenVariable] = forgetest.Token
	r := p.job(strings.Join(base.Script, "\n"), env)
	for _, path := range job.Artifacts.Paths {
		kept := p.t.TempDir()
		must(p.t, os.CopyFS(filepath.Join(kept, path), os.DirFS(p.path(path))))
		must(p.t, os.RemoveAll(p.path(path)))
		p.keep(forgetest.Run{Job: p.withInputs(name, header.Spec.Inputs), Files: os.DirFS(kept)})
	}
	return r
}

func (p pipeline) keep(run forgetest.Run) {
	run.Commit, run.Branch = forgetest.Head, forgetest.Branch
	run.Ended = forgetest.MergedAt.Add(time.Duration(len(p.service.Runs)-60) * time.Minute)
	p.service.Runs = append(p.service.Runs, run)
}

func (p pipeline) read(file string) []byte {
	data, err := os.ReadFile(file)
	must(p.t, err)
	return data
}

func (p pipeline) wantOneComment(mentions ...string) {
	p.t.Helper()
	if len(p.service.Comments) != 1 {
		p.t.Fatalf("got the comments %v, want one", p.service.Comments)
	}
	for _, text := range mentions {
		if body := p.service.Comments[0].Body; !strings.Contains(body, text) {
			p.t.Errorf("the comment lacks %q:\n%s", text, body)
		}
	}
}

func TestActionAppliesWhatWasReviewed(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		p := newPipeline(t, engine, sameName)
		r, _ := p.onGitHub("pull_request")
		r.wantExit(3).wantMention("::error file=config/main.tf,line=")
		p.wantOneComment("blocked", "`config`")
		r, _ = p.onGitHub("push")
		r.wantExit(1).wantMention("left no approval")

		p.write(files{"main.tf": renamed.after})
		p.tf("init").wantExit(0)
		approved := p.plan()
		r, summary := p.onGitHub("pull_request")
		r.wantExit(0)
		p.wantOneComment("staged", summary, "Edits to the state", forge.ArtifactName("config"))

		p.write(files{"extra.tf": `resource "toy_group" "unreviewed" { name = "unreviewed" }`})
		r, _ = p.onGitHub("push")
		r.wantExit(1).wantMention("toy_group.unreviewed")
		p.wantNoCalls()

		must(t, os.Remove(p.path("config", "extra.tf")))
		r, _ = p.onGitHub("push")
		r.wantExit(0)
		p.wantDone(approved)
	})
}

func TestActionOnAForkWithOddInputs(t *testing.T) {
	t.Parallel()
	p := newPipeline(t, need(t, "terraform"), noted(harmless))
	p.service.ReadOnly = true
	p.inputs["name"] = "$(touch ran) `touch ran`\nverdict=x"
	p.inputs["flags"] += ` -- "-var=note=$(touch ran); touch ran"`
	r, summary := p.onGitHub("pull_request")
	r.wantExit(0).wantMention("may not write comments")
	if _, err := os.Stat(p.path("ran")); err == nil || !strings.Contains(summary, "clear") || len(p.service.Runs) != 1 {
		t.Errorf("an input ran (%v), or the review is missing: %v\n%s", err, p.service.Runs, summary)
	}
}

func TestActionDoesNotLeaveAnOldVerdictStanding(t *testing.T) {
	t.Parallel()
	p := newPipeline(t, need(t, "terraform"), harmless)
	p.onGitHub("pull_request")
	p.wantOneComment("clear")
	p.write(files{"main.tf": "resource {"})
	r, _ := p.onGitHub("pull_request")
	r.wantExit(1)
	p.wantOneComment("could not be checked")
	r, _ = p.onGitHub("push")
	r.wantExit(1).wantMention("left no approval")
}

func TestActionOverAFolderOfStacks(t *testing.T) {
	t.Parallel()
	p := newPipeline(t, need(t, "terraform"), renamed)
	approved := p.plan()
	delete(p.inputs, "directory")
	p.inputs["name"], p.inputs["flags"] = "estate", p.inputs["flags"]+" --stacks ."
	r, _ := p.onGitHub("pull_request")
	r.wantExit(0).wantMention("::error file=config/main.tf,line=")
	p.wantOneComment("staged in `estate`", "(in config)")
	r, _ = p.onGitHub("push")
	r.wantExit(0)
	p.wantDone(approved)
}

func TestGitLabTemplateAppliesWhatWasReviewed(t *testing.T) {
	t.Parallel()
	p := newPipeline(t, need(t, "terraform"), removed)
	approved := p.plan()
	p.inputs["fail-on"] = "staged"
	p.onGitLab("review", "merge_request_event").wantExit(2)
	p.onGitLab("apply", "push").wantExit(1).wantMention("left no approval")

	delete(p.inputs, "fail-on")
	p.onGitLab("review", "merge_request_event").wantExit(0)
	p.wantOneComment("staged", "`terraform`", "/artifacts/file/tfunwind-review/page.html")
	p.onGitLab("apply", "push").wantExit(0)
	p.wantDone(approved)
}
