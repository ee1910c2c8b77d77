package main

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

func nameFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "name", "", "call the stack `NAME` (default its directory in the repository)")
}

// review places a plan's report in the repository. Unless it is given a name, the stack is named after
// the engine's directory, or else the plan's.
func (a *app) review(report *order.Report, planFile, name string) render.Review {
	r := render.Review{Report: report, Place: a.place(planFile)}
	home := r.Directory
	if folder := path.Dir(r.PlanFile); a.dir == "" && r.PlanFile != "" && filepath.IsLocal(folder) {
		home = folder
	}
	r.Name = named(name, home)
	return r
}

// reviewAll is review for what judgeAll returns.
func (a *app) reviewAll(report *order.Report, operands []string, name string) render.Review {
	if a.stacks.dir == "" && len(report.Stacks) == 0 {
		return a.review(report, operands[0], name)
	}
	r := render.Review{Report: report, Name: named(name, inRepository(cmp.Or(a.stacks.dir, a.dir))), Places: map[string]render.Place{}}
	for _, stack := range report.Stacks {
		if a.stacks.dir == "" {
			r.Places[stack.Name] = a.place(stack.Name) // such a stack is named after its plan's file
		} else {
			r.Places[stack.Name] = render.Place{Directory: inRepository(filepath.Join(a.stacks.dir, stack.Name))}
		}
	}
	return r
}

func (a *app) place(planFile string) render.Place {
	place := render.Place{Directory: inRepository(a.dir)}
	if located, err := a.locate(planFile); err == nil && planFile != standardInput {
		place.PlanFile = inRepository(located)
	}
	return place
}

// named is the name that was given, or else the folder's, unless that is the whole repository.
func named(name, folder string) string {
	if folder == "." {
		return name
	}
	return cmp.Or(name, folder)
}

// inRepository spells a path from the top of the Git checkout around the working directory. Outside
// one, it starts at the working directory.
func inRepository(path string) string {
	here, err := os.Getwd()
	if err != nil {
		return filepath.ToSlash(path)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	if relative, err := filepath.Rel(repositoryTop(here), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func repositoryTop(here string) string {
	for dir := here; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		} else if dir == filepath.Dir(dir) {
			return here
		}
	}
}

func analysis(reviews ...render.Review) render.Analysis {
	return render.Analysis{Version: buildVersion(), Reviews: reviews}
}
