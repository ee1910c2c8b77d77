package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/live"
	"github.com/tfunwind/tfunwind/internal/overlay"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// app is the streams, and what the flags that all commands share come to.
type app struct {
	stdin, stdout, stderr *os.File

	engineName, dir string
	ruleFiles, also []string
	live            bool
	stacks          stackOptions

	engine  *engine.Engine
	planner order.Planner
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "tfunwind",
		Short: "A destroy planner for Terraform and OpenTofu",
		Long: `tfunwind finds the deletes in a plan that the cloud would refuse, because Terraform
runs them before the update that lets go. It prints a safe order, and carries it out.

PLAN is plan JSON, - for standard input, or a saved plan. Flags after -- go to the engine.

Verdicts:
  clear    no known conflict: a plain apply will do
  staged   a plain apply fails or races, and "tfunwind apply" succeeds
  blocked  no order succeeds: the findings say what to change`,
		Example: `  terraform plan -out=plan.tfplan
  terraform show -json plan.tfplan | tfunwind order -
  tfunwind apply plan.tfplan`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// The parser quotes the whole word, and -var=password=… has a secret in it.
		message, _, _ := strings.Cut(err.Error(), "=")
		return fmt.Errorf("%s; the engine's flags go after --, and `%s --help` lists tfunwind's", message, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.engineName, "engine", "", "the `NAME` or path of the engine (default terraform, else tofu)")
	flags.StringVar(&a.dir, "chdir", "", "run the engine in `DIR`")
	flags.StringArrayVar(&a.ruleFiles, "rules", nil, "add, override or silence rules from `FILE` (repeatable)")
	flags.StringArrayVar(&a.also, "also", nil, "look for holders in `PATH`, another stack's plan or state, or a folder of them (repeatable)")
	flags.BoolVar(&a.planner.NoStateEdit, "no-state-edit", false, "block a plan that needs marks in the state, and re-key nothing")
	flags.BoolVar(&a.planner.NoRekey, "no-rekey", false, "delete and create an object whose address changes, in place of re-keying it")
	cobra.CheckErr(root.MarkPersistentFlagDirname("chdir"))
	cobra.CheckErr(root.MarkPersistentFlagFilename("rules", "yaml", "yml"))
	root.AddCommand(a.stacksFlags(a.orderCommand()), a.stacksFlags(a.checkCommand()), a.stacksFlags(a.graphCommand()), a.stacksFlags(a.whyCommand()),
		a.fixCommand(), a.stacksFlags(a.approveCommand()), a.stacksFlags(a.applyCommand()),
		a.scriptCommand(), a.stepCommand(), a.markCommand(), a.verifyCommand(), a.rulesCommand(),
		a.ciCommand())
	return root
}

// anyNumber is the most operands of a command that takes a list.
const anyNumber = -1

// action makes a command's RunE. It counts the operands, and reads the shared flags.
func (a *app) action(least, most int, run func(cmd *cobra.Command, operands []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, arguments []string) error {
		operands, passed := arguments, []string(nil)
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			operands, passed = arguments[:dash], arguments[dash:]
		}
		if err := a.checkStacksFlags(cmd); err != nil {
			return err
		}
		least, most := least, most
		if a.stacks.dir != "" && least > 0 {
			least, most = least-1, max(most-1, 0) // --stacks stands for the plans
		}
		if len(operands) < least || most != anyNumber && len(operands) > most {
			example, _, _ := strings.Cut(cmd.Example, "\n")
			return fmt.Errorf("usage: tfunwind %s\nFor example: %s", cmd.Use, strings.TrimSpace(example))
		}
		if err := a.prepare(passed, a.stacks.dir != "" || slices.Contains([]string{"apply", "script", "mark", "fix"}, cmd.Name())); err != nil {
			return err
		}
		if a.live && a.stacks.dir == "" {
			a.planner = *a.planner.Asking(live.Cloud(cmd.Context(), a.engine))
		}
		return run(cmd, operands)
	}
}

func (a *app) prepare(passed []string, plans bool) error {
	flags, err := engine.ParseFlags(passed, os.Getenv)
	if err != nil && !plans {
		// What the environment holds for other commands must not fail one that only reads.
		flags, err = engine.ParseFlags(passed, func(string) string { return "" })
	}
	if err != nil {
		return err
	}
	if info, err := os.Stat(a.dir); a.dir != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--chdir: %s is not a directory", a.dir)
	}
	if err := overlay.Sweep(a.dir); err != nil {
		return err
	}
	a.engine = &engine.Engine{Name: engine.Choose(a.engineName), Dir: a.dir, Flags: flags}
	if err := a.readRules(); err != nil {
		return err
	}
	return a.readAlso()
}

// sharedFlags spells the shared flags again, for the commands that tfunwind prints.
func (a *app) sharedFlags() []string {
	flags := []string{"--engine", a.engine.Name}
	if a.dir != "" {
		flags = append(flags, "--chdir", a.dir)
	}
	for _, name := range a.ruleFiles {
		flags = append(flags, "--rules", name)
	}
	for _, name := range a.also {
		flags = append(flags, "--also", name)
	}
	if a.planner.NoStateEdit {
		flags = append(flags, "--no-state-edit")
	}
	if a.planner.NoRekey {
		flags = append(flags, "--no-rekey")
	}
	return flags
}

func (a *app) liveFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.live, "live", false, "ask the cloud, through your own providers, who holds what the plan deletes")
}

const widestProse = 110

func terminal(f *os.File) render.Terminal {
	if !isTerminal(f) {
		return render.Terminal{}
	}
	width, _, _ := term.GetSize(int(f.Fd())) // 0, if it fails, means no wrapping
	return render.Terminal{Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", Width: min(width, widestProse)}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// formatFlag adds --format, with its completions.
func formatFlag(cmd *cobra.Command, into *string, initial string, formats []string) {
	cmd.Flags().StringVar(into, "format", initial, "the output's `FORMAT`: "+strings.Join(formats, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
}

func checkFormat(format string, formats []string) error {
	if !slices.Contains(formats, format) {
		return fmt.Errorf("unknown format %q; use --format with one of %s", format, strings.Join(formats, ", "))
	}
	return nil
}
