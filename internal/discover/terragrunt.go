package discover

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"

	"github.com/tfunwind/tfunwind/internal/dag"
	"github.com/tfunwind/tfunwind/internal/engine"
)

// unit is an entry of `terragrunt find --json`.
type unit struct {
	Type, Path   string
	Dependencies []string
	Include      map[string]string
	Exclude      struct {
		If      bool
		Actions []string
	}
}

func listUnits(ctx context.Context, root string, flags ...string) ([]unit, error) {
	listing, err := terragrunt(ctx, root, append([]string{"find", "--json"}, flags...)...)
	if err != nil {
		return nil, err
	}
	var units []unit
	if err := json.Unmarshal(listing, &units); err != nil {
		return nil, fmt.Errorf("`terragrunt find` printed no list of units: %w", err)
	}
	return units, nil
}

// describe adds their dependencies and settings to the units. Terragrunt leaves out of such a list
// each unit that is in a cycle, with no error, so those are asked about one by one.
func describe(ctx context.Context, root string, units []unit) ([]unit, error) {
	details := []string{"--dependencies", "--include", "--exclude"}
	described, err := listUnits(ctx, root, details...)
	if err != nil {
		return nil, err
	}
	for i, u := range units {
		isIt := func(other unit) bool { return other.Path == u.Path && other.Type == u.Type }
		list := described
		if !slices.ContainsFunc(list, isIt) {
			if list, err = listUnits(ctx, root, append(details, "--filter", "./"+filepath.ToSlash(u.Path))...); err != nil {
				return nil, err
			}
		}
		at := slices.IndexFunc(list, isIt)
		if at < 0 {
			return nil, fmt.Errorf("`terragrunt find` does not say what %s depends on; look for a cycle among its dependencies", u.Path)
		}
		units[i] = list[at]
	}
	return units, nil
}

func findUnits(ctx context.Context, root string) ([]Stack, error) {
	units, err := listUnits(ctx, root)
	// The units of a terragrunt.stack.hcl exist once they are generated.
	if slices.ContainsFunc(units, func(u unit) bool { return u.Type == "stack" }) {
		if _, err = terragrunt(ctx, root, "stack", "generate"); err == nil {
			units, err = listUnits(ctx, root)
		}
	}
	if err == nil {
		units, err = describe(ctx, root, units)
	}
	if err != nil {
		return nil, err
	}
	// A file that others include holds their shared settings, though it may be named as a unit's is.
	included := map[string]bool{}
	for _, u := range units {
		for _, file := range u.Include {
			if path.Base(file) == "terragrunt.hcl" {
				included[path.Dir(filepath.ToSlash(file))] = true
			}
		}
	}
	var stacks []Stack
	for _, u := range units {
		name := filepath.ToSlash(u.Path)
		if u.Type != "unit" || included[name] {
			continue
		}
		s := Stack{Name: name, Dir: filepath.Join(root, u.Path), Terragrunt: true}
		for _, dependency := range u.Dependencies {
			s.Needs = append(s.Needs, filepath.ToSlash(dependency))
		}
		s.Excluded = u.Exclude.If && slices.ContainsFunc(u.Exclude.Actions, func(action string) bool {
			return slices.Contains([]string{"all", "all_except_output", "apply"}, action)
		})
		stacks = append(stacks, s)
	}
	return stacks, nil
}

func terragrunt(ctx context.Context, dir string, arguments ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, engine.Terragrunt, append(arguments, "--non-interactive", "--no-color", "--working-dir", dir)...)
	out, err := cmd.Output()
	var failure *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s has Terragrunt units, and terragrunt is not on PATH; install it", dir)
	case errors.As(err, &failure):
		return nil, fmt.Errorf("`terragrunt %s` failed in %s (%w):\n%s", arguments[0], dir, err, bytes.TrimSpace(failure.Stderr))
	}
	return out, err
}

// WorkingDir is where the engine runs for a stack, as an absolute path: for a unit, in Terragrunt's cache.
func (s Stack) WorkingDir(ctx context.Context) (string, error) {
	if !s.Terragrunt {
		return filepath.Abs(s.Dir)
	}
	printed, err := terragrunt(ctx, s.Dir, "info", "print")
	if err != nil {
		return "", err
	}
	var info struct {
		WorkingDir string `json:"working_dir"`
	}
	if err := json.Unmarshal(engine.Document(printed, "working_dir"), &info); err != nil {
		return "", fmt.Errorf("`terragrunt info print` names no working directory: %w", err)
	}
	return filepath.Abs(info.WorkingDir)
}

// Circle names units of which each needs the one before it, with the first again at the end. It is nil if there are none.
func Circle(stacks []Stack) []string {
	needs := dag.New[struct{}](len(stacks))
	for i, s := range stacks {
		for _, name := range s.Needs {
			if at := slices.IndexFunc(stacks, func(other Stack) bool { return other.Name == name }); at >= 0 {
				needs.Add(dag.Node(at), dag.Node(i), struct{}{})
			}
		}
	}
	var names []string
	for _, n := range needs.Cycle() {
		names = append(names, stacks[n].Name)
	}
	return names
}
