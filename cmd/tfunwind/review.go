package main

import (
	"cmp"
	"os"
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
	r := render.Review{Report: report, Name: name, Directory: inRepository(a.dir)}
	home := r.Directory
	if located, err := a.locate(planFile); err == nil && planFile != standardInput {
		r.PlanFile = inRepository(located)
		if folder := filepath.Dir(r.PlanFile); a.dir == "" && filepath.IsLocal(folder) {
			home = filepath.ToSlash(folder)
		}
	}
	if home != "." {
		r.Name = cmp.Or(name, home)
	}
	return r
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
