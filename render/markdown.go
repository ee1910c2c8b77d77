package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

// Sizes in bytes, which is never fewer than characters. GitHub refuses a comment over 65,536
// characters; what the parts leave of that is for the caller's own heading.
const (
	commentBytes  = 64_000
	findingsBytes = 24_000
	sectionBytes  = 5_000
	// proseBytes bounds one paragraph, since a for_each key can be any length.
	proseBytes = 2_000
)

var verdictSigns = map[order.Verdict]string{order.Clear: "✅", order.Staged: "⚠️", order.Blocked: "⛔"}

// linesInComment bounds each list beside the findings, as far as its bytes allow.
const linesInComment = 30

// Markdown is Comment for a report alone.
func Markdown(w io.Writer, r *order.Report) error { return Comment(w, Review{Report: r}, "") }

// Comment writes a pull-request comment: verdict, findings, edits to the state, replaces, a Mermaid graph, and the
// order folded away. A link, if given, is a line of Markdown for under the verdict. It stays within GitHub's limit.
func Comment(w io.Writer, r Review, link string) error {
	var out strings.Builder
	out.WriteString(markdownHeading(verdictSigns[r.Verdict], r.Name, string(r.Verdict)))
	for _, line := range append([]string{sentence(r.Headline())}, r.Caveats()...) {
		out.WriteString("\n" + markdownProse(line) + "\n")
	}
	if link != "" {
		out.WriteString("\n" + link + "\n")
	}
	out.WriteString(markdownFindings(r))
	for _, s := range sectionsOf(r.Report, linesInComment) {
		out.WriteString(markdownSection(s))
	}
	if len(r.ToRun().Operations) > 0 {
		var picture strings.Builder
		if err := Mermaid(&picture, r.Report, View{}); err != nil {
			return err
		}
		if out.Len()+picture.Len()+proseBytes < commentBytes {
			out.WriteString("\n" + fenced("mermaid", picture.String()))
		}
		out.WriteString(markdownOrder(r.Report, commentBytes-out.Len()))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// FailureComment takes the place of a stack's comment when its plan cannot be made or read.
// It leaves the cause to the log, where the service hides secrets.
func FailureComment(w io.Writer, name string) error {
	_, err := io.WriteString(w, markdownHeading("❌", name, "error")+"\nThe plan could not be checked, and nothing is approved. The job's log says why.\n")
	return err
}

func markdownHeading(sign, name, result string) string {
	if name != "" {
		result += " in " + codeSpan(shorten(printable.Line(name)))
	}
	return fmt.Sprintf("## %s tfunwind: %s\n", sign, result)
}

func markdownSection(s section) string {
	text := "\n### " + s.title + "\n\n"
	if s.introduction != "" {
		text += s.introduction + "\n\n"
	}
	for _, line := range s.lines {
		line = "- " + markdownProse(line) + "\n"
		if len(text)+len(line) > sectionBytes {
			return text + "- … and more, for which there is no room. `--format json` has them all.\n"
		}
		text += line
	}
	return text
}

func markdownFindings(r Review) string {
	var out strings.Builder
	findings := findingsOf(r.Report)
	left, sets := len(findings), foldFindings(findings)
	// Gaps in traffic go first, so that there is always room for them.
	isGap := func(set *findingSet) bool { return set.shown[0].Code == order.CodeTrafficGap }
	others := slices.DeleteFunc(slices.Clone(sets), isGap)
	sets = append(slices.DeleteFunc(sets, func(set *findingSet) bool { return !isGap(set) }), others...)
	fits := func(text string, findings int) bool {
		if out.Len()+len(text) > findingsBytes {
			fmt.Fprintf(&out, "\n… and %d more, for which there is no room. `--format json` has them all.\n", left)
			return false
		}
		out.WriteString(text)
		left -= findings
		return true
	}
	for _, set := range sets {
		for _, f := range set.shown {
			if !fits(markdownFinding(r, f), 1) {
				return out.String()
			}
		}
		if len(set.rest) > 0 && !fits("\n"+markdownProse(set.restLine())+"\n", len(set.rest)) {
			break
		}
	}
	return out.String()
}

func markdownFinding(r Review, f order.Finding) string {
	text := fmt.Sprintf("\n### %s %s: %s\n\n%s\n", f.Severity, codeSpan(f.Code), codeSpan(shorten(printable.Line(subject(f)))), markdownProse(f.Message))
	if f.File != "" {
		text += "\n**Where:** " + codeSpan(printable.Line(fmt.Sprintf("%s:%d", r.source(f, f.File), f.Line))) + "\n"
	}
	if f.Certainty != "" {
		text += fmt.Sprintf("\n**Certainty:** %s. %s\n", f.Certainty, markdownProse(f.Basis))
	}
	for _, a := range adviceOf(f) {
		text += fmt.Sprintf("\n**%s:** %s\n", a.label, markdownProse(a.prose))
		if a.paste != "" && len(a.paste) <= proseBytes {
			text += "\n" + fenced("hcl", printable.Lines(a.paste))
		}
	}
	for _, fix := range f.Fixes {
		// A diff with an escape in place of a character would not apply.
		if fix.Diff != "" && len(fix.Diff) <= proseBytes && printable.Lines(fix.Diff) == fix.Diff {
			return text + "\n**As a diff:**\n\n" + fenced("diff", fix.Diff)
		}
	}
	return text
}

func markdownOrder(r *order.Report, room int) string {
	var lines []string
	for _, line := range foldOrder(r.ToRun().Operations) {
		lines = append(lines, fmt.Sprintf("%3d  %1s %s", line.wave, symbols[line.action], line.text))
	}
	if stages := stageLines(r.ToRun()); len(stages) > 0 {
		lines = append(append(lines, "", "Stages"), stages...)
	}
	fold := func(body string) string {
		return fmt.Sprintf("\n<details>\n<summary>%s</summary>\n\n%s\n</details>\n", orderTitle(r), fenced("text", body))
	}
	const cut = "… cut short; `tfunwind order` prints the rest"
	body := ""
	for _, line := range lines {
		line = shorten(printable.Line(line)) + "\n"
		if len(fold(body+line+cut)) > room {
			return fold(body + cut)
		}
		body += line
	}
	return fold(body)
}
