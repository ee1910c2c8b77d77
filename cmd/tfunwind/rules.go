package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/rules"
	"github.com/tfunwind/tfunwind/internal/schemacheck"
	"github.com/tfunwind/tfunwind/internal/words"
)

func (a *app) rulesCommand() *cobra.Command {
	var schema string
	cmd := &cobra.Command{
		Use:   "rules [TYPE]",
		Short: "Show what is known about a resource type",
		Long: `Show the rules for one type, or a summary of all, with any from --rules.

With --schema, check every type and path in the rules against the providers' schemas,
and exit 1 if one does not exist.`,
		Example: `  tfunwind rules aws_security_group
  terraform providers schema -json | tfunwind rules --rules ours.yaml --schema -`,
	}
	cmd.Flags().StringVar(&schema, "schema", "", "check the rules against `FILE`, the output of \"providers schema -json\", or - for standard input")
	cmd.RunE = a.action(0, 1, func(_ *cobra.Command, operands []string) error {
		known, err := a.planner.Rules(nil)
		check := func(name string, r io.Reader) error { return a.checkSchema(known, name, r) }
		switch {
		case err != nil:
			return err
		case schema == "":
			return known.Describe(a.stdout, strings.Join(operands, ""))
		case len(operands) > 0:
			return errors.New("--schema checks every rule; leave out the TYPE")
		case schema == standardInput:
			return check("standard input", a.stdin)
		}
		return withFile(schema, check)
	})
	return cmd
}

func (a *app) checkSchema(known *rules.File, name string, r io.Reader) error {
	result, err := schemacheck.Check(known, r)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	lines := append(result.Problems, fmt.Sprintf("Checked %d types and paths: %s.", result.Checked, words.Count(len(result.Problems), "problem")))
	if len(result.Skipped) > 0 {
		lines = append(lines, "Not in the schema, so not checked: "+words.All(result.Skipped)+".")
	}
	if _, err = fmt.Fprintln(a.stdout, printable.Lines(strings.Join(lines, "\n"))); err == nil && len(result.Problems) > 0 {
		return exitError
	}
	return err
}
