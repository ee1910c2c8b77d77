// Package discover finds the root modules and Terragrunt units under a directory.
package discover

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/words"
)

// Stack is a directory with a state of its own.
type Stack struct {
	// Name is its path from the directory that was searched, with slashes.
	Name, Dir string
	// Terragrunt is set for a unit. Needs then names the units that it depends on, and Excluded says that Terragrunt would not run it.
	Terragrunt bool
	Needs      []string
	Excluded   bool
}

// Find lists the stacks under a directory, by name.
func Find(ctx context.Context, root string) ([]Stack, error) {
	folders, hasUnits, err := survey(root)
	if err != nil {
		return nil, err
	}
	var stacks []Stack
	if hasUnits {
		if stacks, err = findUnits(ctx, root); err != nil {
			return nil, err
		}
	}
	for _, dir := range rootModules(root, folders, hasUnits) {
		name, _ := filepath.Rel(root, dir) // it was found under the root
		if name = filepath.ToSlash(name); !slices.ContainsFunc(stacks, func(s Stack) bool { return s.Name == name }) {
			stacks = append(stacks, Stack{Name: name, Dir: dir})
		}
	}
	if len(stacks) == 0 {
		return nil, fmt.Errorf("there is no root module and no Terragrunt unit under %s", root)
	}
	slices.SortFunc(stacks, func(a, b Stack) int { return strings.Compare(a.Name, b.Name) })
	return stacks, nil
}

// survey reads the configuration in each folder, and reports whether Terragrunt has any.
func survey(root string) (folders map[string]*module, hasUnits bool, err error) {
	folders = map[string]*module{}
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, dir := entry.Name(), filepath.Dir(path)
		switch extension := filepath.Ext(strings.TrimSuffix(name, ".json")); {
		case strings.HasPrefix(name, ".") && filepath.Clean(path) != filepath.Clean(root), name == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case name == "terragrunt.hcl" || name == "terragrunt.hcl.json" || name == "terragrunt.stack.hcl":
			hasUnits = true
		case extension == ".tf" || extension == ".tofu":
			if folders[dir] == nil {
				folders[dir] = &module{}
			}
			return folders[dir].read(path)
		}
		return nil
	})
	return folders, hasUnits, err
}

// Select marks as excluded the stacks that no pattern names. A pattern is a glob, and a folder stands for all below it.
func Select(stacks []Stack, patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}
	chosen := make([]bool, len(stacks))
	for _, pattern := range patterns {
		matched := false
		for i, s := range stacks {
			for dir := filepath.FromSlash(s.Name); ; dir = filepath.Dir(dir) {
				if fits, _ := filepath.Match(filepath.Clean(pattern), dir); fits { // a bad pattern fits nothing
					chosen[i], matched = true, true
				}
				if dir == filepath.Dir(dir) || filepath.Dir(dir) == "." {
					break
				}
			}
		}
		if !matched {
			names := make([]string, len(stacks))
			for i, s := range stacks {
				names[i] = s.Name
			}
			return fmt.Errorf("no stack is called %s; there %s %s", pattern, words.Pick(len(names), "is", "are"), words.List(names))
		}
	}
	for i := range stacks {
		stacks[i].Excluded = stacks[i].Excluded || !chosen[i]
	}
	return nil
}
