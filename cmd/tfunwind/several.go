package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/estate"
	"github.com/tfunwind/tfunwind/order"
)

// judgeAll gives the one report of --stacks, or of one or more PLAN operands.
func (a *app) judgeAll(ctx context.Context, operands []string) (*order.Report, error) {
	if a.stacks.dir != "" {
		report, _, err := a.judgeStacks(ctx)
		return report, err
	}
	stacks, failures := a.loadAll(ctx, operands)
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	return a.judgeTogether(stacks)
}

// loadAll reads the plans that it can. A folder stands for the plans in it.
func (a *app) loadAll(ctx context.Context, operands []string) (stacks []estate.Stack, failures []error) {
	for _, operand := range operands {
		names, err := filesIn(operand, ".json")
		if err != nil {
			failures = append(failures, err)
		}
		for _, name := range names {
			if slices.ContainsFunc(stacks, func(s estate.Stack) bool { return s.Name == name }) {
				continue
			}
			if p, err := a.load(ctx, name); err != nil {
				failures = append(failures, err)
			} else {
				stacks = append(stacks, estate.Stack{Name: name, Plan: p})
			}
		}
	}
	return stacks, failures
}

// judgeTogether gives a single plan its own report, unless a stack from --also lets go of what it deletes.
func (a *app) judgeTogether(stacks []estate.Stack) (*order.Report, error) {
	if len(stacks) > 1 || len(a.also) > 0 {
		if all, err := a.planner.OrderStacks(stacks, estate.Beside); err != nil || len(all.Stacks) > 1 {
			return all, err
		}
	}
	return a.planner.Order(graph.Build(stacks[0].Plan))
}

// filesIn lists the files with one of the extensions under a folder, but for hidden ones. Anything else stands for itself.
func filesIn(name string, extensions ...string) ([]string, error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return []string{name}, nil //nolint:nilerr // reading it names the cause
	}
	var files []string
	err := filepath.WalkDir(name+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(name):
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains(extensions, filepath.Ext(path)) && !isConfiguration(entry.Name()):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s is a directory with no %s file; name a file or, to plan the root modules in it, use --stacks", name, strings.Join(extensions, " or "))
	}
	return files, err
}

func isConfiguration(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl"}, filepath.Ext(strings.TrimSuffix(name, ".json")))
}

// readAlso gives the planner the stacks of --also.
func (a *app) readAlso() error {
	for _, given := range a.also {
		names, err := filesIn(given, ".json", ".tfstate")
		for _, name := range names {
			if err == nil {
				err = withFile(name, a.planner.AddStack)
			}
		}
		if err != nil {
			return fmt.Errorf("--also: %w", err)
		}
	}
	return nil
}
