package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// Review is a report, and where its plan belongs. All but the report may be left out.
type Review struct {
	*order.Report
	// Name tells this stack from the others in a pull request.
	Name string
	Place
	// Places has the place of each stack, in a report of several.
	Places map[string]Place
}

// Place is where a stack's files are. Paths have slashes, and start at the top of the repository.
type Place struct {
	// Directory is the root module.
	Directory string
	// PlanFile stands in, in SARIF, for the source of a finding where that is not at hand.
	PlanFile string
}

func (r Review) placeOf(f order.Finding) Place { return cmp.Or(r.Places[f.Stack], r.Place) }

// source is the path of a configuration file that a finding names.
func (r Review) source(f order.Finding, file string) string {
	return path.Join(r.placeOf(f).Directory, file)
}

// verdictLine is the verdict and its sentence, with the stack's name if it has one.
func (r Review) verdictLine() string {
	line := string(r.Verdict) + ": " + r.Headline()
	if r.Name != "" {
		return r.Name + " is " + line
	}
	return line
}

func sentence(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// plainFinding is all that a finding says, as lines of plain text.
func plainFinding(f order.Finding) string {
	lines := []string{f.Message}
	if f.Certainty != "" {
		lines = append(lines, "Certainty: "+string(f.Certainty)+". "+f.Basis)
	}
	for _, a := range adviceOf(f) {
		lines = append(lines, a.label+": "+a.prose)
		if a.paste != "" {
			lines = append(lines, a.paste)
		}
	}
	return strings.Join(lines, "\n")
}

// A section is one of the lists that a comment and a page show beside the findings.
type section struct {
	title, introduction string
	lines               []string
}

// sectionsOf lists what a reviewer must know before approving. No section has more lines than most.
func sectionsOf(r *order.Report, most int) []section {
	run := r.ToRun()
	marks := bounded(run.Marks, most, "mark", func(_ int, mark order.Mark) string {
		return explain.MarkWithPurpose(mark.Address, mark.ParkAs, mark.Stack)
	})
	return withLines([]section{
		{explain.StateEditsTitle, explain.StateEdits, append(rekeyLines(r, most), marks...)},
		{explain.ReplacementsTitle, "", replacementLines(r.Replacements, most)},
		{explain.OthersTitle, "", stateLines(r, most)},
		{explain.AnnouncedTitle, "", announcedLines(r, most)},
		{explain.StepsTitle, "", stepLines(r, most)},
	})
}

func withLines(sections []section) []section {
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.lines) == 0 })
}

// replacementLines has a line for each block and reason, so that a big count does not crowd the others out.
func replacementLines(replacements []order.Replacement, most int) []string {
	var kinds []order.Replacement
	addresses := map[[3]string][]string{}
	key := func(r order.Replacement) [3]string { return [3]string{r.Stack, addr.Static(r.Address), r.Why} }
	for _, r := range replacements {
		if addresses[key(r)] == nil {
			kinds = append(kinds, r)
		}
		addresses[key(r)] = append(addresses[key(r)], r.Address)
	}
	return bounded(kinds, most, "block", func(_ int, r order.Replacement) string {
		return order.Label(words.List(addresses[key(r)]), r.Stack) + ": " + r.Why
	})
}
