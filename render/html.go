package render

import (
	"io"
	"strings"

	"github.com/tfunwind/tfunwind/internal/explain"
	webpage "github.com/tfunwind/tfunwind/internal/page"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/words"
	"github.com/tfunwind/tfunwind/order"
)

// linesOnPage bounds each list beside the findings. The graph has every operation's own.
const linesOnPage = 200

// HTML writes one page in which to explore the report. It works offline, and makes no request.
// The report must come from a Planner: one that was read from JSON lacks Terraform's own order.
func HTML(w io.Writer, r Review) error {
	var text strings.Builder
	if err := Text(&text, r.Report, Terminal{}); err != nil {
		return err
	}
	shown := *r.Report
	shown.Findings = findingsOf(r.Report)
	content := webpage.Content{Report: &shown, Name: printable.Line(r.Name), Summary: sentence(r.Headline()), Text: text.String()}
	for _, caveat := range r.Caveats() {
		content.Caveats = append(content.Caveats, printable.Line(caveat))
	}
	silenced := section{title: explain.SilencedTitle, lines: bounded(r.Silenced, linesOnPage, "finding", func(_ int, f order.Finding) string {
		return f.Code + " for " + subject(f) + words.Aside(f.SilenceReason)
	})}
	for _, s := range withLines(append(sectionsOf(r.Report, linesOnPage), silenced)) {
		for i, line := range s.lines {
			s.lines[i] = printable.Line(line)
		}
		content.Sections = append(content.Sections, webpage.Section{Title: s.title, Introduction: s.introduction, Lines: s.lines})
	}
	return webpage.Write(w, content)
}
