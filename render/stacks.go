package render

import (
	"io"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/order"
)

// Together writes what a report of several stacks adds to their own findings: the verdict of all, the announced changes and the steps.
func Together(w io.Writer, r *order.Report, t Terminal) error {
	p := page{Terminal: t}
	p.prose("", verdictStyles[r.Verdict], strings.ToUpper(string(r.Verdict))+":", " "+r.Headline())
	for _, f := range r.Findings {
		if part := r.Part(f.Stack); part == nil || !slices.ContainsFunc(part.Findings, func(own order.Finding) bool { return own.Message == f.Message }) {
			p.finding(f)
		}
	}
	p.list(explain.AnnouncedTitle, announcedLines(r, shownSteps))
	p.list(explain.StepsTitle, stepLines(r, len(r.Steps)))
	return p.writeTo(w)
}
