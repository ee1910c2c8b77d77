package render

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

// Sizes in bytes, which is never fewer than characters. GitHub refuses a comment over 65,536
// characters; what the parts leave of that is for the caller's own heading.
const (
	commentBytes  = 64_000
	findingsBytes = 24_000
	// proseBytes bounds one paragraph, since a for_each key can be any length.
	proseBytes = 2_000
)

var verdictSigns = map[order.Verdict]string{order.Clear: "✅", order.Staged: "⚠️", order.Blocked: "⛔"}

// Markdown writes a pull-request comment: verdict, findings, a Mermaid graph, and the
// order folded away. It stays within GitHub's limit for any report.
func Markdown(w io.Writer, r *order.Report) error {
	var out strings.Builder
	sentence := r.Headline()
	fmt.Fprintf(&out, "## %s tfunwind: %s\n\n%s\n", verdictSigns[r.Verdict], r.Verdict, markdownProse(strings.ToUpper(sentence[:1])+sentence[1:]))
	for _, line := range r.Caveats() {
		out.WriteString("\n" + markdownProse(line) + "\n")
	}
	out.WriteString(markdownFindings(r))
	if len(r.Operations) > 0 {
		var picture strings.Builder
		if err := Mermaid(&picture, r, View{}); err != nil {
			return err
		}
		out.WriteString("\n" + fenced("mermaid", picture.String()))
		out.WriteString(markdownOrder(r, commentBytes-out.Len()))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func markdownFindings(r *order.Report) string {
	var out strings.Builder
	left := len(r.Findings)
	fits := func(text string, findings int) bool {
		if out.Len()+len(text) > findingsBytes {
			fmt.Fprintf(&out, "\n… and %d more, for which there is no room. `--format json` has them all.\n", left)
			return false
		}
		out.WriteString(text)
		left -= findings
		return true
	}
	for _, set := range foldFindings(r.Findings) {
		for _, f := range set.shown {
			if !fits(markdownFinding(f), 1) {
				return out.String()
			}
		}
		if len(set.rest) > 0 && !fits("\n"+markdownProse(set.restLine())+"\n", len(set.rest)) {
			break
		}
	}
	return out.String()
}

func markdownFinding(f order.Finding) string {
	text := fmt.Sprintf("\n### %s %s: %s\n\n%s\n", f.Severity, codeSpan(f.Code), codeSpan(shorten(printable.Line(subject(f)))), markdownProse(f.Message))
	if f.Certainty != "" {
		text += fmt.Sprintf("\n**Certainty:** %s. %s\n", f.Certainty, markdownProse(f.Basis))
	}
	for _, a := range adviceOf(f) {
		text += fmt.Sprintf("\n**%s:** %s\n", a.label, markdownProse(a.prose))
		if a.paste != "" && len(a.paste) <= proseBytes {
			text += "\n" + fenced("hcl", printable.Lines(a.paste))
		}
	}
	return text
}

func markdownOrder(r *order.Report, room int) string {
	var lines []string
	for _, line := range foldOrder(r.Operations) {
		lines = append(lines, fmt.Sprintf("%3d  %1s %s", line.wave, symbols[line.action], line.text))
	}
	if marks := markLines(r); len(marks) > 0 {
		lines = append(append(lines, "", "Marks in the state"), marks...)
	}
	if stages := stageLines(r); len(stages) > 0 {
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

func shorten(text string) string {
	if len(text) <= proseBytes {
		return text
	}
	return strings.ToValidUTF8(text[:proseBytes], "") + "…"
}

// literal matches what must not be read as Markdown, nor by GitHub as a mention, an issue or
// a link: our own code spans, and any word that is more than letters, with its quoted parts.
var literal = regexp.MustCompile("`[\\w =.-]+`|" + `(?:"(?:\\.|[^"\\])*"|[^\s"]|")+`)

var (
	ownCode   = regexp.MustCompile("^`[\\w =.-]+`$")
	plainWord = regexp.MustCompile(`^(?:[\pL\pN…→]+(?:['-]\pL+)*)?$`)
)

func markdownProse(text string) string {
	return literal.ReplaceAllStringFunc(shorten(printable.Line(text)), func(token string) string {
		core := strings.TrimRight(strings.TrimLeft(token, "("), ".,;:)")
		if ownCode.MatchString(token) || plainWord.MatchString(core) {
			return token
		}
		before, after, _ := strings.Cut(token, core)
		return before + codeSpan(core) + after
	})
}

var backticks = regexp.MustCompile("`+")

// fence is a run of backticks longer than any in the text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	mark := fence(text, 1)
	if len(mark) > 1 {
		text = " " + text + " "
	}
	return mark + text + mark
}

func fenced(language, text string) string {
	mark := fence(text, 3)
	return mark + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + mark + "\n"
}
