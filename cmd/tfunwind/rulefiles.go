package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfunwind/tfunwind/internal/apply"
)

// readRules reads .tfunwind.yaml here and under --chdir or --stacks, and then each --rules file. The later outranks the earlier.
func (a *app) readRules() error {
	var read []fs.FileInfo
	for _, name := range a.ruleFiles {
		if info, err := os.Stat(name); err == nil {
			read = append(read, info)
		}
	}
	for _, name := range []string{apply.RulesFile, filepath.Join(cmp.Or(a.stacks.dir, a.dir), apply.RulesFile)} {
		info, err := os.Stat(name)
		if errors.Is(err, fs.ErrNotExist) || err == nil && slices.ContainsFunc(read, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		if err := withFile(name, a.planner.AddRules); err != nil {
			return err
		}
		read = append(read, info)
	}
	for _, name := range a.ruleFiles {
		if err := withFile(name, a.planner.AddRules); err != nil {
			return fmt.Errorf("--rules: %w", err)
		}
	}
	return nil
}
