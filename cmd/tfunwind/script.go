package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/script"
	"github.com/tfunwind/tfunwind/internal/steps"
	"github.com/tfunwind/tfunwind/internal/words"
)

func (a *app) scriptCommand() *cobra.Command {
	var pace steps.Pace
	cmd := &cobra.Command{
		Use:   "script PLAN [-- PLAN_FLAGS]",
		Short: "Write the staged apply as a shell script",
		Long: `Write the steps of "tfunwind apply" as POSIX sh, to read and then run from this directory.
The script verifies each stage against PLAN, and reads the values of -var flags from it, so keep
that file. Give the flags that made the plan after --.

Exits 0, or 3 if the plan is blocked.`,
		Example: `  tfunwind script plan.json -- -var-file=prod.tfvars > steps.sh && sh steps.sh`,
	}
	paceFlags(cmd, &pace)
	cmd.RunE = a.action(1, 1, func(cmd *cobra.Command, operands []string) error {
		approved, err := a.locate(operands[0])
		if err = errors.Join(err, checkPace(pace)); err != nil {
			return err
		}
		if info, err := os.Stat(approved); operands[0] == standardInput || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return errors.New("the script reads the plan again to verify each stage; save the plan to a file, and name that")
		}
		job, err := a.job(cmd.Context(), operands[0])
		if err != nil {
			return err
		}
		if err := job.CheckFlags(); err != nil {
			return err
		}
		job.Pace = pace
		s := &script.Script{
			Job: job, Commands: a.commands(), Approved: operands[0], Saved: job.Plan.KnowsLifecycle,
			Backups: a.engine.Backups(), Unsaved: filepath.Join(a.dir, engine.UnsavedName),
		}
		if needs := s.Needs(); len(needs) > 0 {
			a.say("No -var value is written into the script. Set " + words.All(needs) + " before running it.")
		}
		_, err = io.WriteString(a.stdout, s.String())
		return err
	})
	return cmd
}
