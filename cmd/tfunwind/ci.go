package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/forge"
	"github.com/tfunwind/tfunwind/internal/scratch"
)

func (a *app) ciCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "ci",
		Short: "Review a pull request, or apply its approval after the merge",
		Long: `Do a job's work in GitHub Actions or GitLab CI. The action and the GitLab template run this.

A review initialises and plans, keeps one comment up to date, and leaves the page, the comment, the
SARIF and the approval to be kept as an artifact. An apply fetches that approval and carries it out.
The settings come from the environment, so that no shell reads them:

  TFUNWIND_MODE       review, apply, or auto (the default): apply on a push to the default branch
  TFUNWIND_DIRECTORY  the root module
  TFUNWIND_NAME       the stack's name (default its directory, with its workspace)
  TFUNWIND_FLAGS      flags as for "tfunwind apply"; quotes group words, and nothing is expanded
  TFUNWIND_FAIL_ON    blocked (the default), staged or warning
  TFUNWIND_TOKEN      the token for the service's API

A review exits as "check" does, and an apply as "apply" does.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().NFlag() > 0 {
				return errors.New("ci takes its flags from TFUNWIND_FLAGS")
			}
			job, err := newCIJob(&app{stdin: a.stdin, stdout: a.stdout, stderr: a.stderr})
			if err != nil {
				return err
			}
			return job.run(cmd.Context())
		},
	}
}

// A ciJob is one stack's job in a pipeline.
type ciJob struct {
	*app
	forge     forge.Forge
	applies   bool
	failOn    gate
	arguments []string
}

func newCIJob(a *app) (*ciJob, error) {
	service, err := forge.FromEnvironment(os.Getenv)
	if err != nil {
		return nil, err
	}
	// A pull request chooses what the engine runs, so the engine does not get the token.
	if err := os.Unsetenv(forge.TokenVariable); err != nil {
		return nil, err
	}
	j := &ciJob{app: a, forge: service}
	switch mode := os.Getenv("TFUNWIND_MODE"); mode {
	case "", "auto":
		j.applies = service.OnDefaultBranch()
	case "review", "apply":
		j.applies = mode == "apply"
	default:
		return nil, fmt.Errorf("the mode %q is none of review, apply and auto", mode)
	}
	if err := j.failOn.Set(cmp.Or(os.Getenv("TFUNWIND_FAIL_ON"), string(onBlocked))); err != nil {
		return nil, fmt.Errorf("fail-on: %w", err)
	}
	parser := shellwords.NewParser()
	flags, err := parser.Parse(os.Getenv("TFUNWIND_FLAGS"))
	if err != nil || parser.Position >= 0 { // it stops, with no error, at a shell's operator
		return nil, errors.New("the flags have an unbalanced quote, or one of ( ) ; & | < > outside quotes")
	}
	j.arguments = []string{"apply", "--auto-approve"}
	if dir := filepath.Clean(os.Getenv("TFUNWIND_DIRECTORY")); dir != "." {
		j.arguments = append(j.arguments, "--chdir="+dir)
	}
	j.arguments = append(j.arguments, flags...)
	return j, nil
}

// run lets the apply command read the flags in both modes, so that a review judges just what an apply would run.
func (j *ciJob) run(ctx context.Context) error {
	root := j.rootCommand()
	cmd, _, err := root.Find(j.arguments[:1])
	if err != nil {
		return err
	}
	cmd.RunE = j.action(0, 0, func(cmd *cobra.Command, _ []string) error {
		if err := refuseWrapper(j.engine.Name); err != nil {
			return err
		}
		// Through the environment, it reaches the engine of every stack.
		if workspace := cmd.Flag("workspace"); workspace.Changed {
			if err := os.Setenv("TF_WORKSPACE", workspace.Value.String()); err != nil {
				return err
			}
		}
		if j.applies {
			defer j.pauseCommands()()
			return j.applyReviewed(cmd.Context())
		}
		return j.reviewPlan(cmd.Context())
	})
	root.SetArgs(j.arguments)
	return root.ExecuteContext(ctx)
}

// refuseWrapper stops at the wrapper that setup-terraform and setup-opentofu install unless they are told not to.
func refuseWrapper(name string) error {
	for program, variable := range map[string]string{"terraform": "TERRAFORM_CLI_PATH", "tofu": "TOFU_CLI_PATH"} {
		if folder := os.Getenv(variable); name == program && folder != "" {
			if _, err := os.Stat(filepath.Join(folder, program+"-bin")); err == nil {
				return fmt.Errorf("%s is behind a wrapper that would copy the plan and the state into the job's outputs; "+
					"set `%[1]s_wrapper: false` in the step that installs it", program)
			}
		}
	}
	return nil
}

// pauseCommands keeps GitHub from taking a line of the plan for a workflow command, until resume is called.
func (j *ciJob) pauseCommands() (resume func()) {
	if !j.forge.Annotates() {
		return func() {}
	}
	token := rand.Text()
	_, _ = fmt.Fprintf(j.stdout, "::stop-commands::%s\n", token) // a broken log shows at the next write
	return func() { _, _ = fmt.Fprintf(j.stdout, "\n::%s::\n", token) }
}

// stack names the comment and the artifact. It is the same in the review and in the apply.
func (j *ciJob) stack() string {
	name := inRepository(cmp.Or(j.stacks.dir, j.dir))
	if name == "." {
		name = "root"
	}
	if workspace := j.engine.Workspace(); workspace != "default" {
		name += " (" + workspace + ")"
	}
	return cmp.Or(os.Getenv("TFUNWIND_NAME"), name)
}

func (j *ciJob) initialise(ctx context.Context) error {
	if j.stacks.dir != "" {
		return nil // each stack is initialised as it is planned
	}
	flags := j.engine.Flags.Only("no-color").With("input", "false")
	return j.engine.Run(ctx, "init", flags, "", j.stdout, j.stderr)
}

func (j *ciJob) applyReviewed(ctx context.Context) error {
	files, err := j.forge.Reviewed(ctx, j.stack())
	if err != nil {
		return err
	}
	approval, err := fs.ReadFile(files, forge.ApprovalFile)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the last review of %s failed, and left no approval; mend what it found in a new pull request", j.stack())
	} else if err != nil {
		return err
	}
	private, err := scratch.New()
	if err != nil {
		return err
	}
	defer private.Remove()
	if err := os.WriteFile(private.File(forge.ApprovalFile), approval, 0o600); err != nil {
		return err
	}
	if err := j.initialise(ctx); err != nil {
		return err
	}
	root := (&app{stdin: j.stdin, stdout: j.stdout, stderr: j.stderr}).rootCommand()
	root.SetArgs(slices.Insert(j.arguments, 1, private.File(forge.ApprovalFile)))
	return root.ExecuteContext(ctx)
}
